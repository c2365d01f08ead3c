"""The challenge library as the page sees it. It reads files and works out odds: call it off the loop."""

from pi_app.documents import Mistakes
from pi_app.library import Library, id_for
from pi_app.remote.adapting import adapted, adjustable
from pi_app.remote.messages import Draft
from pi_app.remote.outlook import outlook
from pi_app.rules.adventure.definition import OwnDefinition
from pi_app.rules.adventure.describe import describe, traits
from pi_app.rules.adventure.state import Adventure


def catalogue(library: Library) -> dict[str, object]:
    library.refresh()
    entries = [
        {
            "id": entry_id,
            "name": entry.name,
            "about": entry.about,
            "points": entry.points,
            "traits": traits(entry),
            "actions": list(entry.actions),
            "own": isinstance(entry, OwnDefinition),
        }
        for entry_id, entry in library.items()
    ]
    problems = [{"file": name, "id": id_for(name), "text": text} for name, text in library.problems().items()]
    return {"entries": entries, "problems": problems}


def look_up(library: Library, entry_id: str) -> dict[str, object]:
    """A file with mistakes gives its text alone, so that it can be mended."""
    found: dict[str, object] = {"id": entry_id, "text": library.text(entry_id)}
    if entry := library.get(entry_id):
        found |= {
            "name": entry.name,
            "own": isinstance(entry, OwnDefinition),
            "linked": entry.linked,
            "resisted": bool(entry.caught),
            "sections": list(describe(entry).items()),
            "values": [{"label": label, "value": value} for label, _, value in adjustable(entry)],
        }
    return found


def proofread(library: Library, draft: Draft) -> dict[str, object]:
    text, entry_id = _written(library, draft)
    mistakes = []
    try:
        library.check(text, f"{entry_id}.toml")
    except Mistakes as found:
        mistakes = [{"line": each.line, "key": each.key, "message": each.message} for each in found.mistakes]
    return {"id": entry_id, "text": text, "mistakes": mistakes, "replaces": bool(library.path(entry_id))}


def save(library: Library, draft: Draft, replacing: bool) -> str:
    return library.save(*_written(library, draft), replace=replacing)


def odds(library: Library, draft: Draft, adventure: Adventure) -> dict[str, object]:
    text, entry_id = _written(library, draft)
    unchanged = draft.text is None and not draft.changes
    return outlook(adventure, draft.entry if unchanged else entry_id, library.check(text, f"{entry_id}.toml"))


def _written(library: Library, draft: Draft) -> tuple[str, str]:
    """The draft's file, and the id that it would be saved under."""
    if draft.text is not None:
        return draft.text, id_for(draft.file)
    return adapted(library, draft.entry, draft.changes)
