"""A challenge as its file defines it. docs/challenges.md explains each key.

An open challenge carries its definition into the saved game, so no key may be renamed.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_POINTS = 999
HARDEST = 99

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Text = Annotated[str, Meta(max_length=2000)]
Count = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Difficulty = Annotated[int, Meta(ge=0, le=HARDEST)]
Change = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
# A number known only in play: the roll's miss or Effect, or the CP left.
Measure = Literal["miss", "effect", "points"]
Ending = Literal["overcome", "failed"]


class TomlTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Instruction(TomlTable, frozen=True):
    """One thing that happens. Exactly one of the keys in INSTRUCTIONS says what; the others say how."""

    tell: Text | None = None
    note: Text | None = None
    harm: Count | Measure | None = None
    drain: Count | Measure | None = None
    points: Change | Measure | None = None
    roll: Name | None = None
    spring: bool | None = None
    reveal: bool | None = None
    relieve: bool | None = None
    turn_on: Name | None = None
    turn_off: Name | None = None
    count: Name | None = None
    at_zero: Ending | None = None
    end: Ending | None = None

    who: Literal["roller", "victim", "everyone"] | None = None
    secret: bool = False
    why: Text = ""
    less_armor: bool = False
    ds: Difficulty | Measure | None = None
    by: Change = 1
    gives: Literal["benefit", "drawback"] | None = None
    on: Name | None = None
    within: Literal["traps", "this"] | None = None
    lasts: Name | None = None


# Each kind of instruction, and the keys that may stand beside it.
INSTRUCTIONS = {
    "tell": ("secret", "who"),
    "note": ("who", "gives", "on", "within", "lasts"),
    "harm": ("who", "why", "less_armor"),
    "drain": ("who", "why"),
    "points": ("why",),
    "roll": ("who", "ds"),
    "spring": ("who",),
    "reveal": (),
    "relieve": (),
    "turn_on": (),
    "turn_off": (),
    "count": ("by",),
    "at_zero": (),
    "end": ("why",),
}
Instructions = Annotated[tuple[Instruction, ...], Meta(max_length=20)]


class Outcomes(TomlTable, frozen=True):
    """What follows a roll. A Critical Failure runs `critical` instead of `failure`, if there is one."""

    success: Instructions = ()
    failure: Instructions = ()
    critical: Instructions = ()
    always: Instructions = ()

    @property
    def instructions(self) -> tuple[Instruction, ...]:
        return (*self.success, *self.failure, *self.critical, *self.always)


class Payment(TomlTable, frozen=True):
    unit: Name
    per_benefit: Annotated[int, Meta(ge=1, le=100_000)]


class Action(Outcomes, frozen=True, kw_only=True):
    ds: Difficulty
    about: Text = ""
    takes_points: bool = True
    # The condition without which it takes no CP.
    needs: Name | None = None
    once_a_round: bool = False
    offer: Payment | None = None
    # Protection against this action, instead of the definition's.
    armor: Difficulty | None = None
    resistance: bool | None = None
    immunity: bool | None = None


class Roll(Outcomes, frozen=True, kw_only=True):
    """A roll that the prop asks for: a check with a hero's score, or one plain die."""

    name: Name | None = None
    score: Name | None = None
    die: Annotated[int, Meta(ge=2, le=100)] | None = None
    ds: Difficulty | None = None

    @property
    def only_news(self) -> bool:
        """A plain die that changes nothing."""
        return bool(self.die) and all(each.tell is not None for each in self.instructions)


class Condition(TomlTable, frozen=True):
    about: Text = ""
    on: bool = False
    # Empty: all of them.
    actions: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()
    gives: Literal["drawback", "benefit", "affliction", "nothing"] = "drawback"
    least_ds: Difficulty = 0


class Trigger(TomlTable, frozen=True):
    do: Instructions
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None = None
    round: Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None = None
    every_round: bool = False


class ResistCheck(TomlTable, frozen=True):
    score: Name
    ds: Difficulty


class Definition(TomlTable, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=60)] = ""
    about: Text = ""
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    most_points: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = MOST_POINTS
    round: Name = "6 seconds"
    timed: Count = 0
    escalating: Difficulty = 0
    linked: bool = False
    # The Drawbacks that follow the Linked hero.
    affliction: Annotated[int, Meta(ge=0, le=9)] = 0
    caught: ResistCheck | None = None
    sustainable: bool = False
    hidden: bool = False
    armor: Difficulty = 0
    resistance: bool = False
    immunity: bool = False
    won: Text = ""
    lost: Text = ""
    when_won: Instructions = ()
    when_lost: Instructions = ()
    when_sprung: Instructions = ()
    actions: Annotated[dict[str, Action], Meta(max_length=40)] = {}
    any_action: Outcomes = Outcomes()
    conditions: Annotated[dict[str, Condition], Meta(max_length=40)] = {}
    counters: Annotated[dict[str, Count], Meta(max_length=4)] = {}
    rolls: Annotated[dict[str, Roll], Meta(max_length=40)] = {}
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=100)] = ()
    # The actions that the Linked hero cannot take.
    allies_only: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()

    @property
    def is_trap(self) -> bool:
        return bool(self.when_sprung)

    def on_falling(self, trigger: Trigger) -> bool:
        return trigger.points is not None and trigger.points < self.points

    @property
    def fails_at(self) -> int | None:
        """The CP on rising to which a trigger ends it."""
        fatal = (t for t in self.triggers if any(each.end == "failed" for each in t.do))
        return min((t.points for t in fatal if t.points and not self.on_falling(t)), default=None)

    @property
    def last_round(self) -> int | None:
        """The round at whose end it is over, by the Timed trait or by a trigger."""
        rounds = [t.round for t in self.triggers if t.round and any(instruction.end for instruction in t.do)]
        return min([*rounds, self.timed] if self.timed else rounds, default=None)


class OwnDefinition(Definition, frozen=True, kw_only=True):
    """A GM's own. Another machine has no such file, so the line that opens it carries it."""
