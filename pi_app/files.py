"""Reading a file that the user names; and changing one so that a power cut never leaves half of it."""

import os
from pathlib import Path

from pi_app.errors import Refusal

# As a file's name on the command line, it means standard input or output.
STANDARD_STREAM = Path("-")


def read_input(path: Path, most: int) -> bytes:
    """One byte over `most` shows that there is more."""
    piped = path == STANDARD_STREAM
    with open(0 if piped else path, "rb", closefd=not piped) as file:
        return file.read(most + 1)


def input_name(path: Path) -> str:
    return "The input" if path == STANDARD_STREAM else str(path)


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
