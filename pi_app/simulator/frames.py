"""The window's rings and screens. They keep the newest frames until the window comes for them."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import NamedTuple

from pygame import Rect, Surface

from pi_app.parts import RING_PIXELS, SCREEN_SIZE
from pi_app.sides import SIDES, Side

DARK = bytes(len(SIDES) * RING_PIXELS * 3)


class Shown(NamedTuple):
    rings: bytes
    screens: tuple[Surface, ...]
    # The part of each screen that has changed since the last look.
    changed: dict[Side, Rect]


class Frames:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.rings, self.screens = _Rings(self), _Screens(self)
        self._wake, self._lock = wake, Lock()
        self._lights = DARK
        self._pictures = [Surface((SCREEN_SIZE, SCREEN_SIZE), 0, 32) for _ in SIDES]
        self._changed: dict[Side, Rect] = {}
        self._seen = True

    def look(self) -> Shown:
        with self._lock:
            changed, self._changed, self._seen = self._changed, {}, True
            return Shown(self._lights, tuple(self._pictures), changed)

    def light(self, frame: bytes) -> None:
        self._lights = frame
        self._announce()

    def draw(self, side: Side, picture: Surface, changed: Sequence[Rect]) -> None:
        if changed:
            kept = picture.copy()
            with self._lock:
                self._pictures[side] = kept
                self._changed[side] = self._changed.get(side, changed[0]).unionall(list(changed))
            self._announce()

    def _announce(self) -> None:
        """One call is enough, however long the window is held up, as it is by a drag on Windows."""
        with self._lock:
            seen, self._seen = self._seen, False
        if seen:
            self._wake()


class _Rings:
    def __init__(self, frames: Frames) -> None:
        self._frames = frames

    def show(self, frame: bytes) -> None:
        self._frames.light(frame)

    def close(self) -> None:
        self.show(DARK)


class _Screens:
    def __init__(self, frames: Frames) -> None:
        self._frames = frames

    def show(self, side: Side, picture: Surface, changed: Sequence[Rect]) -> None:
        self._frames.draw(side, picture, changed)

    def close(self) -> None:
        """The pictures go with the window."""
