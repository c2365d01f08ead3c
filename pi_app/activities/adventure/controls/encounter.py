"""The table during an adventure.

The knob turns through heroes and actions, a push opens the menu and a hold peeks. Either side's button
rolls. Reset ends the round, and a hold on it ends the encounter.
"""

from functools import partial

from msgspec.structs import replace

from pi_app.activities.adventure import views
from pi_app.activities.adventure.controls import announcements
from pi_app.activities.adventure.controls.announcements import Announcement
from pi_app.activities.adventure.controls.likely_rolls import likely_rolls, next_up
from pi_app.activities.adventure.controls.peeking import Peek
from pi_app.activities.adventure.offers import rolls
from pi_app.activities.adventure.offers.menu import END_ENCOUNTER
from pi_app.activities.adventure.offers.time import end_round
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.rules.terms import Check, allowed, cannot_try, require_none_awaited, terms_of
from pi_app.activities.adventure.scenes import ChallengeStatus, RollResult
from pi_app.controls.activity import GameMode, Tools
from pi_app.controls.modes import SIDE_OF
from pi_app.controls.throwing import Falling
from pi_app.engine.move import Step
from pi_app.engine.offers import Group, Offer, effect, one_at_a_time
from pi_app.engine.throws import Throw
from pi_app.parts import Button
from pi_app.scenes import Scene

ANNOUNCEMENT_SECONDS = 3.2


