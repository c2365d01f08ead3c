"""The adventure's state for the GM and for programs. It keeps no secrets."""

from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero
from pi_app.activities.adventure.rules.terms import Check, next_awaited, terms_of
from pi_app.activities.adventure.rules.wording import span
from pi_app.engine.wording import counted, spoken


def report(adventure: Adventure) -> dict[str, object]:
    """The adventure's keys in `replay --json`."""
    terms = terms_of(adventure, Check("answer")) if adventure.awaited_rolls else None
    return {
        "heroes": {
            hero.name: {
                "body": hero.body,
                "max_body": hero.max_body,
                "wounds": hero.wounds,
                "state": hero.state,
            }
            for hero in adventure.heroes
        },
        "challenges": [
            {"id": each.id, "status": each.status, "points": each.points, "rounds": each.rounds}
            | ({"hero": each.victim} if each.victim else {})
            for each in adventure.challenges
        ],
        "notes": {hero.name: [note.text for note in hero.notes] for hero in adventure.heroes if hero.notes},
        "awaited": terms and {"hero": terms.who or None, "roll": terms.label, "ds": terms.ds},
        "clock": adventure.clock,
    }


def summary(adventure: Adventure) -> list[str]:
    lines = []
    for hero in adventure.heroes:
        lines += [_hero(hero), *(f"  noted: {note.text}" for note in hero.notes)]
    lines += map(_challenge, adventure.challenges)
    if adventure.clock:
        lines.append(f"Game time: {span(adventure.clock)}")
    if adventure.awaited_rolls:
        lines.append(f"Awaited: {next_awaited(adventure)}")
    return lines


def progress(adventure: Adventure) -> str:
    """For the public screens."""
    if challenge := adventure.selected:
        return f"Facing {challenge.title}."
    return f"{counted(adventure.rolls, 'roll')} made." if adventure.heroes else ""


def _hero(hero: Hero) -> str:
    wounds = f", {counted(hero.wounds, 'Wound')}" if hero.wounds else ""
    return f"{hero.name}: {hero.body} of {hero.max_body} BP{wounds}, {hero.state}"


def _challenge(challenge: Challenge) -> str:
    parts = [challenge.status, f"{challenge.points} CP{' (hidden)' if challenge.secret_points else ''}"]
    parts.append(f"{counted(challenge.rounds, 'round')} ended")
    parts += [f"{spoken(name)} {value}" for name, value in challenge.counters.items()]
    parts += [f"{spoken(name)} on" for name in challenge.conditions]
    return f"{challenge.name}: {', '.join(parts)}"
