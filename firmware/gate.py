"""A lane's gate, on its servo."""

import pins
import store
from machine import PWM, Pin

CALIBRATION = "gate-pulses.json"


class Gate:
    def __init__(self, side: int) -> None:
        self.servo = PWM(Pin(pins.SERVO[side]))
        self.servo.freq(pins.SERVO_HZ)
        self.shut_us, self.open_us = _pulse_us("shut", side), _pulse_us("open", side)

    def shut(self) -> None:
        self.servo.duty_ns(self.shut_us * 1000)

    def open(self) -> None:
        self.servo.duty_ns(self.open_us * 1000)


def _pulse_us(end: str, side: int) -> int:
    try:
        return int(store.load(CALIBRATION)[end][side])
    except (LookupError, TypeError, ValueError):
        return pins.USUAL_PULSES_US[end][side]
