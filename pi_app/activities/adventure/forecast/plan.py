"""What the GM may say of the play, and what that play leaves of a definition."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pi_app.activities.adventure.rules.definition import AdversaryAction, Definition, Instruction, StatBlock


class Plan(NamedTuple):
    # The heroes' only actions, against whatever has any of them.
    only: Sequence[str] = ()
    # The actions that no adversary takes.
    without: Sequence[str] = ()
    conditions: Mapping[str, bool] = {}
    # Each hero's Effect bonus on `attack`, and the kinds of all their attacks.
    bonuses: Mapping[str, int] = {}
    kinds: tuple[str, ...] = ()

    def allows(self, actions: Iterable[str]) -> list[str]:
        names = list(actions)
        return [name for name in names if name in self.only] or names


def as_played(definition: Definition, plan: Plan, alone: bool) -> Definition:
    """With only the actions that may be taken, and the conditions that those need on.

    If it is `alone`, the game is over when it ends.
    """
    allowed = {name: definition.actions[name] for name in plan.allows(definition.actions)}
    actions = {name: action for name, action in allowed.items() if action.takes_points}
    switched = {action.needs: True for action in actions.values()} | dict(plan.conditions)
    return replace(
        definition,
        actions=actions,
        conditions={
            name: replace(each, on=switched.get(name, each.on))
            for name, each in definition.conditions.items()
        },
        hidden=False,
        when_won=_without_rewards(definition.when_won, alone),
        when_lost=_without_rewards(definition.when_lost, alone),
        stat_block=definition.stat_block and _fighting(definition.stat_block, plan),
    )


def is_pressing(challenge: Definition) -> bool:
    """Whether the heroes see to it before any adversary."""
    return bool(challenge.last_round or challenge.escalating or challenge.rival or challenge.solo)


def instructions_in(definitions: Iterable[Definition]) -> list[Instruction]:
    return [
        each for definition in definitions for _, some, _ in definition.instruction_lists() for each in some
    ]


def _without_rewards(ending: tuple[Instruction, ...], last: bool) -> tuple[Instruction, ...]:
    """A note that counts on no roll changes no odds, but would make the last roll depend on every hero."""
    kept = tuple(each for each in ending if each.tell is None and (each.note is None or each.on))
    return () if last and all(each.note is not None for each in kept) else kept


def _fighting(stats: StatBlock, plan: Plan) -> StatBlock:
    """Its attacks, or with none its other ways of harm, and whatever is due when it is hurt."""
    usable = {
        name: each for name, each in stats.actions.items() if each.ds != "gm" and name not in plan.without
    }
    attacks = any(each.attack for each in usable.values())
    actions = {
        name: each
        for name, each in usable.items()
        if each.when_hurt or (each.attack if attacks else _harms(each))
    }
    powers = {name: each for name, each in stats.powers.items() if each.after in (None, *actions)}
    return replace(stats, actions=actions, powers=powers)


def _harms(action: AdversaryAction) -> bool:
    return any(each.harm or each.drain or each.roll for each in action.instructions)
