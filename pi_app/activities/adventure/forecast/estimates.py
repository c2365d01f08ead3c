"""Figures that are partly summed exactly and partly sampled, and how far each can be trusted."""

from math import inf, sqrt
from typing import NamedTuple

# Games rarer than this, all told, are left out of a figure that is still called exact.
EXACT = 1e-6
_Z = 1.96
# A mean of few games is skewed by the rare long one, so its interval is widened.
_Z_OF_MEAN = 2.3
# Fewer games than this say nothing sure of their own spread.
FEWEST_GAMES = 50


class Outcome(NamedTuple):
    """Of one game."""

    won: bool
    rounds: int
    body_lost: float
    death: bool
    given_up: bool


_WON, _ROUNDS, _BODY_LOST, _DEATH, _GIVEN_UP = range(len(Outcome._fields))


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


class Tally:
    """The games summed by their chances, and a sample of the rest."""

    def __init__(self, places: int, most_rounds: int, party_body: int) -> None:
        self._places, self._most_rounds, self._party_body = places, most_rounds, party_body
        # The chance of the games that have not been summed.
        self.rest = 1.0
        self.games = 0
        self._summed, self._sampled, self._squares = ([0.0] * len(Outcome._fields) for _ in range(3))

    def add(self, outcome: Outcome, chance: float) -> None:
        self.rest -= chance
        for place, value in enumerate(outcome):
            self._summed[place] += chance * value

    def add_loss(self, body_lost: float) -> None:
        """On the way, in games that may yet be either summed or sampled."""
        self._summed[_BODY_LOST] += body_lost

    def add_sample(self, outcome: Outcome) -> None:
        self.games += 1
        for place, value in enumerate(outcome):
            if value:
                self._sampled[place] += value
                self._squares[place] += value * value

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
            share, pull = self._sampled[place] / games, _Z**2 / games
            spread = sqrt(pull * share * (1 - share) + pull**2 / 4)
            error = (pull * abs(share - 0.5) + spread) / (1 + pull)
        value, error = min(1.0, self._summed[place] + self.rest * share), max(0.0, self.rest) * error
        return Estimate(value, error, abs(round(value, self._places) - value) + error <= 0.01)

    def _mean(self, place: int, worst: int) -> Estimate:
        """It is settled within 0.1 or a twentieth of itself, whichever is more, but never more than 1."""
        value, games = self._summed[place], self.games
        if self.rest < EXACT:
            return Estimate(value, 0.0, True)
        if games < FEWEST_GAMES:
            return Estimate(value, inf, False)
        mean = self._sampled[place] / games
        variance = max(0.0, self._squares[place] - games * mean**2) / (games - 1)
        value, error = value + self.rest * mean, self.rest * _Z_OF_MEAN * sqrt(variance / games)
        # A sample may have missed the worst games, if their share is under 3 in its size.
        unseen = self.rest * 3 / games * worst
        return Estimate(value, error, error <= min(0.95, max(0.1, value / 20)) and unseen <= 1)
