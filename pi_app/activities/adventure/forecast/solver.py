"""Sums the likely games exactly, round by round, and samples whatever is left.

With a tenth of all games left to sample, a hundredth as many samples give the same error.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate

from pi_app.activities.adventure.forecast import positions as at
from pi_app.activities.adventure.forecast.estimates import EXACT, FEWEST_GAMES, Figures, Tally
from pi_app.activities.adventure.forecast.opening import Opening
from pi_app.activities.adventure.forecast.steps import Steps, no_luck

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
    def __init__(self, start: Opening, tally: Tally, luck: Callable[[], float], most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._steps, self._tally, self._luck = Steps(start), tally, luck
        self._positions = self._steps.positions
        self._death = self._positions.heroes * at.DEATH
        # A Linked challenge is forecast for each hero, so they share it.
        self._spare_effort = _SPARE_EFFORT // (len(start.adventure.heroes) if start.victim else 1)
        first = self._steps.ordered(self._positions.start(start.adventure), luck)
        # By the rounds that have ended: the chance of each position from which play is yet to be summed.
        self._open: list[dict[int, float]] = [defaultdict(float, {first: 1.0})]
        self._pause_at = _EFFORT_OF_SLICE
        # A fight goes too many ways from its first roll on.
        self._summing = not self._steps.rolls_for_order

    def work(self) -> Iterator[bool]:
        """Pauses after each slice of effort."""
        tally, least = self._tally, 0.01
        while tally.rest >= EXACT and self._summing:
            yield from self._sum(least)
            least /= 5 if tally.rest > 0.02 else 100
        if tally.rest >= EXACT:
            yield from self._sample()

    def _sum(self, least: float) -> Iterator[bool]:
        """Plays on from each position that is at least this likely."""
        steps, tally = self._steps, self._tally
        for rounds, now in enumerate(self._open):
            while likely := self._next_to_sum(now, least):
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
        return size < self._most_bytes / 2 and self._steps.effort < most

    def _next_to_sum(self, now: dict[int, float], least: float) -> list[int]:
        """Tallies the games that have ended. Awaited rolls go first, to rejoin the other games."""
        self._steps.effort += len(now) // 6
        ended: dict[int, float] = defaultdict(float)
        for position in list(filter(self._positions.over, now)):
            ended[position & self._positions.flags] += now.pop(position)
        for flags, chance in ended.items():
            self._tally.add(self._figures(flags), chance)
        likely = [position for position, chance in now.items() if chance >= least] if self._summing else []
        return [position for position in likely if position & at.ROLLER] or likely

    def _sample(self) -> Iterator[bool]:
        steps, tally, luck = self._steps, self._tally, self._luck
        starts = [position for each in self._open for position in each]
        at_most = list(accumulate(chance for each in self._open for chance in each.values()))
        room = self._most_bytes - _BYTES_A_POSITION * len(starts)
        self._open.clear()
        self._positions.keep()
        while not (tally.games and tally.odds().settled):
            games, measures = [], []
            for _ in range(FEWEST_GAMES):
                position = starts[bisect(at_most, luck() * at_most[-1], hi=len(starts) - 1)]
                if steps.rolls_for_order:
                    position = steps.ordered(position, luck)
                lucks = no_luck()
                position = steps.play(position, luck, self._pause_at, lucks)
                while steps.effort > self._pause_at:
                    yield self._pause()
                    if steps.effort > MOST_EFFORT:
                        return
                    if steps.size > room:
                        position = steps.forget(position)
                    position = steps.play(position, luck, self._pause_at, lucks)
                steps.effort += 4
                games.append(self._figures(position))
                measures.append(lucks[0] + lucks[1])
            tally.add_samples(games, measures)

    def _figures(self, position: int) -> Figures:
        positions = self._positions
        won, death = positions.won(position), bool(position & self._death)
        return Figures(
            won, positions.rounds(position), position & at.BODY_LOST, death, positions.given_up(position)
        )

    def _pause(self) -> bool:
        self._pause_at = self._steps.effort + _EFFORT_OF_SLICE
        return True
