"""The unmodified firmware under real MicroPython, through pyserial."""

import random
import subprocess
import sys

import pytest
import serial

from pi_app.devices.tower.diagnosis import diagnose
from pi_app.devices.tower.firmware import FOLDER, protocol
from tests.rig.pico.fuzz import fuzz
from tests.rig.tower_process import eventually

FILES = sorted(FOLDER.glob("*.py"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_it_compiles_with_mpy_cross(file, tmp_path):
    subprocess.run([sys.executable, "-m", "mpy_cross", "-o", tmp_path / "out.mpy", file], check=True)
    assert (tmp_path / "out.mpy").read_bytes().startswith(b"M")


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
