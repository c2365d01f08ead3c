"""Bringing a backup back.

`unpack` is slow, changes nothing in play, and suits any thread. `restore` is quick.
"""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple

from pi_app.engine.game import Game
from pi_app.errors import Refusal, shown
from pi_app.settings import load_settings
from pi_app.storage import folder, format
from pi_app.storage.backup import (
    COMMENT,
    JOURNAL,
    LOG,
    MOST_BYTES,
    OWN_FOLDERS,
    PAIRING,
    SETTINGS,
    ZIP_ERRORS,
    File,
    belongs,
    check_size,
    file_at,
    files_in,
)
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
    name = str(source) if isinstance(source, Path) else name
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
                for own in OWN_FOLDERS:
                    (staged / own).mkdir(exist_ok=True)
            for path in (*staged.rglob("*"), staged):
                folder.sync(path)
        except BaseException:
            shutil.rmtree(staged)
            raise
    return Unpacked(staged, games, sum(len(file.name.parts) > 1 for file in files_in(staged)), remarks)


def restore(unpacked: Unpacked, journal: Journal | None = None) -> Path | None:
    """Returns the folder that keeps what was replaced, if anything was.

    In a running prop, give its journal, on the loop. Otherwise the folder must be `claimed`.
    """
    if not unpacked.path.exists():
        raise Refusal("Another backup has been opened since. Choose this one again.")
    with explained("Nothing was restored"):
        if not journal:
            return folder.swap_in(unpacked.path)
        # The phones may have been revoked since it was unpacked.
        pairing = journal.store.notes(PAIRING)
        kept = journal.swap_in(unpacked.path)
        journal.store.put(pairing)
        return kept


@contextmanager
def claimed(home: Path) -> Iterator[None]:
    """Keeps a prop from starting. It opens no journal, so even a newer one can be set aside."""
    with closing(folder.Claim(home)) as claim:
        with explained(f"{home} cannot be written"):
            claim.hold()
            folder.finish_swaps(home)
        yield


def _files_of(archive: zipfile.ZipFile, name: str) -> Iterator[File]:
    members = {PurePosixPath(each.filename): each for each in archive.infolist() if not each.is_dir()}
    # A folder that was zipped by hand has its own name before each file's.
    journals = [path for path in members if path.name == JOURNAL]
    root = min(journals, key=lambda path: len(path.parts), default=PurePosixPath()).parent
    for path, member in members.items():
        if path.is_absolute() or ".." in path.parts or (os.name == "nt" and {"\\", ":"} & set(str(path))):
            raise Refusal(f"{name} cannot be restored: {shown(str(path))} lies outside the prop's folder.")
        if path.is_relative_to(root) and belongs(inside := path.relative_to(root)):
            yield File(inside, member.file_size, partial(archive.open, member))
        elif archive.comment == COMMENT and not any(part[0] == "." for part in path.parts):
            raise Newer(name, f"it holds {shown(str(path))}")


def _extract(source: Path | bytes, staged: Path, name: str) -> bool:
    """Says whether it was a journal alone."""
    if isinstance(source, Path) and source.is_dir():
        _write_files(list(files_in(source)), staged, name)
        return False
    if isinstance(source, Path) and not source.is_file():
        with source.open("rb") as stream:
            source = stream.read(MOST_BYTES + 1)
    if isinstance(source, bytes):
        files = [File(PurePosixPath(JOURNAL), len(source), partial(BytesIO, source))]
    else:
        paths = {JOURNAL: source, LOG: Path(f"{source}-wal")}
        files = [file_at(path, PurePosixPath(inside)) for inside, path in paths.items() if path.exists()]
    check_size(files, name)
    with files[0].open() as file:
        if alone := file.read(2) != b"PK":
            _write_files(files, staged, name)
        else:
            try:
                with zipfile.ZipFile(file) as archive:
                    _write_files(list(_files_of(archive, name)), staged, name)
            except ZIP_ERRORS as error:
                raise Refusal(f"{name} is damaged or incomplete: {error}.") from None
    return alone


def _write_files(files: list[File], staged: Path, name: str) -> None:
    check_size(files, name)
    for file in files:
        (path := staged / file.name).parent.mkdir(parents=True, exist_ok=True)
        with file.open() as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)


def _prepare_journal(staged: Path, new_game: Game, name: str, may_salvage: bool) -> tuple[int, list[str]]:
    """Checks every row, and writes them anew in the present format, with this prop's pairing."""
    path, not_a_backup = staged / JOURNAL, Refusal(f"{name} is not a Portcullis backup.")
    if not path.exists():
        raise not_a_backup
    reader, pairing = Reader(path), {}
    with suppress(Refusal), closing(Reader(staged.parent / JOURNAL)) as present:
        pairing = present.notes(PAIRING)
    with _named(name, staged), closing(reader.copy()) as database:
        theirs = database.execute("SELECT key FROM notes WHERE key GLOB ?", (f"{PAIRING}*",))
        format.write(database, (), {key: b"" for (key,) in theirs} | pairing)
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
