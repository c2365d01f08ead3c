"""`portcullis challenges`"""

import json
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path
from random import Random

import msgspec

from pi_app.documents import Mistakes, open_document
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.library import BUILT_IN, Library, id_for
from pi_app.library.slips import doubts
from pi_app.rules.adventure.chart import LEAST_SCORE, MOST_SCORE
from pi_app.rules.adventure.definition import Definition, OwnDefinition
from pi_app.rules.adventure.describe import describe, traits
from pi_app.rules.adventure.forecast import Estimate, forecast
from pi_app.rules.adventure.hero_verbs import MOST_BODY, MOST_HEROES
from pi_app.rules.adventure.state import Hero
from pi_app.rules.adventure.wording import counted, listed, slug
from pi_app.rules.words import Words
from pi_app.settings import home

# Each option of `odds` that describes the heroes: its default, least and most.
_HERO_OPTIONS = {
    "bp": (8, 1, MOST_BODY),
    "toughness": (2, 1, MOST_SCORE),
    "reaction": (2, 0, MOST_SCORE),
    "armor": (0, 0, MOST_SCORE),
}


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
    odds = commands["odds"]
    odds.add_argument("id", metavar="ID", help="an entry, or a .toml file")
    odds.add_argument(
        "--scores", required=True, nargs="+", metavar="5,6,6,8", help="each hero's Action Score"
    )
    for option, (default, _, _) in _HERO_OPTIONS.items():
        odds.add_argument(
            f"--{option}", nargs="+", metavar="N", help=f"for all or each; {default} unless given"
        )
    odds.add_argument("--action", action="append", default=[], help="take CP off only with this action")
    for setting in ("on", "off"):
        odds.add_argument(
            f"--{setting}", action="append", default=[], metavar="CONDITION", help=f"start it {setting}"
        )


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
    entry_id, entry = _find(library, arguments.id)
    heroes, party = _party(arguments)
    conditions = {
        slug(name): setting == "on" for setting in ("on", "off") for name in getattr(arguments, setting)
    }
    only = [slug(name) for name in arguments.action]
    odds = forecast(entry, heroes, Random(0).random, only=only, conditions=conditions)
    figures = {
        "win_chance": ("Chance of winning", odds.win, _percent),
        "expected_rounds": ("Expected rounds", odds.rounds, _plain),
        "expected_bp_lost": ("Expected BP lost", odds.body_lost, _plain),
        "death_risk": ("Someone dying or dead", odds.death, _percent),
    }
    assumes = [party, *odds.assumes]
    data = {"id": entry_id, **{key: figure.value for key, (_, figure, _) in figures.items()}}
    data |= {"errors": {key: figure.error for key, (_, figure, _) in figures.items()}, "confidence": 0.95}
    data |= {"undecided": odds.undecided, "games": odds.games, "assumes": assumes}
    lines = [entry.name, *(f"  {label:23}{form(figure)}" for label, figure, form in figures.values())]
    if odds.undecided:
        lines.append(f"  {'Given up':23}{odds.undecided:6.1%}")
    lines += [
        "",
        f"From {odds.games:,} games played by the rules. Each ± is the sampling error, at 95% confidence.",
        "The last round counts even if it is cut short, and the BP are the whole party's.",
        "",
        "The play assumed",
        *(f"  {line}" for line in assumes),
    ]
    return data, lines


def _percent(estimate: Estimate) -> str:
    """A sample never shows that something is certain."""
    value = (
        "<0.1%" if estimate.value < 0.001 else ">99.9%" if estimate.value > 0.999 else f"{estimate.value:.1%}"
    )
    return f"{value:>6} ± {max(0.001, estimate.error):.1%}"


def _plain(estimate: Estimate) -> str:
    return f"{estimate.value:6.2f} ± {estimate.error:.2f}"


def _party(arguments: Namespace) -> tuple[list[Hero], str]:
    scores = _numbers("scores", arguments.scores, LEAST_SCORE, MOST_SCORE)
    if len(scores) > MOST_HEROES:
        raise Refusal(f"--scores takes at most {MOST_HEROES} heroes, not {len(scores)}.")
    columns, told = [], []
    for option, (default, least, most) in _HERO_OPTIONS.items():
        given = _numbers(option, getattr(arguments, option) or [str(default)], least, most)
        if len(given) not in (1, len(scores)):
            raise Refusal(
                f"--{option} takes one number for all, or one for each of the {len(scores)} heroes."
            )
        columns.append(given * (len(scores) // len(given)))
        told.append(f"{'BP' if option == 'bp' else option.title()} {'/'.join(map(str, given))}")
    heroes = [
        Hero(f"Hero {number}", body, body, toughness, reaction, armor, usual=score)
        for number, (score, body, toughness, reaction, armor) in enumerate(
            zip(scores, *columns, strict=True), 1
        )
    ]
    return heroes, f"Scores {'/'.join(map(str, scores))} for every action, with {listed(told)}."


def _numbers(option: str, typed: list[str], least: int, most: int) -> list[int]:
    words = Words(re.findall(r"[^\s,]+", " ".join(typed)), f"--{option} 5,6,6,8")
    return [words.number(f"value of --{option}", least, most) for _ in range(max(1, len(words)))]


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
