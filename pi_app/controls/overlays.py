"""The modes that lie over the game: menus, pickers and pages."""

from collections.abc import Callable

from pi_app.controls.feedback import Feedback
from pi_app.controls.gestures import Clock
from pi_app.controls.modes import SIDE_OF, Mode
from pi_app.parts import Button


class Overlays:
    def __init__(self, clock: Clock, feedback: Feedback, spend: Callable[..., None]) -> None:
        self.clock, self.feedback = clock, feedback
        # A press must not act on a question that was put after it began.
        self.spend = spend
        self.stack: list[Mode] = []
        self.closed_at = float("-inf")

    def open(self, overlay: Mode) -> None:
        self.stack.append(overlay)
        self.spend(*Button)

    def close(self, overlay: Mode) -> None:
        if overlay in self.stack:
            self.stack.remove(overlay)
            overlay.leave()
            self.spend(*Button)
            self.closed_at = self.clock.time()

    def close_down_to(self, depth: int = 0) -> None:
        while len(self.stack) > depth:
            self.close(self.stack[-1])


class Overlay(Mode):
    """The GM works it with the knob: turn to choose, push to take, and reset to go back."""

    def __init__(self, overlays: Overlays) -> None:
        super().__init__(overlays.clock, overlays.feedback)
        self.overlays = overlays

    def push(self) -> None:
        """The knob was pushed."""

    def back(self) -> None:
        self.overlays.close(self)

    def on_down(self, button: Button) -> None:
        if button in SIDE_OF:
            self.feedback.refuse("Menu open: reset closes it")

    def on_tap(self, button: Button) -> None:
        if button is Button.KNOB:
            self.feedback.cue("confirm")
            self.push()
        elif button is Button.RESET:
            self.feedback.cue("tick")
            self.back()

    def on_hold(self, button: Button) -> None:
        if button is Button.RESET:
            self.overlays.close_down_to()
        else:
            self.on_tap(button)
