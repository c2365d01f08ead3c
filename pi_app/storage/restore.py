"""Bringing a backup back.

`unpack` is slow, changes nothing in play, and suits any thread. `restore` is quick.
"""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple

from pi_app.engine.game import Game
from pi_app.errors import Refusal, shown
from pi_app.files import input_name, read_input
from pi_app.settings import load_settings
from pi_app.storage import backup, folder
from pi_app.storage.backup import JOURNAL, LOG, PAIRING, SETTINGS, check_size, typed_files
from pi_app.storage.errors import Newer, explained
from pi_app.storage.journal import Journal
from pi_app.storage.reader import Reader

_UNPACKED = ".unpacked-"


class Unpacked(NamedTuple):
    """A backup that has passed every check, and waits in the prop's folder."""

    path: Path
    games: int
    own_files: int
    # What the user should know, in sentences.
    remarks: list[str]


def unpack(source: Path | bytes, home: Path, new_game: Game, name: str = "The file") -> Unpacked:
    """Takes a backup, a copy of a prop's folder (zipped or not), or a journal alone.

    A later call makes this one's result void. `name` is for messages about bytes.
    """
    name = input_name(source) if isinstance(source, Path) else name
    with explained(f"{name} cannot be restored"):
        for earlier in home.glob(f"{_UNPACKED}*"):
            shutil.rmtree(earlier)
        home.mkdir(parents=True, exist_ok=True)
        staged = Path(mkdtemp(prefix=_UNPACKED, dir=home))
        try:
            alone = _extract(source, staged, name)
            games, remarks = _prepare_journal(staged, new_game, name, may_salvage=alone)
            if not alone:
                remarks += _prepare_settings(staged, name)
                for own in backup.OWN_FOLDERS:
                    (staged / own).mkdir(exist_ok=True)
            for path in (*staged.rglob("*"), staged):
                folder.sync(path)
        except BaseException:
            shutil.rmtree(staged)
            raise
    return Unpacked(staged, games, len(typed_files(staged).keys() - {SETTINGS}), remarks)


def restore(unpacked: Unpacked, journal: Journal | None = None) -> Path | None:
    """Returns the folder that keeps what was replaced, if anything was.

    In a running prop, give its journal, on the loop. Otherwise the folder must be `claimed`.
    """
    if not unpacked.path.exists():
        raise Refusal("Another backup has been opened since. Choose this one again.")
    with explained("Nothing was restored"):
        replaced = os.listdir(unpacked.path)
        if journal:
            # The phones may have been revoked since it was unpacked.
            pairing = journal.store.notes(PAIRING)
            kept = journal.swap_in(unpacked.path)
            journal.store.put(pairing)
        else:
            kept = folder.swap_in(unpacked.path)
    if kept:
        # Going back would otherwise take away the files that have stayed.
        with suppress(OSError):
            files = typed_files(kept.parent)
            _copy({name: files[name] for name in files if name.partition("/")[0] not in replaced}, kept)
    return kept


@contextmanager
def claimed(home: Path) -> Iterator[None]:
    """Keeps a prop from starting. It opens no journal, so even a newer one can be set aside."""
    with closing(folder.Claim(home)) as claim:
        with explained(f"{home} cannot be written"):
            claim.hold()
            folder.finish_swaps(home)
        yield


def _extract(source: Path | bytes, staged: Path, name: str) -> bool:
    """Says whether it was a journal alone."""
    if isinstance(source, Path) and source.is_dir():
        files = typed_files(source) | {each: source / each for each in (JOURNAL, LOG)}
        check_size([path.stat().st_size for path in files.values() if path.exists()], name)
        _copy(files, staged)
        return False
    content = source if isinstance(source, bytes) else read_input(source, backup.MOST_BYTES)
    check_size([len(content)], name)
    if not content.startswith(b"PK"):
        (staged / JOURNAL).write_bytes(content)
        if isinstance(source, Path):
            _copy({LOG: Path(f"{source}-wal")}, staged)
        return True
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            members = list(_members(archive, name))
            check_size([member.file_size for member in members], name)
            archive.extractall(staged, members)
    except backup.ZIP_ERRORS as error:
        raise Refusal(f"{name} is damaged or incomplete: {error}.") from None
    return False


def _members(archive: zipfile.ZipFile, name: str) -> Iterator[zipfile.ZipInfo]:
    """Those that belong in the prop's folder, each renamed to its place there."""
    members = {PurePosixPath(each.filename): each for each in archive.infolist() if not each.is_dir()}
    # A folder that was zipped by hand has its own name before each file's.
    journals = [path for path in members if path.name == JOURNAL]
    root = min(journals, key=lambda path: len(path.parts), default=PurePosixPath()).parent
    for path, member in members.items():
        if path.is_absolute() or ".." in path.parts:
            raise Refusal(f"{name} cannot be restored: {shown(str(path))} lies outside the prop's folder.")
        member.filename = str(path.relative_to(root)) if path.is_relative_to(root) else ""
        if member.filename in (JOURNAL, LOG) or backup.is_typed(PurePosixPath(member.filename)):
            yield member
        elif archive.comment == backup.COMMENT and not any(part[0] == "." for part in path.parts):
            raise Newer(name, f"it holds {shown(str(path))}")


def _copy(files: dict[str, Path], target: Path) -> None:
    for name, path in files.items():
        if path.is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / name)


def _prepare_journal(staged: Path, new_game: Game, name: str, may_salvage: bool) -> tuple[int, list[str]]:
    """Checks every row, and writes them anew in the present format, with this prop's pairing."""
    path, not_a_backup = staged / JOURNAL, Refusal(f"{name} is not a Portcullis backup.")
    # What an earlier restore replaced may have had no games yet.
    if not (path.exists() or Path(name).name.startswith(folder.REPLACED)):
        raise not_a_backup
    reader, pairing = Reader(path), {}
    with suppress(Refusal), closing(Reader(staged.parent / JOURNAL)) as present:
        pairing = present.notes(PAIRING)
    with _named(name, staged), closing(reader.copy()) as database:
        backup.set_pairing(database, pairing)
        folder.write_journal(database, path)
        with closing(Journal(staged, new_game, writable=False)) as journal:
            games = journal.games()
            for saved in games:
                if isinstance(saved.problem, Newer):
                    raise saved.problem
    for suffix in folder.LOG_SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    if not reader.damaged:
        return len(games), []
    if not may_salvage:
        raise Refusal(f"The games in {name} are damaged. To salvage them, restore its {JOURNAL} alone.")
    if not games:
        raise not_a_backup
    return len(games), ["The file was damaged. All that could be read has been taken."]


def _prepare_settings(staged: Path, name: str) -> list[str]:
    """Settings from a window would put out a built prop's rings and screens, and shut out its phones."""
    path = staged / SETTINGS
    if (staged.parent / SETTINGS).exists():
        path.touch()
    with _named(name, staged):
        theirs = load_settings(staged)
    with suppress(Refusal):
        ours = load_settings(staged.parent)
        if theirs == ours:
            return []
        if theirs.hardware != ours.hardware and (staged.parent / SETTINGS).exists():
            path.unlink()
            kind = "a built prop" if theirs.hardware else "a window"
            return [f"Its settings are for {kind}, so the present ones stay."]
        if theirs.hardware and not ours.hardware:
            return [f"Its settings are for a built prop. To play in a window, delete {SETTINGS}."]
    return ["Its settings apply from the prop's next start."]


@contextmanager
def _named(name: str, staged: Path) -> Iterator[None]:
    """A refusal names the user's file, and not the place where it is being checked."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {str(refusal).replace(f'{staged}{os.sep}', '')}") from None
