"""A view and the time, to a screen's picture."""

from pygame import Surface

from pi_app.display.canvas import Canvas
from pi_app.display.kit.palette import BLACK, BONE, EMBER, IRON
from pi_app.display.kit.safe_area import MIDDLE
from pi_app.display.kit.screen import Screen
from pi_app.display.painters import find_painter
from pi_app.parts import SCREEN_SIZE
from pi_app.scenes import View
from pi_app.sides import Side


def picture(view: View, side: Side, now: float, *, round: bool = False) -> Surface:
    canvas = Canvas()
    canvas.draw(lay_out(view, side, now, round=round).layers)
    return canvas.picture


def lay_out(view: View, side: Side, now: float, *, round: bool, shown: float | None = None) -> Screen:
    """Pages turn from `shown`, or else from the start of the scene."""
    scene = view.screens[side]
    shown = scene.since if shown is None else shown
    screen = Screen(view, side, now, shown, round=round)
    if not (painter := find_painter("screens", type(scene))):
        raise LookupError(f"{type(scene).__name__} has no painter")
    painter(scene, screen)
    screen.shown, screen.reading_seconds = shown, 0
    if view.notice:
        _draw_notice(screen)
    if (hold := view.holds[side]) is not None:
        _draw_hold(screen.held(hold), screen)
    return screen


def _draw_notice(screen: Screen) -> None:
    top, bottom = screen.notice_band
    screen.box(BLACK, 0, 0, SCREEN_SIZE, bottom + 3)
    screen.box(EMBER if screen.alarm else BONE, 0, 0, SCREEN_SIZE, bottom + 1)
    screen.text(screen.notice, top, bottom, 0, BLACK, weight="Bold")


def _draw_hold(done: float, screen: Screen) -> None:
    half, top = (30, 229) if screen.round else (90, 237)
    screen.box(IRON, MIDDLE - half, top, MIDDLE + half, top + 4)
    screen.box(BONE, MIDDLE - half, top, MIDDLE - half + 2 * half * done, top + 4)
