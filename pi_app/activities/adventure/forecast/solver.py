"""Sums the likely games exactly, round by round, and samples whatever is left.

With a tenth of all games left to sample, a hundredth as many samples give the same error.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate

from pi_app.activities.adventure.forecast.estimates import EXACT, FEWEST_GAMES, Outcome, Tally
from pi_app.activities.adventure.forecast.opening import Opening
from pi_app.activities.adventure.forecast.steps import Steps

MOST_BYTES = 6_000_000
MOST_EFFORT = 20_000_000
_EFFORT_OF_SLICE = 1000
_MOST_EFFORT_SUMMING = 300_000
# Spent on summing even when a few samples would do. It sums every game where the positions are few.
_SPARE_EFFORT = 45_000
# With this chance left to sample, 200 games or so settle the odds.
_LITTLE_LEFT = 0.15
# With this much still left, the games are too long for summing to pay.
_HOPELESS = 0.95
_BYTES_A_POSITION = 170


class Solver:
    def __init__(self, start: Opening, tally: Tally) -> None:
        self._steps = Steps(start.adventure, start.actions)
        self._positions, self._most_rounds, self._tally = self._steps.positions, start.most_rounds, tally
        # A Linked challenge is forecast for each hero, so they share it.
        self._spare_effort = _SPARE_EFFORT // (len(start.adventure.heroes) if start.victim else 1)
        # By the rounds that have ended: the chance of each position from which play is yet to be summed.
        self._open: list[dict[int, float]] = [
            defaultdict(float, {self._positions.pack(start.adventure): 1.0})
        ]
        self._pause_at = _EFFORT_OF_SLICE
        self._summing = True

    def work(self, luck: Callable[[], float]) -> Iterator[bool]:
        """Pauses after each slice of effort."""
        tally, least = self._tally, 0.01
        while tally.rest >= EXACT and self._summing:
            yield from self._sum(least)
            least /= 5 if tally.rest > 0.02 else 100
        if tally.rest >= EXACT:
            yield from self._sample(luck)

    def _sum(self, least: float) -> Iterator[bool]:
        """Plays on from each position that is at least this likely."""
        steps, tally = self._steps, self._tally
        for rounds, now in enumerate(self._open):
            while likely := self._next_to_sum(rounds, least):
                if self._open[-1] is now:
                    self._open.append(defaultdict(float))
                body_lost, later = 0.0, self._open[rounds + 1]
                for position in likely:
                    if steps.effort > self._pause_at:
                        yield self._pause()
                        self._summing = self._worth_summing()
                        if not self._summing:
                            break
                    chance, branches = now.pop(position), steps.branches(position)
                    onward = later if branches.ends_round else now
                    for change, share in branches.chances:
                        onward[position + change] += chance * share
                    body_lost += chance * branches.body_lost
                    steps.effort += 2 + len(branches.chances) // 4
                tally.add_loss(body_lost)

    def _worth_summing(self) -> bool:
        size = self._steps.size + _BYTES_A_POSITION * sum(map(len, self._open))
        if self._tally.rest < _LITTLE_LEFT:
            most = self._spare_effort
        else:
            most = _SPARE_EFFORT if self._tally.rest > _HOPELESS else _MOST_EFFORT_SUMMING
        return size < MOST_BYTES / 2 and self._steps.effort < most

    def _next_to_sum(self, rounds: int, least: float) -> list[int]:
        """Tallies the games that have ended. Awaited rolls go first, to rejoin the other games."""
        now, positions = self._open[rounds], self._positions
        self._steps.effort += len(now) // 10
        ended: dict[int, float] = defaultdict(float)
        for position in [each for each in now if self._ended(each, rounds)]:
            ended[position & positions.flags] += now.pop(position)
        for flags, chance in ended.items():
            self._tally.add(self._outcome(flags, rounds, 0), chance)
        likely = [position for position, chance in now.items() if chance >= least] if self._summing else []
        return [position for position in likely if position & positions.awaiting] or likely

    def _sample(self, luck: Callable[[], float]) -> Iterator[bool]:
        steps, tally, positions = self._steps, self._tally, self._positions
        starts = [(rounds, position) for rounds, each in enumerate(self._open) for position in each]
        at_most = list(accumulate(chance for each in self._open for chance in each.values()))
        room = MOST_BYTES - _BYTES_A_POSITION * len(starts)
        self._open.clear()
        positions.keep()
        while tally.games % FEWEST_GAMES or not tally.odds().settled:
            rounds, position = starts[bisect(at_most, luck() * at_most[-1], hi=len(starts) - 1)]
            body_lost = 0
            while not self._ended(position, rounds):
                if steps.effort > self._pause_at:
                    yield self._pause()
                    if steps.effort > MOST_EFFORT:
                        return
                    if steps.size > room:
                        adventure = positions.unpack(position)
                        steps.forget()
                        position = positions.pack(adventure)
                step, ends_round = steps.take(position, luck)
                position += step.change
                body_lost += step.body_lost
                rounds += ends_round
                steps.effort += 1
            tally.add_sample(self._outcome(position, rounds, body_lost))

    def _ended(self, position: int, rounds: int) -> bool:
        positions = self._positions
        return positions.over(position) or (rounds == self._most_rounds and not position & positions.awaiting)

    def _outcome(self, position: int, rounds: int, body_lost: int) -> Outcome:
        positions = self._positions
        won, death = bool(position & positions.won), bool(position & positions.death)
        begun = rounds + bool(position & positions.begun or not rounds)
        return Outcome(won, begun, body_lost, death, not positions.over(position))

    def _pause(self) -> bool:
        self._pause_at = self._steps.effort + _EFFORT_OF_SLICE
        return True
