"""The heroes and their challenges, with nothing kept from the GM."""

from typing import TYPE_CHECKING

from pi_app.controls.encounter import Encounter
from pi_app.rules.adventure.challenge_verbs import select_line
from pi_app.rules.adventure.state import Adventure, Challenge, Hero
from pi_app.rules.adventure.terms import HEALING, REDUCE, Check, actions_of, next_awaited, terms_of
from pi_app.rules.adventure.wording import heading, span

if TYPE_CHECKING:
    from pi_app.controls.table import Table

MOST_ENDINGS = 4


def heroes(adventure: Adventure) -> list[dict[str, object]]:
    return [_hero(hero, hero.name in adventure.acted) for hero in adventure.heroes]


def describe(table: "Table", adventure: Adventure) -> dict[str, object]:
    selected = adventure.selected
    ended = [challenge for challenge in adventure.challenges if not challenge.open]
    return {
        "selected": selected and _challenge(adventure, selected),
        "others": [
            {"name": each.name, "points": each.points, "select": select_line(adventure, each)}
            for each in adventure.open
            if each is not selected
        ],
        "ended": [
            {
                "serial": each.serial,
                "name": each.name,
                "status": each.status,
                "text": each.definition.won if each.status == "overcome" else each.definition.lost,
            }
            for each in reversed(ended[-MOST_ENDINGS:])
        ],
        # The roll that a press on the prop would make.
        "upcoming": table.base.attempt if isinstance(table.base, Encounter) else None,
        "awaited": _awaited(adventure) if adventure.awaited_rolls else None,
        "clock": span(adventure.clock) if adventure.clock else "",
        "healing": HEALING,
    }


def _hero(hero: Hero, acted: bool) -> dict[str, object]:
    scores = {name: getattr(hero, name) for name in ("toughness", "reaction", "armor", "usual")}
    return {
        "name": hero.name,
        "body": hero.body,
        "max_body": hero.max_body,
        "wounds": hero.wounds,
        "state": hero.state,
        "dying": hero.dying,
        "acted": acted,
        "able": hero.state == "well",
        "may_recover": hero.state == "incapacitated",
        "scores": scores | hero.scores,
        "notes": [note.text for note in hero.notes],
    }


def _awaited(adventure: Adventure) -> dict[str, object]:
    terms = terms_of(adventure, Check("answer"))
    return {
        "what": next_awaited(adventure),
        "against": f"One d{terms.die}" if terms.die else f"DS {terms.ds}",
        "later": len(adventure.awaited_rolls) - 1,
    }


def _challenge(adventure: Adventure, challenge: Challenge) -> dict[str, object]:
    entry = challenge.definition
    return {
        "serial": challenge.serial,
        "name": challenge.name,
        "about": entry.about,
        "points": challenge.points,
        "scale": max(challenge.points, entry.fails_at or entry.points),
        "fails_at": entry.fails_at,
        "round": challenge.rounds + 1,
        "last_round": entry.last_round,
        "length": entry.round,
        "escalation": challenge.escalation if entry.escalating else None,
        "hidden": challenge.secret_points,
        "veiled": challenge.undetected,
        "trap": entry.is_trap,
        "sustained": challenge.sustained if entry.sustainable and challenge.reduction else None,
        "left_out": challenge.left_out,
        "notices": challenge.notices,
        "counters": [{"id": key, "label": heading(key), "value": n} for key, n in challenge.counters.items()],
        "actions": [_action(challenge, name) for name in actions_of(challenge)],
        "conditions": [
            {
                "id": key,
                "label": heading(key),
                "about": condition.about,
                "on": key in challenge.conditions,
                "heroes": [name for name in adventure.names if challenge.holds(key, name)],
            }
            for key, condition in entry.conditions.items()
        ],
    }


def _action(challenge: Challenge, name: str) -> dict[str, object]:
    action = challenge.definition.actions.get(name)
    return {
        "id": name,
        "label": heading(name),
        "ds": action.ds if action else challenge.escalation if name == REDUCE else challenge.invented[name],
        "about": action.about if action else "",
        "offer": action and action.offer,
    }
