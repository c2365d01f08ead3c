"""All that the user has stored, as one zip file. The phones' pairing secret stays with the prop."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pi_app.errors import Refusal
from pi_app.files import write_whole
from pi_app.storage import format
from pi_app.storage.errors import explained
from pi_app.storage.journal import Journal

# The folders of the GM's own files.
OWN_FOLDERS = ("challenges",)
# Of what a backup holds, unpacked.
MOST_BYTES, MOST_FILES = 256 * 2**20, 10_000

SETTINGS, JOURNAL, LOG = "settings.toml", format.FILE_NAME, f"{format.FILE_NAME}-wal"
# The notes whose keys start so belong to one prop, and neither leave it nor enter it.
PAIRING = "pairing"
COMMENT = b"Portcullis backup"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class File(NamedTuple):
    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


def make_backup(journal: Journal) -> bytes:
    """It holds the steps that could not be saved, too. It is slow, and suits any thread."""
    content = BytesIO()
    with explained("The backup cannot be made"), closing(journal.store.copy()) as database:
        for table in format.NOTE_TABLES:
            database.execute(f"DELETE FROM {table} WHERE key GLOB ?", (f"{PAIRING}*",))
        # A deleted row's bytes could otherwise stay in the file.
        database.executescript("VACUUM")
        games = database.serialize()
        files = [file for file in files_in(journal.folder) if str(file.name) not in (JOURNAL, LOG)]
        files.append(File(PurePosixPath(JOURNAL), len(games), partial(BytesIO, games)))
        check_size(files, str(journal.folder))
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.comment = COMMENT
            for file in files:
                with file.open() as source, archive.open(str(file.name), "w") as target:
                    shutil.copyfileobj(source, target)
    return content.getvalue()


def save_backup(content: bytes, path: Path) -> None:
    """It replaces an earlier backup, but no other file."""
    with explained(f"{path} cannot be written"):
        if path.exists() and not path.is_file():
            path.write_bytes(content)
        elif path.exists() and path.stat().st_size and not _is_ours(path):
            raise Refusal(f"{path} is there already, and is no backup. Choose another name.")
        else:
            # A missing folder is more likely a stick that is not plugged in than one to be made.
            path.parent.stat()
            write_whole(path, content)


def belongs(name: PurePosixPath) -> bool:
    own = len(name.parts) > 1 and name.parts[0] in OWN_FOLDERS
    return str(name) in (SETTINGS, JOURNAL, LOG) or (own and not any(p[0] == "." for p in name.parts))


def file_at(path: Path, name: PurePosixPath) -> File:
    return File(name, path.stat().st_size, lambda: path.open("rb"))


def files_in(home: Path) -> Iterator[File]:
    paths = [home / name for name in (SETTINGS, JOURNAL, LOG)]
    for own in OWN_FOLDERS:
        if (home / own).is_dir():
            # rglob would pass over a folder that it may not read.
            os.listdir(home / own)
            paths += sorted((home / own).rglob("*"))
    for path in paths:
        if path.is_file() and belongs(name := PurePosixPath(path.relative_to(home).as_posix())):
            yield file_at(path, name)


def check_size(files: list[File], name: str) -> None:
    if len(files) > MOST_FILES or sum(file.size for file in files) > MOST_BYTES:
        raise Refusal(f"{name} is too large: a backup holds {MOST_BYTES >> 20} MB or {MOST_FILES:,} files.")


def _is_ours(path: Path) -> bool:
    with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return archive.comment == COMMENT
    return False