class Encounter(GameMode):
    def __init__(self, tools: Tools) -> None:
        super().__init__(tools)
        # The roll that a press would make, and its dice once they are known.
        self._check: Check | None = None
        self._throw: Throw | None = None
        self._likely: list[Check] = []
        self._habits: dict[str, Check] = {}
        self._peeked_after: set[tuple[int, ...]] = set()
        self._before = self.adventure
        self._falling: RollResult | None = None
        self._announcements: list[Announcement] = []
        self._left: Scene = Scene()
        self._right: Scene | None = None
        self._rings: tuple[Scene, ...] = ()

    @property
    def adventure(self) -> Adventure:
        return self.game[Adventure]

    def throw(self) -> Throw | None:
        return None if self._announcements or self._falling else self._throw

    def adopt(self, throw: Throw) -> bool:
        if not isinstance(throw.subject, Check):
            return False
        self._propose(throw.subject)
        self._skip_announcements()
        return True

    def first_offers(self) -> list[Offer | Group]:
        if not (check := self._check):
            return []
        changes = one_at_a_time(rolls.roll(self.adventure, check, ""))
        if self._throw:
            changes.append(
                effect("Own dice", self.tools.enter_by_hand, detail="Enter a total, just this once.")
            )
        picture = views.next_roll(self.adventure, check, "Score, Benefits, DS", 0.0)
        return [Group("This roll", changes, picture=picture, usual=True)] if changes else []

    def dice_fall(self, falling: Falling, step: Step) -> None:
        self.cancel_timer()
        if last := step.game[Adventure].last:
            self._falling = RollResult(last.public, falling.readings[0].dice, since=self.clock.time())
            self._right, self._rings = self._falling, (self._falling, self._falling)

    def game_changed(self, step: Step | None) -> None:
        adventure, before, check = self.adventure, self._before, self._check
        fallen, self._falling, self._before, self.since = self._falling, None, adventure, self.clock.time()
        self.at_rest = not adventure.challenges
        last = adventure.last if step and adventure.rolls != before.rolls else None
        if last and check and check.verb == "check" and check.hero == last.terms.who:
            self._habits.pop(check.hero, None)
            self._habits[check.hero] = check
        self._likely = likely_rolls(adventure)
        # A turn that has not been taken keeps its choice, whatever the GM sets meanwhile.
        if not (check and _turn_of(before) == _turn_of(adventure) and allowed(adventure, check)):
            check = next_up(adventure, self._likely, self._habits)
        self._propose(check)
        self._announcements = announcements.of_step(step, idle=not check) if step else []
        if last:
            result = fallen or RollResult(last.public, since=self.since)
            self._announcements.insert(0, Announcement(result, 0.5 if self._announcements else 1))
        events = step.events if step else ()
        self.feedback.cue(*announcements.cues(events))
        ended = [event.amount for event in events if event.kind in (EventKind.OVERCOME, EventKind.FAILED)]
        self._show_left(ended[0] if ended and self._announcements else 0, before if step else None)
        self._show_right()

    def screens(self) -> tuple[Scene, ...]:
        if self._right:
            return self._left, self._right
        if not self._check:
            return self._left, views.idle_page(self.adventure, self.since)
        progress = self.tools.progress(self._throw.hands[0]) if self._throw else None
        scene = views.next_roll(self.adventure, self._check, progress.prompt if progress else "", self.since)
        if progress and progress.state == "entering":
            return self._left, replace(scene, prompt=progress.prompt, total=progress.total)
        return self._left, replace(scene, turnable=len(self._likely) > 1)

    def rings(self) -> tuple[Scene, ...]:
        return self._rings

    def takes_hold(self, button: Button) -> bool:
        return button is Button.RESET and bool(self.adventure.challenges)

    def on_down(self, button: Button) -> None:
        if button not in SIDE_OF or self.throw():
            return
        self.spend(button)
        if self._announcements:
            self._next_announcement()
        elif not (check := self._check):
            self.feedback.say("Waiting for the GM")
        elif cannot_try(terms_of(self.adventure, check)):
            self.tools.take(Offer("Roll", partial(rolls.throw, self.adventure, check)))
        else:
            # Its score is asked for.
            offer = rolls.roll(self.adventure, check, terms_of(self.adventure, check).label, by_button=True)
            self.tools.take(offer)

    def on_turn(self, steps: int) -> None:
        if not self._announcements and (check := self._check) and self._likely:
            plain = Check(check.verb, check.hero, check.target, check.action)
            if plain not in self._likely:
                self._propose(
                    next((each for each in self._likely if each.hero == plain.hero), self._likely[0])
                )
            elif len(self._likely) > 1:
                self._propose(self._likely[(self._likely.index(plain) + steps) % len(self._likely)])
        self._skip_announcements()

    def on_tap(self, button: Button) -> None:
        adventure, news = self.adventure, self._announcements
        if button is Button.KNOB:
            self._skip_announcements()
            super().on_tap(button)
        elif button is not Button.RESET:
            return
        elif any(each.ended for each in news) or (news and not adventure.selected):
            self._next_announcement()
        elif adventure.selected or adventure.awaited_rolls or any(hero.dying for hero in adventure.heroes):
            require_none_awaited(adventure)
            self.tools.take(end_round(self.situation))
        elif adventure.challenges or any(hero.unconscious for hero in adventure.heroes):
            self.feedback.cue("confirm")
            self.tools.take(END_ENCOUNTER)
        else:
            self.feedback.say("Push the knob for a challenge")

    def on_hold(self, button: Button) -> None:
        if button is Button.KNOB:
            self._peeked_after = views.chances_of_secrets(self.adventure)
            self._skip_announcements()
            self.tools.overlays.open(Peek(self.tools.overlays, self.adventure))
        elif self.takes_hold(button):
            self.tools.take(END_ENCOUNTER)
            self.feedback.say("Ended. Undo brings it back")

    def _propose(self, check: Check | None) -> None:
        self._check, self._throw = check, None
        if check and not cannot_try(terms_of(self.adventure, check)):
            throw = rolls.throw(self.adventure, check)
            self._throw = throw if isinstance(throw, Throw) and throw.hands[0].sides else None

    def _show_left(self, ended: int = 0, before: Adventure | None = None) -> None:
        adventure = self.adventure
        challenge = views.in_view(adventure, ended)
        earlier = {each.serial: each.points for each in before.challenges} if before else {}
        was = earlier.get(challenge.serial) if challenge else None
        left, rings = views.challenge_scenes(adventure, challenge, self.since, was=was)
        if isinstance(left, ChallengeStatus):
            news = announcements.losses(self.situation.step) or views.round_over(adventure)
            nudge = "" if views.chances_of_secrets(adventure) <= self._peeked_after else f"{views.NUDGE}. "
            left = replace(left, caption=nudge + (news or left.caption))
        # An ending goes on from where it is.
        if not challenge or challenge.open or replace(left, since=self._left.since) != self._left:
            self._left, self._rings = left, rings
        else:
            self._rings = (self._left, self._left)

    def _show_right(self) -> None:
        self.cancel_timer()
        self._right = None
        if self._announcements:
            scene, length, cue, _ = self._announcements[0]
            self._right = scene if isinstance(scene, RollResult) else replace(scene, since=self.since)
            self.feedback.cue(*filter(None, [cue]))
            self.after(length * ANNOUNCEMENT_SECONDS, self._next_announcement)

    def _next_announcement(self) -> None:
        del self._announcements[:1]
        self.since = self.clock.time()
        self._show_left(next((each.ended for each in self._announcements if each.ended), 0))
        self._show_right()

    def _skip_announcements(self) -> None:
        self._announcements.clear()
        self._next_announcement()


def _turn_of(adventure: Adventure) -> tuple[object, ...]:
    return adventure.rolls, adventure.clock, adventure.chosen, adventure.awaited_rolls
