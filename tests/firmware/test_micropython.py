"""The unmodified firmware under real MicroPython, through pyserial and mpremote."""

import random
import subprocess
import sys

import pytest
import serial

from pi_app.devices.tower.diagnosis import diagnose
from pi_app.devices.tower.firmware import FOLDER, protocol
from tests.rig.pico.fuzz import fuzz
from tests.rig.programs import need
from tests.rig.tower_process import INSTALL_MICROPYTHON, TowerProcess, eventually

FILES = sorted(FOLDER.glob("*.py"))


@pytest.fixture
def tower(tmp_path):
    need("micropython", INSTALL_MICROPYTHON)
    tower = TowerProcess(tmp_path, speed=10)
    yield tower
    tower.unplug()


def answers(tower):
    return diagnose(tower.port, exercise=False)[0][0]


def flash(tower):
    command = [sys.executable, "-m", "pi_app", "tower", "flash", "--port", tower.port]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_it_compiles_with_mpy_cross(file, tmp_path):
    subprocess.run([sys.executable, "-m", "mpy_cross", "-o", tmp_path / "out.mpy", file], check=True)
    assert (tmp_path / "out.mpy").read_bytes().startswith(b"M")


def test_flash_installs_the_firmware_on_a_blank_pico(tower):
    for file in tower.flash.iterdir():
        file.unlink()
    tower.plug()
    assert flash(tower).returncode == 0
    assert [(tower.flash / file.name).read_bytes() for file in FILES] == [file.read_bytes() for file in FILES]
    assert eventually(lambda: answers(tower))


def test_an_update_stops_the_watchdog_and_keeps_the_taught_dice(tower):
    for file in FILES:
        (tower.flash / file.name).write_bytes(file.read_bytes() + b"# older\n")
    tower.speed = 100
    tower.plug()
    assert answers(tower)
    assert flash(tower).returncode == 0
    assert (tower.flash / "lane.py").read_bytes() == (FOLDER / "lane.py").read_bytes()
    assert eventually(lambda: all(ok for ok, _ in diagnose(tower.port, exercise=False)))
    assert tower.logged() == []


def test_the_watchdog_restarts_a_firmware_that_crashes_and_an_update_still_gets_in(tower):
    with (tower.flash / "tower.py").open("a") as file:
        file.write("\nTower.step = lambda self: 1 // 0\n")
    tower.speed = 2
    tower.plug()
    assert eventually(lambda: "watchdog" in tower.logged())
    # A restart at the very moment of connecting is a failure that says to try again.
    assert eventually(lambda: flash(tower).returncode == 0)
    assert eventually(lambda: answers(tower))


def test_flash_refuses_a_port_that_the_prop_holds(tower):
    tower.plug()
    with serial.Serial(tower.port, exclusive=True):
        done = flash(tower)
    assert done.returncode == 2
    assert "Stop the prop" in done.stderr


def test_the_parser_survives_fuzzing_under_micropython_too(tower):
    rng, splitter = random.Random(3), protocol.Splitter()
    tower.plug()
    with serial.Serial(tower.port, timeout=0, write_timeout=60) as port:
        for _ in range(2000):
            port.write(fuzz(rng, protocol.encode).replace(b"\x03", b""))
            splitter.feed(port.read(4096))

        def has_caught_up():
            port.write(b"\nkeep 777 l\n")
            return any(
                protocol.decode(line)[:3] == ["LANE", "L", "777"] for line in splitter.feed(port.read(4096))
            )

        assert eventually(has_caught_up)
    assert "watchdog" not in tower.logged()


def test_the_doctor_drops_a_die_in_each_lane(tower):
    tower.plug()
    findings = diagnose(tower.port, exercise=True)
    tops = [int(line.split()[1]) for line in tower.logged()]
    colours = ["red", "yellow", "green", "blue", "purple", "white"]
    assert all(ok for ok, _ in findings)
    assert [sentence.split()[4] for _, sentence in findings[3:]] == [colours[top - 1] for top in tops]


def test_the_doctor_names_an_untaught_lane(tower):
    (tower.flash / "die-R.json").unlink()
    tower.plug()
    failures = [sentence for ok, sentence in diagnose(tower.port, exercise=False) if not ok]
    assert failures == ["The right lane knows no die yet. In the GM's menu, choose Teach the tower."]
