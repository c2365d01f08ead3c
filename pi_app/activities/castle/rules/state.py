"""The party, and what any chapter that the prop plays must be able to say."""

from enum import StrEnum
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from pi_app.engine.game import Game, State, Stored
from pi_app.errors import Refusal
from pi_app.faces import Die, read_face
from pi_app.sides import Side

BASE_DICE: dict[str, Die] = {
    "Abbot": ("w", "w", "ww", "m", "mm", "c"),
    "Cook": ("m", "m", "mm", "c", "cc", "w"),
    "Miller": ("c", "c", "cc", "m", "mm", "w"),
    "Smith": ("m", "m", "mm", "w", "ww", "c"),
    "Tailor": ("c", "c", "cc", "w", "ww", "m"),
    "Tanner": ("w", "w", "ww", "c", "cc", "m"),
}
STARTING_HP = {2: 18, 3: 14, 4: 12}
MOST_HP = 99
MOST_MEMBERS = 12


class EventKind(StrEnum):
    DEATH = "death"
    HP = "hp"
    JOINED = "joined"
    LEFT = "left"
    LOST = "lost"
    REMATCH = "rematch"
    RENAMED = "renamed"
    RESET = "reset"


class Member(Stored, frozen=True):
    name: str
    hp: int
    die: Die
    companion: bool = False
    # 0 in a game from format version 1, which did not keep it.
    joined_hp: int = 0

    def read_face(self, typed: str) -> str:
        if (face := read_face(typed)) not in self.die:
            raise Refusal(f"{self.name}'s die has no {face}. Its faces are: {' '.join(self.die)}.")
        return face


class Castle(State, frozen=True):
    key: ClassVar[str] = "castle"

    party: tuple[Member, ...] = ()
    # How many chapters the prop has begun, which gives each its place in the game's luck.
    begun: int = 0
    # A Companion whom nobody could replace: the game stays lost after the chapter is reset.
    unreplaced: str = ""

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.party]

    @property
    def living(self) -> list[Member]:
        return [member for member in self.party if member.hp]

    @property
    def prisoners(self) -> list[Member]:
        return [member for member in self.party if not member.companion]

    def member(self, name: str) -> Member:
        for member in self.party:
            if member.name == name:
                return member
        raise KeyError(name)

    def full_hp(self, member: Member) -> int:
        """The HP that they joined with."""
        return member.joined_hp or (
            max(1, member.hp) if member.companion else starting_hp(len(self.prisoners))
        )

    def with_hp(self, name: str, hp: int) -> Self:
        party = tuple([replace(member, hp=hp) if member.name == name else member for member in self.party])
        return replace(
            self, party=party, unreplaced="" if hp and name == self.unreplaced else self.unreplaced
        )


class Cause(NamedTuple):
    """Of a death."""

    reason: str = "no HP left"
    # The dead member's own side, if they had one.
    side: Side | None = None
    # For The Death Book.
    code: str = ""


class Chapter(State, frozen=True):
    """A card that the prop plays. One is in play at a time."""

    # The event that tells of winning it: its kind and its sentence.
    victory: ClassVar[tuple[str, str]]

    @property
    def members(self) -> list[str]:
        """Those who cannot leave while it is in play."""
        return []

    @property
    def won(self) -> bool:
        raise NotImplementedError

    def fatal_death(self, castle: Castle) -> Member | None:
        """A Companion whose death loses the game here."""
        return None

    def cause_of_death(self, member: Member) -> Cause:
        return Cause()

    def renamed(self, old: str, new: str) -> Self:
        return self

    def party_changed(self) -> Self:
        """After the GM's word on the party, no item reaches back to an earlier roll."""
        return self


def starting_hp(prisoners: int) -> int:
    return STARTING_HP[max(min(STARTING_HP), min(prisoners, max(STARTING_HP)))]


def chapter_in(game: Game) -> Chapter | None:
    for state in game.states:
        if isinstance(state, Chapter):
            return state
    return None


def fatal_death(game: Game) -> Member | None:
    """Whose death has lost the game."""
    castle = game[Castle]
    if not (dead := [member for member in castle.party if not member.hp]):
        return None
    for member in dead:
        if not member.companion or member.name == castle.unreplaced:
            return member
    chapter = chapter_in(game)
    return chapter.fatal_death(castle) if chapter else None


def may_begin_chapter(game: Game) -> bool:
    chapter = chapter_in(game)
    return bool(game[Castle].party) and not fatal_death(game) and (not chapter or chapter.won)
