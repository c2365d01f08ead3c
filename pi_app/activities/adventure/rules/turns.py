"""The turn order, and what an adversary can do on its turn. The prop says whose it is, but refuses nobody."""

from typing import NamedTuple

from pi_app.activities.adventure.rules.check_line import Check
from pi_app.activities.adventure.rules.definition import AdversaryAction, Power
from pi_app.activities.adventure.rules.needs import Need
from pi_app.activities.adventure.rules.opponents import act_terms, needs
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero, Terms
from pi_app.engine.wording import heading


class Option(NamedTuple):
    """One action of an adversary's, against one hero or, if it takes no single target, against none."""

    check: Check
    action: AdversaryAction
    # None while a Defense is lacking, or where the DS is the GM's to set.
    terms: Terms | None
    needs: list[Need]


def in_order(adventure: Adventure) -> list[Hero | Challenge]:
    """The living and the standing. Until a turn order is called for, the heroes go first."""
    heroes = [hero for hero in adventure.heroes if not hero.dead]
    rolled = adventure.reactions

    def result(each: Hero | Challenge) -> float:
        if isinstance(each, Challenge):
            return each.stat_block.reaction
        return float("inf") if rolled is None else rolled.get(each.name, each.reaction)

    everyone: list[Hero | Challenge] = [*heroes, *adventure.adversaries]
    # The sort is stable, so ties go to heroes, and then to whoever was added first.
    return sorted(everyone, key=result, reverse=True)


def whose_turn(adventure: Adventure) -> Hero | Challenge | None:
    """A challenge that is no adversary stands for its rival, who goes last. None once all have acted."""
    for each in (*in_order(adventure), *(each for each in adventure.open if each.definition.rival)):
        if not each.acted if isinstance(each, Challenge) else _waits(adventure, each):
            return each
    return None


def turn_name(turn: Hero | Challenge) -> str:
    rival = turn.definition.rival if isinstance(turn, Challenge) else None
    return rival.name if rival else turn.name


def options(adventure: Adventure, adversary: Challenge) -> list[Option]:
    living = [hero.name for hero in adventure.heroes if not hero.dead]
    present = any(name not in adversary.left_out for name in living)
    found = []
    for name, action in adversary.stat_block.actions.items():
        if action.area and not present:
            continue
        for targets in [(each,) for each in living] if action.aimed and not action.area else [()]:
            check = Check("act", action=name, targets=targets, adversary=adversary.called)
            lacking = needs(adventure, check)
            known = action.ds != "gm" and not any(each.defense for each in lacking)
            found.append(Option(check, action, act_terms(adventure, check) if known else None, lacking))
    return found


def due(adversary: Challenge) -> Check | None:
    """The roll that its turn starts with. With its CP hidden, whether it is hurt must not show."""
    if adversary.points < adversary.full_points or adversary.hidden:
        for name, action in adversary.stat_block.actions.items():
            if action.when_hurt and name not in adversary.taken:
                return Check("act", action=name, adversary=adversary.called)
    return None


def next_due(adventure: Adventure) -> Check | None:
    """That of the first adversary in the order which has yet to act, or else of any."""
    adversaries = [each for each in in_order(adventure) if isinstance(each, Challenge)]
    return next(filter(None, map(due, sorted(adversaries, key=lambda each: each.acted))), None)


def reminders(adversary: Challenge) -> list[str]:
    """For the GM alone: the powers that the prop does not run, or that hang on the GM's condition."""
    return [
        f"{heading(name)}: {power.about}"
        for name, power in adversary.stat_block.powers.items()
        if power.about and (power.when or power == Power(about=power.about))
    ]


def _waits(adventure: Adventure, hero: Hero) -> bool:
    """With a maximum of 0 BP, even Recovery is no use."""
    return hero.name not in adventure.acted and hero.state in ("well", "incapacitated") and hero.max_body > 0
