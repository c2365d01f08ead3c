"""The game in play. Buttons, knob, tower and phone all change it through `Session.do`."""

from collections.abc import Callable
from pathlib import Path

from pi_app.library import Library
from pi_app.rules.core import Step, play, time_travel
from pi_app.rules.dice import Die
from pi_app.rules.game import Game, Member
from pi_app.rules.party import BASE_DICE
from pi_app.rules.words import find
from pi_app.storage.journal import Journal

MOST_OWN_DICE = 64

# Gets the step just played, or None after a jump: an undo, a redo, or another game opened.
Listener = Callable[[Step | None], None]


class Session:
    def __init__(self, folder: Path, *, writable: bool = True) -> None:
        self.folder = folder
        self.journal = Journal(folder, writable=writable)
        self.library = Library(folder / "challenges")
        # Rises with every change, an undo too, so that a stale view can be told from the present one.
        self.revision = 0
        self.listeners: list[Listener] = []

    @property
    def game(self) -> Game:
        return self.journal.head.step.game

    def do(self, line: str) -> Step:
        """Play one transcript line. Returns its step, or the step that it undid or redid."""
        if direction := time_travel(line):
            row = self.journal.undo() if direction == "undo" else self.journal.redo()
            self._changed(None)
            return row.step
        step = play(self.game, line, self.library)
        self.journal.append(step)
        for event in step.events:
            if event.kind == "joined" and any(member.name == event.who for member in step.game.party):
                self.remember_die(step.game.member(event.who))
        self._changed(step)
        return step

    def reopen(self, game_id: int) -> None:
        self.journal.reopen(game_id)
        self._changed(None)

    @property
    def own_dice(self) -> tuple[Member, ...]:
        """The expansion prisoners and Companions entered so far, in any game, each as last entered."""
        return self.journal.recall("own-dice", tuple[Member, ...], ())

    def remember_die(self, member: Member) -> None:
        if member.name not in BASE_DICE:
            others = [known for known in self.own_dice if not find(member.name, [known.name])]
            self.journal.remember("own-dice", [*others, member][-MOST_OWN_DICE:])

    def forget_die(self, name: str) -> None:
        self.journal.remember("own-dice", [known for known in self.own_dice if known.name != name])

    def known_dice(self) -> dict[str, Die]:
        return BASE_DICE | {member.name: member.die for member in (*self.own_dice, *self.game.party)}

    def close(self, patience: float = 5.0) -> None:
        self.journal.store.close(patience)

    def _changed(self, step: Step | None) -> None:
        self.revision += 1
        for listener in self.listeners:
            listener(step)
