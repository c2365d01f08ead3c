"""The values of an entry that a GM can adjust without touching its text, and the file that results."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import msgspec

from pi_app.documents import Mistakes, parse_document, plain
from pi_app.documents.editing import with_values
from pi_app.errors import Refusal, shown
from pi_app.library import Library, id_for
from pi_app.rules.adventure.definition import MOST_POINTS, Definition
from pi_app.rules.adventure.wording import heading

# The keys that lead to a value in an entry's file.
Place = tuple[str | int, ...]
Value = str | int


def adjustable(entry: Definition) -> Iterator[tuple[str, Place, Value]]:
    labels = {
        "name": "Name",
        "round": "A round lasts",
        "points": "CP",
        "timed": "Timed: rounds",
        "escalating": "Escalating",
        "armor": "Armor",
    }
    if entry.most_points < MOST_POINTS:
        labels["most_points"] = "Most CP"
    for key, label in labels.items():
        yield label, (key,), getattr(entry, key)
    for name, action in entry.actions.items():
        yield f"{heading(name)} DS", ("actions", name, "ds"), action.ds
    for name, roll in entry.rolls.items():
        if roll.ds is not None:
            yield f"{heading(name)} roll: DS", ("rolls", name, "ds"), roll.ds
    if entry.caught:
        yield "Caught: DS", ("caught", "ds"), entry.caught.ds
    for name, start in entry.counters.items():
        yield f"{heading(name)} starts at", ("counters", name), start
    for index, trigger in enumerate(entry.triggers):
        what = "Fails" if any(instruction.end == "failed" for instruction in trigger.do) else "Trigger"
        what += f" {index + 1}" * (len(entry.triggers) > 1)
        if trigger.points:
            yield f"{what} at CP", ("triggers", index, "points"), trigger.points
        if trigger.round:
            yield f"{what} after round", ("triggers", index, "round"), trigger.round


def adapted(library: Library, entry_id: str, changes: Mapping[str, Value]) -> tuple[str, str]:
    """The entry's file with these values, by label, and the id that it would be saved under."""
    if not (entry := library.get(entry_id)):
        raise Refusal(f"The challenge {shown(entry_id)} is gone, or has a mistake now. Open it again.")
    present = {label: (place, value) for label, place, value in adjustable(entry)}
    data: Any = msgspec.json.decode(msgspec.json.encode(entry))
    edits = []
    for label, value in changes.items():
        if label not in present:
            raise Refusal(f"{entry.name} has no {shown(label)} to adjust.")
        place, old = present[label]
        if value != old:
            reduce(getitem, place[:-1], data)[place[-1]] = value
            edits.append((place, old, value))
    new_id = id_for(entry_id if data["name"] == entry.name else str(data["name"]))
    afresh = msgspec.toml.encode(data).decode()
    # The file keeps its comments and layout, unless editing it would not come to the same entry.
    with suppress(Refusal):
        edited = library.text(entry_id)
        for edit in edits:
            edited = _edited(edited, *edit)
        if _meaning(library, edited, new_id) == _meaning(library, afresh, new_id):
            return edited, new_id
    return afresh, new_id


def _edited(text: str, place: Place, old: Value, new: Value) -> str:
    document = parse_document(text, "The file")
    if place[0] == "triggers":
        # No dotted key leads into a list, so this goes by the line.
        lines, at = document.text.split("\n"), (document.line_of(place) or 1) - 1
        lines[at] = re.sub(
            rf"(?i)(\b{place[-1]}\s*=\s*){old}\b", lambda found: f"{found[1]}{new}", lines[at], count=1
        )
        return "\n".join(lines)
    if place[0] == "actions" and isinstance(_within(_within(document.data, "actions"), str(place[1])), int):
        # `climb = 5` is short for an action with nothing but its DS.
        place = place[:2]
    return with_values(text, {".".join(map(str, place)): new})


def _within(table: dict[str, Any], key: str) -> Any:
    return next((value for typed, value in table.items() if plain(typed) == plain(key)), {})


def _meaning(library: Library, text: str, entry_id: str) -> Definition | set[str]:
    try:
        return library.check(text, f"{entry_id}.toml")
    except Mistakes as found:
        return {each.message for each in found.mistakes}
