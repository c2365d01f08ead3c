"""Entries and drafts as JSON, for the phone and the command line. Call these off the loop."""

from pi_app.documents import Mistakes, read_text
from pi_app.library.catalogue import Catalogue
from pi_app.library.editing import Draft, replaces
from pi_app.library.kind import Data, Kind, T


def outline(kind: Kind[T], entry_id: str, entry: T) -> Data:
    return {"id": entry_id, **kind.outline(entry), "own": entry_id not in kind.built_in}


def listing(catalogue: Catalogue[T]) -> Data:
    """A file that is left out for its name has no id, and cannot be opened."""
    revision, ids = catalogue.revision(), {path.name: each for each, path in catalogue.own_files().items()}
    return {
        "revision": revision,
        "entries": [
            outline(catalogue.kind, each, entry) for each in catalogue.ids() if (entry := catalogue.get(each))
        ],
        "problems": [
            {"file": name, "id": ids.get(name), "text": text} for name, text in catalogue.problems().items()
        ],
    }


def details(catalogue: Catalogue[T], entry_id: str) -> Data:
    """A file with mistakes gives its text alone, so that it can be mended."""
    kind = catalogue.kind
    found: Data = {"id": entry_id, "text": read_text(catalogue.existing_path(entry_id))}
    if entry := catalogue.get(entry_id):
        values = [
            {"key": each.key, "label": each.label, "value": each.value} for each in kind.adjustable(entry)
        ]
        found |= outline(kind, entry_id, entry) | {"sections": kind.describe(entry), "values": values}
    return found


def review(catalogue: Catalogue[T], draft: Draft) -> Data:
    mistakes, remarks = [], []
    try:
        remarks = list(catalogue.kind.remarks(catalogue.check(draft.text, f"{draft.id}.toml")))
    except Mistakes as found:
        mistakes = found.as_json()
    return draft._asdict() | {
        "mistakes": mistakes,
        "remarks": remarks,
        "replaces": replaces(catalogue, draft),
    }
