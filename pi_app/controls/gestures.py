"""From a button's raw edges to presses, taps and holds.

A press counts on its first edge, so debouncing adds no delay: the edges after it are ignored for a
moment, and then the button is taken as it lies.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal, Protocol

from pi_app.scenes import HOLD_SECONDS

SETTLE_SECONDS = 0.03
STUCK_SECONDS = 10.0

Gesture = Literal["down", "tap", "hold", "up"]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """The part of an event loop that the controls need."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...


class Timers:
    """A clock whose callbacks all go through `run`."""

    def __init__(self, clock: Clock, run: Callable[[Callable[[], object]], None]) -> None:
        self.time, self._clock, self._run = clock.time, clock, run

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        return self._clock.call_later(delay, partial(self._run, callback))


class Switch:
    """Every press gives `down` and `up`. Unless it is spent first, it gives a `tap` or a `hold` between."""

    def __init__(self, clock: Clock, emit: Callable[[Gesture], None]) -> None:
        self.down_since: float | None = None
        self.spent = False
        self.stuck = False
        self._clock = clock
        self._emit = emit
        self._contact = False
        self._settled_at = float("-inf")
        self._settling: Timer | None = None
        self._held: Timer | None = None

    def edge(self, pressed: bool) -> None:
        self._contact = pressed
        unsettled_for = self._settled_at - self._clock.time()
        if self._settling:
            return
        if unsettled_for > 0:
            self._settling = self._clock.call_later(unsettled_for, self._follow_contact)
        else:
            self._follow_contact()

    def found_down(self, pressed: bool) -> None:
        """A button that was down before the prop started may be stuck, and nobody has pressed it."""
        emit, self._emit = self._emit, lambda gesture: None
        self.edge(pressed)
        self._emit, self.spent = emit, True

    def _follow_contact(self) -> None:
        self._settling = None
        if self._contact == (self.down_since is not None):
            return
        now = self._clock.time()
        self._settled_at = now + SETTLE_SECONDS
        if self._contact:
            self.down_since, self.spent = now, False
            self._held = self._clock.call_later(HOLD_SECONDS, self._hold)
            self._emit("down")
            return
        if self._held:
            self._held.cancel()
        self.down_since, self.stuck = None, False
        self._spend_on("tap")
        self._emit("up")

    def _hold(self) -> None:
        self._held = self._clock.call_later(STUCK_SECONDS - HOLD_SECONDS, self._stick)
        self._spend_on("hold")

    def _stick(self) -> None:
        self.stuck = True

    def _spend_on(self, gesture: Gesture) -> None:
        if not self.spent:
            self.spent = True
            self._emit(gesture)
