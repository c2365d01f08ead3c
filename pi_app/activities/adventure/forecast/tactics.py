"""The play that a forecast assumes: what each one rolls for in their turn."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pi_app.activities.adventure.forecast.dice import HIGHEST_TOTAL
from pi_app.activities.adventure.forecast.plan import Plan, is_pressing
from pi_app.activities.adventure.rules import chart, clock, turns
from pi_app.activities.adventure.rules.checks import missing_condition
from pi_app.activities.adventure.rules.definition import MOST_POINTS
from pi_app.activities.adventure.rules.pools import ATTACKS
from pi_app.activities.adventure.rules.protection import Protection, hero_protection, protection_now
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero, Terms
from pi_app.activities.adventure.rules.terms import REDUCE, Check, terms_of
from pi_app.errors import Refusal


class Choice(NamedTuple):
    check: Check
    terms: Terms
    # The challenge or adversary that it concerns, if any, and its Protection against a hero's check.
    serial: int = 0
    shield: Protection = Protection()


class Pass(NamedTuple):
    # A hero's name, or else a serial.
    who: str | int


# A round ends in two steps, so that the challenges' part does not depend on who is Dying.
Move = Choice | Pass | Literal["end-round", "count-down"]


def counts(challenge: Challenge, goal: int) -> bool:
    """Whether it must be overcome. Of the afflictions, that is only the one with the serial `goal`."""
    return not challenge.definition.linked or challenge.serial == goal


def tasks(adventure: Adventure, goal: int) -> list[Challenge]:
    """What is left to overcome, in the order in which the heroes take it on."""
    left = (each for each in adventure.challenges if (each.open or each.returns_at) and counts(each, goal))
    return sorted(left, key=_urgency)


def _urgency(challenge: Challenge) -> tuple[int, int, int]:
    definition, length = challenge.definition, clock.round_length(challenge)
    if challenge.is_adversary:
        return length, 1, definition.points
    return length, 0 if is_pressing(definition) else 2, 0


def awaited_choice(adventure: Adventure) -> Choice:
    check = Check("answer")
    return Choice(check, terms_of(adventure, check), adventure.awaited_rolls[0].challenge)


def rival_choice(adventure: Adventure, serial: int) -> Move:
    return next(iter(_possible(adventure, serial, [Check("rival")])), Pass(serial))


def hero_choice(adventure: Adventure, name: str, goal: int, plan: Plan) -> Move:
    """The best on the first task at which anything works. If nothing does, they try the first anyway."""
    if (hero := adventure.hero(name)).state != "well":
        recovery = Check("recover", hero.name, hero.name, pool=hero.empty_pools[0])
        return next(iter(_possible(adventure, 0, [recovery])), Pass(name))
    futile: Choice | None = None
    for challenge in tasks(adventure, goal):
        if challenge.open and (not challenge.copy_of or challenge.victim == hero.name):
            for actions in _preferences(challenge, hero, plan):
                checks = (_check(challenge, hero, action, plan) for action in actions)
                if rated := [
                    _rated(adventure, each) for each in _possible(adventure, challenge.serial, checks)
                ]:
                    worth, best = max(rated, key=lambda each: each[0])
                    if worth:
                        return best
                    futile = futile or best
    return futile or Pass(name)


def _preferences(challenge: Challenge, hero: Hero, plan: Plan) -> list[list[str]]:
    """The actions to choose from, and those to fall back on."""
    if not challenge.is_adversary:
        return [[*challenge.definition.actions, *[REDUCE] * bool(challenge.escalation)]]
    attacks = plan.allows(ATTACKS)
    return [[each for each in attacks if each in ("attack", *hero.scores)], attacks]


def _check(challenge: Challenge, hero: Hero, action: str, plan: Plan) -> Check:
    bonus = plan.bonuses.get(hero.name, 0) if challenge.is_adversary and action == "attack" else 0
    return Check("check", hero.name, action=action, bonus=bonus, kinds=plan.kinds)


def _rated(adventure: Adventure, choice: Choice) -> tuple[float, Choice]:
    """By the CP that it is expected to take off, or to keep off."""
    check, terms, serial, _ = choice
    challenge = adventure.challenge(serial)
    if check.action == REDUCE:
        return _expected(terms, Protection(), challenge.escalation), choice
    shield = protection_now(adventure, challenge, check.hero, check.action, check.kinds)
    if missing_condition(challenge, challenge.definition.actions.get(check.action), check.hero):
        worth = 0.0
    elif challenge.is_adversary:
        worth = _expected(terms, shield)
    elif challenge.definition.one_shot or not challenge.points:
        least = terms.ds + shield.least_effect(challenge.points)
        worth = round(max(1, challenge.points) * chart.check_odds(terms.action_score or 0, least).success, 9)
    else:
        worth = _expected(terms, shield, challenge.points)
    return worth, choice._replace(shield=shield)


def due_choice(adventure: Adventure, serial: int) -> Choice:
    check = turns.due(adventure.challenge(serial))
    assert check
    return Choice(check, terms_of(adventure, check), serial)


def attack_choice(adventure: Adventure, serial: int, name: str) -> Move:
    """Its Minor Actions first, and then the action, or the pair, that should do this hero most harm."""
    adversary = adventure.challenge(serial)
    actions, taken = adversary.stat_block.actions, adversary.taken
    left = {key: action for key, action in actions.items() if not action.when_hurt and key not in taken}
    if seconds := [actions[key].pairs_with for key in taken if actions[key].pairs_with]:
        left = {key: action for key, action in left.items() if key in seconds or action.minor}
    standing = [hero for hero in adventure.heroes if hero.state == "well"]
    choices: dict[str, Move] = {}
    harms: dict[str | None, float] = {}
    for key, action in left.items():
        heroes = standing if action.area else [adventure.hero(name)] * action.aimed
        check = Check("act", action=key, targets=tuple(h.name for h in heroes), adversary=adversary.called)
        for choice in _possible(adventure, serial, [check]):
            if action.minor:
                return choice
            shields = (hero_protection(hero, action.pool, action.kinds) for hero in heroes)
            choices[key] = choice
            harms[key] = sum(
                _expected(choice.terms, Protection() if action.ignores_armor else e) for e in shields
            )
    best = max(choices, key=lambda key: harms[key] + harms.get(actions[key].pairs_with, 0), default="")
    return choices.get(best, Pass(serial))


def _possible(adventure: Adventure, serial: int, checks: Iterable[Check]) -> list[Choice]:
    adventure, found = replace(adventure, chosen=serial), []
    for check in checks:
        with suppress(Refusal):
            if chart.dice_of(terms := terms_of(adventure, check)):
                found.append(Choice(check, terms, serial))
    return found


def _expected(terms: Terms, shield: Protection, most: int = MOST_POINTS) -> float:
    return _mean_taken(chart.dice_of(terms), terms.ds, terms.bonus, shield, most)


@lru_cache(maxsize=1024)
def _mean_taken(sizes: tuple[int, ...], ds: int, bonus: int, shield: Protection, most: int) -> float:
    chances = chart.chances(sizes, HIGHEST_TOTAL)
    expected = 0.0
    for total in range(max(ds, len(sizes) + 1), len(chances)):
        if (taken := shield.leaves(total - ds + bonus)) >= most:
            expected += most * sum(chances[total:])
            break
        expected += chances[total] * taken
    # Equal choices tie, and the first is taken.
    return round(expected, 9)
