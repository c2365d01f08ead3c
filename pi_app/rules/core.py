"""The one door into the rules: a game and a line go in, the next game and its events come out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.rules import mechanism, party
from pi_app.rules.game import Game
from pi_app.rules.move import Event, Move, Verb
from pi_app.rules.words import Words, join, split

if TYPE_CHECKING:
    from pi_app.rules.adventure.definition import Definition

# These two move through the steps already played, so whoever keeps the steps plays them.
TIME_TRAVEL = ("undo", "redo")


class Step(Struct, frozen=True):
    line: str
    events: tuple[Event, ...]
    game: Game

    @property
    def starts_game(self) -> bool:
        return any(event.kind == "new-game" for event in self.events)


def play(game: Game, line: str, library: "Mapping[str, Definition]") -> Step:
    # A line break within quotes would cut this line in two in a transcript.
    typed, *arguments = split(line.replace("\r", " ").replace("\n", " ")) or [""]
    name = typed.casefold()
    verb = _VERBS.get(name) or _adventure_verbs().get(name)
    if verb is None:
        known = [*_VERBS, *_adventure_verbs(), *TIME_TRAVEL]
        raise Refusal(f"There is no command {shown(typed)}. {did_you_mean(typed, known)}")
    move = Move(game, Words(arguments, verb.usage), join(name, *arguments), library)
    verb.play(move)
    move.words.end()
    if name not in _SHARED_VERBS and move.game.adventuring != (name not in _VERBS):
        move.game = replace(move.game, adventuring=name not in _VERBS)
    mechanism.tell_consequences(move, game)
    return Step(move.line, tuple(move.events), move.game)


def time_travel(line: str) -> str | None:
    """`undo` or `redo`, if the line is one of them."""
    if "do" not in line.casefold():
        return None
    verb, *arguments = split(line) or [""]
    if verb.casefold() not in TIME_TRAVEL:
        return None
    Words(arguments, verb.casefold()).end()
    return verb.casefold()


def _adventure_verbs() -> Mapping[str, Verb]:
    # Imported on first use, so that a table at the mechanism starts sooner.
    from pi_app.rules.adventure.verbs import VERBS

    return VERBS


def _hp(move: Move) -> None:
    name = move.words.choice("party member or hero", move.game.names)
    if any(member.name == name for member in move.game.party):
        party.set_hp(move, name)
    else:
        from pi_app.rules.adventure.verbs import set_body

        set_body(move, name)


def _reset(move: Move) -> None:
    mechanism.end_chapter(move)
    if move.game.adventure != Game().adventure:
        from pi_app.rules.adventure.verbs import end_encounter

        end_encounter(move)


_SHARED_VERBS = {
    "hp": Verb(_hp, "hp Smith 5, hp Smith -2 or hp Smith +1"),
    "reset": Verb(_reset, "reset"),
}
_VERBS = {**party.VERBS, **mechanism.VERBS, **_SHARED_VERBS}
