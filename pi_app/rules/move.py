"""One command while it is being played."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from pi_app.rules.game import Game, Side
from pi_app.rules.words import Words

if TYPE_CHECKING:
    from pi_app.rules.adventure.definition import Definition


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that happened, with the sentence that tells it and gives its reason."""

    # From its activity's own list.
    kind: str
    text: str
    who: str = ""
    side: Side | None = None
    amount: int = 0
    # For the GM alone.
    secret: bool = False
    # Why points were lost or regained, in a few words.
    reason: str = ""


class Move:
    """A verb reads `words`, replaces `game` and tells what happened. A Refusal discards all of it."""

    def __init__(self, game: Game, words: Words, line: str, library: "Mapping[str, Definition]") -> None:
        self.game = game
        self.words = words
        # What history will print. A verb rewrites it if a replay would need more than was typed.
        self.line = line
        self.library = library
        self.events: list[Event] = []

    def tell(
        self,
        kind: str,
        text: str,
        who: str = "",
        side: Side | None = None,
        amount: int = 0,
        secret: bool = False,
    ) -> None:
        self.events.append(Event(kind, text, who, side, amount, secret))


class Verb(NamedTuple):
    play: Callable[[Move], None]
    usage: str
