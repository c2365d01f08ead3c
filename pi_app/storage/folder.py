"""The prop's folder: claiming it, and replacing what is in it so that a kill at any moment loses nothing."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from pi_app.errors import Refusal
from pi_app.files import sync_folder

LOG_SUFFIXES = ("-wal", "-shm")
_RESTORING, REPLACED = ".restoring-", "replaced-"


class Claim:
    """Only one program writes to a folder. SQLite's lock works everywhere, and dies with the process."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lock"
        self._database: sqlite3.Connection | None = None
        self._identity: object = None

    def hold(self) -> None:
        """Takes it, or takes it again if the folder was removed."""
        if self._database and identity(self._path) == self._identity:
            return
        self.close()
        folder = self._path.parent
        folder.mkdir(parents=True, exist_ok=True)
        # SQLite's complaint about a garbled lock would be taken for damage to the journal.
        if self._path.exists() and self._path.stat().st_size:
            os.truncate(self._path, 0)
        database = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        try:
            database.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            database.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(
                    f"Portcullis is already running on {folder}. Stop it first, or use its phone page. "
                    "A second prop needs another folder, in PORTCULLIS_HOME."
                ) from None
            raise
        self._database, self._identity = database, identity(self._path)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None


def identity(path: Path) -> object:
    """What tells this file from another under the same name. None if there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


def install(database: sqlite3.Connection, path: Path, why: str) -> Path | None:
    """Makes this the journal. Returns where the file that was there has been kept, named for `why`."""
    draft = path.with_suffix(".new")
    kept = next(p for n in count(1) if not (p := path.with_suffix(f".{why}-{n}.sqlite3")).exists())
    copies = [(Path(f"{path}{suffix}"), Path(f"{kept}{suffix}")) for suffix in ("", "-wal")]
    try:
        write_journal(database, draft)
        for original, duplicate in copies:
            if original.exists() and (original == path or original.stat().st_size):
                duplicate.touch(0o600)
                sync(shutil.copyfile(original, duplicate))
    except BaseException:
        for partial in (draft, *(duplicate for _, duplicate in copies)):
            with suppress(OSError):
                partial.unlink()
        raise
    # SQLite would play the old file's log into the new one.
    for suffix in LOG_SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    draft.replace(path)
    sync(path.parent)
    return kept if kept.exists() else None


def write_journal(database: sqlite3.Connection, path: Path) -> None:
    for suffix in ("", "-journal", *LOG_SUFFIXES):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    # The notes hold the phone's pairing secret.
    path.touch(0o600)
    with closing(sqlite3.connect(path)) as file:
        # In short steps with no wait for the disk, since each holds up the reads from `database`.
        file.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        database.backup(file, pages=64)
        file.execute("PRAGMA journal_mode = WAL")
    sync(path)


def sync(path: Path) -> None:
    if path.is_dir():
        sync_folder(path)
    else:
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def swap_in(staged: Path) -> Path | None:
    """Moves all that is in `staged` up into the folder. Returns where what was there has been kept."""
    folder = staged.parent
    number = next(n for n in count(1) if not (folder / f"{REPLACED}{n}").exists())
    # From here on, the next start finishes the work if this program does not.
    return _finish_swap(staged.rename(folder / f"{_RESTORING}{number}"))


def finish_swaps(folder: Path) -> None:
    for staged in folder.glob(f"{_RESTORING}*"):
        _finish_swap(staged)


def _finish_swap(staged: Path) -> Path | None:
    """If a move is refused, all are taken back."""
    kept = staged.with_name(staged.name.replace(_RESTORING, REPLACED))
    done = []
    try:
        kept.mkdir(exist_ok=True)
        for source, target in _moves(staged, kept):
            source.rename(target)
            done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            target.rename(source)
        shutil.rmtree(staged)
        with suppress(OSError):
            kept.rmdir()
        raise
    staged.rmdir()
    if any(kept.iterdir()):
        return kept
    kept.rmdir()
    return None


def _moves(staged: Path, kept: Path) -> Iterator[tuple[Path, Path]]:
    folder = staged.parent
    for name in sorted(os.listdir(staged)):
        for old in (f"{name}{suffix}" for suffix in (*LOG_SUFFIXES, "")):
            if os.path.lexists(folder / old):
                yield folder / old, kept / old
        yield staged / name, folder / name
