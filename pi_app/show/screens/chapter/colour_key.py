"""With the tower, which face each colour of the die stands for."""

from pygame import Surface

from pi_app.scenes.chapter import Lane
from pi_app.show.kit.arch import plaque
from pi_app.show.kit.drawing import Drawing, sprite
from pi_app.show.kit.palette import BLACK, BONE, IRON, Colour
from pi_app.show.kit.screen import Screen
from pi_app.show.shapes import placed, rounded_square
from pi_app.show.symbols import face_shape

_TILE = 28
_DOWN_THE_ARCH = ((27, 72), (18, 100), (17, 128), (213, 72), (222, 100), (223, 128))


def draw_colour_key(lane: Lane, screen: Screen) -> None:
    """Three tiles down each side of the arch, or six along the floor if the name needs the arch."""
    crowded = plaque(lane.name, BONE).get_height() > 66
    places = [(screen.near(36 + 26 * n), 130) for n in range(6)] if crowded else _DOWN_THE_ARCH
    for face, colour, place in zip(lane.die, lane.colours, places, strict=False):
        screen.put(_tile(face, colour), *place)


@sprite
def _tile(face: str, colour: Colour) -> Surface:
    drawing, dark = Drawing(_TILE, _TILE), max(colour) < 100
    for ink, shape, share in (
        (IRON if dark else BLACK, (rounded_square(0, 0.2),), 1),
        (colour, (rounded_square(0, 0.16),), 0.9),
        (BONE if dark else BLACK, face_shape(face), 0.78 if face[1:] else 0.68),
    ):
        drawing.shape(ink, placed(shape, _TILE / 2, _TILE / 2, _TILE * share))
    return drawing.render()
