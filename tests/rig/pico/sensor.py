"""A TCS34725, at its I2C registers."""

import struct

from tests.rig.pico.light import gauss

ENABLE, ATIME, CONTROL, ID, STATUS, DATA = 0x00, 0x01, 0x0F, 0x12, 0x13, 0x14
POWER, MEASURE = 0x01, 0x02
CYCLE_MS = 2.4
GAINS = (1, 4, 16, 60)


class Sensor:
    def __init__(self, chute):
        self.chute = chute
        self.wired, self.chip_id = True, 0x44
        self.restart()

    def restart(self):
        self.registers = bytearray(32)
        self.registers[ATIME], self.registers[ID] = 0xFF, self.chip_id
        self.measuring_since = None
        self.warm_at = self.stops_at = float("inf")

    def readfrom_mem(self, address, command, count):
        register = self._address(address, command)
        if register >= STATUS:
            self._latch()
        if command & 0x60 != 0x20:
            return bytes([self.registers[register]] * count)
        return bytes(self.registers[register : register + count])

    def writeto_mem(self, address, command, data):
        register = self._address(address, command)
        if register == ENABLE:
            self._enable(data[0] & POWER, data[0] & MEASURE)
        self.registers[register] = data[0]

    def _enable(self, power, measure):
        """The chip starts one exposure after another. Only cutting its power is sure to cut one short."""
        now = self.chute.clock.ms
        if not power or now >= self.stops_at:
            self.measuring_since, self.registers[STATUS] = None, 0
        self.warm_at = min(self.warm_at, now + CYCLE_MS) if power else float("inf")
        self.stops_at = float("inf")
        if self.measuring_since is not None and not measure:
            length = (256 - self.registers[ATIME]) * CYCLE_MS
            self.stops_at = now + length - (now - self.measuring_since) % length
        elif self.measuring_since is None and measure:
            assert now >= self.warm_at, "the oscillator needs 2.4 ms after power-on"
            self.measuring_since = now + CYCLE_MS

    def _address(self, address, command):
        if address != 0x29 or not self.wired:
            raise OSError(5)
        assert command & 0x80, "the command bit is missing"
        return command & 0x1F

    def _latch(self):
        """The registers hold the last exposure that has ended."""
        if self.measuring_since is None:
            return
        cycles = 256 - self.registers[ATIME]
        length = cycles * CYCLE_MS
        ended = (self.chute.clock.ms - self.measuring_since) // length
        if ended < 1:
            return
        end = self.measuring_since + ended * length
        scale, rng = GAINS[self.registers[CONTROL] & 3] * cycles / 21, self.chute.rng
        counts = [
            scale * n + gauss(rng) * (2 + 0.004 * scale * n) for n in self.chute.light(end - length, end)
        ]
        most = min(65535, 1024 * cycles)
        clipped = [max(0, min(most, int(n))) for n in (sum(counts), counts[0], counts[1], counts[2])]
        self.registers[STATUS : DATA + 8] = struct.pack("<BHHHH", 1, *clipped)
