"""Numbers that a player supplies. Left is less and right is more, a hold confirms, and the knob does both."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pi_app.controls.encounter import views
from pi_app.controls.encounter.encounter import Encounter, submit
from pi_app.controls.mode import SIDE_OF
from pi_app.controls.pickers import Overlay
from pi_app.parts import Button
from pi_app.rules.adventure.chart import MOST_SCORE, dice_of
from pi_app.rules.adventure.roll_verbs import MOST_TOTAL
from pi_app.rules.adventure.terms import Check, terms_of
from pi_app.scenes import Scene
from pi_app.scenes.pages import Gauge

if TYPE_CHECKING:
    from pi_app.controls.table import Table

USUAL_SCORE = 5
_HOW = "Hold to confirm"


class _Entry(Overlay):
    value: int
    span: range

    def __init__(self, table: "Table", encounter: Encounter, attempt: Check) -> None:
        super().__init__(table)
        self.encounter, self.attempt = encounter, attempt

    def rings(self) -> tuple[Scene, ...]:
        return (Gauge("", self.value, 0, max(20, self.value), since=self.since),) * 2

    def takes_hold(self, button: Button) -> bool:
        return button in SIDE_OF

    def on_down(self, button: Button) -> None:
        pass

    def on_tap(self, button: Button) -> None:
        if button in SIDE_OF:
            self.table.cue("tick")
            self.on_turn(1 if button is Button.RIGHT else -1)
        else:
            super().on_tap(button)

    def on_hold(self, button: Button) -> None:
        super().on_hold(Button.KNOB if button in SIDE_OF else button)

    def on_turn(self, steps: int) -> None:
        self.value = max(self.span[0], min(self.span[-1], self.value + steps))


class ScoreEntry(_Entry):
    span = range(MOST_SCORE + 1)

    def __init__(self, table: "Table", encounter: Encounter, attempt: Check) -> None:
        super().__init__(table, encounter, attempt)
        self.value = USUAL_SCORE if (score := terms_of(encounter.adventure, attempt).score) is None else score

    def screens(self) -> tuple[Scene, ...]:
        attempt = replace(self.attempt, score=self.value)
        prospect = views.prospect(self.game.adventure, attempt, False, False, self.since)
        gauge = Gauge(f"{prospect.terms.who}'s score", self.value, 0, max(14, self.value), since=self.since)
        return replace(gauge, prompt="Left −, right +"), replace(prospect, prompt=_HOW)

    def push(self) -> None:
        self.table.back()
        self.encounter.propose(replace(self.attempt, score=self.value))


class TotalEntry(_Entry):
    """The least total is that of all ones, so it is entered as a Critical Failure."""

    def __init__(self, table: "Table", encounter: Encounter, attempt: Check) -> None:
        super().__init__(table, encounter, attempt)
        self._prospect = views.prospect(encounter.adventure, attempt, True, False, self.since)
        terms = self._prospect.terms
        self.span = range(len(dice_of(terms)), (terms.die or MOST_TOTAL) + 1)
        self.value = min(self.span[-1], max(self.span[0] + 1, terms.ds))

    def screens(self) -> tuple[Scene, ...]:
        return self.encounter.screens()[0], replace(self._prospect, prompt=_HOW, total=self.value)

    def push(self) -> None:
        submit(self.table, self.attempt, self.value)
