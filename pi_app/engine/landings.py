"""When each numbered die of a throw lands. The screens, the rings and the sounds all keep this time."""

from itertools import accumulate

from msgspec import Struct

from pi_app.engine.throws import Thrown

# Before the first die lands, between two dice, and from a highest face to the die that it adds.
_FIRST, _NEXT, _EXPLODED = 0.7, 0.35, 0.65
_LONGEST_THROW = 4.5
_READING = 0.35


class Landing(Struct, frozen=True):
    sides: int
    face: int
    # Seconds into the throw.
    thrown: float
    lands: float
    explodes: bool


def landings(dice: tuple[Thrown, ...]) -> list[Landing]:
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
