"""`portcullis tower flash`, and a tower from before it: version 1.0.0, calibrated and taught."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from tests.rig.tower_model import TAUGHT_DIE

FIXTURES = Path(__file__).parents[1] / "fixtures"
DICE = {f"die-{lane}.json": TAUGHT_DIE.read_bytes() for lane in "LR"}


def first_release():
    with ZipFile(FIXTURES / "firmware-1.0.0.zip") as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    pins = contents["pins.py"].replace(b"(1500, 1500)", b"(1522,1467)  # level")
    return contents | {"pins.py": pins.replace(b"(2400, 600)", b"(640, 2380)")} | DICE


def flash(tower, *options):
    command = [sys.executable, "-m", "pi_app", "tower", "flash", "--port", tower.port, *options]
    return subprocess.run(command, capture_output=True, text=True)
