"""Between chapters, and after a death."""

from collections.abc import Sequence

from pi_app.activities.castle import offers
from pi_app.activities.castle.rules.state import MOST_HP, Castle, Cause, EventKind, chapter_in, fatal_death
from pi_app.activities.castle.scenes import Death, Health, Roster
from pi_app.controls.activity import GameMode
from pi_app.controls.modes import SIDE_OF
from pi_app.engine.game import Game
from pi_app.engine.move import Event, Step
from pi_app.engine.offers import Group, command
from pi_app.errors import Refusal
from pi_app.parts import Button
from pi_app.scenes import Cue, Scene
from pi_app.sides import SIDES

# A change of HP that the GM leaves standing is meant. A death always takes a push.
KEEP_SECONDS = 3.0
PLAY = "Press to play"


def mode(game: Game) -> type[GameMode]:
    return Lost if fatal_death(game) else Between


def cues(events: Sequence[Event]) -> list[Cue]:
    heard: list[Cue] = ["toll" for event in events if event.kind in (EventKind.DEATH, EventKind.LOST)]
    changes = [event.amount for event in events if event.kind == EventKind.HP and event.amount]
    return heard + ["mend" if amount > 0 else "crunch" for amount in changes]


class Between(GameMode):
    """The party's HP. The knob turns to a member, and a push later it turns their HP."""

    at_rest = True
    _cursor: int | None = None
    _change: int | None = None
    # The change was kept by itself, so the push that was meant to keep it has nothing left to do.
    _kept = False

    def game_changed(self, step: Step | None) -> None:
        self._stop_editing()
        if not step or step.starts_game or (self._cursor or 0) >= len(self.game[Castle].party):
            self._cursor = None
        self.feedback.cue(*cues(step.events if step else ()))

    def screens(self) -> tuple[Scene, ...]:
        party, cursor = self.game[Castle].party, self._cursor
        health = [
            Health(member.name, member.hp + ((self._change or 0) if n == cursor else 0), member.companion)
            for n, member in enumerate(party)
        ]
        prompts = [PLAY, "Turn: HP. Push: menu" if self.situation.has_menus else PLAY]
        middle = (len(party) + 1) // 2
        scenes = []
        for half, prompt in zip((range(middle), range(middle, len(party)) or range(1)), prompts, strict=True):
            here = half.index(cursor) if cursor is not None and cursor in half else None
            if cursor is not None and self._change is not None:
                prompt = "Reset cancels" if here is None else "Turn, then push"
            elif cursor is not None:
                prompt = PLAY if here is None else "Kept" if self._kept else "Push: change HP"
            change = None if here is None else self._change
            scenes.append(Roster(tuple(health[n] for n in half), here, change, prompt, since=self.since))
        return tuple(scenes)

    def takes_hold(self, button: Button) -> bool:
        return button is Button.RESET and not self.situation.has_menus

    def on_down(self, button: Button) -> None:
        if button not in SIDE_OF:
            return
        if self._change:
            raise Refusal("GM: push to keep that HP")
        self._stop_editing()
        if not (start := next((item for item in self.tools.offers() if item.by_button), None)):
            raise Refusal("A chapter needs two")
        if not isinstance(start, Group):
            self.tools.take(start)
            return
        choices = [item for item in start.items if not isinstance(item, Group)]
        if len(choices) > 1 and self.situation.has_menus:
            self.tools.open_menu((start.key,))
        else:
            self.tools.take(next(choice for choice in choices if choice.usual))

    def on_turn(self, steps: int) -> None:
        party, self._kept = self.game[Castle].party, False
        if self._cursor is None or self._change is None:
            # The stop after the last member is nobody: there a push opens the menu.
            stops = [None, *range(len(party))]
            self._cursor = stops[(stops.index(self._cursor) + steps) % len(stops)]
            return
        hp = party[self._cursor].hp
        self._change = max(-hp, min(MOST_HP - hp, self._change + steps))
        self.cancel_timer()
        if hp + self._change:
            self.after(KEEP_SECONDS, self._keep_unasked)

    def on_tap(self, button: Button) -> None:
        if button is Button.RESET:
            self._stop_editing()
            self._cursor = None
        elif button is not Button.KNOB or self._cursor is None:
            super().on_tap(button)
        elif self._change is None and not self._kept:
            self._change = 0
            self.feedback.cue("confirm")
        else:
            self._keep()

    def on_hold(self, button: Button) -> None:
        if button is Button.KNOB:
            self._keep()
            self.tools.open_menu(())
        elif self.takes_hold(button):
            # With no menu, this is the only way to take back an abandoned chapter.
            self.tools.take(command("Undo", "undo"))

    def _keep_unasked(self) -> None:
        self._keep()
        self._kept = True

    def _keep(self) -> None:
        if self._cursor is not None and self._change:
            member = self.game[Castle].party[self._cursor]
            self.tools.take(offers.change_hp(member), [member.hp + self._change])
        self._stop_editing()

    def _stop_editing(self) -> None:
        self._change, self._kept = None, False
        self.cancel_timer()


class Lost(GameMode):
    def game_changed(self, step: Step | None) -> None:
        self.feedback.cue(*cues(step.events if step else ()))

    def screens(self) -> tuple[Scene, ...]:
        dead, chapter = fatal_death(self.game), chapter_in(self.game)
        assert dead
        reason, own, code = chapter.cause_of_death(dead) if chapter else Cause()
        reason = "nobody is free to step in" if dead.companion else reason
        return tuple(
            Death(dead.name, reason, own in (None, side), code, "GM: tap reset", since=self.since)
            for side in SIDES
        )

    def on_down(self, button: Button) -> None:
        if button in SIDE_OF:
            self.feedback.say("Waiting for the GM's reset")

    def on_tap(self, button: Button) -> None:
        if button is Button.RESET and self.game[Castle].prisoners:
            self.feedback.cue("confirm")
            self.tools.take(offers.REMATCH)
        else:
            super().on_tap(button)
