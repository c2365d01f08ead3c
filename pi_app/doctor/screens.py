"""Shows the test pattern, and changes the settings until the builder sees it as it should be."""

from collections.abc import Callable
from contextlib import closing

from pi_app.devices.panel import spelt_out
from pi_app.devices.screens import Panels
from pi_app.doctor.checkup import Checkup
from pi_app.doctor.pattern import draw_test_pattern
from pi_app.doctor.system import check_spi
from pi_app.settings import ScreenSettings
from pi_app.sides import SIDES

_SLOWEST_MHZ = 4
_WIRES = (
    "Check 3.3 V, ground and the backlight pin (BLK); DIN on BCM 10 and CLK on BCM 11; and each screen's CS, "
    "DC and RST against the wiring diagram. A module with no CS pin cannot share the bus. For round screens, "
    'screens.driver must be "gc9a01", and for square ones "st7789".'
)


def check(checkup: Checkup) -> None:
    if not checkup.settings.screens.fitted:
        checkup.not_fitted("the screens")
    elif check_spi(checkup):
        ScreenSetup(checkup).run()


class ScreenSetup:
    """Each remedy changes a setting, or returns the advice that is left when no setting can help."""

    def __init__(self, checkup: Checkup) -> None:
        self._checkup, self._before = checkup, checkup.settings
        self._tried: set[str] = set()
        # In this order, because each one hides or mimics those after it.
        self._remedies: dict[str, Callable[[ScreenSettings], str | None]] = {
            "A screen is dark, or shows no pattern at all.": self._blank,
            "The pattern is speckled or torn.": self._garbled,
            "The white border is cut off, or a band of noise runs along one edge.": self._shifted,
            "The background is white, not black.": self._inverted,
            "The patch that says RED is blue.": self._colours_swapped,
            "The writing is mirrored.": self._mirrored,
            "LEFT is on the right player's screen.": self._sides_swapped,
            "An arrow does not point up, from its player's seat.": self._turned,
        }

    def run(self) -> None:
        checkup, advice = self._checkup, None
        while not advice:
            with closing(Panels(checkup.settings)) as panels:
                for side in SIDES:
                    panels.show(side, draw_test_pattern(side, round=checkup.settings.screens.round), [])
                if advice := panels.status.advice:
                    break
                if not checkup.asking:
                    checkup.ok("The bus takes pictures. Only a look can tell whether the screens show them.")
                    return
                question = "Both screens show a test pattern. Which is the first of these that is true?"
                seen = checkup.choose(question, [*self._remedies, "None: both patterns look right."])
                if seen == len(self._remedies):
                    checkup.ok("Both screens work.")
                    return
                advice = list(self._remedies.values())[seen](spelt_out(checkup.settings.screens))
        checkup.take_back(self._before)
        checkup.fail(advice)

    def _first_try(self, what: str) -> bool:
        first = what not in self._tried
        self._tried.add(what)
        return first

    def _blank(self, screens: ScreenSettings) -> str | None:
        if not self._first_try("mode"):
            return _WIRES
        return self._set(spi_mode=0 if screens.spi_mode else 3)

    def _garbled(self, screens: ScreenSettings) -> str | None:
        if screens.spi_mhz <= _SLOWEST_MHZ:
            return f"Even a slow clock does not help. Keep the screens' cables within 200 mm. {_WIRES}"
        return self._set(spi_mhz=screens.spi_mhz / 2)

    def _shifted(self, screens: ScreenSettings) -> str | None:
        if screens.round or not self._first_try("offset"):
            return (
                "The screens must be 240 by 240 pixels, with the right screens.driver. If they are, set "
                "screens.offset_x or screens.offset_y by hand: it is out by the band's width in pixels."
            )
        return self._set(offset_x=0, offset_y=0 if screens.offset_y else 80)

    def _inverted(self, screens: ScreenSettings) -> str | None:
        return self._set(invert=not screens.invert)

    def _colours_swapped(self, screens: ScreenSettings) -> str | None:
        return self._set(colour_order="bgr" if screens.colour_order == "rgb" else "rgb")

    def _mirrored(self, screens: ScreenSettings) -> str | None:
        return self._set(mirror=not screens.mirror)

    def _sides_swapped(self, screens: ScreenSettings) -> str | None:
        return self._set(
            **{
                f"{side.word}.{pin}": getattr(getattr(screens, side.other.word), pin)
                for side in SIDES
                for pin in ("cs", "dc", "reset")
            }
        )

    def _turned(self, screens: ScreenSettings) -> str | None:
        for side in SIDES:
            question = f"From the {side.word} player's seat, where does their arrow point?"
            quarters = self._checkup.choose(question, ["Up.", "Right.", "Down.", "Left."])
            self._set(
                **{f"{side.word}.rotation": (getattr(screens, side.word).rotation - 90 * quarters) % 360}
            )
        return None

    def _set(self, **values: object) -> str | None:
        self._checkup.change({f"screens.{key}": value for key, value in values.items()})
        return None
