"""What is the GM's alone. It shows while the knob is held down, and is gone when it is let go."""

from typing import TYPE_CHECKING

from pi_app.controls.encounter import views
from pi_app.controls.mode import Mode
from pi_app.controls.pickers import Menu
from pi_app.parts import Button
from pi_app.scenes import Scene
from pi_app.scenes.pages import Page

if TYPE_CHECKING:
    from pi_app.controls.table import Table


class Peek(Mode):
    """The true CP and name, and the notices from the newest back. The rings go on keeping the secret."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._notices = [text for each in self.game.adventure.challenges for text in each.notices][::-1]
        self._page = 0

    def screens(self) -> tuple[Scene, ...]:
        adventure, count = self.game.adventure, len(self._notices)
        challenge = views.in_view(adventure)
        left, _ = views.challenge_scenes(adventure, challenge, 0.0, peeking=True)
        about = ""
        if challenge and challenge.undetected:
            about = f"{challenge.definition.about} To spring it, pick Go ahead.".strip()
        body = self._notices[self._page] if count else about or "No notices for you."
        prompt = "Turn for more" if count > 1 else "Let go to hide"
        return left, Page("GM only", body, "", prompt, self._page + 1, count, since=self.since)

    def on_turn(self, steps: int) -> None:
        self._page = (self._page + steps) % max(1, len(self._notices))

    def on_up(self, button: Button) -> None:
        if button is Button.KNOB:
            self.table.dismiss(self)


class SecretMenu(Menu):
    """Turn while holding the knob, and let go to pick."""

    how_to_pick = "Let go to cancel"

    def on_up(self, button: Button) -> None:
        if button is Button.KNOB:
            item = self.current()[1]
            self.table.dismiss(self)
            item.action()
