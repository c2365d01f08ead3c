"""The colour sensor. To use another chip, replace this file. Any fault is an OSError."""

import struct

from machine import I2C

ADDRESS = 0x29
# The command bit, with the register advancing after each byte.
COMMAND = 0xA0
ENABLE, ATIME, CONTROL, ID, STATUS = 0x00, 0x01, 0x0F, 0x12, 0x13
POWER, MEASURE, VALID = 0x01, 0x02, 0x01
# A TCS34725, the TCS34727 that many modules carry instead, and an id that other modules give.
KNOWN_IDS = (0x44, 0x4D, 0x10)
GAIN_1X = 0

# 21 cycles are 50.4 ms: a whole number of flickers of a lamp on 50 Hz or 60 Hz mains.
CYCLES = 21
WAKE_MS = 3
EXPOSURE_MS = 58
# Below 64 cycles, ripple clips the count from three quarters of its range.
SATURATED = CYCLES * 1024 * 3 // 4


class Sensor:
    def __init__(self, bus: I2C) -> None:
        self.bus = bus

    def identify(self) -> None:
        if self._read(ID, 1)[0] not in KNOWN_IDS:
            raise OSError("not a TCS34725")

    def set_up(self) -> None:
        """Afresh each time, in case the chip has lost power, or the Pico has and left it running."""
        self.identify()
        self._write(ENABLE, 0)
        self._write(ATIME, 256 - CYCLES)
        self._write(CONTROL, GAIN_1X)

    def wake(self) -> None:
        """It can `start` after WAKE_MS."""
        self._write(ENABLE, POWER)

    def start(self) -> None:
        self._write(ENABLE, POWER | MEASURE)

    def finish(self) -> "tuple[int, int, int] | None":
        """Red, green and blue, EXPOSURE_MS after `start`. None if there was too much light."""
        status, clear, red, green, blue = struct.unpack("<BHHHH", self._read(STATUS, 9))
        cycles = 256 - self._read(ATIME, 1)[0]
        # The chip has begun another exposure by itself. Only sleep is sure to keep that out of our next.
        self._write(ENABLE, 0)
        if not status & VALID or cycles != CYCLES:
            raise OSError("the sensor has restarted")
        return (red, green, blue) if clear < SATURATED else None

    def _read(self, register: int, count: int) -> bytes:
        return self.bus.readfrom_mem(ADDRESS, COMMAND | register, count)

    def _write(self, register: int, value: int) -> None:
        self.bus.writeto_mem(ADDRESS, COMMAND | register, bytes((value,)))
