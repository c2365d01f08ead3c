"""The safe area: how much of a row can be used, on a square screen and on a round one."""

from collections.abc import Iterator
from math import sqrt
from typing import Literal, NamedTuple

from pi_app.parts import SCREEN_SIZE

MIDDLE = SCREEN_SIZE // 2
MARGIN = 6
# For a centred line, which looks cramped long before it is cut.
TEXT_MARGIN = 11

Align = Literal["left", "centre", "right"]


def safe_span(top: float, bottom: float, round: bool) -> tuple[int, int]:
    """The left and right limits of whatever lies between these heights."""
    half = MIDDLE - MARGIN
    if round:
        reach = max(abs(top - MIDDLE), abs(bottom - MIDDLE))
        half = int(sqrt(max(0, (MIDDLE - 3) ** 2 - reach**2)))
    return MIDDLE - half, MIDDLE + half


class Room(NamedTuple):
    """A box for text, cut down to the safe area line by line."""

    left: int
    top: int
    right: int
    bottom: int
    round: bool

    def span(self, middle: int, size: int) -> tuple[int, int]:
        left, right = safe_span(middle - size * 0.45, middle + size * 0.5, self.round)
        return max(left, self.left), min(right, self.right)

    def width(self, middle: int, size: int) -> int:
        left, right = self.span(middle, size)
        return right - left

    def layouts(self, size: int) -> Iterator[list[int]]:
        """The middles of one line, then of two, and so on. On a round screen they also try the wide end."""
        pitch, height = round(size * 1.12), self.bottom - self.top
        for count in range(1, max(height // pitch, size <= height) + 1):
            spare = height - count * pitch
            shifts = [spare // 2]
            if self.round and spare > 1:
                shifts.append(0 if self.top + self.bottom > SCREEN_SIZE else spare)
            for shift in shifts:
                yield [self.top + shift + pitch // 2 + pitch * n for n in range(count)]
