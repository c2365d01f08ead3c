"""The whole prop at one scale: the scenery, with the screens, the rings and the controls laid over it."""

from collections.abc import Collection
from math import ceil

from pygame import BLEND_PREMULTIPLIED, BLEND_RGBA_MULT, Rect, Surface, transform

from pi_app.parts import RING_PIXELS, Button
from pi_app.settings import Settings
from pi_app.sides import SIDES, Side
from pi_app.simulator import buttons, lights
from pi_app.simulator.frames import Shown
from pi_app.simulator.layout import RING_Y, TOWERS, Action, Control, controls, scaled, screen_area, size_at

_RING_BYTES = RING_PIXELS * 3


class Picture:
    def __init__(self, settings: Settings, scale: float, scenery: Surface) -> None:
        """Scenery of another size is stretched to fit."""
        self.scale, size = scale, size_at(scale)
        self._controls = controls(settings)
        self._scenery = scenery if scenery.get_size() == size else transform.smoothscale(scenery, size)
        self.surface = self._scenery.copy()
        sides = SIDES if settings.screens.fitted else ()
        self._screens = {side: scaled(screen_area(side), scale) for side in sides}
        self._corners = {side: self._corners_of(side) for side in sides if settings.screens.round}
        self._rings = [b"" for _ in SIDES]
        self._looks: dict[Control, Surface] = {}

    def action_at(self, x: int, y: int) -> Action | None:
        point = x / self.scale, y / self.scale
        return next((each.action for each in self._controls if each.area.collidepoint(point)), None)

    def update(self, shown: Shown, held: Collection[Action] = (), steps: int = 0) -> list[Rect]:
        """Brings `surface` up to date, and returns the parts that changed."""
        changed, first = [], not self._looks
        for side in self._screens:
            if part := shown.screens[side].get_rect() if first else shown.changed.get(side):
                changed.append(self._draw_screen(side, shown.screens[side], part))
        for side in SIDES:
            duties = shown.rings[side * _RING_BYTES : (side + 1) * _RING_BYTES]
            if duties != self._rings[side]:
                self._rings[side] = duties
                changed.append(self._draw_ring(side, duties))
        for control in self._controls:
            turned = steps % buttons.DETENTS if control.action is Button.KNOB else 0
            look = buttons.control_picture(control, self.scale, control.action in held, turned)
            if look is not self._looks.get(control):
                self._looks[control] = look
                changed.append(self._draw_control(control))
        return changed

    def _draw_screen(self, side: Side, frame: Surface, part: Rect) -> Rect:
        place = self._screens[side]
        if self.scale != 1:
            # Enlarging by a whole number first keeps the edges sharp.
            frame = transform.scale_by(frame, ceil(self.scale))
            if frame.get_size() != place.size:
                frame = transform.smoothscale(frame, place.size)
            part = scaled(part.inflate(6, 6), self.scale).clip(frame.get_rect())
        drawn = self.surface.blit(frame, part.move(place.topleft), part)
        if side in self._corners:
            self.surface.blit(self._corners[side], drawn, part, BLEND_PREMULTIPLIED)
        return drawn

    def _corners_of(self, side: Side) -> Surface:
        """The scenery that hides what a round screen has no pixels for."""
        corners = buttons.outside_circle(self._screens[side].width)
        corners.blit(self._scenery, (0, 0), self._screens[side], BLEND_RGBA_MULT)
        return corners

    def _draw_ring(self, side: Side, duties: bytes) -> Rect:
        area = scaled(
            Rect(TOWERS[side], RING_Y, 0, 0).inflate(2 * lights.REACH, 2 * lights.REACH), self.scale
        )
        self.surface.blit(self._scenery, area, area)
        lights.shine(self.surface.subsurface(area), duties, self.scale)
        for control, look in self._looks.items():
            if area.contains(place := scaled(control.area, self.scale)):
                self.surface.blit(look, place, special_flags=BLEND_PREMULTIPLIED)
        return area

    def _draw_control(self, control: Control) -> Rect:
        place = scaled(control.area, self.scale)
        if control.y == RING_Y:
            side = SIDES[TOWERS.index(control.x)]
            return self._draw_ring(side, self._rings[side])
        self.surface.blit(self._scenery, place, place)
        return self.surface.blit(self._looks[control], place, special_flags=BLEND_PREMULTIPLIED)
