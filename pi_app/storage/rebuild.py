"""A sound journal in memory, made from all that can be read of another."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.json import encode

from pi_app.engine.move import Event
from pi_app.storage import format
from pi_app.storage.errors import Damaged
from pi_app.storage.format import NOTE_TABLES, STEP_TABLES, Columns, Record
from pi_app.storage.pages import Pages
from pi_app.storage.states import packed

# What stands where steps were lost. A transcript takes the line for a comment.
GAP = Event("gap", "Some steps were lost here, when the saved game was damaged.")
_GAP_LINE = f"# {GAP.text}"
_UNCHANGED = b"[{}]"


def copy(source: sqlite3.Connection) -> sqlite3.Connection:
    """Raises at the first sign of damage."""
    source.execute("BEGIN")
    format.inspect(source)
    notes = dict(map(format.read_note, source.execute(f"SELECT * FROM {NOTE_TABLES[0]}")))
    return _rebuilt(map(format.read_record, source.execute(f"SELECT * FROM {STEP_TABLES[0]}")), notes)


def salvage(pages: Pages) -> sqlite3.Connection:
    notes: dict[str, bytes] = {}
    return _rebuilt(_readable(pages.rows(), notes), notes)


def _readable(rows: Iterable[Columns], notes: dict[str, bytes]) -> Iterator[Record]:
    """Adds the notes to `notes` as it meets them."""
    games: dict[int, int] = {}
    bare_lines: dict[int, tuple[int, object, str]] = {}
    for columns in rows:
        with suppress(Damaged):
            if columns and isinstance(columns[0], str):
                notes.update([format.read_note(columns)])
            elif columns and columns[0] not in games:
                try:
                    record = format.read_record(columns)
                except Damaged:
                    line = format.read_line(columns)
                    bare_lines[columns[0]] = columns[1], columns[2], line
                else:
                    games[record.id] = record.game_id
                    yield record
    # A line that has lost its state still belongs in the history. No checksum vouches for its game.
    started = set(games.values())
    for step_id, (parent, claimed, line) in sorted(bare_lines.items()):
        game = step_id if claimed == step_id or step_id in started else games.get(parent)
        if game and step_id not in games:
            games[step_id] = game
            yield Record(step_id, parent, game, line, b"[]", b"", step_id)


def _rebuilt(records: Iterable[Record], notes: dict[str, bytes]) -> sqlite3.Connection:
    database = format.new_in_memory()
    format.write(database, (record._replace(state=packed(record.state)) for record in records), {})
    orphans = database.execute(
        "SELECT DISTINCT parent, game FROM steps "
        "WHERE parent >= game AND parent NOT IN (SELECT id FROM steps) ORDER BY parent"
    ).fetchall()
    for parent, game in orphans:
        _mark_gap(database, parent, game, b"")
    _mend_pointers(database, notes)
    format.write(database, (), notes)
    return database


def _mark_gap(database: sqlite3.Connection, step_id: int, game: int, state: bytes) -> None:
    """Its parent is not known, so the game's nearest earlier step is taken for it."""
    nearest = "SELECT id FROM steps WHERE id >= :game AND id < :id AND game = :game ORDER BY id DESC"
    (parent,) = database.execute(nearest, {"id": step_id, "game": game}).fetchone() or (0,)
    format.write(database, [Record(step_id, parent, game, _GAP_LINE, encode([GAP]), state, step_id)], {})


def _mend_pointers(database: sqlite3.Connection, notes: dict[str, bytes]) -> None:
    def exists(step_id: bytes) -> bool:
        return bool(database.execute("SELECT 1 FROM steps WHERE id = ?", (int(step_id),)).fetchone())

    newest = dict(database.execute("SELECT game, max(id) FROM steps GROUP BY game"))
    for game, step_id in newest.items():
        notes.setdefault(f"last/{game}", b"%d" % step_id)
    for key, value in list(notes.items()):
        kind, _, place = key.partition("/")
        if kind == "last" and int(place) not in newest:
            del notes[key]
        elif kind == "last" and not exists(value):
            _mark_gap(database, int(value), int(place), _UNCHANGED)
        elif kind == "redo" and not (exists(value) and (place == "0" or exists(place.encode()))):
            del notes[key]
    if (head := notes.get("head")) is None or (head != b"0" and not exists(head)):
        notes["head"] = notes[f"last/{max(newest, key=newest.__getitem__)}"] if newest else b"0"
