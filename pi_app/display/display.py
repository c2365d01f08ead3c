"""One side's screen over time: it starts each new scene's pages afresh, and outlives a painter that fails."""

from msgspec.structs import replace
from pygame import Rect

from pi_app.display.canvas import Canvas
from pi_app.display.kit.screen import Screen
from pi_app.display.pages.scenes import CANNOT_DRAW
from pi_app.display.painters import log_once
from pi_app.display.screens import lay_out
from pi_app.scenes import Scene, View
from pi_app.sides import Side


class Display:
    def __init__(self, side: Side, *, round: bool) -> None:
        self.side, self.canvas, self._round = side, Canvas(), round
        self._scene: Scene | None = None
        self._notice, self._alarm, self._failed = "", False, False
        self._shown = self._notice_read = 0.0

    def draw(self, view: View, now: float) -> tuple[list[Rect], Screen]:
        """Returns the rectangles of the canvas that changed, and what it now shows."""
        scene = view.screens[self.side]
        # The controls do not know how long a notice takes to read, so it may stay to show its last page.
        stays = not view.notice and not self._alarm and scene == self._scene and now < self._notice_read
        if stays:
            view = replace(view, notice=self._notice)
        if (scene, view.notice) != (self._scene, self._notice):
            self._scene, self._notice, self._shown, self._failed = scene, view.notice, now, False
        self._alarm = view.alarm
        if not self._failed:
            try:
                return self._draw(view, now, stays)
            except Exception as error:
                log_once(f"Drawing {type(scene).__name__} on a screen", error)
                self._failed = True
        return self._draw(replace(view, screens=(CANNOT_DRAW,) * 2), now, stays)

    def _draw(self, view: View, now: float, stays: bool) -> tuple[list[Rect], Screen]:
        screen = lay_out(view, self.side, now, round=self._round, shown=self._shown)
        # The notice is laid out last, so this is its reading time alone.
        self._notice_read = self._shown + screen.reading_seconds
        if stays:
            screen.reached(self._notice_read)
        return self.canvas.draw(screen.layers), screen
