"""A party's odds against a challenge or in a fight, worked out by the real rules, a slice at a time."""

from collections.abc import Callable

from pi_app.activities.adventure.forecast.estimates import Odds, Tally
from pi_app.activities.adventure.forecast.opening import Opening
from pi_app.activities.adventure.forecast.solver import Solver

# What one forecast may hold, in the app and in a process of its own. With less, it asks the rules again.
APP_BYTES, MOST_BYTES = 10_000_000, 30_000_000


class Forecast:
    """`luck` is like `random.random`. Chances will be shown to `places` decimals. To abandon it, drop it."""

    def __init__(
        self, start: Opening, luck: Callable[[], float], places: int = 3, most_bytes: int = APP_BYTES
    ) -> None:
        self.start = start
        self._tally = Tally(places, start.most_rounds, sum(hero.max_body for hero in start.adventure.heroes))
        self._work = Solver(start, self._tally, luck, most_bytes).work()

    def advance(self) -> bool:
        """Works for about a millisecond. False once the odds are settled, or the limit of work is reached."""
        return next(self._work, False)

    @property
    def odds(self) -> Odds:
        """So far."""
        return self._tally.odds()
