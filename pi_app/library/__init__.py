"""The challenges that a GM can open: the built-in entries, and the files in the GM's own folder.

Nothing is read until it is asked for, and nothing is read twice unless its file has changed.
Any thread may call any method.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.rules.adventure.definition import Definition

if TYPE_CHECKING:
    from pi_app.documents import Document
    from pi_app.library.reading import Reading

BUILT_IN = Path(__file__).parent.parent / "data" / "challenges"
MOST_FILES = 2000


class Unusable(KeyError, Refusal):
    """To a mapping, a missing key. To a GM, what is wrong with their file."""

    def __str__(self) -> str:
        return str(self.args[0])


@cache
def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*.toml"))}


def id_for(name: str) -> str:
    """The id that a file of this name has. A copy of a built-in entry stands beside it, as my-ID."""
    from pi_app.rules.words import fold

    entry_id = "-".join(re.findall(r"[^\W_]+", fold(name).removesuffix(".toml")))[:40].rstrip("-")
    usable = entry_id and entry_id not in built_in() and not entry_id.isdecimal()
    return entry_id if usable else f"my-{entry_id or 'challenge'}"[:40]


class Library(Mapping[str, Definition]):
    """Holds only the entries that can be played. `problems` tells of the other files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[str, Path] | None = None
        self._strays: dict[str, str] = {}
        self._readings: dict[str, Reading] = {}

    def __getitem__(self, entry_id: str) -> Definition:
        reading = self.reading(entry_id)
        if reading is None:
            raise KeyError(entry_id)
        if reading.entry is None:
            raise Unusable(str(reading.mistakes))
        return reading.entry

    def __iter__(self) -> Iterator[str]:
        return (entry_id for entry_id in self.ids() if entry_id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def ids(self) -> list[str]:
        """Those of the bad files too."""
        return [*built_in(), *self._own_files()]

    def path(self, entry_id: str) -> Path | None:
        if entry_id not in built_in() and entry_id not in self._own_files():
            self.refresh()
        return built_in().get(entry_id) or self._own_files().get(entry_id)

    def text(self, entry_id: str) -> str:
        """The entry's file as it is written, for a GM to copy or edit."""
        from pi_app.documents import MOST_BYTES

        if (path := self.path(entry_id)) is None:
            raise Refusal(f"There is no challenge {shown(entry_id)}. {did_you_mean(entry_id, self.ids())}")
        try:
            if path.stat().st_size > MOST_BYTES:
                raise Refusal(f"{path} is too large: the most is {MOST_BYTES // 1024} KB.")
            return path.read_text("utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise Refusal(f"{path} cannot be read as UTF-8 text: {error}") from None

    def refresh(self) -> None:
        """Looks for files that have come or gone."""
        files: dict[str, Path] = {}
        strays = {}
        try:
            with os.scandir(self.folder) as found:
                names = sorted(each.name for each in found if _is_file(each) and each.name[0] not in ".~")
        except FileNotFoundError:
            names = []
        except OSError as error:
            names, strays[self.folder.name] = [], f"{self.folder} cannot be read: {error.strerror}."
        for name in names:
            path = self.folder / name
            if name.casefold().endswith(".toml.txt"):
                strays[name] = f"{path}: only files that end in .toml are read. Rename it."
            elif not name.casefold().endswith(".toml"):
                continue
            elif len(files) == MOST_FILES:
                strays[name] = f"{path}: the folder holds over {MOST_FILES} challenges. Move some out."
            elif (twin := files.setdefault(id_for(name), path)) != path:
                strays[name] = f"{path}: {twin.name} has the id {id_for(name)} already. Rename one of them."
        self._files, self._strays = files, strays

    def problems(self) -> dict[str, str]:
        """What is wrong with each file that cannot be played, by its name."""
        readings = {path.name: self.reading(entry_id) for entry_id, path in self._own_files().items()}
        bad = {name: str(each.mistakes) for name, each in readings.items() if each and each.mistakes}
        return bad | self._strays

    def check(self, text: str, name: str) -> Definition:
        """The entry that a file of this name and text would be. Raises `Mistakes`, and saves nothing."""
        from pi_app.documents import parse_document

        return self.check_document(parse_document(text, name))

    def check_document(self, document: "Document") -> Definition:
        from pi_app.library.reading import read_entry

        return read_entry(self, document, (id_for(Path(document.name).name),))[0]

    def save(self, text: str, name: str, *, replace: bool = False) -> str:
        """Checks the text, writes it to the GM's folder and returns its id. A replaced file is kept."""
        from pi_app.library.writing import write_file

        entry_id = id_for(name)
        self.check(text, f"{entry_id}.toml")
        self.refresh()
        write_file(self.path(entry_id) or self.folder / f"{entry_id}.toml", text, replace)
        self._readings.pop(entry_id, None)
        self.refresh()
        return entry_id

    def reading(self, entry_id: str, heirs: tuple[str, ...] = ()) -> "Reading | None":
        """`heirs` are the entries being read that start from this one."""
        from pi_app.library.reading import read_file

        if (known := self._readings.get(entry_id)) and known.is_fresh():
            return known
        if known:
            self.refresh()
        if (path := self.path(entry_id)) is None:
            return None
        reading = read_file(self, path, (*heirs, entry_id))
        # A base's mistake may be its heir's: a chain too long, or one that loops.
        if reading.entry or not heirs:
            self._readings[entry_id] = reading
        return reading

    def _own_files(self) -> dict[str, Path]:
        if self._files is None:
            self.refresh()
        return self._files or {}


def _is_file(found: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        return found.is_file()
    return False
