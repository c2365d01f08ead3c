"""What follows a position. The rules are asked, and each answer serves every position that is like it.

A step is one roll, or a part of a round's end.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable
from math import inf

from pi_app.activities.adventure.forecast import positions as at
from pi_app.activities.adventure.forecast.asking import Answer, ask
from pi_app.activities.adventure.forecast.dice import totals_of
from pi_app.activities.adventure.forecast.opening import Opening
from pi_app.activities.adventure.forecast.plan import instructions_in
from pi_app.activities.adventure.forecast.positions import Positions
from pi_app.activities.adventure.forecast.rolls import UNKNOWN, Branches, Outcome, Roll
from pi_app.activities.adventure.forecast.rounds import Rounds, Turn, TurnOrder
from pi_app.activities.adventure.forecast.tactics import Choice, Move
from pi_app.activities.adventure.rules import chart
from pi_app.activities.adventure.rules.state import Result

# Measured. Effort is about a microsecond on a desktop, but counted, so that every run gives one answer.
_EFFORT_OF_CALL = 30
_EFFORT_OF_EVENT = 5
_BYTES_AN_ENTRY = 110

# Each side's luck until someone is Dying, and from then on.
Lucks = tuple[list[float], list[float]]


def no_luck() -> Lucks:
    return [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]


# What taking the turn adds to the position, whatever is rolled; and the roll.
_Option = tuple[int, Roll]


class Steps:
    def __init__(self, start: Opening) -> None:
        self.positions = positions = Positions(start)
        self.effort = 0
        self._start, self._order = start, TurnOrder(start)
        self._reactions = [(terms.who, totals_of(terms).at_most) for terms in self._order.rolls]
        given = instructions_in(start.definitions)
        self._measures = {value for each in given for value in (each.harm, each.drain, each.points, each.ds)}
        self._watched = (
            at.ROLLER | at.ROSTER | positions.challenges * at.STATUS | positions.heroes * at.FALLEN
        )
        self._progress = self._watched | at.ENDING | positions.flags & ~at.ROUNDS
        self._clear()

    @property
    def rolls_for_order(self) -> bool:
        return bool(self._reactions)

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return self.positions.size + self._bytes + 300 * self._rounds.lists

    def forget(self, position: int) -> int:
        """Returns what stands for this position from now on."""
        self._clear()
        return self.positions.forget(position)

    def _clear(self) -> None:
        self._rounds: Rounds[_Option] = Rounds(self._start, self.positions)
        self._rolls: dict[Move, Roll] = {}
        self._outcomes: dict[Hashable, Outcome] = {}
        self._next: dict[int, Turn[_Option]] = {}
        self._bytes = 0

    def ordered(self, position: int, luck: Callable[[], float]) -> int:
        """With a turn order, rolled afresh."""
        order = self._order.after({name: bisect(at_most, luck()) for name, at_most in self._reactions})
        self.effort += 5
        return position - (position & at.ORDER) + self.positions.number(order, order) * at.unit(at.ORDER)

    def play(self, position: int, luck: Callable[[], float], until: int, lucks: Lucks) -> int:
        """Plays on by chance until the game is over, or the effort passes `until`. It adds to `lucks`."""
        death = self.positions.heroes * at.DEATH
        watched, over, turns = self._watched, self.positions.over, self._rounds.turns
        while self.effort <= until and not over(position):
            seen, ahead, sides = position & watched, turns(position), lucks[position & death > 0]
            self.effort += 1 + len(ahead) // 3
            for turn in ahead:
                if position & turn.among == turn.wanted:
                    if aims := turn.aims:
                        while position & (turn := aims[int(luck() * len(aims))]).among:
                            pass
                    taken, roll = turn.chosen.get(position & turn.mask) or self._choose(position, turn)
                    total = bisect(roll.at_most, luck())
                    sides[roll.side] += roll.luck[total]
                    outcome = roll.outcomes[total]
                    if (change := outcome.changes.get(position & outcome.mask)) is None:
                        change = self._step(position, taken, roll, total)
                        if self.effort > until:
                            return position + taken + change
                    position += taken + change
                    if position & watched != seen:
                        break
        return position

    def branches(self, position: int) -> Branches:
        """Only where no adversary picks a target."""
        if not (turn := self._next.get(key := position & self._progress)):
            turns = self._rounds.turns(position)
            turn = self._next[key] = next(each for each in turns if position & each.among == each.wanted)
            self._spend(position, 2, 1)
        taken, roll = turn.chosen.get(position & turn.mask) or self._choose(position, turn)
        for mask, known in roll.branches.items():
            if branches := known.get(position & mask):
                return branches
        return self._branch(position, taken, roll)

    def _choose(self, position: int, turn: Turn[_Option]) -> _Option:
        move = turn.choose(self.positions.unpack(position))
        roll = self._rolls.get(move) or self._roll(position, move)
        self._spend(position, _EFFORT_OF_CALL, 2)
        option = turn.chosen[position & turn.mask] = self._taken(position, roll), roll
        return option

    def _roll(self, position: int, move: Move) -> Roll:
        roll = self._rolls[move] = Roll(move, self.positions, position)
        self._spend(position, 10, 14)
        return roll

    def _taken(self, position: int, roll: Roll) -> int:
        """Of a plain attack or check, that is what a miss does."""
        if not roll.roller:
            return 0
        assert isinstance(roll.move, Choice)
        if roll.move.check.verb == "check":
            return roll.roller
        miss = self._outcomes.setdefault(roll.move.check, Outcome(0))
        return (miss.recall(position) or self._ask(position, miss, roll.move, 0)).change

    def _outcome(self, roll: Roll, total: int) -> Outcome:
        if (outcome := roll.outcomes[total]) is not UNKNOWN:
            return outcome
        key, amount = roll.deed, 0
        if isinstance(roll.move, Choice):
            check, terms, measures = roll.move.check, roll.move.terms, self._measures
            result = Result(terms, total, chart.is_fumble(terms, total))
            if success := result.success:
                amount = result.effect * (check.verb != "answer" or "effect" in measures)
            else:
                amount = result.miss * ("miss" in measures)
            key = key, result.fumble, success, amount, "ds" in measures and (terms.base, terms.ds)
        if key not in self._outcomes:
            self._outcomes[key] = Outcome(amount)
            self._bytes += 700
        self.effort += 3
        outcome = roll.outcomes[total] = self._outcomes[key]
        return outcome

    def _step(self, position: int, taken: int, roll: Roll, total: int) -> int:
        outcome = self._outcome(roll, total)
        answer = outcome.recall(position) or self._infer(position, taken, roll, total)
        if (mask := outcome.mask | answer.reads) != outcome.mask:
            outcome.mask = mask
            outcome.changes.clear()
        outcome.changes[position & mask] = answer.change
        self._spend(position, 3, 1)
        return answer.change

    def _infer(self, position: int, taken: int, roll: Roll, total: int) -> Answer:
        """A greater miss or Effect never does less, so if two do the same, so does any between."""
        outcome, run = roll.outcomes[total], next(run for run in roll.totals.runs if total in run)
        last = roll.great if total < roll.great and roll.great in run else run[-1]
        great = self._outcome(roll, last)
        known = great.recall(position)
        if known and great.least.get((known.mask, position & known.mask), inf) <= outcome.amount:
            return known
        answer = self._answer(position, taken, roll, total)
        if great is not outcome and not answer.ranges and self._answer(position, taken, roll, last) == answer:
            great.least[answer.mask, position & answer.mask] = outcome.amount
        return answer

    def _branch(self, position: int, taken: int, roll: Roll) -> Branches:
        chances: dict[int, float] = defaultdict(float)
        body_lost, mask = 0.0, 0
        for run in roll.totals.runs:
            greatest = self._answer(position, taken, roll, run[-1])
            mask |= greatest.reads
            for total in run:
                answer = self._answer(position, taken, roll, total)
                alike = answer.change == greatest.change
                chance = roll.totals.chance(total, run[-1] if alike else total)
                lost = answer.change & at.BODY_LOST
                chances[taken + answer.change - lost] += chance
                body_lost += chance * lost
                mask |= answer.reads
                if alike:
                    break
        self._spend(position, 4 + 2 * len(chances), 3 + 2 * len(chances))
        branches = Branches(list(chances.items()), body_lost, roll.move == "count-down")
        roll.branches.setdefault(mask, {})[position & mask] = branches
        return branches

    def _answer(self, position: int, taken: int, roll: Roll, total: int) -> Answer:
        outcome = self._outcome(roll, total)
        return outcome.recall(position) or self._ask(position, outcome, roll.move, total, taken, roll.roller)

    def _ask(
        self, position: int, outcome: Outcome, move: Move, total: int, taken: int = 0, roller: int = 0
    ) -> Answer:
        answer, events = ask(self.positions, position, move, total)
        if roller:
            answer = Answer(
                answer.change - taken, answer.mask & ~roller, answer.ranges, answer.reads & ~roller
            )
        outcome.answers.setdefault(answer.mask, {})[position & answer.mask] = answer
        self._spend(position, _EFFORT_OF_CALL + _EFFORT_OF_EVENT * events, 5)
        return answer

    def _spend(self, position: int, effort: int, entries: int) -> None:
        """Both grow with the number of heroes and challenges."""
        bits = position.bit_length()
        self.effort += effort + effort * (bits // 500) // 2
        self._bytes += entries * (_BYTES_AN_ENTRY + bits // 16)
