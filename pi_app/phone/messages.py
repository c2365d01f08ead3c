"""All that passes between the page and the prop. First a Hello; then requests one way and updates the other.

A file travels as binary frames, just before the request or the update that names it.
"""

from typing import Annotated, NamedTuple, TypeVar

from msgspec import DecodeError, Meta, Raw, Struct, json

from pi_app.engine.offers import Path
from pi_app.panels.taps import Value, name_of

T = TypeVar("T")
Short = Annotated[str, Meta(max_length=255)]
MOST_VALUES, MOST_SHEETS = 200, 8


class Entered(Struct, kw_only=True):
    values: dict[str, Value] = {}

    def put(self, name: str, value: Value) -> None:
        self.values.pop(name, None)
        self.values[name] = value
        if len(self.values) > MOST_VALUES:
            del self.values[next(iter(self.values))]


class Place(Entered):
    """Where the GM is. The browser keeps it, so that it outlasts a sleep or a restart."""

    tab: str = ""
    sheets: list[Annotated[Path, Meta(min_length=2)]] = []
    # The saved game that they were opened in.
    game: int = 0

    def open(self, path: Path) -> None:
        if path not in self.sheets:
            self.sheets = [*self.sheets, path][-MOST_SHEETS:]

    def clear(self, path: Path) -> None:
        for name in [name for name in self.values if name.startswith(name_of(path))]:
            del self.values[name]

    def close(self, path: Path | None = None) -> None:
        """This sheet and those above it, or all of them."""
        while path in self.sheets or (path is None and self.sheets):
            self.clear(self.sheets.pop())


class Draft(Entered):
    """A file being written: an entry with some values changed, or else a text. It outlasts the tab."""

    kind: str = ""
    entry: str = ""


class Hello(Struct, forbid_unknown_fields=True):
    secret: Short
    # The secret came straight from the pairing code.
    scanned: bool = False
    # There is room for the story beside the game.
    wide: bool = False
    place: str | None = None
    draft: str | None = None


class Request(Struct, forbid_unknown_fields=True):
    """With no id, it only asks whether the prop is there."""

    id: Annotated[int, Meta(ge=0, lt=2**53)] = 0
    # Of the view that the finger went down on.
    stamp: Short = ""
    typed: dict[str, str] = {}
    tap: Raw = Raw()
    file: Short = ""
    # The page has held back what was past a limit.
    oversize: bool = False


class Update(Struct, omit_defaults=True):
    # Every request up to this one has been dealt with.
    answered: int = 0
    view: list[object] | None = None
    stamp: str = ""
    place: str = ""
    draft: str = ""
    file: str = ""
    # It changes with the page's own files.
    edition: int = 0


class Download(NamedTuple):
    name: str
    content: bytes


def decoded(text: str, kind: type[T]) -> T | None:
    try:
        return json.decode(text, type=kind)
    except (DecodeError, RecursionError):
        return None
