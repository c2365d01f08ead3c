"""All that the user has stored, as one zip file, and back. The phones' pairing secret stays with the prop.

`make_backup` and `unpack` are slow, change nothing in play, and suit any thread. `restore` is quick.
"""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import IO, NamedTuple

from pi_app.errors import Refusal, shown
from pi_app.settings import load_settings
from pi_app.storage import folder, format
from pi_app.storage.errors import FILE_ERRORS, Newer
from pi_app.storage.journal import Journal
from pi_app.storage.reader import Reader

# The folders of the GM's own files.
OWN_FOLDERS = ("challenges",)
# Of what a backup holds, unpacked.
MOST_BYTES, MOST_FILES = 256 * 2**20, 10_000

_SETTINGS, _JOURNAL, _LOG = "settings.toml", format.FILE_NAME, f"{format.FILE_NAME}-wal"
# The notes whose keys start so belong to one prop, and neither leave it nor enter it.
_PAIRING = "pairing"
_COMMENT = b"Portcullis backup"
_UNPACKED = ".unpacked-"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Unpacked(NamedTuple):
    """A backup that has passed every check, and waits in the prop's folder."""

    path: Path
    games: int
    own_files: int
    # What the user should know, in sentences.
    remarks: list[str]


class _File(NamedTuple):
    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


def make_backup(journal: Journal) -> bytes:
    """It holds the steps that could not be saved, too."""
    content = BytesIO()
    with _explained("The backup cannot be made"), closing(journal.store.copy()) as database:
        for table in format.NOTE_TABLES:
            database.execute(f"DELETE FROM {table} WHERE key GLOB ?", (f"{_PAIRING}*",))
        # A deleted row's bytes could otherwise stay in the file.
        database.executescript("VACUUM")
        games = database.serialize()
        files = [file for file in _files_in(journal.folder) if str(file.name) not in (_JOURNAL, _LOG)]
        files.append(_File(PurePosixPath(_JOURNAL), len(games), partial(BytesIO, games)))
        _check_size(files, str(journal.folder))
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.comment = _COMMENT
            for file in files:
                with file.open() as source, archive.open(str(file.name), "w") as target:
                    shutil.copyfileobj(source, target)
    return content.getvalue()


def save_backup(content: bytes, path: Path) -> None:
    """It replaces an earlier backup, but no other file."""
    with _explained(f"{path} cannot be written"):
        if path.exists() and not path.is_file():
            path.write_bytes(content)
        elif path.exists() and path.stat().st_size and not _is_ours(path):
            raise Refusal(f"{path} is there already, and is no backup. Choose another name.")
        else:
            folder.write_whole(path.resolve(), content)


def unpack(source: Path | bytes, home: Path, name: str = "The file") -> Unpacked:
    """Takes a backup, a copy of a prop's folder (zipped or not), or a journal alone.

    A later call makes this one's result void. `name` is for messages about bytes.
    """
    name = str(source) if isinstance(source, Path) else name
    with _explained(f"{name} cannot be restored"):
        for earlier in home.glob(f"{_UNPACKED}*"):
            shutil.rmtree(earlier)
        home.mkdir(parents=True, exist_ok=True)
        staged = Path(mkdtemp(prefix=_UNPACKED, dir=home))
        try:
            alone = _extract(source, staged, name)
            games, remarks = _prepare_journal(staged, name, may_salvage=alone)
            if not alone:
                remarks += _prepare_settings(staged, name)
                for own in OWN_FOLDERS:
                    (staged / own).mkdir(exist_ok=True)
            for path in (*staged.rglob("*"), staged):
                folder.sync(path)
        except BaseException:
            shutil.rmtree(staged)
            raise
    return Unpacked(staged, games, sum(len(file.name.parts) > 1 for file in _files_in(staged)), remarks)


def restore(unpacked: Unpacked, journal: Journal | None = None) -> Path | None:
    """Returns the folder that keeps what was replaced, if anything was.

    In a running prop, give its journal, on the loop. Otherwise the folder must be `claimed`.
    """
    if not unpacked.path.exists():
        raise Refusal("Another backup has been opened since. Choose this one again.")
    with _explained("Nothing was restored"):
        if not journal:
            return folder.swap_in(unpacked.path)
        # The phones may have been revoked since it was unpacked.
        pairing = journal.store.notes(_PAIRING)
        kept = journal.swap_in(unpacked.path)
        journal.store.put(pairing)
        return kept


@contextmanager
def claimed(home: Path) -> Iterator[None]:
    """Keeps a prop from starting. It opens no journal, so even a newer one can be set aside."""
    with closing(folder.Claim(home)) as claim:
        with _explained(f"{home} cannot be written"):
            claim.hold()
            folder.finish_swaps(home)
        yield


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except FILE_ERRORS as error:
        raise Refusal(f"{failure}: {getattr(error, 'strerror', None) or error}.") from error


