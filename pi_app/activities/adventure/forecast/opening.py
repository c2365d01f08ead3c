"""Where a forecast starts, and what it assumes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pi_app.activities.adventure.rules import instructions
from pi_app.activities.adventure.rules.arrivals import open_by_line
from pi_app.activities.adventure.rules.definition import Definition, Instruction
from pi_app.activities.adventure.rules.links import links_in
from pi_app.activities.adventure.rules.needs import lacking_pools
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
    if definition.solo:
        adventure = _alone(adventure, victim)
    update = Update(_carried_over(adventure, challenge_id, victim))
    open_by_line(update, challenge_id, _without_rewards(definition), heroes=[victim])
    _require_workable(update.now)
    instructions.reveal(update, update.now.chosen)
    needed = {action.needs: True for action in actions.values() if action.needs}
    for name, on in {**needed, **conditions}.items():
        instructions.switch(update, update.now.chosen, name, on)
    used = [*actions, *[REDUCE] * bool(definition.escalating)]
    most_rounds = max(MOST_ROUNDS, definition.last_round or 0)
    return Opening(update.now, used, most_rounds, _assumptions(adventure, update.now, used, definition))


def victims(adventure: Adventure, definition: Definition) -> list[str]:
    """One for each forecast that it needs: every living hero if it is Linked or Solo, or else nobody."""
    living = [hero.name for hero in adventure.heroes if not hero.dead]
    return living if definition.linked or definition.solo else [""]


def _require_workable(start: Adventure) -> None:
    """Where a figure would be wrong, there is none."""
    for challenge in start.challenges:
        definition = challenge.definition
        given = [each for _, listed_here, _ in definition.instruction_lists() for each in listed_here]
        unknown = {
            "it is an adversary": definition.stat_block,
            "it brings in other challenges or adversaries while it runs": any(links_in(definition)),
            "one hero's copy can befall the others": definition.solo
            and any(e.who == "everyone" for e in given),
        }
        for reason in (reason for reason, holds in unknown.items() if holds):
            raise Refusal(f"The odds cannot be worked out yet with {definition.name}: {reason}.")
        if (rival := definition.rival) and (challenge.rival_score is None or challenge.rival_ds is None):
            key = "race" if definition.race else "opposed"
            raise Refusal(
                f"The odds need the rival's AS and DS. In the file of {definition.name}, write for example: "
                f'{key} = {{ rival = "{rival.name}", score = 5, ds = 4 }}'
            )
        if lacking := lacking_pools(start.heroes, given):
            raise Refusal(
                f"{definition.name} can harm {lacking[0].label}, which the prop does not know. The odds need "
                f"saved heroes who have them: {lacking[0].line(8)}"
            )


def _alone(adventure: Adventure, name: str) -> Adventure:
    """Nobody helps, so a hero's copy of a Solo challenge goes as if they were by themselves."""
    return replace(
        adventure,
        heroes=(adventure.hero(name),),
        challenges=tuple(each for each in adventure.challenges if each.victim == name),
        awaited_rolls=tuple(each for each in adventure.awaited_rolls if each.who in ("", name)),
    )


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
        if each.definition.linked and (each.id, each.victim) != (challenge_id, victim)
    }
    awaited = [each for each in adventure.awaited_rolls if not each.roll or each.challenge in linked]
    return Adventure(
        tuple(heroes), tuple(linked.values()), clock=adventure.clock, awaited_rolls=tuple(awaited)
    )


def _without_rewards(definition: Definition) -> Definition:
    """Notes at the end change no odds, but would make the last roll depend on every hero.

    What the ending brings in is another challenge, with odds of its own.
    """

    def needed(ending: tuple[Instruction, ...]) -> tuple[Instruction, ...]:
        ending = tuple(each for each in ending if not (each.open or each.adversary))
        return ending if any(instructions.kind_of(each) not in ("note", "tell") for each in ending) else ()

    return replace(definition, when_won=needed(definition.when_won), when_lost=needed(definition.when_lost))


def _assumptions(
    adventure: Adventure, start: Adventure, actions: list[str], definition: Definition
) -> list[str]:
    *others, challenge = start.challenges
    rival = definition.rival
    unknown = [hero.name for hero in adventure.heroes if hero.usual is None and not hero.dead]
    lines = [
        unknown and f"Where no score is known for {listed(unknown)}, it is {ASSUMED_SCORE}.",
        others and f"Meanwhile, nobody treats {listed([each.title for each in others])}.",
        f"The actions used: {', '.join(map(spoken, actions)) or 'none'}.",
        "In turn, each hero takes the one that should take off or keep off most CP, whatever its risk.",
        "Nobody aids or assists, and nobody heals but an Incapacitated hero, who tries Recovery.",
        f"Conditions on at the start: {listed([spoken(name) for name in challenge.conditions]) or 'none'}.",
        rival and f"The rival rolls once a round, after the heroes, at AS {rival.score} and DS {rival.ds}.",
        definition.solo and "Each hero's figures are for their own copy alone.",
        any(links_in(definition)) and "What its ending brings in is not counted.",
        definition.linked and "It starts afresh, even on a hero who has it now.",
        definition.is_trap and "The heroes know of the trap, so only their own failures spring it.",
        not definition.last_round and f"The party gives up after {MOST_ROUNDS} rounds.",
    ]
    return [line for line in lines if isinstance(line, str)]
