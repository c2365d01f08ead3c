"""What follows a position. The rules are asked, and each answer serves every position that is like it.

A step is one roll, or a round's end. Two positions are alike for a step if they differ only in what it does
not set, among the time, the CP and the heroes. That holds as long as the rules learn no more of a hero whom
they leave alone than the roll's terms, what never changes in an encounter, and whether the hero is dead; or
Dying, if the hero is the roller or time is passing.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from pi_app.activities.adventure.forecast.positions import Positions
from pi_app.activities.adventure.forecast.tactics import HIGHEST_TOTAL, Choice, choose, rollers
from pi_app.activities.adventure.rules import chart, clock
from pi_app.activities.adventure.rules.checks import resolve
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.rules.update import Update

T = TypeVar("T")

# The rest of a roll's tail joins the last total once it is as unlikely as this.
_NEGLIGIBLE = 1e-10
# Measured. Effort is about a microsecond on a desktop, but counted, so that every run gives one answer.
_EFFORT_OF_CALL = 20
_EFFORT_OF_EVENT = 5
_BYTES_AN_ANSWER = 250


class Step(NamedTuple):
    # What to add to the position.
    change: int
    body_lost: int
    # The parts on which it depends.
    mask: int


class Branches(NamedTuple):
    """All that may follow a position."""

    chances: list[tuple[int, float]]
    body_lost: float
    ends_round: bool


class _Memo(Generic[T]):
    """Values by position, each of which depends only on the shared parts and those under its own mask."""

    __slots__ = ("_masks", "_shared", "_values")

    def __init__(self, shared_mask: int) -> None:
        self._shared = shared_mask
        self._masks: dict[int, int] = {}
        self._values: dict[int, T] = {}

    def get(self, position: int) -> T | None:
        return self._values.get(position & self._masks.get(position & self._shared, 0))

    def put(self, position: int, mask: int, value: T) -> T:
        shared = position & self._shared
        mask = self._masks[shared] = self._masks.get(shared, self._shared) | mask
        self._values[position & mask] = value
        return value


class _Turn:
    """One roll on certain terms or, with no choice, a round's end."""

    def __init__(self, choice: Choice | None, shared_mask: int) -> None:
        self.choice = choice
        self.at_most = _at_most(chart.dice_of(choice[1]), bool(choice[1].die)) if choice else [1.0]
        self.steps: dict[int, _Memo[Step]] = defaultdict(lambda: _Memo(shared_mask))
        self.branches: _Memo[Branches] = _Memo(shared_mask)
        self.runs = self._runs()

    def _runs(self) -> list[range]:
        """The totals: a Critical Failure, the misses and the successes, each from the mildest on.

        A greater miss or Effect never does less, so once a total does what its run's last does, all do.
        """
        lowest, highest = bisect(self.at_most, 0), len(self.at_most) - 1
        if not self.choice or lowest == highest:
            return [range(lowest, lowest + 1)]
        terms = self.choice[1]
        plain = lowest + chart.is_fumble(terms, lowest)
        enough = min(max(plain, terms.ds), highest + 1)
        runs = range(lowest, plain), range(enough - 1, plain - 1, -1), range(enough, highest + 1)
        return [run for run in runs if run]

    def chance(self, one: int, other: int) -> float:
        """Of a total from one to the other."""
        low, high = (one, other) if one < other else (other, one)
        return self.at_most[high] - (self.at_most[low - 1] if low else 0)


class Steps:
    def __init__(self, start: Adventure, actions: Sequence[str]) -> None:
        self.positions = Positions(start)
        self.effort = 0
        self._actions = actions
        self._order_mask = self.positions.table | self.positions.roster
        self.forget()

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return self.positions.size + self._answers * _BYTES_AN_ANSWER

    def forget(self) -> None:
        self.positions.forget()
        self._round_end = _Turn(None, self.positions.shared)
        self._turns: dict[Choice | None, _Turn] = {None: self._round_end}
        self._rollers: dict[int, list[tuple[str, int]]] = {}
        self._choices: dict[tuple[str, int], _Turn] = {}
        self._unpacked = 0, Adventure()
        self._answers = 0

    def take(self, position: int, luck: Callable[[], float]) -> tuple[Step, bool]:
        """One step by chance, and whether it ends the round."""
        turn = self._turn(position)
        total = bisect(turn.at_most, luck())
        return turn.steps[total].get(position) or self._infer(position, turn, total), not turn.choice

    def branches(self, position: int) -> Branches:
        turn = self._turn(position)
        return turn.branches.get(position) or self._branch(position, turn)

    def _turn(self, position: int) -> _Turn:
        order = position & self._order_mask
        if order not in self._rollers:
            shared, heroes = self.positions.shared, self.positions.heroes
            if len(self._actions) > 1 and not position & self.positions.awaiting:
                shared |= self.positions.points
            names = rollers(self._adventure(position))
            self._rollers[order] = [(name, shared | heroes.get(name, 0)) for name in names]
            self._spend(_EFFORT_OF_EVENT, 2)
        for name, mask in self._rollers[order]:
            turn = self._choices.get((name, position & mask)) or self._choose(position, name, mask)
            if turn.choice:
                return turn
        return self._round_end

    def _choose(self, position: int, name: str, mask: int) -> _Turn:
        choice = choose(self._adventure(position), name, self._actions)
        if choice not in self._turns:
            self._turns[choice] = _Turn(choice, self.positions.shared)
            self._spend(_EFFORT_OF_EVENT, 20)
        self._spend(_EFFORT_OF_CALL, 1)
        turn = self._choices[name, position & mask] = self._turns[choice]
        return turn

    def _infer(self, position: int, turn: _Turn, total: int) -> Step:
        """Spares the rules where every miss, or every success, does the same."""
        run = next(run for run in turn.runs if total in run)
        first, last = self._step(position, turn, run[0]), self._step(position, turn, run[-1])
        self.effort += 2
        return first if first[:2] == last[:2] else self._step(position, turn, total)

    def _step(self, position: int, turn: _Turn, total: int) -> Step:
        return turn.steps[total].get(position) or self._ask(position, turn, total)

    def _branch(self, position: int, turn: _Turn) -> Branches:
        chances: dict[int, float] = defaultdict(float)
        body_lost, mask = 0.0, 0
        for run in turn.runs:
            last = run[-1]
            greatest = self._step(position, turn, last)
            mask |= greatest.mask
            for total in run:
                step = self._step(position, turn, total)
                rest = turn.chance(total, last)
                alike = step[:2] == greatest[:2] or rest < _NEGLIGIBLE
                chance = rest if alike else turn.chance(total, total)
                chances[step.change] += chance
                body_lost += chance * step.body_lost
                mask |= step.mask
                if alike:
                    break
        self._spend(2 + len(chances), 2 + len(chances) // 2)
        return turn.branches.put(position, mask, Branches(list(chances.items()), body_lost, not turn.choice))

    def _ask(self, position: int, turn: _Turn, total: int) -> Step:
        before = self._adventure(position)
        update = Update(before)
        if turn.choice:
            check, terms = turn.choice
            resolve(update, check, total, chart.is_fumble(terms, total))
        else:
            clock.let_round_pass(update)
        clock.advance(update)
        positions = self.positions
        after, mask = positions.repack(position, before, update.now)
        if turn.choice and not before.pending_time:
            mask |= positions.roster & positions.heroes.get(turn.choice[1].who, 0)
        else:
            mask |= positions.roster | positions.time
        if any(event.kind == EventKind.POINTS for event in update.events):
            mask |= positions.points
        body_lost = -sum(event.amount for event in update.events if event.kind == EventKind.HARM)
        self._spend(_EFFORT_OF_CALL + _EFFORT_OF_EVENT * len(update.events), 1)
        return turn.steps[total].put(position, mask, Step(after - position, body_lost, mask))

    def _spend(self, effort: int, answers: int) -> None:
        self.effort += effort
        self._answers += answers

    def _adventure(self, position: int) -> Adventure:
        if self._unpacked[0] != position:
            self._unpacked = position, self.positions.unpack(position)
        return self._unpacked[1]


@lru_cache(maxsize=64)
def _at_most(sizes: tuple[int, ...], plain: bool) -> list[float]:
    """For each total that may be rolled, the chance of that or less."""
    if plain:
        return [face / sizes[0] for face in range(sizes[0] + 1)]
    return [*accumulate(chart.chances(sizes, HIGHEST_TOTAL + 1)[:-1]), 1.0] if sizes else [1.0]
