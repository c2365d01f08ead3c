"""A taught die: how each face's underside looks, and which face a reading shows."""

from math import log, sqrt

import store
from protocol import is_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from light_meter import Light

FORMAT = 1
FACES = (1, 2, 3, 4, 5, 6)
# Distances are in tolerances. One is this far in the shares of red, green and blue...
HUE_TOLERANCE = 0.03
# ...or this far in the logarithm of brightness.
BRIGHTNESS_TOLERANCE = 0.25
# A reading must be within 1 of its face and 1 further from any other, so faces need this between them.
TOO_ALIKE = 2


class Die:
    def __init__(self, empty_tray: "Light") -> None:
        self.empty_tray = empty_tray
        # By the number of the face on top: its colour's name, and the light from the face beneath.
        self.names: dict[int, str] = {}
        self.lights: dict[int, Light] = {}

    @property
    def complete(self) -> bool:
        return len(self.lights) == len(FACES)

    def sees_something(self, light: "Light") -> bool:
        tray = sum(self.empty_tray)
        return sum(light) - tray > 0.3 * abs(tray) + 30

    def learn(self, face: int, name: str, light: "Light") -> "int | None":
        """Returns the number of another face that is too like this one, if there is one."""
        self.names[face], self.lights[face] = name, light
        for distance, other in self._nearest(light):
            if other != face and distance < TOO_ALIKE:
                return other
        return None

    def face(self, light: "Light") -> "int | None":
        (best, face), (second, _) = self._nearest(light)[:2]
        return face if best <= 1 and second - best >= 1 else None

    def may_be_cocked(self, light: "Light") -> bool:
        """A face that is tilted off the window keeps its hue, and loses brightness."""
        gaps = [self._gap(light, taught) for taught in self.lights.values()]
        return all(brighter < -1 for _, brighter in gaps) or any(
            hue < 1.5 and brighter < -1 for hue, brighter in gaps
        )

    def _nearest(self, light: "Light") -> list[tuple[float, int]]:
        found = []
        for face, taught in self.lights.items():
            hue, brighter = self._gap(light, taught)
            found.append((sqrt(hue * hue + brighter * brighter), face))
        return sorted(found)

    def _gap(self, light: "Light", taught: "Light") -> tuple[float, float]:
        tray = self.empty_tray
        seen, known = sum(light) - sum(tray), sum(taught) - sum(tray)
        squares = 0.0
        for n in range(3):
            squares += ((light[n] - tray[n]) / seen - (taught[n] - tray[n]) / known) ** 2
        return sqrt(squares) / HUE_TOLERANCE, log(seen / known) / BRIGHTNESS_TOLERANCE


def save(lane: str, die: Die) -> bool:
    faces = [{"top": die.names[face], "beneath": [round(n) for n in die.lights[face]]} for face in FACES]
    empty_tray = [round(n) for n in die.empty_tray]
    return store.save(f"die-{lane}.json", {"format": FORMAT, "empty_tray": empty_tray, "faces": faces})


def load(lane: str) -> "Die | None":
    """None if the lane is untaught, or its file is damaged."""
    saved = store.load(f"die-{lane}.json")
    try:
        die = Die(_light(saved["empty_tray"]))
        for face in FACES:
            entry = saved["faces"][face - 1]
            name, light = str(entry["top"]), _light(entry["beneath"])
            if not (is_colour(name) and die.sees_something(light)):
                return None
            die.learn(face, name, light)
        return die if saved["format"] == FORMAT else None
    except (LookupError, TypeError, ValueError):
        return None


def _light(counts: list[int]) -> "Light":
    return [float(counts[n]) for n in range(3)]
