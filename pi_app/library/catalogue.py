"""The entries of one kind: those built in, and the files in a folder of the GM's.

Nothing is read until it is asked for, and nothing is read twice unless its file has changed.
Any thread may call any method.
"""

import os
import time
from bisect import bisect
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Generic, NamedTuple
from zlib import crc32

from pi_app.documents import Document, Mistakes, open_document, parse_document
from pi_app.engine.wording import slug
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.library.kind import Kind, T
from pi_app.library.reading import read_entry

MOST_FILES = 2000
MOST_BASES = 10
# Two changes within one tick of the kernel's clock give a folder the same time.
_TICK_NS = 20_000_000

Stamp = tuple[int, ...]


class Unusable(KeyError, Refusal):
    """To a mapping, a missing key. To a GM, what is wrong with their file."""

    def __str__(self) -> str:
        return str(self.args[0])


class _BadBase(Mistakes):
    pass


class _Listing(NamedTuple):
    # The folder's, if it can be trusted.
    stamp: Stamp | None
    files: dict[str, Path]
    sorted_ids: list[str]
    # Why a file has no id, by its name.
    left_out: dict[str, str]


class _Reading(Generic[T]):
    def __init__(self, stamps: dict[Path, Stamp | None]) -> None:
        # Whatever it depends on: the GM's files that went into it, and the folder if one was missing.
        self.stamps = stamps
        self.base_id: str | None = None
        self.entry: T | None = None
        self.mistakes: Mistakes | None = None


