"""Changing a file so that a power cut leaves it as it was or as it should be, never half written."""

import os
from pathlib import Path

from pi_app.errors import Refusal


def write_whole(path: Path, content: bytes) -> None:
    """Makes the folder if need be, and writes through a link."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.new")
    try:
        new_folders = [folder for folder in target.parents if not folder.exists()]
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        for entry in (target, *new_folders):
            sync_folder(entry.parent)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def sync_folder(folder: Path) -> None:
    """A file's name is on disk only once its folder is. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
