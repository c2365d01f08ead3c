"""One screen being laid out. Nothing is drawn here: a screen lists layers, and the canvas prints them."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pygame import Rect, Surface

from pi_app.parts import SCREEN_SIZE
from pi_app.rules.game import Side
from pi_app.scenes import View
from pi_app.show.kit.drawing import Drawing, sprite
from pi_app.show.kit.lettering import Weight, line
from pi_app.show.kit.palette import ASH, BONE, EMBER, IRON, Colour
from pi_app.show.kit.safe_area import MIDDLE, TEXT_MARGIN, Align, Room, safe_span
from pi_app.show.kit.wrapping import fit
from pi_app.show.painters import Clock
from pi_app.show.shapes import star

Area = tuple[int, int, int, int]
WHOLE: Area = (0, 0, SCREEN_SIZE, SCREEN_SIZE)


class Layer(NamedTuple):
    """A sprite with its corner at x, y, or a flat colour. Only `area` of the screen is touched."""

    source: Surface | Colour
    x: int
    y: int
    area: Area


_ink_of: WeakKeyDictionary[Surface, Rect] = WeakKeyDictionary()


def _inked(picture: Surface) -> Rect:
    """A sprite's empty margins need never cross the bus."""
    if picture not in _ink_of:
        _ink_of[picture] = picture.get_bounding_rect()
    return _ink_of[picture]


class Screen(Clock):
    """Later layers cover earlier ones. `heading` and `prompt` leave `top` and `bottom` round what is free."""

    def __init__(self, view: View, side: Side, now: float, *, round: bool) -> None:
        super().__init__(view.screens[side].since, now, view.calm)
        self.side, self.round = side, round
        # What the other screen shows.
        self.across = view.screens[side.other]
        self.layers: list[Layer] = []
        # Lazy runs of sprites that will soon be wanted. The stage steps through them while it is idle.
        self.ahead: list[Iterable[Surface]] = []
        self.top, self.bottom = (14, 226) if round else (4, 234)
        self._notice = view.notice
        self.lower_notice(0)

    def lower_notice(self, top: int) -> None:
        """A notice takes the top of the screen, unless the painter has something vital up there."""
        letters = len(self._notice)
        if self.round and not top:
            height = 36 if letters <= 14 else 50
        else:
            height = 22 if letters <= (22 if self.round else 30) else 34
        self.notice_band = top, top + height
        if letters:
            self.top = top + height + 2

    def span(self, top: float, bottom: float) -> tuple[int, int]:
        """The safe area's left and right, between these heights."""
        return safe_span(top, bottom, self.round)

    def near(self, distance: int) -> int:
        """The x that is this far from this side's own edge."""
        return distance if self.side == Side.LEFT else SCREEN_SIZE - distance

    def put(self, picture: Surface, x: float = MIDDLE, y: float = MIDDLE, within: Area = WHOLE) -> None:
        """Centres a sprite on x, y."""
        width, height = picture.get_size()
        left, top = round(x) - width // 2, round(y) - height // 2
        if seen := _inked(picture).move(left, top).clip(within).clip(WHOLE):
            self.layers.append(Layer(picture, left, top, (seen.x, seen.y, seen.w, seen.h)))

    def box(self, colour: Colour, left: float, top: float, right: float, bottom: float) -> None:
        left, top = round(left), round(top)
        if seen := Rect(left, top, max(0, round(right) - left), max(0, round(bottom) - top)).clip(WHOLE):
            self.layers.append(Layer(colour, 0, 0, (seen.x, seen.y, seen.w, seen.h)))

    def text(
        self,
        text: str,
        top: int,
        bottom: int,
        size: int = 18,
        colour: Colour = BONE,
        *,
        weight: Weight = "Semibold",
        left: int = 0,
        right: int = SCREEN_SIZE,
        align: Align = "centre",
    ) -> None:
        """Any text, wrapped and shrunk from this size until it fits the box and the safe area."""
        if not text:
            return
        room = Room(left, top, right, bottom, self.round)
        size, lines = fit(text, size, weight, room)
        for words, y in lines:
            made = line(words, size, weight, colour)
            start, end = room.span(y, size)
            half = made.get_width() // 2
            x = {"left": start + half, "centre": (start + end) // 2, "right": end - half}[align]
            self.put(made, x, y)

    def heading(self, title: str, colour: Colour = BONE) -> None:
        """A title over a rule, at the top of what is free."""
        bottom = self.top + (36 if self.round else 30)
        self.text(title, self.top - 2, bottom - 3, 24, colour, weight="Bold")
        self.put(rule(150 if self.round else 200), y=bottom + 5)
        self.top = bottom + 11

    def prompt(self, text: str, colour: Colour = EMBER) -> None:
        """What to do next, at the bottom of what is free."""
        if text:
            short = len(text) <= (14 if self.round else 28)
            top = self.bottom - (22 if short else 34)
            size, right = 17 if short else 15, SCREEN_SIZE - TEXT_MARGIN
            self.text(text, top, self.bottom, size, colour, left=TEXT_MARGIN, right=right)
            self.bottom = top - 2


@sprite
def rule(width: int) -> Surface:
    drawing = Drawing(width, 11)
    middle = width / 2
    for way in (-1, 1):
        drawing.box(IRON, middle + 9 * way, 5.1, middle + (middle - 6) * way, 6)
        drawing.polygon(ASH, star(middle + (middle - 3) * way, 5.5, 2.6, 1.8))
    drawing.polygon(EMBER, star(middle, 5.5, 5.5, 2.8))
    return drawing.render()
