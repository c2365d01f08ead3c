"""The slips that GMs make in their files, which no spelling check can see through."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from typing import Any

from msgspec.structs import replace

from pi_app.documents import Mistake, plain
from pi_app.errors import did_you_mean, shown
from pi_app.rules.adventure.definition import Definition, Outcomes
from pi_app.rules.adventure.validation import NAMED_TABLES, Flaw

# More than a table may hold, so that an absurd file is still refused quickly.
_MOST_NAMES = 100
_TOP_KEYS = {plain(key) for key in ("base", *Definition.__struct_fields__)}
# The game's own words, and other likely ones, for a key at the top and for one under a heading.
_WORDS_AT_TOP = {
    "points": "cp challengepoints",
    "name": "title",
    "about": "description text summary",
    "round": "roundlength roundtime time interval",
    "timed": "rounds timelimit",
    "won": "reward rewards win success",
    "lost": "consequence consequences lose failure",
    "base": "extends from inherits basedon parent template",
}
_WORDS_BELOW = {
    "ds": "difficulty difficultyscore dc",
    "about": "description text",
    "critical": "fumble criticalfailure",
    "points": "cp",
    "harm": "damage bp",
    "do": "then effects deeds",
}
_ADVICE_AT_TOP = {
    "traits": "Each trait is a key of its own: timed = 4, escalating = 1, linked = true",
    "protection": "Each is a key of its own: armor = 2, resistance = true, immunity = true",
    "id": "The file's name is its id. Leave this out.",
}
_INSTRUCTION_LISTS = {"do", "when_won", "when_lost", "when_sprung", *Outcomes.__struct_fields__}
_TABLES = {
    "actions": "Give each action its own heading, as in [actions.climb], with ds = 6 under it.",
    "conditions": "Give each condition its own heading, as in [conditions.darkness].",
    "rolls": "Give each roll its own heading, as in [rolls.dodge].",
}
_MISPLACED = "This belongs at the top of the file, above the first [heading]."


def explained(found: list[Mistake]) -> list[Mistake]:
    """The same mistakes in a GM's terms. A key that is only misnamed is not also missing."""
    meant = {(*each.path[:-1], _meant(each)) for each in found}
    return [
        replace(each, message=_advice(each) or each.message)
        for each in found
        if not (each.message.startswith("This is missing") and each.path in meant)
    ]


def _meant(mistake: Mistake) -> str | None:
    if not mistake.message.startswith("There is no such key"):
        return None
    words = _WORDS_AT_TOP if len(mistake.path) == 1 else _WORDS_BELOW
    typed = plain(str(mistake.path[-1]))
    # The message lists the keys that may stand in this place.
    return next((key for key in words if typed in words[key].split() and f" {key}" in mistake.message), None)


def _advice(mistake: Mistake) -> str | None:
    key, at_top = str(mistake.path[-1]) if mistake.path else "", len(mistake.path) == 1
    if meant := _meant(mistake):
        return f"There is no such key. Did you mean {meant}?"
    if mistake.message.startswith("There is no such key"):
        return _ADVICE_AT_TOP.get(plain(key)) if at_top else _MISPLACED * (plain(key) in _TOP_KEYS)
    if not mistake.message.startswith("This must be"):
        return None
    if len(mistake.path) == 2 and mistake.path[0] in NAMED_TABLES and plain(key) in _TOP_KEYS:
        return _MISPLACED
    if key in _INSTRUCTION_LISTS:
        return f'This is a list of instructions. Write, for example: {key} = [{{ tell = "Ouch!" }}]'
    if at_top and key == "round":
        return 'This is a length of time, in quotes. Write, for example: round = "1 minute"'
    return _TABLES.get(key) if at_top else None


def unmeant(typed: dict[str, Any], base: dict[str, Any]) -> Iterator[Flaw]:
    """Names that would pass as new actions and the like, but were not meant so."""
    for table in NAMED_TABLES:
        parts, inherited = typed.get(table, {}), base.get(table, {})
        if not isinstance(parts, dict):
            continue
        untouched = [name for name in inherited if name not in parts]
        for name, part in islice(parts.items(), _MOST_NAMES):
            if name in inherited:
                continue
            # `timed = 3` under [actions] reads as an action with a DS of 3.
            short = isinstance(part, int) or (isinstance(part, dict) and list(part) == ["ds"])
            described = isinstance(part, dict) and "about" in map(plain, part)
            if short and plain(name) in _TOP_KEYS:
                yield (table, name), _MISPLACED
            elif part is False:
                yield (table, name), f"There is no {shown(name)} to remove. {did_you_mean(name, inherited)}"
            elif table in ("actions", "conditions") and not described:
                for meant in get_close_matches(name, untouched, n=1, cutoff=0.8):
                    yield (table, name), f'Did you mean {meant}? If this one is new, give it: about = "…"'


def doubts(entry: Definition) -> Iterator[str]:
    """What is allowed, but may not be what the GM wants."""
    if not any(action.takes_points for action in entry.actions.values()):
        yield "No action takes CP off, so only an invented one or your word can win it."
    if entry.fails_at and entry.points >= entry.fails_at:
        yield f"It starts at {entry.points} CP, and a trigger fails it at {entry.fails_at}."
    for trigger in entry.triggers:
        if trigger.round and 0 < entry.timed <= trigger.round:
            yield f"The trigger on round {trigger.round} never fires: time runs out first."
        if trigger.points and trigger.points > entry.most_points:
            yield f"Only your word can bring the trigger at {trigger.points} CP: it is above most_points."
