"""From a file's keys to an entry: names made ids, its base beneath it, and every mistake placed."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any

import msgspec

from pi_app.documents import Document
from pi_app.documents.keys import KeyPath, plain, spelling
from pi_app.documents.mistakes import MOST_MISTAKES
from pi_app.documents.validation import MISPLACED, Validator, fields_of, fits
from pi_app.engine.wording import heading, slug
from pi_app.errors import did_you_mean, shown
from pi_app.library.kind import Data, Kind, T


def read_entry(kind: Kind[T], model: type[T], document: Document, entry_id: str, base: T | None) -> T:
    changes = _with_ids(kind, _merged({"name": heading(entry_id)}, document.data))
    for table in kind.named_tables:
        if (typed := spelling(table, changes)) and isinstance(changes[typed], dict):
            changes[table] = {slug(name): part for name, part in changes.pop(typed).items()}
    beneath = kind.inherited(msgspec.to_builtins(base), changes) if base else {}
    validator = Validator(kind.file_model, kind.advice)
    data = _merged(beneath, changes)
    for table in kind.named_tables:
        if isinstance(parts := changes.get(table), dict):
            data[table] = dict(beneath.get(table, {}))
            validator.flaws += _merge_names(kind, table, data[table], parts)
    data = validator.read(data, kind.file_model)
    data.pop("base", None)
    flaws = document.given_twice + validator.flaws
    # What is left without the wrong keys is checked too, so that one check tells of everything.
    told = {path[:length] for path, _ in flaws for length in range(len(path) + 1)}
    with suppress(msgspec.ValidationError):
        entry = msgspec.convert(data, model)
        flaws += [flaw for flaw in islice(kind.flaws(entry), MOST_MISTAKES) if flaw[0] not in told]
        if not flaws:
            return entry
    raise document.mistakes(flaws)


def _merge_names(kind: Kind[T], table: str, merged: Data, parts: Data) -> Iterator[tuple[KeyPath, str]]:
    """Lays the parts over the base's in `merged`, and gives the new names that were not meant as such."""
    inherited, top = list(merged), fields_of(kind.file_model)
    untouched = [name for name in inherited if name not in parts]
    for number, (name, part) in enumerate(parts.items()):
        # An absurd file is still refused quickly, for its number of names.
        if name not in inherited and number < MOST_MISTAKES:
            described = isinstance(part, dict) and spelling("about", part)
            if (key := spelling(name, top)) and not isinstance(part, dict) and fits(part, top[key].type):
                yield (table, name), MISPLACED
                continue
            if part is False:
                yield (table, name), f"There is no {shown(name)} to remove. {did_you_mean(name, inherited)}"
            elif table in kind.described_tables and not described:
                for meant in get_close_matches(name, untouched, n=1, cutoff=0.8):
                    yield (table, name), f'Did you mean {meant}? If this one is new, give it: about = "…"'
        if part is False:
            merged.pop(name, None)
        else:
            short = table in kind.short_for and type(part) is int
            merged[name] = _merged(merged.get(name), {kind.short_for[table]: part} if short else part)


def _with_ids(kind: Kind[T], value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {inner: _with_ids(kind, each, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_with_ids(kind, each, key) for each in value]
    return slug(value) if isinstance(value, str) and plain(key) in kind.references else value


def _merged(base: Any, changes: Any) -> Any:
    """Tables merge key by key. Anything else, a list too, replaces what was there."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    known, merged = {plain(key): key for key in base}, dict(base)
    for typed, value in changes.items():
        key = known.get(plain(typed), typed)
        merged[key] = _merged(base.get(key), value)
    return merged
