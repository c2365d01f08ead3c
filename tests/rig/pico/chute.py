"""One lane of the tower and its die: the ground truth that the firmware has to find out."""

from tests.rig.pico.light import EMPTY_TRAY, PAINTS, SKIN, gauss

# By the number on top. Opposite faces add up to seven.
COLOUR_DIE = ("RED", "YELLOW", "GREEN", "BLUE", "PURPLE", "WHITE")
NEVER = 99


class Drop:
    """A die, from being loaded to being picked up.

    `rumbles` is how many it needs to lie flat. It may stick "above", "in" or "below" the beam.
    """

    def __init__(self, top, rumbles=0, sticks=None):
        self.top, self.rumbles, self.sticks = top, rumbles, sticks
        self.place = "gate"
        self.shade = self.tilt = 1.0

    @property
    def flat(self):
        return self.place == "tray" and self.rumbles <= 0


class Chute:
    def __init__(self, clock, rng, room):
        self.clock, self.rng, self.room = clock, rng, room
        self.paints = COLOUR_DIE
        self.dice = []
        self.hand = False
        self.gate_open = self.beam_broken = False
        self.on_beam_broken = None
        self.motor_since = self.pulse_us = None
        self.lamp_span = (0, 0)
        # When the gate opened, and when each rumble began and ended.
        self.openings, self.rumbles = [], []

    def load(self, top, rumbles=0, sticks=None):
        drop = Drop(top, rumbles, sticks)
        self.dice.append(drop)
        return drop

    def lay(self, top):
        """Puts a die on the sensor by hand."""
        self.load(top).place = "tray"

    def clear(self):
        self.dice, self.hand, self.beam_broken = [], False, False

    def set_pulse(self, us):
        self.pulse_us, is_open = us, abs(us - 1500) > 600
        if is_open and not self.gate_open:
            self.openings.append(self.clock.ms)
            for drop in self.dice:
                if drop.place == "gate":
                    self._release(drop)
        self.gate_open = is_open

    def set_motor(self, running):
        if running and self.motor_since is None:
            self.motor_since = self.clock.ms
        elif not running and self.motor_since is not None:
            self.rumbles.append((self.motor_since, self.clock.ms))
            if self.clock.ms - self.motor_since >= 1000:
                self._shake()
            self.motor_since = None

    def set_lamp(self, lit):
        on, off = self.lamp_span
        if lit and off is not None:
            self.lamp_span = (self.clock.ms, None)
        elif not lit and off is None:
            self.lamp_span = (on, self.clock.ms)

    def light(self, start, end):
        on, off = self.lamp_span
        lit = max(0, min(end, end if off is None else off) - max(start, on)) / (end - start)
        surface, share, leak = self._surface()
        room = self.room.mean(start, end)
        return [lit * (EMPTY_TRAY[n] + share * surface[n]) + leak * room[n] for n in range(3)]

    def _surface(self):
        """What lies over the window, and the shares of lamp light and of room light that arrive."""
        if self.hand:
            return SKIN, self.rng.uniform(0.4, 1.2), self.rng.uniform(0.1, 0.3)
        # The die that came first keeps the corner.
        for drop in self.dice:
            if drop.place == "tray":
                share = drop.shade if drop.flat else drop.tilt
                if self.motor_since is not None:
                    share *= self.rng.uniform(0.5, 1)
                return PAINTS[self.paints[6 - drop.top]], share, 0.08 if drop.flat else 0.4
        return EMPTY_TRAY, 0, 1

    def _release(self, drop):
        drop.place = "chute"
        drop.shade, drop.tilt = 1 + 0.05 * gauss(self.rng), self.rng.uniform(0.1, 0.7)
        fall = self.rng.randint(250, 450)

        def at(ms, happen):
            self.clock.after(ms, lambda: drop in self.dice and happen())

        if drop.sticks != "above":
            at(fall, self._break_beam)
        if drop.sticks not in ("above", "in"):
            at(fall + 8, lambda: setattr(self, "beam_broken", False))
        if not drop.sticks:
            at(fall + 150, lambda: setattr(drop, "place", "tray"))

    def _break_beam(self):
        self.beam_broken = True
        if self.on_beam_broken:
            self.on_beam_broken()

    def _shake(self):
        for drop in self.dice:
            if drop.place == "tray" and drop.rumbles > 0:
                drop.rumbles -= 1
                drop.tilt = self.rng.uniform(0.1, 0.7)
