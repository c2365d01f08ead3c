"""The portcullis in its arch, and the light that comes in under it."""

from collections.abc import Iterator
from random import Random

from pygame import Surface

from pi_app.parts import SCREEN_SIZE
from pi_app.show.kit.arch import FLOOR, HEIGHT, INNER, arch, cracks, plaque
from pi_app.show.kit.drawing import Drawing, sprite
from pi_app.show.kit.palette import ASH, BLACK, BONE, EMBER, IRON, Colour
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen
from pi_app.show.shapes import Point, Polygon, arc, box, placed, polar

OPENING = (MIDDLE - INNER, MIDDLE - INNER, 2 * INNER, FLOOR - MIDDLE + INNER)
# How far the gate climbs to be fully open.
OPEN = 104
TILTS = range(-18, 19, 2)
GLORY_FRAMES = 6

_GATE_HEIGHT, _GATE_FOOT = 160, 130
_BAR = 24
_RAY_DEGREES = 15
_ARCH_PIECES = (
    (32, 0, 176, 36),
    *((x, y, width, height) for left, y, width, height in ((10, 36, 72, 32), (0, 68, 44, 58))
      for x in (left, SCREEN_SIZE - left - width)),
)  # fmt: skip


def draw_light(screen: Screen, glory: int | None = None) -> None:
    """A low glow, or a frame of the wheeling sunburst."""
    screen.put(glow() if glory is None else sunburst(glory % GLORY_FRAMES), y=OPENING[1] + OPENING[3] // 2)


def draw_gate(screen: Screen, lift: float, tilt: float = 0) -> None:
    """A positive tilt drops the right side."""
    nearest = min(TILTS, key=lambda angle: abs(angle - tilt))
    screen.put(portcullis(nearest), y=FLOOR - lift - _GATE_FOOT + _GATE_HEIGHT // 2, within=OPENING)


def draw_arch(screen: Screen, sunlit: float = 0) -> None:
    """`sunlit` is how far up the stones the daylight has climbed, from 0 to 1. Notices go under the name."""
    screen.lower_notice(28)
    screen.put(arch(screen.round, False), y=HEIGHT // 2)
    # Strips let the bus carry only the ones that have just lit.
    for strip in range(int(sunlit * 19)):
        screen.put(
            arch(screen.round, True), y=HEIGHT // 2, within=(0, HEIGHT - 8 * strip - 8, SCREEN_SIZE, 8)
        )


def draw_name(screen: Screen, name: str, colour: Colour = BONE) -> None:
    """A long name bends far round the arch, so it goes in pieces that leave out the gateway."""
    stone = plaque(name, colour)
    for piece in _ARCH_PIECES:
        screen.put(stone, y=stone.get_height() // 2, within=piece)


def gateway_sprites(round: bool) -> Iterator[Surface]:
    """The slow ones, for `Screen.ahead`."""
    yield arch(round, False)
    yield from map(portcullis, sorted(TILTS, key=abs))
    yield glow()
    yield from map(cracks, (-1, 1))
    yield from map(sunburst, range(GLORY_FRAMES))
    yield arch(round, True)


def chain(drawing: Drawing, colour: Colour, start: Point, angle: float, links: int, size: float) -> None:
    """Links that face the eye and links on edge, in turn."""
    pitch = size * 1.8
    drawing.line(BLACK, start, polar(start, pitch * links, angle), size * 0.8)
    for link in range(links):
        for ink, radius in ((BLACK, 0.66), (colour, 0.5), (BLACK, 0.26)):
            oval = arc(0.5, 0.25, radius, -90, 90, 8) + arc(0.5, 0.75, radius, 90, 270, 8)
            drawing.shape(ink, placed((oval,), *polar(start, pitch * (link + 0.4), angle), size, angle))
    for link in range(links):
        near, far = (polar(start, pitch * (link + along), angle) for along in (0.57, 1.23))
        drawing.line(BLACK, near, far, size * 0.42)
        drawing.line(colour, near, far, size * 0.27)


@sprite
def portcullis(tilt: int) -> Surface:
    """The chain that bears the low side glows."""
    drawing = Drawing(2 * INNER, _GATE_HEIGHT)

    def tilted(polygon: Polygon) -> Polygon:
        return placed((polygon,), INNER + 0.5, _GATE_FOOT + 0.5, 1, tilt)[0]

    def cut(colour: Colour, polygon: Polygon) -> None:
        drawing.polygon(colour, tilted(polygon))

    bars, rails = range(-5 * _BAR - _BAR // 2, 6 * _BAR, _BAR), range(-20 - _BAR, -160, -_BAR)
    cut(BLACK, box(-150, -170, 150, -11))
    for y in rails:
        cut(IRON, box(-150, y - 2, 150, y + 2))
    for x in bars:
        cut(BLACK, box(x - 4, -170, x + 4, -20))
        cut(IRON, box(x - 3, -170, x + 3, -20))
        cut(ASH, box(x - 3, -170, x - 2, -20))
        for y in rails:
            cut(ASH, arc(x, y, 1.6, 0, 360, 8))
        cut(BLACK, ((x - 10, -16), (x + 10, -16), (x, 7)))
        cut(BONE, ((x - 6, -15), (x + 6, -15), (x, 0)))
        cut(IRON, ((x + 0.5, -15), (x + 6, -15), (x, 0)))
    for way in (-1, 1):
        chain(drawing, EMBER if way * tilt > 0 else ASH, tilted(((way * 72, -21),))[0], tilt, 7, 10)
    cut(BLACK, box(-150, -27, 150, -14))
    cut(ASH, box(-150, -25, 150, -15))
    cut(BONE, box(-150, -25, 150, -23))
    for x in bars:
        cut(BLACK, arc(x, -19.3, 2, 0, 360, 8))
    return drawing.render()


@sprite
def glow() -> Surface:
    """Level strokes, against which the least tilt shows. They thin toward the middle, behind the HP."""
    width, height = OPENING[2:]
    drawing, chance = Drawing(width, height), Random(3)
    for y in range(height - 4, 0, -5):
        weight = 1 + 3.2 * (y / height) ** 2
        for edge, way in ((0, 1), (width, -1)):
            reach = chance.uniform(0, 14) + 44 + 130 * (y / height) ** 9
            drawing.line(EMBER, (edge, y + 0.5), (edge + way * reach, y + 0.5), weight, 0.1)
    return drawing.render()


@sprite
def sunburst(frame: int) -> Surface:
    drawing, sun = Drawing(*OPENING[2:]), (INNER, 62)
    for ray in range(0, 360, _RAY_DEGREES):
        angle = ray + _RAY_DEGREES * frame / GLORY_FRAMES
        drawing.line(EMBER, polar(sun, 28, angle), polar(sun, 112, angle), 0, 19)
        between = angle + _RAY_DEGREES / 2
        drawing.line(BONE, polar(sun, 56, between), polar(sun, 112, between), 0, 4)
    return drawing.render()
