"""The rolls that the knob turns through: each hero's likely actions, one hero after another."""

from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero
from pi_app.activities.adventure.rules.terms import (
    REDUCE,
    Check,
    allowed,
    public_actions,
)
from pi_app.activities.adventure.views import able


def likely_rolls(adventure: Adventure) -> list[Check]:
    if adventure.awaited_rolls:
        return [Check("answer")]
    return [each for hero in able(adventure) for each in _likely(adventure, hero) if allowed(adventure, each)]


def next_up(adventure: Adventure, checks: list[Check], habits: dict[str, Check]) -> Check | None:
    """The first hero yet to act, at whatever they did last, or else at whatever was done last by anyone."""
    waiting = [each for each in checks if each.hero not in adventure.acted] or checks
    own = [each for each in waiting if each.hero == waiting[0].hero]
    if not own or own[0].verb != "check":
        return own[0] if own else None
    for habit in (habits.get(own[0].hero), *reversed(habits.values())):
        if habit and (same := next((each for each in own if each.action == habit.action), None)):
            return same
    return own[0]


def _likely(adventure: Adventure, hero: Hero) -> list[Check]:
    name, challenge = hero.name, adventure.selected
    checks = [Check("stabilise", name, other.name) for other in adventure.heroes if other.dying]
    if challenge:
        useful = [action for action in public_actions(challenge) if not _pointless(challenge, action)]
        checks += [Check("check", name, action=action) for action in useful]
    if not hero.body:
        checks.append(Check("recover", name, name))
    return checks


def _pointless(challenge: Challenge, name: str) -> bool:
    """There is no escalation left to reduce, or the trap that it would find is found."""
    if action := challenge.definition.actions.get(name):
        only_finds = (
            not action.takes_points
            and action.instructions
            and all(instruction.reveal for instruction in action.instructions)
        )
        return bool(only_finds) and not challenge.undetected
    return name == REDUCE and not challenge.escalation
