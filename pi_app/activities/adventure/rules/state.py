"""The heroes and their challenges, as immutable facts.

Every journal row holds one of these, so a new field needs a default and no stored name may change.
"""

from typing import ClassVar, Literal

from msgspec import field
from msgspec.structs import replace

from pi_app.activities.adventure.rules.definition import Definition, Ending
from pi_app.engine.game import State, Stored
from pi_app.errors import Refusal, shown

HeroState = Literal["well", "incapacitated", "dying", "unconscious", "dead"]
CATCH_BREATH = "catch-breath"


class Note(Stored, frozen=True):
    """A reward or consequence that stays on a hero until it runs out, or the GM clears it."""

    text: str
    gives: Literal["benefit", "drawback"] | None = None
    # The action or score on which it counts by itself. Otherwise the GM says when it does.
    on: str | None = None
    only_traps: bool = False
    only_entry: str = ""
    # The game clock at which it runs out, if it does.
    ends: int = 0
    # The id of the trap that left it, until the heroes meet that trap.
    secret_of: str = ""

    @property
    def secret(self) -> bool:
        return bool(self.secret_of)


class Hero(Stored, frozen=True):
    name: str
    body: int
    max_body: int
    toughness: int = 2
    reaction: int = 2
    armor: int = 0
    wounds: int = 0
    # While Dying: the round ends left to live.
    dying: int = 0
    unconscious: bool = False
    dead: bool = False
    # The last score given for each action, and the one to assume for an action never tried.
    scores: dict[str, int] = field(default_factory=dict)
    usual: int | None = None
    notes: tuple[Note, ...] = ()

    @property
    def state(self) -> HeroState:
        if self.dead:
            return "dead"
        if self.dying:
            return "dying"
        if self.unconscious:
            return "unconscious"
        return "well" if self.body else "incapacitated"

    @property
    def public_notes(self) -> list[Note]:
        return [note for note in self.notes if not note.secret]

    def score(self, action: str) -> int | None:
        if action in ("toughness", "reaction"):
            return self.toughness if action == "toughness" else self.reaction
        return self.scores.get(action, self.toughness if action == CATCH_BREATH else self.usual)


class Help(Stored, frozen=True):
    """An Aid, which anyone may use, or an Assist, which is one ally's for one check."""

    helper: str
    action: str
    amount: int = 1
    ally: str = ""
    # It has outlasted one round's end, so the helper's next turn has come by the next.
    stale: bool = False


class Challenge(Stored, frozen=True):
    # Unique until the next reset, and rising in the order opened.
    serial: int
    id: str
    definition: Definition = field(name="entry")
    points: int
    # The game clock from which its rounds are counted.
    began: int = 0
    victim: str = ""
    status: Literal["open", "overcome", "failed"] = "open"
    # What ended it, unless that was the last of its CP or the GM's word.
    why: str = ""
    rounds: int = 0
    hidden: bool = False
    # A trap that the heroes have not met: even its name is the GM's alone.
    undetected: bool = field(default=False, name="veiled")
    at_zero: Ending = "overcome"
    # The conditions that are on for everyone, and each hero's exceptions by condition.
    conditions: tuple[str, ...] = ()
    exceptions: dict[str, dict[str, bool]] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    invented: dict[str, int] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    helps: tuple[Help, ...] = ()
    # The CP triggers that have fired, by their place in the definition.
    fired: tuple[int, ...] = ()
    # The maximum BP taken from each hero, which return when it ends.
    drained: dict[str, int] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    last_roller: str = ""
    # The last Effect of Reduce Escalation, and whether it is kept up without a roll.
    reduction: int = 0
    sustained: bool = False
    # What this round's rolls have taken off the escalation.
    lowered: int = 0
    # Only format version 1 set these two, for the round: every limited action is spent; there is relief.
    attempted: bool = False
    relieved: bool = False
    # What an earlier round's roll takes off this round's escalation.
    kept_up: int = 0
    # The actions that have had their one attempt this round.
    spent: tuple[str, ...] = ()
    # The seconds for which the affliction is still lifted.
    relief_left: int = 0
    decoy: bool = False

    @property
    def open(self) -> bool:
        return self.status == "open"

    @property
    def name(self) -> str:
        return f"{self.definition.name} ({self.victim})" if self.victim else self.definition.name

    @property
    def title(self) -> str:
        """What the players may call it."""
        return "The way ahead" if self.undetected else self.name

    @property
    def secret_points(self) -> bool:
        return self.hidden or self.undetected

    @property
    def escalation(self) -> int:
        return max(0, self.definition.escalating - self.lowered - self.kept_up)

    def holds(self, condition: str, hero: str) -> bool:
        return self.exceptions.get(condition, {}).get(hero, condition in self.conditions)


