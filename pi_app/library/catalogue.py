"""The entries of one kind: those built in, and the files in a folder of the GM's.

Nothing is read until it is asked for, and nothing is read twice unless its file has changed.
Any thread may call any method.
"""

import os
import time
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Generic, NamedTuple
from zlib import crc32

from pi_app.documents import Document, Mistakes, open_document, parse_document
from pi_app.documents.mistakes import MOST_MISTAKES
from pi_app.engine.wording import slug
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.library.kind import Flaw, Kind, T
from pi_app.library.reading import Missing, read_entry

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
        # How many of the GM's files it and its bases are.
        self.depth = 0
        # The other entries that were looked up for it, each by its kind's plural and its id.
        self.named: set[tuple[str, str]] = set()
        # The same entry, once all that it names has been checked too.
        self.linked: _Reading[T] | None = None
        self.entry: T | None = None
        self.mistakes: Mistakes | None = None

    @property
    def current(self) -> bool:
        return all(_stamp(each) == stamp for each, stamp in self.stamps.items())


class Catalogue(Mapping[str, T]):
    """Holds only the entries that can be played. `problems` tells of the other files."""

    def __init__(
        self, kind: Kind[T], folder: Path, library: "dict[str, Catalogue[Any]] | None" = None
    ) -> None:
        """It joins `library`, where entries of one kind find those of another."""
        self.kind, self.folder = kind, folder
        self.library = {} if library is None else library
        self.library[kind.plural] = self
        # Where a base or a named entry is looked for if it is not here.
        self._beneath: Catalogue[T] | None = None
        self._listed = _Listing(None, {}, [], {})
        self._readings: dict[Path, _Reading[T]] = {}

    def __getitem__(self, entry_id: str) -> T:
        if not (path := self.path(entry_id)):
            raise KeyError(entry_id)
        if (reading := self._linked(path, entry_id)).entry is None:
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
        """It changes whenever a file of any kind comes, changes or goes. No file is opened."""
        files = (path for each in self.library.values() for path in each.own_files().values())
        stamps = [(path.name, _stamp(path)) for path in files]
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

    def naming(self, entry_id: str) -> list[str]:
        """The ids of the GM's files, of any kind, that hold this entry or can bring it in."""
        wanted = (self.kind.plural, entry_id)
        readings = (each for catalogue in self.library.values() for each in catalogue._own_readings())
        return [other for other, _, reading in readings if wanted in reading.named]

    def around(self, path: Path) -> "Catalogue[T]":
        """For a file that may lie anywhere: what is beside it, or in folders beside its own, comes first."""
        library: dict[str, Catalogue[Any]] = {}
        for plural, each in self.library.items():
            folder = path.parent if each is self else path.absolute().parent.parent / plural
            Catalogue(each.kind, folder, library)._beneath = each
        return library[self.kind.plural]

    def check(self, text: str, name: str) -> T:
        """The entry that a file of this name and text would be. Raises `Mistakes`, and saves nothing."""
        return self.check_document(parse_document(text, name))

    def check_document(self, document: Document) -> T:
        entry_id, reading = self.id_of(Path(document.name)), _Reading[T]({})
        entry = self._entry(document, (entry_id,), reading)
        if flaws := self._link_flaws(entry_id, entry, reading):
            raise document.mistakes(flaws)
        return entry

    def _own_readings(self) -> Iterator[tuple[str, Path, _Reading[T]]]:
        return ((each, path, self._linked(path, each)) for each, path in self.own_files().items())

    def _linked(self, path: Path, entry_id: str) -> _Reading[T]:
        """Entries may name each other in a circle, so links are followed only once each has been read."""
        alone = self._reading(path, (entry_id,))
        if alone.entry is None:
            return alone
        if alone.linked and alone.linked.current:
            return alone.linked
        linked = _Reading[T]({})
        linked.base_id, linked.named = alone.base_id, set(alone.named)
        try:
            if flaws := self._link_flaws(entry_id, alone.entry, linked):
                raise open_document(path).mistakes(flaws)
            linked.entry = alone.entry
        except Mistakes as mistakes:
            linked.mistakes = mistakes.with_traceback(None)
        alone.linked = linked
        return linked

    def _link_flaws(self, entry_id: str, entry: T, reading: _Reading[T]) -> list[Flaw]:
        flaws = self.kind.link_flaws(entry_id, entry, partial(self._look_up, entry_id, reading))
        return list(islice(flaws, MOST_MISTAKES))

    def _look_up(self, asking_id: str, reading: _Reading[T], plural: str, entry_id: str) -> Any:
        """`reading` comes to depend on it. No file of the GM's has any part in a built-in entry."""
        holder = self.library[plural]._holder(entry_id)
        if asking_id in self.kind.built_in and entry_id not in holder.kind.built_in:
            raise Missing(f"No {holder.kind.noun} {shown(entry_id)} is built in.")
        reading.named.add((plural, entry_id))
        if not (path := holder.path(entry_id)):
            advice = holder._note_missing(entry_id, (), reading)
            raise Missing(f"There is no {holder.kind.noun} {shown(entry_id)}. {advice}")
        found = holder._reading(path, (entry_id,))
        reading.stamps |= found.stamps
        if found.entry is None:
            raise Refusal(f"The {holder.kind.noun} {entry_id} cannot be used. Mend {path} first.")
        return found.entry

    def _holder(self, entry_id: str) -> "Catalogue[T]":
        return self._beneath if self._beneath is not None and not self.path(entry_id) else self

    def _note_missing(self, entry_id: str, but: Iterable[str], reading: _Reading[Any]) -> str:
        """`reading` comes to depend on the folder. Returns the advice to give."""
        reading.stamps[self.folder], ids = self._listed.stamp, self._listed.sorted_ids
        # Only its neighbours, or a folder of such files would take quadratic time.
        near = ids[max(0, (at := bisect(ids, entry_id)) - 15) : at + 15]
        return did_you_mean(entry_id, [*self.kind.built_in, *(each for each in near if each not in but)])

    def _reading(self, path: Path, chain: tuple[str, ...]) -> _Reading[T]:
        """`chain` is the ids being read, each the base of the one before. The last is this file's."""
        known = self._readings.get(path)
        if known and known.current:
            return known
        reading = _Reading[T]({} if chain[-1] in self.kind.built_in else {path: _stamp(path)})
        reading.depth = len(reading.stamps)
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
        return read_entry(
            self.kind, model, document, chain[-1], base, partial(self._look_up, chain[-1], reading)
        )

    def _base(self, typed: str, chain: tuple[str, ...], reading: _Reading[T]) -> T | str:
        """The base, or else what is wrong with it. `reading` comes to depend on it."""
        reading.base_id = base_id = slug(typed).removesuffix(".toml")
        too_long = f"A chain has at most {MOST_BASES} bases of your own. Start from an earlier one."
        if base_id in chain:
            return f"This chain of bases never ends: {' → '.join((*chain, base_id))}. Take one link out."
        if len(chain) > MOST_BASES + 1:
            return too_long
        holder = self._holder(base_id)
        if not (path := holder.path(base_id)):
            advice = holder._note_missing(base_id, chain, reading)
            return f"There is no {self.kind.noun} {shown(typed)} to start from. {advice}"
        base = holder._reading(path, (*chain, base_id))
        reading.stamps |= base.stamps
        reading.depth += base.depth
        if isinstance(base.mistakes, _BadBase):
            return base.mistakes.mistakes[0].message
        if base.entry is None:
            return f"The base {base_id} cannot be used. Mend {path} first."
        return base.entry if base.depth <= MOST_BASES else too_long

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


def open_catalogues(kinds: Iterable[Kind[Any]], home: Path) -> dict[str, Catalogue[Any]]:
    library: dict[str, Catalogue[Any]] = {}
    for kind in kinds:
        Catalogue(kind, home / kind.plural, library)
    return library


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino
