"""The rolls that each hero and adversary is likely to make, and the likeliest of them."""

from collections.abc import Iterator
from typing import NamedTuple

from pi_app.activities.adventure.offers.hero_actions import healing
from pi_app.activities.adventure.offers.rolls import action_check, aimed_at
from pi_app.activities.adventure.rules import turns
from pi_app.activities.adventure.rules.pools import ATTACKS
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero
from pi_app.activities.adventure.rules.terms import REDUCE, Check, allowed, public_actions

# Of those beside the selected one. The rest are in the menu.
MOST_CHALLENGES, MOST_ADVERSARIES = 6, 24


class Habit(NamedTuple):
    action: str
    # A `_group`.
    challenge: int


def habit_of(check: Check, challenge: Challenge) -> Habit:
    return Habit(check.action, _group(challenge))


def of_hero(adventure: Adventure, hero: Hero, habit: Habit | None) -> list[Check]:
    options = _actions(adventure, habit)
    actions = (action_check(adventure, hero, name, aimed_at(adventure, each)) for name, each in options)
    return [each for each in (*_rescues(adventure, hero), *actions) if allowed(adventure, each)]


def likeliest_of_hero(
    adventure: Adventure, hero: Hero, own: Habit | None, others: list[Habit], afresh: bool
) -> Check | None:
    """A rescue; or else the first habit that can be kept, if need be on another challenge.

    `afresh`: the selected challenge comes before any habit.
    """
    habits = [own, *others] if own else others
    selected = _group(adventure.selected) if adventure.selected else 0

    def rank(option: tuple[str, Challenge]) -> tuple[object, ...]:
        name, challenge = option
        alike = [n for n, habit in enumerate(habits) if habit.action == name]
        exact = [n for n in alike if habits[n].challenge == _group(challenge)]
        elsewhere, none = _group(challenge) != selected, len(habits)
        return afresh and elsewhere, min(alike, default=none), min(exact, default=none), elsewhere

    ranked = sorted(_actions(adventure, own), key=rank)
    actions = (action_check(adventure, hero, name, aimed_at(adventure, each)) for name, each in ranked)
    return next(
        (e for some in (_rescues(adventure, hero), actions) for e in some if allowed(adventure, e)), None
    )


def of_adversary(adventure: Adventure, adversary: Challenge) -> list[Check]:
    due, actions = turns.due(adversary), adversary.stat_block.actions
    names = [name for name, action in actions.items() if not action.when_hurt]
    return [
        *filter(None, [due]),
        *(c for name in names or ["attack"] for c in turns.action_checks(adventure, adversary, name)),
    ]


def likeliest_of_adversary(adventure: Adventure, adversary: Challenge, habit: str) -> Check | None:
    """It strikes back at whoever struck it, or keeps its target. It is for the GM to strike the fallen."""
    if due := turns.due(adversary):
        return due
    well = [e.name for e in adventure.heroes if e.state == "well" and e.name not in adversary.left_out]
    if not well:
        return None
    spread = well[(adversary.serial - 1) % len(well)]
    target = next(name for name in (adversary.last_roller, adversary.target, spread) if name in well)
    actions = adversary.stat_block.actions
    paired = [actions[name].pairs_with for name in adversary.taken if name in actions]

    def rank(check: Check) -> tuple[bool, ...]:
        action = actions.get(check.action)
        # An action that needs explaining has strings attached.
        kind = (not action.attack, bool(action.about)) if action else ()
        return check.action not in paired, check.action != habit, *kind

    checks = (each for each in of_adversary(adventure, adversary) if each.targets in ((), (target,)))
    return min((each for each in checks if each.action not in adversary.taken), key=rank, default=None)


def _group(challenge: Challenge) -> int:
    return challenge.copy_of or challenge.serial


def _rescues(adventure: Adventure, hero: Hero) -> list[Check]:
    checks = [healing("stabilise", hero, other)[0] for other in adventure.heroes if other.dying]
    return checks + [each for each in healing("recover", hero, hero) if each.pool in hero.empty_pools]


def _actions(adventure: Adventure, habit: Habit | None) -> Iterator[tuple[str, Challenge]]:
    faced, selected = (
        list({_group(each): each for each in turns.alongside(adventure)}.values()),
        adventure.selected,
    )
    adversaries = [each for each in faced if each.is_adversary][:MOST_ADVERSARIES]
    others = [each for each in faced if not each.is_adversary][:MOST_CHALLENGES]
    for challenge in {_group(each): each for each in (*adversaries, *others, selected) if each}.values():
        for name in public_actions(challenge):
            # An attack on the Mind or the Spirit is rare, unless it is a habit.
            rare = challenge.is_adversary and ATTACKS.get(name, "body") != "body"
            rare = rare and not (habit and habit.action == name)
            if not (rare or _pointless(challenge, name)):
                yield name, challenge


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
