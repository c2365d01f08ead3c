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


class _Part(NamedTuple):
    show: Callable[..., None]
    # What it shows goes with the window.
    close: Callable[[], None] = lambda: None


class Frames:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.rings, self.screens = _Part(self._light), _Part(self._draw)
        self._wake, self._lock = wake, Lock()
        self._lights = DARK
        self._pictures = [Surface((SCREEN_SIZE, SCREEN_SIZE), 0, 32) for _ in SIDES]
        self._changed: dict[Side, Rect] = {}
        self._seen = True

    def look(self) -> Shown:
        with self._lock:
            changed, self._changed, self._seen = self._changed, {}, True
            return Shown(self._lights, tuple(self._pictures), changed)

    def _light(self, frame: bytes) -> None:
        with self._lock:
            self._lights = frame
            self._announce()

    def _draw(self, side: Side, picture: Surface, changed: Sequence[Rect]) -> None:
        if changed:
            with self._lock:
                self._pictures[side] = picture.copy()
                self._changed[side] = self._changed.get(side, changed[0]).unionall(list(changed))
                self._announce()

    def _announce(self) -> None:
        """One call is enough, however long the window is held up, as it is by a drag on Windows."""
        if self._seen:
            self._seen = False
            self._wake()
