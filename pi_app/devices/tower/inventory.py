"""Which of a Pico's files are the tower's. A name proves nothing: nearly every Pico has a main.py."""

import re
from hashlib import sha256
from typing import TypeVar

import msgspec

from pi_app.devices.tower.pico import UNFINISHED, Pico

# What the last flash installed: each file's digest, by name.
MANIFEST = "portcullis.json"
CALIBRATION = "gate-pulses.json"
# What a tower stores. Flashing leaves these where they are.
STORED = (MANIFEST, CALIBRATION, "die-L.json", "die-R.json", "job-L.json", "job-R.json")
LARGEST_OWN_FILE = 64 * 1024

# Version 1.0.0 left no manifest, and had its calibration in these lines of pins.py.
_PULSES_LINE = re.compile(
    rb"^GATE_(SHUT|OPEN)_US *= *[(\[]? *(\d+) *, *(\d+)[ ,)\]]*(?:#.*)?\r?$", re.MULTILINE
)
_FIRST_RELEASE = {
    "cable.py": "32dfd2c52d018893",
    "colours.py": "fddbce2fbefa37e9",
    "duty.py": "542514b8f6e2250e",
    "eye.py": "c52e3da81f80e247",
    "lane.py": "156cbad24254d54f",
    "lines.py": "1d60df099900f745",
    "main.py": "fa151adb927dc33b",
    "pins.py": "a3e4290a327f8e83",
    "store.py": "7647b80fc49b8ad8",
    "tcs34725.py": "d26c7b228d4873c7",
    "tower.py": "ad652111b7737ef1",
}

# In microseconds, for the left gate and the right, under "shut" and "open".
Pulses = dict[str, tuple[int, int]]
Value = TypeVar("Value")


def digest(content: bytes) -> str:
    """The same for every calibration, and for Windows' line ends."""
    return sha256(_PULSES_LINE.sub(b"", content).replace(b"\r\n", b"\n")).hexdigest()[:16]


class Inventory:
    def __init__(self, pico: Pico, firmware: dict[str, bytes]) -> None:
        self._pico = pico
        manifest = self._decode(MANIFEST, dict[str, str])
        versions = (manifest, _FIRST_RELEASE, {name: digest(content) for name, content in firmware.items()})
        names = {name for version in versions for name in version}
        found = {name: self._read(name) for name in names & pico.sizes.keys()}
        # The files of this firmware or an earlier one, as they are on the Pico.
        self.installed = {
            name: content
            for name, content in found.items()
            if any(version.get(name) == digest(content) for version in versions)
        }
        self.unfinished = sorted(pico.sizes.keys() & {name + UNFINISHED for name in (*names, *STORED)})
        self.foreign = sorted(pico.sizes.keys() - {*self.installed, *self.unfinished, *STORED})
        self.pulses: Pulses = {
            end.decode().lower(): (int(left), int(right))
            for end, left, right in _PULSES_LINE.findall(found.get("pins.py", b""))
        } | self._decode(CALIBRATION, Pulses)

    def _read(self, name: str) -> bytes:
        return self._pico.read(name) if 0 < self._pico.sizes.get(name, 0) <= LARGEST_OWN_FILE else b""

    def _decode(self, name: str, kind: type[dict[str, Value]]) -> dict[str, Value]:
        try:
            return msgspec.json.decode(self._read(name), type=kind)
        except msgspec.DecodeError:
            return {}
