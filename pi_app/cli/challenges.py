"""`portcullis challenges`"""

import json
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

import msgspec

from pi_app.cli import challenge_odds
from pi_app.documents import Mistakes, open_document
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.library import BUILT_IN, Library, id_for
from pi_app.library.slips import doubts
from pi_app.rules.adventure.definition import Definition, OwnDefinition
from pi_app.rules.adventure.describe import describe, traits
from pi_app.rules.adventure.wording import counted, slug
from pi_app.settings import home


def configure(parser: ArgumentParser) -> None:
    parser.set_defaults(job=_list)
    parser.add_argument("--json", action="store_true", help="print JSON")
    jobs = parser.add_subparsers(title="commands", metavar="list | show ID | check FILE | odds ID")
    commands = {}
    for name, job, summary in (
        ("list", _list, "the library, with the files in your own folder"),
        ("show", _show, "one entry, in words"),
        ("check", _check, "find every mistake in a file of your own"),
        ("odds", _odds, "a party's chance of winning, and what it will cost"),
    ):
        commands[name] = command = jobs.add_parser(name, help=summary, description=summary)
        command.set_defaults(job=job)
        command.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")
    commands["show"].add_argument("id", metavar="ID", help="an entry, or a .toml file")
    commands["show"].add_argument("--toml", action="store_true", help="print its file, to copy and change")
    commands["check"].add_argument("file", type=Path, metavar="FILE", help="a file, or an entry's id")
    commands["odds"].add_argument("id", metavar="ID", help="an entry, or a .toml file")
    challenge_odds.configure(commands["odds"])


def run(arguments: Namespace) -> int:
    data, lines = arguments.job(Library(home() / "challenges"), arguments)
    print(json.dumps(data, indent=2) if arguments.json else "\n".join(lines))
    return 0


def _list(library: Library, arguments: Namespace) -> tuple[object, list[str]]:
    entries = dict(library)
    for problem in library.problems().values():
        print(f"portcullis: left out: {problem}", file=sys.stderr)
    rows = [("ID", "CP", "Round", "Traits")]
    for entry_id, entry in entries.items():
        marks = [*traits(entry), *["your own"] * isinstance(entry, OwnDefinition)]
        rows.append((entry_id, str(entry.points), entry.round, ", ".join(marks)))
    ids, _, rounds, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [f"{a:{ids}}  {b:>3}  {c:{rounds}}  {d}".rstrip() for a, b, c, d in rows]
    data = [_outline(entry_id, entry) for entry_id, entry in entries.items()]
    return data, [*lines, "", f"Your own go in {library.folder}"]


def _show(library: Library, arguments: Namespace) -> tuple[object, list[str]]:
    entry_id, entry = _find(library, arguments.id)
    data = _outline(entry_id, entry) | msgspec.to_builtins(entry)
    if arguments.toml:
        return data, [_path(library, arguments.id).read_text("utf-8-sig").rstrip()]
    lines = []
    for title, section in describe(entry).items():
        lines += ["", title, *(f"  {line}" for line in section)]
    return data, lines[1:]


def _check(library: Library, arguments: Namespace) -> tuple[object, list[str]]:
    path = arguments.file
    if not os.path.exists(path) and slug(str(path)).removesuffix(".toml") in library.ids():
        path = _path(library, str(path).casefold().removesuffix(".toml"))
    entry_id = _id_of(path)
    try:
        entry = _read_file(library, path)
    except Mistakes as found:
        if arguments.json:
            mistakes = [{"line": m.line, "key": m.key, "message": m.message} for m in found.mistakes]
            print(json.dumps({"ok": False, "id": entry_id, "mistakes": mistakes}, indent=2))
        raise
    remarks = list(doubts(entry))
    lines = [
        f"No mistakes: {entry.name}, with {entry.points} CP and {counted(len(entry.actions), 'action')}.",
        *(f"But note: {remark}" for remark in remarks),
        f"In {library.folder}, its id is {entry_id}."
        if isinstance(entry, OwnDefinition)
        else "It is built in.",
    ]
    return {"ok": True, "mistakes": [], "remarks": remarks, **_outline(entry_id, entry)}, lines


def _odds(library: Library, arguments: Namespace) -> tuple[object, list[str]]:
    return challenge_odds.report(*_find(library, arguments.id), arguments)


def _find(library: Library, typed: str) -> tuple[str, Definition]:
    path = _path(library, typed)
    return _id_of(path), _read_file(library, path)


def _path(library: Library, typed: str) -> Path:
    """That of a .toml file, or of the entry with this id."""
    if path := Path(typed) if typed.casefold().endswith(".toml") else library.path(slug(typed)):
        return path
    raise Refusal(f"There is no challenge {shown(typed)}. {did_you_mean(slug(typed), library.ids())}")


def _id_of(path: Path) -> str:
    return path.stem if path.parent == BUILT_IN else id_for(path.name)


def _read_file(library: Library, path: Path) -> Definition:
    """A base may lie beside the file, if it is not in the GM's folder."""
    document = open_document(path)
    base = next((value for key, value in document.data.items() if key.casefold() == "base"), None)
    beside = Library(path.parent)
    return (beside if isinstance(base, str) and slug(base) in beside.ids() else library).check_document(
        document
    )


def _outline(entry_id: str, entry: Definition) -> dict[str, object]:
    return {
        "id": entry_id,
        "name": entry.name,
        "points": entry.points,
        "round": entry.round,
        "traits": traits(entry),
        "own": isinstance(entry, OwnDefinition),
    }
