"""One lane's work. Each job is a generator that yields milliseconds to wait, and returns its outcome."""

import colours
import pins
from gate import Gate
from light_meter import LightMeter
from machine import Pin
from protocol import LANES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    Job = Generator[int, None, str]

FALL_MS = 500
RUMBLE_MS = 1200
SETTLE_MS = 100
STEADY_SAMPLES = 3


class Lane:
    def __init__(self, side: int) -> None:
        self.name = LANES[side]
        self.motor = Pin(pins.MOTOR[side], Pin.OUT, value=0)
        self.gate = Gate(side)
        self.beam = Pin(pins.BEAM[side], Pin.IN, Pin.PULL_UP)
        # A die is through the beam in a few milliseconds, which polling could miss.
        self.beam.irq(self._on_beam_broken, Pin.IRQ_FALLING)
        self.beam_was_broken = False
        self.checking = False
        # The sensor was not there to say that the tray was clear, so this drop cannot be read.
        self.tray_unchecked = False
        self.meter = LightMeter(side)
        self.die = colours.load(self.name)
        # The die being taught. It replaces `die` only once it is whole.
        self.lesson: colours.Die | None = None
        self.rest()

    def rest(self) -> None:
        self.motor.value(0)
        self.meter.lamp.value(0)
        self.gate.shut()

    def roll(self, together: "list[Lane]") -> "Job":
        self.checking, self.tray_unchecked = True, False
        # The other lane must get this far too, before either looks to see who is still checking.
        yield 0
        obstacle = yield from self._obstacle()
        self.checking = False
        if obstacle:
            return obstacle
        while any(lane.checking for lane in together):
            yield 1
        self.beam_was_broken = False
        self.gate.open()
        yield FALL_MS
        outcome = ""
        for _ in range(2):
            self.motor.value(1)
            yield RUMBLE_MS
            self.rest()
            yield SETTLE_MS
            outcome, final = yield from self._read(outcome)
            if final:
                return outcome
        return "UNSURE" if outcome.isdigit() else outcome

    def teach(self) -> "Job":
        light = yield from self.meter.measure(STEADY_SAMPLES)
        self.lesson = colours.Die(light) if light else None
        return "OK" if light else "UNSURE"

    def learn(self, face: int, name: str) -> "Job":
        if not self.lesson:
            return "RESET"
        light = yield from self.meter.measure(2 * STEADY_SAMPLES)
        if not light:
            return "UNSURE"
        if not self.lesson.sees_something(light):
            return "EMPTY"
        alike = self.lesson.learn(face, name, light)
        return f"ALIKE {alike}" if alike else "OK"

    def keep(self) -> "Job":
        yield 0
        if not (self.lesson and self.lesson.complete):
            return "RESET"
        if not colours.save(self.name, self.lesson):
            return "UNSAVED"
        self.die, self.lesson = self.lesson, None
        return "OK"

    def _obstacle(self) -> "Generator[int, None, str]":
        """What keeps the gate shut. Something already on the sensor would be read in the new die's place."""
        if not self.beam.value():
            return "JAM"
        # A lane that cannot read still drops its die, for its player to enter by button.
        if not self.die:
            return ""
        try:
            light = yield from self.meter.measure(1)
        except OSError:
            self.tray_unchecked = True
            return ""
        if not light:
            return "UNSURE"
        return "COVERED" if self.die.sees_something(light) else ""

    def _read(self, earlier: str) -> "Generator[int, None, tuple[str, bool]]":
        """The outcome, and whether another rumble could not better it."""
        if not self.beam.value():
            return "JAM", False
        if not self.beam_was_broken:
            return "EMPTY", False
        if self.tray_unchecked:
            return "NOSENSOR", True
        if not self.die:
            return "UNTAUGHT", True
        light = yield from self.meter.measure(STEADY_SAMPLES)
        if not light:
            return "UNSURE", False
        if not self.die.sees_something(light):
            # It passed the beam, and never arrived.
            return "JAM", False
        face, cocked = self.die.face(light), self.die.may_be_cocked(light)
        if not face:
            return "COCKED" if cocked else "UNSURE", False
        # Black looks like cocked white, so such a face counts only if a rumble leaves it as it was.
        return str(face), not cocked or earlier == str(face)

    def _on_beam_broken(self, _: Pin) -> None:
        self.beam_was_broken = True
