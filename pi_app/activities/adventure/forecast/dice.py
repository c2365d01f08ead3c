"""A roll's totals, laid out for summing and for sampling."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pi_app.activities.adventure.rules import chart
from pi_app.activities.adventure.rules.state import Terms

# The best dice pass this less than once in a billion rolls.
HIGHEST_TOTAL = 199
# The rest of a roll's tail joins the last total once it is as unlikely as this.
_NEGLIGIBLE = 1e-10


class Totals(NamedTuple):
    # For each total, the chance of that or less.
    at_most: list[float]
    # A Critical Failure, the misses and the successes, each from the mildest on.
    runs: list[range]
    # How much better than usual each total is. Its mean is exactly 0.
    luck: list[float]

    def chance(self, one: int, other: int) -> float:
        """Of a total from one to the other."""
        low, high = (one, other) if one < other else (other, one)
        return self.at_most[high] - (self.at_most[low - 1] if low else 0)


NO_ROLL = Totals([1.0], [range(1)], [0.0])


def totals_of(terms: Terms, by_effect: bool = True) -> Totals:
    """Luck is measured by the Effect, or else by success alone."""
    at_most = _at_most(chart.dice_of(terms), bool(terms.die))
    lowest, end = bisect(at_most, 0), len(at_most)
    plain = lowest + chart.is_fumble(terms, lowest)
    enough = min(max(plain, terms.ds, 1), end)
    runs = range(lowest, plain), range(enough - 1, plain - 1, -1), range(enough, end)
    # The rare huge total does no more than a large one.
    most = max(1, bisect(at_most, 0.9) - enough) if by_effect else 1
    worths = [*[0] * enough, *range(1, most), *[most] * end][:end]
    mean = sum(1 - each for each in at_most[max(0, enough - 1) : enough - 1 + most])
    return Totals(at_most, [run for run in runs if run], [worth - mean for worth in worths])


@lru_cache(maxsize=64)
def _at_most(sizes: tuple[int, ...], plain: bool) -> list[float]:
    if plain:
        return [face / sizes[0] for face in range(sizes[0] + 1)]
    sums = list(accumulate(chart.chances(sizes, HIGHEST_TOTAL)))
    return [*sums[: bisect(sums, 1 - _NEGLIGIBLE)], 1.0]