def _is_ours(path: Path) -> bool:
    with suppress(*_ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return archive.comment == _COMMENT
    return False


def _belongs(name: PurePosixPath) -> bool:
    own = len(name.parts) > 1 and name.parts[0] in OWN_FOLDERS
    return str(name) in (_SETTINGS, _JOURNAL, _LOG) or (own and not any(p[0] == "." for p in name.parts))


def _file_at(path: Path, name: PurePosixPath) -> _File:
    return _File(name, path.stat().st_size, lambda: path.open("rb"))


def _files_in(home: Path) -> Iterator[_File]:
    paths = [home / name for name in (_SETTINGS, _JOURNAL, _LOG)]
    for own in OWN_FOLDERS:
        if (home / own).is_dir():
            # rglob would pass over a folder that it may not read.
            os.listdir(home / own)
            paths += sorted((home / own).rglob("*"))
    for path in paths:
        if path.is_file() and _belongs(name := PurePosixPath(path.relative_to(home).as_posix())):
            yield _file_at(path, name)


def _files_of(archive: zipfile.ZipFile, name: str) -> Iterator[_File]:
    members = {PurePosixPath(each.filename): each for each in archive.infolist() if not each.is_dir()}
    # A folder that was zipped by hand has its own name before each file's.
    journals = [path for path in members if path.name == _JOURNAL]
    root = min(journals, key=lambda path: len(path.parts), default=PurePosixPath()).parent
    for path, member in members.items():
        if path.is_absolute() or ".." in path.parts or (os.name == "nt" and {"\\", ":"} & set(str(path))):
            raise Refusal(f"{name} cannot be restored: {shown(str(path))} lies outside the prop's folder.")
        if path.is_relative_to(root) and _belongs(inside := path.relative_to(root)):
            yield _File(inside, member.file_size, partial(archive.open, member))
        elif archive.comment == _COMMENT and not any(part[0] == "." for part in path.parts):
            raise Newer(name, f"it holds {shown(str(path))}")


def _check_size(files: list[_File], name: str) -> None:
    if len(files) > MOST_FILES or sum(file.size for file in files) > MOST_BYTES:
        raise Refusal(f"{name} is too large: a backup holds {MOST_BYTES >> 20} MB or {MOST_FILES:,} files.")


def _extract(source: Path | bytes, staged: Path, name: str) -> bool:
    """Says whether it was a journal alone."""
    if isinstance(source, Path) and source.is_dir():
        _write_files(list(_files_in(source)), staged, name)
        return False
    if isinstance(source, Path) and not source.is_file():
        with source.open("rb") as stream:
            source = stream.read(MOST_BYTES + 1)
    if isinstance(source, bytes):
        files = [_File(PurePosixPath(_JOURNAL), len(source), partial(BytesIO, source))]
    else:
        paths = {_JOURNAL: source, _LOG: Path(f"{source}-wal")}
        files = [_file_at(path, PurePosixPath(inside)) for inside, path in paths.items() if path.exists()]
    _check_size(files, name)
    with files[0].open() as file:
        if alone := file.read(2) != b"PK":
            _write_files(files, staged, name)
        else:
            try:
                with zipfile.ZipFile(file) as archive:
                    _write_files(list(_files_of(archive, name)), staged, name)
            except _ZIP_ERRORS as error:
                raise Refusal(f"{name} is damaged or incomplete: {error}.") from None
    return alone


def _write_files(files: list[_File], staged: Path, name: str) -> None:
    _check_size(files, name)
    for file in files:
        (path := staged / file.name).parent.mkdir(parents=True, exist_ok=True)
        with file.open() as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)


def _prepare_journal(staged: Path, name: str, may_salvage: bool) -> tuple[int, list[str]]:
    """Checks every row, and writes them anew in the present format, with this prop's pairing."""
    path, not_a_backup = staged / _JOURNAL, Refusal(f"{name} is not a Portcullis backup.")
    if not path.exists():
        raise not_a_backup
    reader, pairing = Reader(path), {}
    with suppress(Refusal), closing(Reader(staged.parent / _JOURNAL)) as present:
        pairing = present.notes(_PAIRING)
    with _named(name, staged), closing(reader.copy()) as database:
        theirs = database.execute("SELECT key FROM notes WHERE key GLOB ?", (f"{_PAIRING}*",))
        format.write(database, (), {key: b"" for (key,) in theirs} | pairing)
        folder.write_journal(database, path)
        with closing(Journal(staged, writable=False)) as journal:
            games = journal.games()
            for saved in games:
                if isinstance(saved.problem, Newer):
                    raise saved.problem
    for suffix in folder.LOG_SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    if not reader.damaged:
        return len(games), []
    if not may_salvage:
        raise Refusal(f"The games in {name} are damaged. To salvage them, restore its {_JOURNAL} alone.")
    if not games:
        raise not_a_backup
    return len(games), ["The file was damaged. All that could be read has been taken."]


def _prepare_settings(staged: Path, name: str) -> list[str]:
    """Settings from a window would put out a built prop's rings and screens, and shut out its phones."""
    path = staged / _SETTINGS
    if (staged.parent / _SETTINGS).exists():
        path.touch()
    with _named(name, staged):
        theirs = load_settings(staged)
    with suppress(Refusal):
        ours = load_settings(staged.parent)
        if theirs == ours:
            return []
        if theirs.hardware != ours.hardware and (staged.parent / _SETTINGS).exists():
            path.unlink()
            kind = "a built prop" if theirs.hardware else "a window"
            return [f"Its settings are for {kind}, so the present ones stay."]
        if theirs.hardware and not ours.hardware:
            return [f"Its settings are for a built prop. To play in a window, delete {_SETTINGS}."]
    return ["Its settings apply from the prop's next start."]


@contextmanager
def _named(name: str, staged: Path) -> Iterator[None]:
    """A refusal names the user's file, and not the place where it is being checked."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {str(refusal).replace(f'{staged}{os.sep}', '')}") from None
