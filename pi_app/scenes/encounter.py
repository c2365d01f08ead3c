"""Open Adventure: the challenge on the left, and whoever rolls on the right."""

from itertools import accumulate
from typing import Literal

from msgspec import Struct

from pi_app.rules.adventure.chart import Odds, Thrown
from pi_app.rules.adventure.state import HeroState, Result, Terms
from pi_app.scenes import Scene

# Before the first die lands, between two dice, and from a highest face to the die that it adds.
_FIRST, _NEXT, _EXPLODED = 0.7, 0.35, 0.65
_LONGEST_THROW = 4.5
_READING = 0.35


class HeroStatus(Struct, frozen=True):
    # 7/7 under a challenge, and 16/12 in a list of four.
    name: str
    body: int
    max_body: int
    state: HeroState = "well"
    wounds: int = 0
    acted: bool = False


class ChallengeStatus(Scene, frozen=True):
    """A challenge in play. Its gate rises as the CP falls."""

    title: str
    # None while hidden.
    points: int | None
    # The CP at which the gate is shut.
    full: int
    party: tuple[HeroStatus, ...]
    # 44/30.
    caption: str
    # The CP before the change that brought this scene on.
    was: int | None = None


class Outcome(Scene, frozen=True):
    title: str
    won: bool
    # 44/30.
    why: str = ""


class HeroList(Scene, frozen=True):
    """The heroes, between challenges."""

    party: tuple[HeroStatus, ...]


class NextRoll(Scene, frozen=True):
    """A roll that is about to be made."""

    terms: Terms
    # None while the score is unknown.
    odds: Odds | None
    # 23/13. A longer one takes a line from the sums.
    prompt: str
    # The knob turns to other heroes and actions.
    turnable: bool = False
    # With the players' own dice: the total being entered.
    total: int | None = None


class RollResult(Scene, frozen=True):
    """The dice land one by one, and then comes the verdict. With no dice, the verdict alone."""

    result: Result
    dice: tuple[Thrown, ...] = ()


class HeroChange(Scene, frozen=True):
    """What has just happened to one hero."""

    hero: HeroStatus
    change: int
    # 23/26.
    headline: str
    # 65/53.
    reason: str
    ill: bool = False


class Points(Scene, frozen=True):
    """For a ring: the CP left."""

    left: int | None
    full: int
    was: int | None = None


class Pressure(Scene, frozen=True):
    """For a ring: rounds running out, the climb toward failure, or with neither, who has yet to act."""

    kind: Literal["time", "climb", "turns"]
    amount: int
    limit: int
    # How much further the round's end will take it.
    coming: int = 0


class Landing(Struct, frozen=True):
    sides: int
    face: int
    # Seconds into the throw.
    thrown: float
    lands: float
    explodes: bool


def landings(dice: tuple[Thrown, ...]) -> list[Landing]:
    """Each face in turn. The screens, the rings and the sounds all keep this time."""
    faces = [(die, number) for die in dice for number in range(len(die.faces))]
    gaps = [_EXPLODED if number else _NEXT if place else _FIRST for place, (_, number) in enumerate(faces)]
    haste = min(1.0, _LONGEST_THROW / (sum(gaps) or 1))
    return [
        Landing(
            die.sides,
            die.faces[number],
            (time - 0.75 * _EXPLODED) * haste if number else 0.0,
            time * haste,
            number + 1 < len(die.faces),
        )
        for (die, number), time in zip(faces, accumulate(gaps), strict=True)
    ]


def landing_seconds(dice: tuple[Thrown, ...]) -> float:
    return landings(dice)[-1].lands + _READING if dice else 0.0


# The names that the controls still import.
Vitals = HeroStatus
Standing = ChallengeStatus
Company = HeroList
Prospect = NextRoll
Throw = RollResult
Hurt = HeroChange
throw_seconds = landing_seconds
