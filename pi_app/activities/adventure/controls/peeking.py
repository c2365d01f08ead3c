"""What is the GM's alone. It shows while the knob is held down, and is gone when it is let go."""

from pi_app.activities.adventure import views
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.controls.modes import Mode
from pi_app.controls.overlays import Overlays
from pi_app.display.pages.scenes import Page
from pi_app.parts import Button
from pi_app.scenes import Scene


class Peek(Mode):
    """The true CP and name, and the notices from the newest back. The rings go on keeping the secret."""

    def __init__(self, overlays: Overlays, adventure: Adventure) -> None:
        super().__init__(overlays.clock, overlays.feedback)
        self._overlays, self._adventure = overlays, adventure
        self._notices = [text for each in adventure.challenges for text in each.notices][::-1]
        self._page = 0

    def screens(self) -> tuple[Scene, ...]:
        challenge, count = views.in_view(self._adventure), len(self._notices)
        left, _ = views.challenge_scenes(self._adventure, challenge, 0.0, peeking=True)
        about = ""
        if challenge and challenge.undetected:
            about = f"{challenge.definition.about} To spring it, pick Go ahead.".strip()
        body = self._notices[self._page] if count else about or "No notices for you."
        prompt = "Turn for more" if count > 1 else "Let go to hide"
        return left, Page("GM only", body, "", prompt, self._page + 1, count, since=self.since)

    def on_turn(self, steps: int) -> None:
        self._page, self.since = (self._page + steps) % max(1, len(self._notices)), self.clock.time()

    def on_up(self, button: Button) -> None:
        if button is Button.KNOB:
            self._overlays.close(self)
