"""A lane's sensor and lamp: what the lamp alone lights, with the room's light taken away.

Whatever takes time here is a generator that yields the milliseconds to wait.
"""

import pins
from machine import I2C, Pin
from tcs34725 import EXPOSURE_MS, WAKE_MS, Sensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    Light = Sequence[float]

SPARE_SAMPLES = 4
# Two lights are the same within this share of the first, plus the sensor's noise in counts.
STEADY_SHARE = 0.04
NOISE = 20


def _same(one: "Light", other: "Light") -> bool:
    apart = abs(one[0] - other[0]) + abs(one[1] - other[1]) + abs(one[2] - other[2])
    return apart <= STEADY_SHARE * sum(one) + NOISE


class LightMeter:
    def __init__(self, side: int) -> None:
        bus = I2C(pins.I2C_BUS[side], sda=Pin(pins.SDA[side]), scl=Pin(pins.SCL[side]), freq=100_000)
        self.sensor = Sensor(bus)
        self.lamp = Pin(pins.LAMP[side], Pin.OUT, value=0)

    def answers(self) -> bool:
        try:
            self.sensor.identify()
        except OSError:
            return False
        return True

    def measure(self, needed: int) -> "Generator[int, None, Light | None]":
        """The mean of so many samples in a row that agree, or None if the light will not hold still."""
        self.sensor.set_up()
        run: list[Light] = []
        after = yield from self._expose(0)
        for _ in range(needed + SPARE_SAMPLES):
            before = after
            lit = yield from self._expose(1)
            after = yield from self._expose(0)
            if not (before and lit and after and _same(before, after)):
                run = []
                continue
            sample = [lit[n] - (before[n] + after[n]) / 2 for n in range(3)]
            if run and not _same(run[0], sample):
                run = []
            run.append(sample)
            if len(run) == needed:
                return [sum(each[n] for each in run) / needed for n in range(3)]
        return None

    def _expose(self, lamp: int) -> "Generator[int, None, Light | None]":
        self.sensor.wake()
        yield WAKE_MS
        self.sensor.start()
        # The sensor spends its first 2.4 ms getting ready, so the lamp is in time.
        self.lamp.value(lamp)
        yield EXPOSURE_MS
        self.lamp.value(0)
        return self.sensor.finish()
