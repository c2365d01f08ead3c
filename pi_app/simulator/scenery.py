"""The still part of the picture: the castle, with a mount and a label for each fitted part."""

from pygame import BLEND_PREMULTIPLIED, Surface

from pi_app.display.kit.drawing import Drawing
from pi_app.display.kit.palette import ASH, BLACK, BONE, SOOT
from pi_app.display.shapes import polar, rounded_box
from pi_app.parts import RING_PIXELS, SCREEN_SIZE, Button
from pi_app.settings import Settings
from pi_app.simulator.buttons import crescent, draw_text
from pi_app.simulator.castle import add_lettering_and_dice, build_castle
from pi_app.simulator.layout import (
    GM_KEYS_Y,
    RING_RADIUS,
    RING_Y,
    SCREEN_Y,
    TOWERS,
    controls,
    size_at,
)
from pi_app.simulator.lights import LENS_RADIUS, pixel_place
from pi_app.simulator.stonework import Stonework, lancet


def scenery(settings: Settings, scale: float) -> Surface:
    drawing = Drawing(*size_at(scale), scale)
    stonework = Stonework(drawing)
    build_castle(stonework)
    for x in TOWERS:
        _screen_mount(stonework, x, settings)
        _ring_mount(drawing, x)
    picture = Surface(size_at(scale), 0, 32)
    picture.blit(drawing.render(), (0, 0), special_flags=BLEND_PREMULTIPLIED)
    add_lettering_and_dice(picture, scale)
    _label(picture, settings, scale)
    return picture


def _label(picture: Surface, settings: Settings, scale: float) -> None:
    for x, side in zip(TOWERS, ("Left", "Right"), strict=True):
        draw_text(picture, f"{side} player", (x - 28, GM_KEYS_Y - 1), 17, BONE, scale, anchor="midright")
        draw_text(picture, "or click", (x + 28, GM_KEYS_Y - 1), 17, ASH, scale, anchor="midleft")
    names = {Button.RESET: "GM’s reset", Button.KNOB: "GM’s knob: turn, push"}
    for control in controls(settings):
        if not control.key and isinstance(control.action, Button) and control.action in names:
            draw_text(picture, names[control.action], (control.x, control.y - 46), 15, BONE, scale)


def _screen_mount(stonework: Stonework, x: int, settings: Settings) -> None:
    drawing, half = stonework.drawing, SCREEN_SIZE // 2
    if not settings.screens.fitted:
        for colour, width in ((BLACK, 24), (BONE, 20), (BLACK, 13)):
            drawing.polygon(colour, lancet(x, SCREEN_Y - 50 - width * 1.6, SCREEN_Y + 50 + width, width))
    elif settings.screens.round:
        drawing.disc(BLACK, x, SCREEN_Y, half + 10)
        stonework.arch_stones((x, SCREEN_Y), half + 7, half + 19, 0, 360, 32)
    else:
        for colour, grown in ((BLACK, 18), (ASH, 14), (BLACK, 12.5), (BONE, 10), (BLACK, 6)):
            reach = half + grown
            drawing.polygon(
                colour, rounded_box(x - reach, SCREEN_Y - reach, x + reach, SCREEN_Y + reach, grown / 2)
            )
        for angle in range(45, 360, 90):
            corner = polar((x, SCREEN_Y), (half + 10) * 2**0.5, angle)
            for colour, radius in ((BLACK, 9), (BONE, 6.5), (BLACK, 2.5)):
                drawing.disc(colour, *corner, radius)


def _ring_mount(drawing: Drawing, x: int) -> None:
    centre = x, RING_Y
    drawing.disc(BLACK, *centre, RING_RADIUS + 24)
    drawing.arc(ASH, centre, RING_RADIUS + 20, 1.5)
    drawing.polygon(BONE, crescent(centre, RING_RADIUS + 20, 4.5, -140, 50))
    for pixel in range(RING_PIXELS):
        drawing.disc(SOOT, *pixel_place(pixel, centre), LENS_RADIUS)
        drawing.disc(BLACK, *pixel_place(pixel, centre), LENS_RADIUS - 1.4)
