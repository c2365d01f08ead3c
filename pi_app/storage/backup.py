"""All that the user has stored, as one zip file. The phones' pairing secret stays with the prop."""

import os
import sqlite3
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path, PurePath

from pi_app.errors import Refusal
from pi_app.files import write_whole
from pi_app.storage import format
from pi_app.storage.errors import explained
from pi_app.storage.journal import Journal

# The folders of the GM's own files.
OWN_FOLDERS = ("challenges", "adversaries", "encounters")
# Of what a backup holds, unpacked.
MOST_BYTES, MOST_FILES = 256 * 2**20, 10_000

SETTINGS, JOURNAL, LOG = "settings.toml", format.FILE_NAME, f"{format.FILE_NAME}-wal"
# The notes whose keys start so belong to one prop, and neither leave it nor enter it.
PAIRING = "pairing"
COMMENT = b"Portcullis backup"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def make_backup(journal: Journal) -> bytes:
    """It holds the steps that could not be saved, too. It is slow, and suits any thread."""
    content = BytesIO()
    with explained("The backup cannot be made"), closing(journal.store.copy()) as database:
        set_pairing(database, {})
        # A deleted row's bytes could otherwise stay in the file.
        database.executescript("VACUUM")
        games, files = database.serialize(), typed_files(journal.folder)
        check_size([len(games), *(path.stat().st_size for path in files.values())], str(journal.folder))
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.comment = COMMENT
            archive.writestr(JOURNAL, games)
            for name, path in files.items():
                archive.writestr(name, path.read_bytes())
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


def set_pairing(database: sqlite3.Connection, pairing: Mapping[str, bytes]) -> None:
    present = database.execute("SELECT key FROM notes WHERE key GLOB ?", (f"{PAIRING}*",))
    format.write(database, (), {key: b"" for (key,) in present} | dict(pairing))


def is_typed(name: PurePath) -> bool:
    """Whether it is the settings, or one of the GM's own files."""
    own = len(name.parts) > 1 and name.parts[0] in OWN_FOLDERS
    return str(name) == SETTINGS or (own and not any(part[0] == "." for part in name.parts))


def typed_files(home: Path) -> dict[str, Path]:
    """By their names in a backup."""
    paths = [home / SETTINGS]
    for own in OWN_FOLDERS:
        if (home / own).is_dir():
            # rglob would pass over a folder that it may not read.
            os.listdir(home / own)
            paths += sorted((home / own).rglob("*"))
    names = (path.relative_to(home) for path in paths if path.is_file())
    return {name.as_posix(): home / name for name in names if is_typed(name)}


def check_size(sizes: list[int], name: str) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        raise Refusal(f"{name} is too large: a backup holds {MOST_BYTES >> 20} MB or {MOST_FILES:,} files.")


def _is_ours(path: Path) -> bool:
    with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return archive.comment == COMMENT
    return False
