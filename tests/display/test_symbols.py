from itertools import combinations

import pygame
import pytest

from pi_app.display.kit.dice import die_face
from pi_app.display.kit.drawing import Drawing
from pi_app.display.kit.palette import BONE
from pi_app.display.symbols import SYMBOLS, face_shape
from pi_app.faces import FACES
from tests.display.measure import LUMINANCE, pixels

DOUBLES = [face for face in FACES if face[1:]]
# In the key to the tower's colours.
SMALLEST_FACE = 28


def mask_of(shape):
    drawing = Drawing(400, 400, scale=400)
    drawing.shape(BONE, shape)
    return pygame.mask.from_surface(drawing.render())


def pieces(mask):
    return len(mask.connected_components(20))


@pytest.mark.parametrize("face", FACES)
def test_a_face_spans_the_unit_square_and_stays_in_it(face):
    xs, ys = zip(*(point for polygon in face_shape(face) for point in polygon), strict=True)
    assert -1e-9 <= min(xs + ys) < 0.01
    assert 0.99 < max(xs + ys) <= 1 + 1e-9


def test_the_fist_has_four_fingers_the_eye_is_wide_and_the_star_has_six_arms():
    assert pieces(mask_of(SYMBOLS["m"])) == 4 + 1
    eye = mask_of(SYMBOLS["c"]).get_bounding_rects()[0]
    assert eye.width > 1.4 * eye.height
    arms, middle = mask_of(SYMBOLS["w"]), pygame.Surface((400, 400), pygame.SRCALPHA)
    pygame.draw.circle(middle, BONE, (200, 200), 110)
    arms.erase(pygame.mask.from_surface(middle), (0, 0))
    assert pieces(arms) == 6


@pytest.mark.parametrize("face", DOUBLES)
def test_a_double_is_both_symbols_inside_a_shield_and_nothing_touches(face):
    double = mask_of(face_shape(face))
    assert pieces(double) == 1 + sum(pieces(mask_of(SYMBOLS[trait])) for trait in face)
    rim, *inside = sorted(double.get_bounding_rects(), key=lambda box: -box.width)
    assert all(map(rim.contains, inside))


def test_the_smallest_faces_differ_in_greyscale():
    greys = [pixels(die_face(face, SMALLEST_FACE, 0, BONE)) @ LUMINANCE / 255 for face in FACES]
    assert min((abs(one - other) > 0.4).sum() for one, other in combinations(greys, 2)) > 30
