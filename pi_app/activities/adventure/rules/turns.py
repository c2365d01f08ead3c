"""The turn order, and what an adversary can do on its turn. The prop says whose it is, but refuses nobody."""

from pi_app.activities.adventure.rules.check_line import Check
from pi_app.activities.adventure.rules.definition import Power
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero
from pi_app.activities.adventure.rules.wording import read_span
from pi_app.engine.wording import heading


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
        if not each.acted if isinstance(each, Challenge) else each.able and each.name not in adventure.acted:
            return each
    return None


def awaits_order(adventure: Adventure) -> bool:
    """The fight has only just begun, and its order has not been called for."""
    fought = (each for each in adventure.challenges if each.is_adversary)
    touched = any(each.acted or each.taken or each.rounds or each.last_roller for each in fought)
    return bool(adventure.adversaries) and adventure.reactions is None and not touched


def turn_name(turn: Hero | Challenge) -> str:
    rival = turn.definition.rival if isinstance(turn, Challenge) else None
    return rival.name if rival else turn.name


def alongside(adventure: Adventure) -> list[Challenge]:
    """The selected challenge, the adversaries, and whatever else is known to share its rounds."""
    selected = adventure.selected
    seconds = read_span(selected.definition.round) if selected and not selected.undetected else 0
    return [
        each
        for each in adventure.open
        if each is selected
        or each.is_adversary
        or (not each.undetected and read_span(each.definition.round) == seconds)
    ]


def rivalries(adventure: Adventure) -> list[Challenge]:
    """One for each rival."""
    return list(
        {each.copy_of or each.serial: each for each in adventure.open if each.definition.rival}.values()
    )


def action_checks(adventure: Adventure, adversary: Challenge, name: str) -> list[Check]:
    """One for each living hero or, if the action takes no single target, one in all."""
    living = [hero.name for hero in adventure.heroes if not hero.dead]
    action = adversary.stat_block.actions.get(name)
    if action and action.area and all(each in adversary.left_out for each in living):
        return []
    single = not action or (action.aimed and not action.area)
    aims: list[tuple[str, ...]] = [(each,) for each in living] if single else [()]
    return [Check("act", action=name, targets=each, adversary=adversary.called) for each in aims]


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