class AwaitedRoll(Stored, frozen=True):
    """A roll that the prop is asking for: one of a challenge's, or else a Death Check."""

    # Nobody, for a plain die.
    who: str
    ds: int
    challenge: int = 0
    roll: str = ""


class PendingTime(Stored, frozen=True):
    """Game time on its way. It halts for a roll that could change what comes next."""

    until: int
    # The table's own round: its length, and when it next ends.
    round_length: int = field(name="beat")
    next_round_end: int = field(name="next_beat")
    resting: tuple[str, ...] = ()


class Modifier(Stored, frozen=True):
    reason: str
    amount: int = 1


class Terms(Stored, frozen=True):
    """All that is known of a roll before the dice fall."""

    who: str
    label: str
    base: int
    drawbacks: tuple[Modifier, ...] = ()
    # None until the player has supplied one.
    score: int | None = None
    benefits: tuple[Modifier, ...] = ()
    # The sides of a plain die, which is no check and does not explode.
    die: int | None = None
    # The DS would give a trap away.
    secret: bool = False

    @property
    def public(self) -> "Terms":
        """All that the players may see of them."""
        return replace(self, base=0, drawbacks=()) if self.secret else self

    @property
    def ds(self) -> int:
        return max(0, self.base + sum(drawback.amount for drawback in self.drawbacks))

    @property
    def action_score(self) -> int | None:
        return None if self.score is None else self.score + sum(each.amount for each in self.benefits)


class Result(Stored, frozen=True):
    terms: Terms
    total: int
    fumble: bool = False

    @property
    def public(self) -> "Result":
        """With a secret DS, only the total and the fumble mean anything."""
        return replace(self, terms=self.terms.public)

    @property
    def success(self) -> bool:
        return not self.fumble and self.total >= max(1, self.terms.ds)

    @property
    def effect(self) -> int:
        return self.total - self.terms.ds if self.success else 0

    @property
    def miss(self) -> int:
        return max(0, self.terms.ds - self.total)


class Adventure(State, frozen=True):
    key: ClassVar[str] = "adventure"

    heroes: tuple[Hero, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    chosen: int = 0
    # In seconds.
    clock: int = 0
    acted: tuple[str, ...] = ()
    awaited_rolls: tuple[AwaitedRoll, ...] = field(default=(), name="asks")
    pending_time: PendingTime | None = field(default=None, name="passing")
    # How many rolls have been made, which gives each its place in the game's luck.
    rolls: int = 0
    # The roll that the last line made, if it made one.
    last: Result | None = None

    @property
    def names(self) -> list[str]:
        return [hero.name for hero in self.heroes]

    @property
    def open(self) -> list[Challenge]:
        return [challenge for challenge in self.challenges if challenge.status == "open"]

    @property
    def selected(self) -> Challenge | None:
        """The chosen challenge while it is open, and after that the newest open one."""
        newest = None
        for challenge in self.open:
            if challenge.serial == self.chosen:
                return challenge
            newest = challenge
        return newest

    def hero(self, name: str) -> Hero:
        for hero in self.heroes:
            if hero.name == name:
                return hero
        raise Refusal(f"There is no hero {shown(name)}.")

    def challenge(self, serial: int) -> Challenge:
        return {challenge.serial: challenge for challenge in self.challenges}[serial]
