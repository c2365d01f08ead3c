"""Figures that are partly summed exactly and partly sampled, and how far each can be trusted."""

from collections.abc import Sequence
from itertools import repeat
from math import inf, sqrt
from operator import mul
from typing import NamedTuple

# Games rarer than this, all told, are left out of a figure that is still called exact.
EXACT = 1e-6
_Z = 1.96
# A mean of few games is skewed by the rare long one, so its interval is widened.
_Z_OF_MEAN = 2.3
# Fewer games than this say nothing sure of their own spread.
FEWEST_GAMES = 50
# Keeps a measure of luck that few games have shown from being given much weight.
_DOUBT = 10.0


class Figures(NamedTuple):
    """Of one game."""

    won: bool
    rounds: int
    body_lost: float
    death: bool
    given_up: bool


_WON, _ROUNDS, _BODY_LOST, _DEATH, _GIVEN_UP = range(len(Figures._fields))


class Estimate(NamedTuple):
    value: float
    # The true value is within this much, 19 times in 20. Infinite while nothing bounds it.
    error: float
    # Close enough to be shown as the answer.
    settled: bool


class Odds(NamedTuple):
    win: Estimate
    # The round in which it ends counts as one.
    rounds: Estimate
    body_lost: Estimate
    death: Estimate
    undecided: Estimate
    # How many were sampled.
    games: int
    exact: bool

    @property
    def settled(self) -> bool:
        return all(
            each.settled for each in (self.win, self.rounds, self.body_lost, self.death, self.undecided)
        )


class _Sample:
    """One figure of the sampled games, both as it is and with what the luck of the dice explains taken out.

    Each measure of luck has a mean of 0, so taking out any multiple of it leaves the figure's mean alone.
    The multiples are learnt from earlier games only, which keeps the error honest however poor they are.
    """

    def __init__(self) -> None:
        self.sum = self._squares = self._adjusted_sum = self._adjusted_squares = 0.0
        self._games = 0
        self._products: list[float] = []

    def add(
        self, values: Sequence[float], lucks: Sequence[Sequence[float]], spreads: Sequence[float]
    ) -> None:
        """For each measure of luck: its value in each game, and the sum of its squares in earlier ones."""
        self._games += len(values)
        self.sum += sum(values)
        if not self.sum:
            return
        self._squares += sum(map(mul, values, values))
        adjusted = values
        for product, luck, spread in zip(self._products, lucks, spreads, strict=False):
            if weight := product / spread:
                adjusted = [value - weight * each for value, each in zip(adjusted, luck, strict=True)]
        self._adjusted_sum += sum(adjusted)
        self._adjusted_squares += sum(map(mul, adjusted, adjusted))
        mean = self.sum / self._games
        products = (sum(map(mul, values, luck)) - mean * sum(luck) for luck in lucks)
        self._products = [
            old + new for old, new in zip(self._products or repeat(0.0), products, strict=False)
        ]

    @property
    def plain(self) -> tuple[float, float]:
        """The mean and the variance."""
        return self._moments(self.sum, self._squares)

    @property
    def best(self) -> tuple[float, float]:
        adjusted = self._moments(self._adjusted_sum, self._adjusted_squares)
        return min(self.plain, adjusted, key=lambda moments: moments[1])

    def _moments(self, total: float, squares: float) -> tuple[float, float]:
        mean = total / self._games
        return mean, max(0.0, squares - total * mean) / (self._games - 1)


class Tally:
    """The games summed by their chances, and a sample of the rest."""

    def __init__(self, places: int, most_rounds: int, party_body: int) -> None:
        self._places, self._most_rounds, self._party_body = places, most_rounds, party_body
        # The chance of the games that have not been summed.
        self.rest = 1.0
        self.games = 0
        self._summed = [0.0] * len(Figures._fields)
        self._samples = [_Sample() for _ in Figures._fields]
        self._spreads: list[float] = []

    def add(self, figures: Figures, chance: float) -> None:
        self.rest -= chance
        for place, value in enumerate(figures):
            self._summed[place] += chance * value

    def add_loss(self, body_lost: float) -> None:
        """On the way, in games that may yet be either summed or sampled."""
        self._summed[_BODY_LOST] += body_lost

    def add_samples(self, games: Sequence[Figures], lucks: Sequence[Sequence[float]]) -> None:
        """At least `FEWEST_GAMES`, each with its measures of luck."""
        self.games += len(games)
        measures = list(zip(*lucks, strict=True))
        spreads = self._spreads or [_DOUBT] * len(measures)
        for sample, values in zip(self._samples, zip(*games, strict=True), strict=True):
            sample.add(values, measures, spreads)
        self._spreads = [old + sum(map(mul, luck, luck)) for old, luck in zip(spreads, measures, strict=True)]

    def odds(self) -> Odds:
        return Odds(
            self._chance(_WON),
            self._mean(_ROUNDS, self._most_rounds),
            self._mean(_BODY_LOST, self._party_body),
            self._chance(_DEATH),
            self._chance(_GIVEN_UP),
            self.games,
            self.rest < EXACT,
        )

    def _chance(self, place: int) -> Estimate:
        """By the far end of Wilson's interval, which does not vanish when all games go the same way."""
        share, error = 0.5, 0.5
        if self.rest < EXACT:
            share = error = 0.0
        elif games := self.games:
            sample, worth = self._samples[place], 1.0
            share, variance = sample.plain
            if FEWEST_GAMES <= sample.sum <= games - FEWEST_GAMES:
                share, left = sample.best
                share, worth = min(1.0, max(0.0, share)), variance / left
            pull = _Z**2 / (games * worth)
            spread = sqrt(pull * share * (1 - share) + pull**2 / 4)
            error = (pull * abs(share - 0.5) + spread) / (1 + pull)
        value, error = min(1.0, self._summed[place] + self.rest * share), max(0.0, self.rest) * error
        return Estimate(value, error, abs(round(value, self._places) - value) + error <= 0.01)

    def _mean(self, place: int, worst: int) -> Estimate:
        """It is settled within a twentieth of itself or 0.1, and always within a hundredth or 1."""
        value, games = self._summed[place], self.games
        if self.rest < EXACT:
            return Estimate(value, 0.0, True)
        if games < FEWEST_GAMES:
            return Estimate(value, inf, False)
        mean, variance = self._samples[place].best
        value, error = max(0.0, value + self.rest * mean), self.rest * _Z_OF_MEAN * sqrt(variance / games)
        most = max(0.95, value / 100)
        # A sample may have missed the worst games, if their share is under 3 in its size.
        unseen = self.rest * 3 / games * worst
        return Estimate(value, error, error <= min(most, max(0.1, value / 20)) and unseen <= most)
