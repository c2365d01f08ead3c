"""Breaks text into lines, and finds the size at which it fits."""

import re
from bisect import bisect, bisect_left
from functools import cache, lru_cache
from itertools import accumulate
from math import inf

from pi_app.show.kit.lettering import SMALLEST, Weight, drawable, width_of, words_of
from pi_app.show.kit.safe_area import Room

# Each line, with the height of its middle.
Lines = tuple[tuple[str, int], ...]

# How much raggedness it is worth to end a line on each of these.
_PAUSES = {".": 0.5, "?": 0.5, "!": 0.5, ":": 0.15, ",": 0.15, "-": -0.1}


@lru_cache(maxsize=256)
def fit(text: str, size: int, weight: Weight, room: Room) -> tuple[int, Lines]:
    """The largest size, up to this one. As a last resort words are broken, and then the end is cut off."""
    text = drawable(text)
    sizes = [*range(size, 20, -2), *range(min(size, 20), SMALLEST - 1, -1)] or [size]
    for pieces, tried in ((words_of(text), sizes), (_crumbs(text), sizes[-4:])):
        for size in tried:
            if lines := _set(pieces, size, weight, room):
                return size, lines

    def cut(end: int) -> Lines:
        return _set(_crumbs(text[:end].rstrip() + "…"), size, weight, room)

    return size, cut(max(0, bisect_left(range(len(text) + 1), True, key=lambda end: not cut(end)) - 1))


def _crumbs(text: str) -> list[str]:
    """Words, with the overlong ones in small pieces."""
    return [
        crumb for word in words_of(text) for crumb in (re.findall(".{1,3} ?", word) if word[12:] else [word])
    ]


def _set(pieces: list[str], size: int, weight: Weight, room: Room) -> Lines:
    """On the fewest lines, made as even as they can be; or nothing."""
    starts = [0.0, *accumulate(width_of(piece, size, weight) for piece in pieces)]
    space = width_of(" ", size, weight)
    ends = [end - space * piece.endswith(" ") for end, piece in zip(starts[1:], pieces, strict=True)]
    for middles in room.layouts(size):
        widths = [room.width(middle, size) for middle in middles]
        first = 0
        for width in widths:
            first = bisect(ends, starts[first] + width, first)
        if first == len(pieces):
            breaks = _even_breaks(pieces, starts, ends, widths)
            return tuple(
                ("".join(pieces[start:end]).rstrip(), middle)
                for start, end, middle in zip((0, *breaks), breaks, middles, strict=False)
            )
    return ()


def _even_breaks(
    pieces: list[str], starts: list[float], ends: list[float], widths: list[int]
) -> tuple[int, ...]:
    # In a paragraph, an even shape matters more than where the sentences end.
    worth = 1 if len(widths) <= 3 else 0.2

    @cache
    def best(first: int, row: int) -> tuple[float, tuple[int, ...]]:
        if row == len(widths):
            return 0 if first == len(pieces) else inf, ()
        cost, breaks = best(first, row + 1)
        choices = [(cost + 9, (first, *breaks))]
        for end in range(first + 1, bisect(ends, starts[first] + widths[row], first) + 1):
            slack = 1 - (ends[end - 1] - starts[first]) / max(1, widths[row])
            cost, breaks = best(end, row + 1)
            pause = _PAUSES.get(pieces[end - 1].rstrip()[-1:], 0)
            choices.append((cost + slack**2 - worth * pause, (end, *breaks)))
        return min(choices)

    return best(0, 0)[1]
