"""The play that a forecast assumes: who rolls next, and for what."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from pi_app.activities.adventure.rules import chart
from pi_app.activities.adventure.rules.checks import missing_condition
from pi_app.activities.adventure.rules.protection import Protection, protection
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Terms
from pi_app.activities.adventure.rules.terms import REDUCE, Check, terms_of
from pi_app.errors import Refusal

# The best dice pass this less than once in a billion rolls.
HIGHEST_TOTAL = 199

Choice = tuple[Check, Terms]


def rollers(adventure: Adventure) -> list[str]:
    """The first of these with a choice rolls next, and with none the round ends.

    An empty name stands for a plain die, or else for the rival.
    """
    if adventure.awaited_rolls:
        return [adventure.awaited_rolls[0].who]
    able = [hero.name for hero in adventure.heroes if hero.state in ("well", "incapacitated")]
    rival = [""] * bool(adventure.challenges[-1].definition.rival)
    return [name for name in able if name not in adventure.acted] + rival


def choose(adventure: Adventure, name: str, actions: Sequence[str]) -> Choice | None:
    """The awaited roll, or else this hero's best."""
    if adventure.awaited_rolls:
        return Check("answer"), terms_of(adventure, Check("answer"))
    challenge, options = adventure.challenges[-1], []
    if not name:
        checks = [] if challenge.acted else [Check("rival")]
    elif (hero := adventure.hero(name)).state == "well":
        checks = [
            Check("check", name, action=each) for each in actions if each != REDUCE or challenge.escalation
        ]
    else:
        checks = [Check("recover", name, name, pool=hero.empty_pools[0])]
    for check in checks:
        with suppress(Refusal):
            if chart.dice_of(terms := terms_of(adventure, check)):
                options.append((check, terms))
    if len(options) > 1:
        return max(options, key=lambda option: _worth(challenge, *option))
    return options[0] if options else None


def _worth(challenge: Challenge, check: Check, terms: Terms) -> float:
    """The CP that it is expected to take off, or to keep off."""
    sizes = chart.dice_of(terms)
    if check.action == REDUCE:
        return _expected(sizes, terms.ds, challenge.escalation, Protection())
    action = challenge.definition.actions[check.action]
    if missing_condition(challenge, action, check.hero):
        return 0.0
    shield = protection(challenge.definition, check.action)
    if challenge.definition.one_shot or not challenge.points:
        least = terms.ds + shield.least_effect(challenge.points)
        return round(max(1, challenge.points) * chart.check_odds(terms.action_score or 0, least).success, 9)
    return _expected(sizes, terms.ds, challenge.points, shield)


@lru_cache(maxsize=1024)
def _expected(sizes: tuple[int, ...], ds: int, most: int, shield: Protection) -> float:
    chances = chart.chances(sizes, HIGHEST_TOTAL + 1)
    expected = 0.0
    for total in range(max(ds, len(sizes) + 1), len(chances)):
        if (taken := shield.leaves(total - ds)) >= most:
            expected += most * sum(chances[total:])
            break
        expected += chances[total] * taken
    # Equal choices tie, and the first is taken.
    return round(expected, 9)