class Catalogue(Mapping[str, T]):
    """Holds only the entries that can be played. `problems` tells of the other files."""

    def __init__(self, kind: Kind[T], folder: Path) -> None:
        self.kind, self.folder = kind, folder
        self._listed = _Listing(None, {}, [], {})
        self._readings: dict[Path, _Reading[T]] = {}

    def __getitem__(self, entry_id: str) -> T:
        if not (path := self.path(entry_id)):
            raise KeyError(entry_id)
        if (reading := self._reading(path, (entry_id,))).entry is None:
            raise Unusable(str(reading.mistakes))
        return reading.entry

    def __iter__(self) -> Iterator[str]:
        return (entry_id for entry_id in self.ids() if entry_id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def ids(self) -> list[str]:
        """Those of the bad files too."""
        return [*self.kind.built_in, *self.own_files()]

    def own_files(self) -> dict[str, Path]:
        if self._listed.stamp != _stamp(self.folder):
            self._listed = self._list()
        return self._listed.files

    def path(self, entry_id: str) -> Path | None:
        return self.kind.built_in.get(entry_id) or self.own_files().get(entry_id)

    def existing_path(self, entry_id: str) -> Path:
        if path := self.path(entry_id):
            return path
        raise Refusal(f"There is no {self.kind.noun} {shown(entry_id)}. {did_you_mean(entry_id, self.ids())}")

    def id_of(self, path: Path) -> str:
        return path.stem if self.kind.built_in.get(path.stem) == path else self.kind.id_for(path.name)

    def revision(self) -> int:
        """It changes whenever a file comes, changes or goes. No file is opened."""
        stamps = [(path.name, _stamp(path)) for path in self.own_files().values()]
        return crc32(ascii((stamps, self._listed.left_out)).encode())

    def contents(self, revision: int) -> tuple[dict[str, T], dict[str, str]]:
        """Its entries and its problems. The `revision` is only for whoever keeps the answer."""
        return dict(self), self.problems()

    def problems(self) -> dict[str, str]:
        """What is wrong with each file that cannot be played, by its name."""
        bad = {path.name: str(each.mistakes) for _, path, each in self._own_readings() if each.mistakes}
        return bad | self._listed.left_out

    def based_on(self, base_id: str) -> dict[str, Path]:
        """The files that name this entry as their base, by id."""
        return {entry_id: path for entry_id, path, each in self._own_readings() if each.base_id == base_id}

    def check(self, text: str, name: str) -> T:
        """The entry that a file of this name and text would be. Raises `Mistakes`, and saves nothing."""
        return self.check_document(parse_document(text, name))

    def check_document(self, document: Document) -> T:
        return self._entry(document, (self.id_of(Path(document.name)),), _Reading({}))

    def _own_readings(self) -> Iterator[tuple[str, Path, _Reading[T]]]:
        return ((each, path, self._reading(path, (each,))) for each, path in self.own_files().items())

    def _reading(self, path: Path, chain: tuple[str, ...]) -> _Reading[T]:
        """`chain` is the ids being read, each the base of the one before. The last is this file's."""
        known = self._readings.get(path)
        if known and all(_stamp(each) == stamp for each, stamp in known.stamps.items()):
            return known
        reading = _Reading[T]({} if chain[-1] in self.kind.built_in else {path: _stamp(path)})
        try:
            reading.entry = self._entry(open_document(path), chain, reading)
        except Mistakes as mistakes:
            reading.mistakes = mistakes.with_traceback(None)
        # A chain that loops or is too long may be so only from where it was entered.
        if len(chain) == 1 or not isinstance(reading.mistakes, _BadBase):
            self._readings[path] = reading
        return reading

    def _entry(self, document: Document, chain: tuple[str, ...], reading: _Reading[T]) -> T:
        typed = document.get("base")
        base = self._base(typed, chain, reading) if isinstance(typed, str) else None
        if isinstance(base, str):
            raise _BadBase(document.mistakes([(("base",), base)]).mistakes)
        model = self.kind.model if chain[-1] in self.kind.built_in else self.kind.own_model
        return read_entry(self.kind, model, document, chain[-1], base)

    def _base(self, typed: str, chain: tuple[str, ...], reading: _Reading[T]) -> T | str:
        """The base, or else what is wrong with it. `reading` comes to depend on it."""
        reading.base_id = base_id = slug(typed).removesuffix(".toml")
        too_long = f"A chain has at most {MOST_BASES} bases of your own. Start from an earlier one."
        if base_id in chain:
            return f"This chain of bases never ends: {' → '.join((*chain, base_id))}. Take one link out."
        if len(chain) > MOST_BASES + 1:
            return too_long
        if not (path := self.path(base_id)):
            reading.stamps[self.folder], ids = self._listed.stamp, self._listed.sorted_ids
            # Only its neighbours, or a folder of such files would take quadratic time.
            near = ids[max(0, (at := bisect(ids, base_id)) - 15) : at + 15]
            advice = did_you_mean(
                base_id, [*self.kind.built_in, *(each for each in near if each not in chain)]
            )
            return f"There is no {self.kind.noun} {shown(typed)} to start from. {advice}"
        base = self._reading(path, (*chain, base_id))
        reading.stamps |= base.stamps
        if isinstance(base.mistakes, _BadBase):
            return base.mistakes.mistakes[0].message
        if base.entry is None:
            return f"The base {base_id} cannot be used. Mend {path} first."
        return base.entry if len(base.stamps) <= MOST_BASES else too_long

    def _list(self) -> _Listing:
        stamp = _stamp(self.folder)
        settled = not stamp or abs(time.time_ns() - stamp[0]) > _TICK_NS
        files: dict[str, Path] = {}
        names, left_out = [], {}
        try:
            names = sorted(name for name in os.listdir(self.folder) if name[0] not in ".~")
        except FileNotFoundError:
            pass
        except OSError as error:
            left_out[self.folder.name] = f"{self.folder} cannot be read: {error.strerror}."
        for name in names:
            path = self.folder / name
            if name.casefold().endswith(".toml.txt"):
                left_out[name] = f"{path}: only files that end in .toml are read. Rename it."
            elif not (name.casefold().endswith(".toml") and os.path.isfile(path)):
                continue
            elif len(files) == MOST_FILES:
                left_out[name] = f"{path}: the folder holds over {MOST_FILES} files. Move some out."
            elif (twin := files.setdefault(entry_id := self.kind.id_for(name), path)) != path:
                left_out[name] = f"{path}: {twin.name} has the id {entry_id} already. Rename one of them."
        return _Listing(stamp if settled else None, files, sorted(files), left_out)


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino
