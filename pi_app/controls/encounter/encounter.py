"""The table during an adventure.

The knob turns through heroes and actions, a push opens the menu and a hold peeks. Either side's button
rolls. Reset ends the round, and a hold on it ends the encounter.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pi_app.controls.encounter import announcements, views
from pi_app.controls.encounter.announcements import Announcement
from pi_app.controls.encounter.wheel import allowed, next_up, wheel
from pi_app.controls.mode import SIDE_OF, Mode
from pi_app.errors import Refusal
from pi_app.parts import Button
from pi_app.rules.adventure import chart
from pi_app.rules.adventure.state import Adventure
from pi_app.rules.adventure.terms import Check, cannot_try, terms_of
from pi_app.rules.core import Step
from pi_app.rules.words import split
from pi_app.scenes import Scene
from pi_app.scenes.encounter import Landing, Standing, Throw, landings, throw_seconds

if TYPE_CHECKING:
    from pi_app.controls.table import Table

CARD_SECONDS = 3.2


def roll(table: "Table", attempt: Check) -> Step:
    """Rolls the prop's own dice. After an undo they fall the same way again."""
    adventure = table.session.game.adventure
    terms = terms_of(adventure, attempt)
    if not chart.dice_of(terms) and not (attempt.verb == "answer" and cannot_try(terms)):
        low = f"{terms.who} cannot try at AS {terms.action_score}"
        raise Refusal(low if cannot_try(terms) else f"Give {terms.who}'s score first")
    luck = table.luck("adventure", adventure.rolls)
    dice = chart.throw(terms, lambda sides: int(luck.random() * sides) + 1)
    return submit(table, attempt, sum(sum(die.faces) for die in dice), dice)


def submit(table: "Table", attempt: Check, total: int, dice: tuple[chart.Thrown, ...] = ()) -> Step:
    line = attempt.line(total, chart.is_fumble(terms_of(table.session.game.adventure, attempt), total))
    if isinstance(table.base, Encounter):
        table.base.expect(attempt, dice)
    table.close_overlays()
    return table.do(*split(line))


class Encounter(Mode):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        # The roll that a press would make.
        self.attempt: Check | None = None
        self._peeked_after: set[tuple[int, ...]] = set()
        self._wheel: list[Check] = []
        self._habits: dict[str, Check] = {}
        self._expected: tuple[int, tuple[chart.Thrown, ...]] = (0, ())
        self._shown = self.adventure
        self._cards: list[Announcement] = []
        self._left: Scene = Scene()
        self._rings: tuple[Scene, ...] = ()
        self._right: Scene = Scene()
        # So that the first press does not wait for the rules to load.
        table.call_later(0.2, lambda: import_module("pi_app.rules.adventure.verbs"))

    @property
    def adventure(self) -> Adventure:
        return self.game.adventure

    def expect(self, attempt: Check, dice: tuple[chart.Thrown, ...]) -> None:
        """The next roll is this one."""
        self._expected = self.adventure.rolls + 1, dice
        if attempt.verb == "check":
            self._habits.pop(attempt.hero, None)
            self._habits[attempt.hero] = attempt

    def propose(self, attempt: Check) -> None:
        terms_of(self.adventure, attempt)
        self.attempt = attempt
        self._skip_cards()

    def game_changed(self, step: Step | None) -> None:
        self.cancel_timer()
        (number, dice), self._expected = self._expected, (0, ())
        self.busy, self.since = False, self.table.now
        last = step.game.adventure.last if step else None
        last = last and last.public
        if step and last and dice and number == self.adventure.rolls:
            self.busy, self._cards = True, []
            self._right = Throw(last, dice, since=self.since)
            self._rings = (self._right, self._right)
            self.table.cue("tumble")
            self._fall(step, landings(dice), 0.0, throw_seconds(dice))
        else:
            self._tell(step, Throw(last, since=self.since) if last else None)

    def screens(self) -> tuple[Scene, ...]:
        return self._left, self._right

    def rings(self) -> tuple[Scene, ...]:
        return self._rings

    def takes_hold(self, button: Button) -> bool:
        return button is Button.RESET and bool(self.adventure.challenges) and not self.busy

    def on_down(self, button: Button) -> None:
        if button not in SIDE_OF:
            return
        self.table.spend(button)
        if self.busy:
            return
        if self._cards:
            self._next_card()
        elif not self.attempt:
            self.table.notices.say("Waiting for the GM")
        else:
            self.begin_roll(self.attempt, self.table.preferences.dice == "own")

    def begin_roll(self, attempt: Check, own_dice: bool) -> None:
        terms = terms_of(self.adventure, attempt)
        if terms.score is None and not terms.die:
            from pi_app.controls.encounter.entering import ScoreEntry

            self.table.open(ScoreEntry(self.table, self, attempt))
        elif own_dice and not cannot_try(terms):
            from pi_app.controls.encounter.entering import TotalEntry

            self.table.open(TotalEntry(self.table, self, attempt))
        else:
            roll(self.table, attempt)

    def on_turn(self, steps: int) -> None:
        if self.busy:
            return
        if not self._cards and self.attempt and self._wheel:
            plain = Check(self.attempt.verb, self.attempt.hero, self.attempt.target, self.attempt.action)
            places = [n for n, each in enumerate(self._wheel) if each == plain]
            if not places:
                self.attempt = next((e for e in self._wheel if e.hero == plain.hero), self._wheel[0])
            elif len(self._wheel) > 1:
                self.attempt = self._wheel[(places[0] + steps) % len(self._wheel)]
        self._skip_cards()

    def on_tap(self, button: Button) -> None:
        if self.busy:
            return
        adventure = self.adventure
        if button is Button.KNOB and self.table.has_menus:
            from pi_app.controls.encounter.menu import encounter_menu

            self._skip_cards()
            self.table.cue("confirm")
            self.table.open(encounter_menu(self.table, self))
        elif button is not Button.RESET:
            return
        elif any(card.ended for card in self._cards) or (self._cards and not adventure.selected):
            self._next_card()
        elif adventure.selected or adventure.awaited_rolls or any(hero.dying for hero in adventure.heroes):
            self.table.do("round")
        elif adventure.challenges or any(hero.unconscious for hero in adventure.heroes):
            self.table.cue("confirm")
            self.table.do("reset")
        else:
            self.table.notices.say("Push the knob for a challenge")

    def on_hold(self, button: Button) -> None:
        if button is Button.KNOB and not self.busy:
            from pi_app.controls.encounter.peeking import Peek

            self._peeked_after = views.chances_of_secrets(self.adventure)
            self._skip_cards()
            self.table.open(Peek(self.table))
        elif self.takes_hold(button):
            self.table.do("reset")
            self.table.notices.say("Ended. Undo brings it back")

    def _fall(self, step: Step, falling: list[Landing], elapsed: float, seconds: float) -> None:
        """Sounds each die as it lands, and tells the outcome after the last."""

        def land() -> None:
            self.table.cue("wild" if falling[0].explodes else "clunk")
            self._fall(step, falling[1:], falling[0].lands, seconds)

        if falling:
            self.after(falling[0].lands - elapsed, land)
        else:
            self.after(seconds - elapsed, lambda: self._tell(step, self._right))

    def _tell(self, step: Step | None, throw: Scene | None) -> None:
        adventure, before = self.adventure, self._shown
        self.busy, self._shown, self.since = False, adventure, self.table.now
        self.at_rest = not adventure.challenges
        # A turn that has not been taken keeps its choice, whatever the GM sets meanwhile.
        same_turn = (before.rolls, before.clock, before.chosen) == (
            adventure.rolls,
            adventure.clock,
            adventure.chosen,
        )
        self._wheel = wheel(adventure)
        if not (
            same_turn
            and self.attempt
            and before.awaited_rolls == adventure.awaited_rolls
            and allowed(adventure, self.attempt)
        ):
            self.attempt = next_up(adventure, self._wheel, self._habits)
        self._cards = announcements.of_step(step, idle=not self.attempt) if step else []
        if throw:
            self._cards.insert(0, Announcement(throw, 0.5 if self._cards else 1))
        for cue in announcements.cues(step) if step else ():
            self.table.cue(cue)
        ended = (
            [event.amount for event in step.events if event.kind in ("overcome", "failed")] if step else []
        )
        self._show_left(ended[0] if ended and self._cards else 0, before if step else None)
        self._show_right()

    def _show_left(self, ended: int = 0, before: Adventure | None = None) -> None:
        adventure = self.adventure
        challenge = views.in_view(adventure, ended)
        earlier = {each.serial: each.points for each in before.challenges} if before else {}
        was = earlier.get(challenge.serial) if challenge else None
        left, rings = views.challenge_scenes(adventure, challenge, self.since, was=was)
        if isinstance(left, Standing):
            news = announcements.losses(self.table.session.journal.head.step) or views.round_over(adventure)
            nudge = "" if views.chances_of_secrets(adventure) <= self._peeked_after else f". {views.NUDGE}"
            left = replace(left, caption=(news or left.caption) + nudge)
        # An ending goes on from where it is.
        if not challenge or challenge.open or replace(left, since=self._left.since) != self._left:
            self._left, self._rings = left, rings
        else:
            self._rings = (self._left, self._left)

    def _show_right(self) -> None:
        now = self.table.now
        if self._cards:
            card = self._cards[0]
            self._right = card.scene if isinstance(card.scene, Throw) else replace(card.scene, since=now)
            if card.cue:
                self.table.cue(card.cue)
            self.after(card.length * CARD_SECONDS, self._next_card)
        elif self.attempt:
            own_dice = self.table.preferences.dice == "own"
            self._right = views.prospect(self.adventure, self.attempt, own_dice, len(self._wheel) > 1, now)
        else:
            self._right = views.idle_page(self.adventure, now)

    def _next_card(self) -> None:
        self.cancel_timer()
        del self._cards[:1]
        self.since = self.table.now
        self._show_left(next((card.ended for card in self._cards if card.ended), 0))
        self._show_right()

    def _skip_cards(self) -> None:
        self._cards.clear()
        self._next_card()
