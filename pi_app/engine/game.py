"""The whole state of a game, as immutable facts. Whatever follows from them is derived, never stored.

Every saved step holds one, so a new field needs a default and no stored name may change.
"""

from typing import ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field that is not known was saved by a newer program, and must not be dropped in silence."""


class State(Stored, frozen=True):
    """One activity's part of a game."""

    # Its field of the game, and of a saved step.
    key: ClassVar[str]

    @property
    def names(self) -> list[str]:
        """The members or heroes that it holds. No two in a game are alike."""
        return []


S = TypeVar("S", bound=State)


class Game(Stored, frozen=True):
    """The rulebook adds a field for each activity. Read one as `game[Castle]`, or `game.get(Mechanism)`."""

    # The game that the table last touched: "castle" or "adventure".
    playing: str = ""

    def __getitem__(self, kind: type[S]) -> S:
        state: S | None = getattr(self, kind.key)
        assert state
        return state

    def get(self, kind: type[S]) -> S | None:
        state: S | None = getattr(self, kind.key)
        return state

    def put(self, state: State) -> Self:
        return replace(self, **{state.key: state})

    def without(self, state: State) -> Self:
        return replace(self, **{state.key: None})

    @property
    def states(self) -> list[State]:
        return [state for state in astuple(self)[1:] if state]

    @property
    def names(self) -> list[str]:
        return [name for state in self.states for name in state.names]
