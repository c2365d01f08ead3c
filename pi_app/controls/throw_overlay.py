"""A throw that the GM has called for, and that the game's own screens do not show."""

from collections.abc import Callable

from pi_app.controls.overlays import Overlay, Overlays
from pi_app.controls.reader import Progress
from pi_app.display.pages.scenes import DieFaces, Gauge, Page
from pi_app.engine.throws import Hand, Throw
from pi_app.parts import Button
from pi_app.scenes import Scene


class ThrowOverlay(Overlay):
    def __init__(self, overlays: Overlays, throw: Throw, progress: Callable[[Hand], Progress]) -> None:
        super().__init__(overlays)
        self._throw, self._progress = throw, progress

    def throw(self) -> Throw:
        return self._throw

    def screens(self) -> tuple[Scene, ...]:
        hands = [(hand, self._progress(hand)) for hand in self._throw.hands]
        hand, progress = next((each for each in hands if each[1].state not in ("read", "ready")), hands[0])
        page = Page(self._throw.title, progress.prompt, prompt="Reset: not now", since=self.since)
        if hand.faces:
            cursor = hand.faces.index(progress.face) if progress.face else None
            return DieFaces(hand.who, hand.faces, cursor, since=self.since), page
        if progress.total is None:
            return page, page
        return Gauge("Total", progress.total, 0, max(20, progress.total), since=self.since), page

    def on_down(self, button: Button) -> None:
        """The players' presses are the reader's."""
