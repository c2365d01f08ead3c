"""From a file to an entry: its spelling evened out, its base beneath it, and every mistake placed."""

from copy import deepcopy
from functools import reduce
from itertools import islice
from operator import getitem
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from pi_app.documents import Document, Mistake, Mistakes, open_document, plain
from pi_app.errors import did_you_mean, shown
from pi_app.library import BUILT_IN
from pi_app.rules.adventure.definition import Definition, OwnDefinition
from pi_app.rules.adventure.validation import NAMED_TABLES, flaws
from pi_app.rules.adventure.wording import heading, slug

if TYPE_CHECKING:
    from pi_app.library import Library

MOST_BASES = 10
_TOO_LONG = f"A chain has at most {MOST_BASES} bases of your own. Start from an earlier one."
# The keys whose text names an action, condition, counter, roll or score.
_REFERENCES = {"actions", "needs", "roll", "turn_on", "turn_off", "count", "on", "score"}

Data = dict[str, Any]
Stamps = dict[Path, tuple[int, ...]]


class Reading(NamedTuple):
    entry: Definition | None
    mistakes: Mistakes | None
    # The file's keys over its base's, for an entry that starts from this one.
    data: Data
    # The GM's files that went into it.
    stamps: Stamps

    def is_fresh(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.stamps.items())


class _File(Definition, frozen=True, kw_only=True):
    base: str = ""


class _BadBase(Mistakes):
    """Whether it is still so depends on other files."""


def read_file(library: "Library", path: Path, chain: tuple[str, ...]) -> Reading:
    stamps = {} if path.parent == BUILT_IN else {path: _stamp(path)}
    try:
        entry, data = read_entry(library, open_document(path), chain, stamps)
    except Mistakes as mistakes:
        # No file has an empty stamp while it exists, so this reading is never taken for fresh.
        unsure: Stamps = {path: ()} if isinstance(mistakes, _BadBase) else {}
        return Reading(None, mistakes.with_traceback(None), {}, stamps | unsure)
    return Reading(entry, None, data, stamps)


def read_entry(
    library: "Library", document: Document, chain: tuple[str, ...], stamps: Stamps | None = None
) -> tuple[Definition, Data]:
    """`chain` ends with this entry's id. The stamps of its bases are added to `stamps`."""
    own = Path(document.name).parent != BUILT_IN
    stamps = {} if stamps is None else stamps
    try:
        data, slips = _over_base(library, document, document.data, chain, stamps)
        checked = msgspec.convert(data, _File)
    except msgspec.ValidationError:
        # Forgiving the spelling is slow, and a clean file needs none of it.
        data, slips = _over_base(library, document, document.respelt(_File), chain, stamps)
        try:
            checked = document.convert(_File, data)
        except Mistakes as found:
            from pi_app.library.slips import explained

            told = [each for each in found.mistakes if each.path[:2] not in {slip.path for slip in slips}]
            further = _further_mistakes(document, data, found.mistakes)
            raise Mistakes([*slips, *explained(told), *further]) from None
    entry = (OwnDefinition if own else Definition)(
        **{key: getattr(checked, key) for key in Definition.__struct_fields__}
    )
    if mistakes := [*slips, *(document.mistake(*flaw) for flaw in islice(flaws(entry), 100))]:
        raise Mistakes(mistakes)
    return entry, data


def _further_mistakes(document: Document, data: Data, found: list[Mistake]) -> list[Mistake]:
    """The flaws in what is left without the wrong keys, so that one check tells of everything."""
    rest: Any = deepcopy(data)
    try:
        for *outer, key in (mistake.path for mistake in found):
            reduce(getitem, outer, rest).pop(key, None)
        for action in rest.get("actions", {}).values():
            action.setdefault("ds", 0)
        entry = msgspec.convert({"points": 1} | rest, _File)
    except (LookupError, TypeError, ValueError, msgspec.ValidationError):
        return []
    told = {mistake.path[:length] for mistake in found for length in range(len(mistake.path) + 1)}
    return [document.mistake(*flaw) for flaw in islice(flaws(entry), 100) if flaw[0] not in told]


def _over_base(
    library: "Library", document: Document, typed: Data, chain: tuple[str, ...], stamps: Stamps
) -> tuple[Data, list[Mistake]]:
    changes: Data = {"name": heading(chain[-1])} | _evened(document, typed)
    beneath: Data = {}
    if isinstance(changes.get("base"), str):
        base = _base(library, document, changes.pop("base"), chain)
        stamps |= base.stamps
        beneath = _without_removed_actions(base.data, changes)
    data = _merged(beneath, changes)
    for table in NAMED_TABLES:
        if isinstance(data.get(table), dict):
            data[table] = {name: part for name, part in data[table].items() if part is not False}
    if Path(document.name).parent == BUILT_IN:
        return data, []
    from pi_app.library.slips import unmeant

    return data, [document.mistake(*flaw) for flaw in islice(unmeant(changes, beneath), 100)]


def _without_removed_actions(base: Data, changes: Data) -> Data:
    """A removed action leaves the base's conditions, and a condition on it alone goes too."""
    actions, own = changes.get("actions"), changes.get("conditions")
    if not isinstance(actions, dict):
        return base
    conditions = {}
    for name, condition in base.get("conditions", {}).items():
        named = condition.get("actions", [])
        kept = [action for action in named if actions.get(action) is not False]
        if kept or not named:
            conditions[name] = condition | {"actions": kept}
        elif isinstance(own, dict) and name in own:
            conditions[name] = condition
    return base | {"conditions": conditions}


def _base(library: "Library", document: Document, typed: str, chain: tuple[str, ...]) -> Reading:
    base_id = slug(typed).removesuffix(".toml")
    if base_id in chain:
        problem = f"This chain of bases never ends: {' → '.join((*chain, base_id))}. Take one link out."
    elif len(chain) > MOST_BASES + 1:
        problem = _TOO_LONG
    elif base_id not in library.ids() and not library.path(base_id):
        others = [each for each in library.ids() if each not in chain]
        problem = f"There is no challenge {shown(typed)} to start from. {did_you_mean(base_id, others)}"
    elif (base := library.reading(base_id, chain)) and base.entry:
        if len(base.stamps) <= MOST_BASES:
            return base
        problem = _TOO_LONG
    elif base and isinstance(base.mistakes, _BadBase):
        problem = base.mistakes.mistakes[0].message
    else:
        problem = f"The base {base_id} cannot be used. Mend {library.path(base_id)} first."
    raise _BadBase([document.mistake(("base",), problem)])


def _evened(document: Document, data: Data) -> Data:
    """Names as ids, and `climb = 5` as short for an action with nothing but its DS."""
    data = dict(data)
    for table in NAMED_TABLES:
        if not isinstance(parts := data.get(table), dict):
            continue
        data[table], seen = {}, set()
        for name, part in parts.items():
            if plain(name) in seen:
                raise Mistakes([document.mistake((table, name), "This is given twice, in two spellings.")])
            seen.add(plain(name))
            data[table][slug(name)] = {"ds": part} if table == "actions" and type(part) is int else part
    return {key: _with_ids(value) for key, value in data.items()}


def _with_ids(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {inner: _with_ids(each, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_with_ids(each, key) for each in value]
    return slug(value) if isinstance(value, str) and key in _REFERENCES else value


def _merged(base: Data, changes: Data) -> Data:
    """Tables merge key by key. Anything else, a list too, replaces what was there."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return (0,)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
