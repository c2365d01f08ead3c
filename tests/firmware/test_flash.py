"""`portcullis tower flash`, through mpremote, to real MicroPython on the modelled board."""

import json
import shutil

import pytest
import serial

from pi_app.devices.tower import flash as flashing
from pi_app.devices.tower.diagnosis import diagnose
from pi_app.devices.tower.firmware import FOLDER
from pi_app.devices.tower.pico import Pico
from pi_app.errors import Refusal
from tests.rig.flashing import DICE, first_release, flash
from tests.rig.tower_process import eventually

FIRMWARE = {path.name: path.read_bytes() for path in FOLDER.glob("*.py")}
CALIBRATED = {"shut": [1522, 1467], "open": [640, 2380]}
WEATHER_STATION = {
    "main.py": b"with open('../starts', 'a') as file: file.write('x')\n",
    "pins.py": b"LED = 25\n",
    "empty.txt": b"",
    "lib/deep/it's é.bin": bytes(range(256)) * 20,
    "lane/__init__.py": b"# This would be imported in place of ours.\n",
}

pytestmark = pytest.mark.usefixtures("home")


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def plug_with(tower, contents):
    shutil.rmtree(tower.flash)
    tower.flash.mkdir()
    for name, content in contents.items():
        (tower.flash / name).parent.mkdir(parents=True, exist_ok=True)
        (tower.flash / name).write_bytes(content)
    tower.plug()


def answers(tower):
    return diagnose(tower.port, exercise=False)[0][0]


def assert_holds(tower, others, pulses=None):
    held = files(tower.flash)
    assert json.loads(held.pop("portcullis.json")).keys() == FIRMWARE.keys()
    assert json.loads(held.pop("gate-pulses.json", "null")) == pulses
    assert held == FIRMWARE | others
    assert eventually(lambda: answers(tower))


def test_it_installs_the_firmware_on_a_blank_pico(tower, home):
    plug_with(tower, {})
    assert flash(tower).returncode == 0
    assert_holds(tower, {})
    assert not (home / "pico-backups").exists()


def test_another_program_is_refused_left_whole_and_started_again(tower):
    plug_with(tower, WEATHER_STATION)
    starts = tower.flash.parent / "starts"
    assert eventually(starts.exists)
    done = flash(tower)
    assert (done.returncode, "'main.py'" in done.stderr, "--force" in done.stderr) == (2, True, True)
    assert files(tower.flash) == WEATHER_STATION
    assert eventually(lambda: starts.read_text() == "xx")


def test_force_moves_its_files_to_a_new_folder_and_spares_a_memory_card(tower, home):
    card = {"sd/log.csv": b"21.5\n"}
    (home / "pico-backups" / "1").mkdir(parents=True)
    plug_with(tower, WEATHER_STATION | card)
    assert str(home / "pico-backups" / "2") in flash(tower, "--force").stdout
    assert files(home / "pico-backups" / "2") == WEATHER_STATION
    assert_holds(tower, card)
    assert flash(tower).returncode == 0


def test_nothing_is_changed_if_the_copy_cannot_be_made(tower, home):
    home.mkdir()
    (home / "pico-backups").touch()
    plug_with(tower, WEATHER_STATION)
    done = flash(tower, "--force")
    assert (done.returncode, "cannot be copied" in done.stderr) == (2, True)
    assert files(tower.flash) == WEATHER_STATION


def test_a_file_of_ours_that_was_edited_on_the_pico_is_not_overwritten(tower):
    edited = first_release()
    edited["tcs34725.py"] += b"# another chip\n"
    plug_with(tower, edited)
    assert "tower's: 'tcs34725.py'. Nothing" in flash(tower).stderr
    assert files(tower.flash) == edited


@pytest.mark.parametrize("line_end", [b"\n", b" \r\n\r\n"])
def test_the_first_release_is_updated_with_its_calibration_and_dice(tower, line_end):
    tower.speed = 100
    plug_with(tower, {name: text.replace(b"\n", line_end) for name, text in first_release().items()} | DICE)
    assert answers(tower)
    assert "--shut 1522 1467 --open 640 2380" in flash(tower).stdout
    assert_holds(tower, DICE, CALIBRATED)
    assert tower.logged() == [], "the watchdog was left running"


@pytest.mark.parametrize("writes", [0, 1, 6, len(FIRMWARE) - 1])
def test_an_update_that_is_cut_short_is_finished_by_the_next(tower, monkeypatch, home, writes):
    write, allowed = Pico.write, iter(range(writes))

    def write_until_cut(pico, path, content):
        if next(allowed, None) is None:
            (tower.flash / f"{path}.new").write_bytes(content[:9])
            raise OSError("unplugged")
        write(pico, path, content)

    monkeypatch.setattr(Pico, "write", write_until_cut)
    plug_with(tower, first_release())
    with pytest.raises(Refusal, match="unplugged"):
        flashing.flash(tower.port, {}, force=False, backups=home)
    tower.unplug()
    tower.plug()
    assert flash(tower).returncode == 0
    assert_holds(tower, DICE, CALIBRATED)


def test_a_calibration_outlasts_flashing_until_it_is_changed(tower):
    tower.plug()
    assert flash(tower, "--shut", "1522", "1467", "--open", "600", "2400").returncode == 0
    assert flash(tower, "--open", "640", "2380").returncode == 0
    assert flash(tower, "--open", "64", "2380").returncode == 2
    assert flash(tower).returncode == 0
    assert_holds(tower, DICE, CALIBRATED)


def test_the_watchdog_restarts_a_build_that_crashes_and_the_next_build_replaces_it(tower, monkeypatch, home):
    broken = shutil.copytree(FOLDER, home / "firmware")
    (broken / "tower.py").write_bytes(FIRMWARE["tower.py"] + b"\nTower.step = lambda self: 1 // 0\n")
    (broken / "gone.py").write_text("# only in this build\n")
    monkeypatch.setattr(flashing, "FOLDER", broken)
    tower.speed = 2
    plug_with(tower, DICE)
    flashing.flash(tower.port, {}, force=False, backups=home)
    assert eventually(lambda: "watchdog" in tower.logged())
    # A restart at the very moment of connecting is a failure that says to try again.
    assert eventually(lambda: flash(tower).returncode == 0)
    assert_holds(tower, DICE)


def test_a_program_that_will_not_stop_is_named_as_the_cause(tower, monkeypatch, home):
    monkeypatch.setattr("pi_app.devices.tower.pico.PATIENCE_SECONDS", 0.2)
    plug_with(tower, {"main.py": b"import time\nwhile 1:\n try: time.sleep_ms(99)\n except: pass\n"})
    with pytest.raises(Refusal, match="does not stop"):
        flashing.flash(tower.port, {}, force=True, backups=home)


def test_it_refuses_a_port_that_the_prop_holds(tower):
    tower.plug()
    with serial.Serial(tower.port, exclusive=True):
        done = flash(tower)
    assert (done.returncode, "Stop the prop" in done.stderr) == (2, True)
