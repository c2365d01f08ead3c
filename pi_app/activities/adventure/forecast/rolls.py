"""A roll that a forecast may make, and what it has learnt of each total."""

from collections.abc import Hashable
from typing import NamedTuple

from pi_app.activities.adventure.forecast import positions as at
from pi_app.activities.adventure.forecast.asking import Answer
from pi_app.activities.adventure.forecast.dice import NO_ROLL, totals_of
from pi_app.activities.adventure.forecast.positions import Positions
from pi_app.activities.adventure.forecast.tactics import Choice, Move

# Most likely, no greater one does more. It is the same for every roll, so that they share what it does.
_GREAT_EFFECT = 50
# Luck is added up apart for the heroes' own rolls, their opponents', and those asked of them.
_SIDES = {"check": 0, "recover": 0, "act": 1, "rival": 1, "answer": 2}


class Branches(NamedTuple):
    """All that may follow a position."""

    chances: list[tuple[int, float]]
    body_lost: float
    ends_round: bool


class Outcome:
    """All the totals, of all the rolls, that the rules cannot tell apart."""

    __slots__ = ("amount", "answers", "changes", "least", "mask")

    def __init__(self, amount: int) -> None:
        # The Effect or the miss.
        self.amount = amount
        # By their mask, and by the position under it.
        self.answers: dict[int, dict[int, Answer]] = {}
        # For a great Effect or miss, by an answer's mask and key: the least known to do the same.
        self.least: dict[tuple[int, int], int] = {}
        # For one quick look-up: the changes met so far, under a mask that is wide enough for them all.
        self.mask = 0
        self.changes: dict[int, int] = {}

    def recall(self, position: int) -> Answer | None:
        for mask, known in self.answers.items():
            if answer := known.get(position & mask):
                for field, low, high in answer.ranges:
                    if not low < position & field < high:
                        break
                else:
                    return answer
        return None


UNKNOWN = Outcome(0)


class Roll:
    def __init__(self, move: Move, positions: Positions, position: int) -> None:
        self.move = move
        # Rolls with the same deed share their outcomes, which then leave out the fields of the `roller`.
        self.deed, self.roller = _deed(positions, position, move)
        self.totals, self.side, self.great = NO_ROLL, 0, 0
        if isinstance(move, Choice):
            self.totals = totals_of(move.terms, by_effect=move.check.verb != "answer")
            self.side, self.great = _SIDES[move.check.verb], move.terms.ds + _GREAT_EFFECT
        self.at_most, _, self.luck = self.totals
        # By total, once it has been met.
        self.outcomes = [UNKNOWN] * len(self.at_most)
        self.branches: dict[int, dict[int, Branches]] = {}


def _deed(positions: Positions, position: int, move: Move) -> tuple[Hashable, int]:
    """A plain attack or check does the same whoever makes it, but for the roller's own fields: these."""
    if not isinstance(move, Choice):
        return move, 0
    check, terms, serial, shield = move
    if check.verb == "act":
        adversary = positions.unpack(position).challenge(serial)
        stats = adversary.stat_block
        lasts = any(power.after == check.action for power in stats.powers.values())
        if not (lasts or stats.actions[check.action].instructions):
            return (adversary.id, check.action, check.targets), positions.challenge(serial) * at.PART
    elif check.verb == "check" and not positions.reads_roller:
        definition = positions.unpack(position).challenge(serial).definition
        outcomes = definition.actions.get(check.action), definition.any_action
        if not any(each and each.instructions for each in outcomes):
            return (serial, check.action, shield), positions.hero[check.hero] * at.ACTED
    return (check, terms.who, serial, shield), 0
