"""Text as sprites.

pygame keeps the GIL while it sets letters, but not while it scales. So text is set a few letters at a
time in one of three master sizes, and then scaled down, which also keeps widths in proportion to size.
"""

import re
import unicodedata
from functools import cache, lru_cache
from math import ceil, degrees
from pathlib import Path
from threading import Lock
from typing import Literal

import font_source_serif_pro
import pygame
from pygame import BLEND_PREMULTIPLIED, BLEND_RGBA_MAX, SRCALPHA, Surface, transform
from pygame.font import Font

from pi_app.show.kit.drawing import sprite
from pi_app.show.kit.palette import BLACK, Colour
from pi_app.show.shapes import arc, polar

Weight = Literal["Regular", "Semibold", "Bold", "Black"]

SMALLEST = 11
# No screen holds more letters than this, even at the smallest size.
_MOST_LETTERS = 700
# The height of capitals and digits, as a share of the size.
_CAPITALS = 0.67
_SMALL, _MEDIUM, _LARGE = 48, 96, 160
# FreeType must not open two fonts at once, and the window sets text on threads of its own.
_opening = Lock()


@cache
def _font(size: int, weight: Weight) -> Font:
    with _opening:
        pygame.font.init()
        if not _font.cache_info().currsize:
            pygame.register_quit(_font.cache_clear)
        # The package's TrueType files give some signs, such as %, too short an advance.
        return Font(Path(font_source_serif_pro.font_directory, f"SourceSerifPro-{weight}.otf"), size)


@lru_cache(maxsize=512)
def drawable(text: str) -> str:
    """Accents joined to their letters, and nothing that a font would choke on."""
    letters = unicodedata.normalize("NFC", " ".join(text.split())[:_MOST_LETTERS])
    return " ".join("".join(filter(str.isprintable, letters)).replace("'", "’").split())


def words_of(text: str) -> list[str]:
    """The pieces between which a line may break: after a space, or a hyphen within a long word.

    A number keeps its unit.
    """
    return re.split(r"(?<= )(?=.)(?!(?<=\d )[BCH]P\b)|(?<=[^\W\d]{5}-)(?=\w)", text)


def _master(size: int) -> int:
    return _SMALL if size <= 34 else _MEDIUM if size <= 68 else _LARGE


def _runs(text: str, master: int) -> list[str]:
    most = 400 // master
    return [word[start : start + most] for word in words_of(text) for start in range(0, len(word), most)]


@lru_cache(maxsize=4096)
def _run_width(run: str, size: int, weight: Weight) -> int:
    return _font(size, weight).size(run)[0]


@lru_cache(maxsize=4096)
def _master_width(text: str, master: int, weight: Weight) -> int:
    return sum(_run_width(run, master, weight) for run in _runs(text, master))


def width_of(text: str, size: int, weight: Weight) -> float:
    """For text that is already `drawable`."""
    return _master_width(text, _master(size), weight) * size / _master(size)


def _set_line(text: str, size: int, weight: Weight, colour: Colour) -> Surface:
    master = _master(size)
    font, scale = _font(master, weight), master / size
    width, height = max(1, ceil(width_of(text, size, weight))), round(size * 1.3)
    large = Surface((round(width * scale), round(height * scale)), SRCALPHA)
    x, baseline = 0, round(round((height + size * _CAPITALS) / 2) * scale)
    for run in _runs(text, master):
        if advance := _run_width(run, master, weight):
            # Tall accents push a run's baseline down.
            rise = max(font.get_ascent(), *(metrics[3] if metrics else 0 for metrics in font.metrics(run)))
            large.blit(font.render(run, True, colour), (x, baseline - rise))
            x += advance
    return transform.smoothscale(large.premul_alpha(), (width, height))


@sprite
def line(text: str, size: int, weight: Weight, colour: Colour) -> Surface:
    """One line of any text, with its capitals centred on the sprite's height."""
    return _set_line(drawable(text), size, weight, colour)


@sprite
def numeral(text: str, size: int, colour: Colour, halo: int = 0) -> Surface:
    """Big figures, cropped to their ink. A black halo lifts them off a picture."""
    figures = [_figure(figure, size, colour, halo) for figure in text]
    steps = [figure.get_width() - 2 * halo - size // 30 for figure in figures]
    made = Surface((sum(steps) + 2 * halo + size // 30, round(size * 0.72) + 2 * halo), SRCALPHA)
    if halo:
        # No specks of the picture show between figures.
        inside = halo + steps[0] // 2
        made.fill(
            BLACK, (inside, halo, sum(steps) - steps[0] // 2 - steps[-1] // 2, made.get_height() - 2 * halo)
        )
    for number, figure in enumerate(figures):
        made.blit(figure, (sum(steps[:number]), 0), special_flags=BLEND_RGBA_MAX)
    return made


@sprite
def _figure(figure: str, size: int, colour: Colour, halo: int) -> Surface:
    ink = _set_line(figure, size, "Black", colour)
    made = Surface((ink.get_width() + 2 * halo, round(size * 0.72) + 2 * halo), SRCALPHA)
    top = (made.get_height() - ink.get_height()) // 2
    if halo:
        shadow = _set_line(figure, size, "Black", BLACK)
        for x, y in arc(halo, top, halo, 0, 360, 20):
            made.blit(shadow, (round(x), round(y)), special_flags=BLEND_PREMULTIPLIED)
    made.blit(ink, (halo, top), special_flags=BLEND_PREMULTIPLIED)
    return made


def bend(onto: Surface, text: str, size: int, colour: Colour, centre: tuple[int, int], radius: float) -> None:
    """Letters the text over the top of a circle. It is set at twice the size, to turn cleanly."""
    along = -bent_width(text, size) / 2
    for letter in text:
        width = bent_width(letter, size)
        angle = degrees((along + width / 2) / radius)
        along += width
        turned = transform.rotozoom(_set_line(letter, size * 2, "Bold", colour), -angle, 1)
        x, y = polar(centre, radius, angle)
        left, top = round(2 * x - turned.get_width() / 2), round(2 * y - turned.get_height() / 2)
        half = turned.get_width() // 2 + 2, turned.get_height() // 2 + 2
        even = Surface((half[0] * 2, half[1] * 2), SRCALPHA)
        even.blit(turned, (left % 2, top % 2), special_flags=BLEND_RGBA_MAX)
        onto.blit(transform.smoothscale(even, half), (left // 2, top // 2), special_flags=BLEND_PREMULTIPLIED)


def bent_width(text: str, size: int) -> float:
    return sum(width_of(letter, size * 2, "Bold") / 2 + size / 40 for letter in text)
