"""Where a forecast starts, and what it assumes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pi_app.activities.adventure.rules import instructions
from pi_app.activities.adventure.rules.challenge_verbs import begin
from pi_app.activities.adventure.rules.definition import Definition, Instruction
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.rules.terms import REDUCE
from pi_app.activities.adventure.rules.update import Update
from pi_app.engine.wording import listed, spoken
from pi_app.errors import Refusal, did_you_mean, shown

MOST_ROUNDS = 100
ASSUMED_SCORE = 6


class Opening(NamedTuple):
    # Its last challenge is the one to forecast.
    adventure: Adventure
    actions: list[str]
    most_rounds: int
    assumes: list[str]

    @property
    def victim(self) -> str:
        return self.adventure.challenges[-1].victim


def opening(
    adventure: Adventure,
    challenge_id: str,
    definition: Definition,
    victim: str = "",
    only: Sequence[str] = (),
    conditions: Mapping[str, bool] = {},
) -> Opening:
    """The living heroes as they are now, with this challenge just opened. `only` limits its actions."""
    _require_known(definition, "action", only, definition.actions)
    _require_known(definition, "condition", list(conditions), definition.conditions)
    actions = {
        name: action
        for name, action in definition.actions.items()
        if action.takes_points and name in (only or [name])
    }
    update = Update(_carried_over(adventure, challenge_id, victim))
    begin(update, challenge_id, _without_rewards(definition), victim)
    instructions.reveal(update, update.now.chosen)
    needed = {action.needs: True for action in actions.values() if action.needs}
    for name, on in {**needed, **conditions}.items():
        instructions.switch(update, update.now.chosen, name, on)
    used = [*actions, *[REDUCE] * bool(definition.escalating)]
    most_rounds = max(MOST_ROUNDS, definition.last_round or 0)
    return Opening(update.now, used, most_rounds, _assumptions(adventure, update.now, used))


def victims(adventure: Adventure, definition: Definition) -> list[str]:
    """One for each forecast that it needs: every living hero if it is Linked, and otherwise nobody."""
    return [hero.name for hero in adventure.heroes if not hero.dead] if definition.linked else [""]


def _require_known(
    definition: Definition, what: str, names: Sequence[str], known: Mapping[str, object]
) -> None:
    for name in names:
        if name not in known:
            raise Refusal(f"{definition.name} has no {what} {shown(name)}. {did_you_mean(name, known)}")


def _carried_over(adventure: Adventure, challenge_id: str, victim: str) -> Adventure:
    """The living, with their Linked challenges and the rolls that those, or their Wounds, await."""
    heroes = [
        replace(hero, usual=ASSUMED_SCORE) if hero.usual is None else hero
        for hero in adventure.heroes
        if not hero.dead
    ]
    linked = {
        each.serial: each
        for each in adventure.open
        if each.victim and (each.id, each.victim) != (challenge_id, victim)
    }
    awaited = [each for each in adventure.awaited_rolls if not each.roll or each.challenge in linked]
    return Adventure(
        tuple(heroes), tuple(linked.values()), clock=adventure.clock, awaited_rolls=tuple(awaited)
    )


def _without_rewards(definition: Definition) -> Definition:
    """Notes at the end change no odds, but would make the last roll depend on every hero."""

    def needed(ending: tuple[Instruction, ...]) -> tuple[Instruction, ...]:
        return ending if any(instructions.kind_of(each) not in ("note", "tell") for each in ending) else ()

    return replace(definition, when_won=needed(definition.when_won), when_lost=needed(definition.when_lost))


def _assumptions(adventure: Adventure, start: Adventure, actions: list[str]) -> list[str]:
    *others, challenge = start.challenges
    definition = challenge.definition
    unknown = [hero.name for hero in adventure.heroes if hero.usual is None and not hero.dead]
    lines = [
        unknown and f"Where no score is known for {listed(unknown)}, it is {ASSUMED_SCORE}.",
        others and f"Meanwhile, nobody treats {listed([each.title for each in others])}.",
        f"The actions used: {', '.join(map(spoken, actions)) or 'none'}.",
        "In turn, each hero takes the one that should take off or keep off most CP, whatever its risk.",
        "Nobody aids or assists, and nobody heals but an Incapacitated hero, who tries Recovery.",
        f"Conditions on at the start: {listed([spoken(name) for name in challenge.conditions]) or 'none'}.",
        definition.linked and "It starts afresh, even on a hero who has it now.",
        definition.is_trap and "The heroes know of the trap, so only their own failures spring it.",
        not definition.last_round and f"The party gives up after {MOST_ROUNDS} rounds.",
    ]
    return [line for line in lines if isinstance(line, str)]
