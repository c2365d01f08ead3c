"""What a page may send. First a Hello; then requests, each with an `id` that its reply repeats."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pi_app.errors import Refusal
from pi_app.rules.adventure.terms import Check
from pi_app.rules.game import Side
from pi_app.rules.party import MOST_HP, MOST_MEMBERS
from pi_app.rules.words import MOST_WORDS

LONGEST_LINE = 2000

Short = Annotated[str, Meta(max_length=200)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]


class Hello(Struct):
    secret: Short
    # The secret came straight from the pairing code.
    scanned: bool = False


class Envelope(Struct):
    id: Number


class Request(Struct, tag_field="ask", tag=str.lower):
    pass


class Tap(Request):
    """It changes the game, so it names the view that it was made on."""

    stamp: Short


class Do(Tap):
    """A transcript command: its words, or a line as typed."""

    command: (
        Annotated[list[Short | int], Meta(max_length=MOST_WORDS)]
        | Annotated[str, Meta(max_length=LONGEST_LINE)]
    )


class Throw(Tap):
    """The prop rolls the next attempt, or rerolls one side of the last."""

    reroll: Side | None = None


class Roll(Tap):
    """A hero's check. Without a total, the prop rolls it."""

    attempt: Check
    total: int | None = None
    fumble: bool = False


class Party(Tap):
    names: Annotated[list[Short], Meta(max_length=MOST_MEMBERS)]


class Reopen(Tap):
    game: Number


class Prefer(Request):
    changes: dict[Short, Any]


class Learn(Request):
    """An expansion's die."""

    name: Short
    faces: Annotated[list[Short], Meta(max_length=6)]
    # A Companion's. A prisoner's follows from the party's size.
    hp: Annotated[int, Meta(ge=1, le=MOST_HP)] | None = None


class Forget(Request):
    name: Short


class Pick(Request):
    """A line of the menu that is open on the prop. Without a label, the way back."""

    menu: Short
    label: Short = ""


class Ping(Request):
    pass


class Story(Request):
    """The steps that lead up to this one, and this one."""

    step: Number


class Errand(Request):
    """It reads or writes files, or works out odds, so it is run off the loop."""


class Games(Errand):
    pass


class Transcript(Errand):
    game: Number


class Terms(Errand):
    attempt: Check


class Catalogue(Errand):
    pass


class Entry(Errand):
    entry: Short


class Draft(Errand):
    """Asks for the mistakes in an entry with some values changed, or else in a file's text."""

    entry: Short = ""
    changes: dict[Short, str | int | float] = {}
    text: str | None = None
    file: Short = ""


class Outlook(Draft):
    """Its odds for the heroes."""


class Save(Draft):
    replace: bool = False


KINDS = (
    Do | Throw | Roll | Party | Reopen | Prefer | Learn | Forget | Pick | Ping | Story
    | Games | Transcript | Terms | Catalogue | Entry | Draft | Outlook | Save
)  # fmt: skip
_decoder = msgspec.json.Decoder(KINDS)


def read_request(message: str) -> Request:
    try:
        request: Request = _decoder.decode(message)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"The prop cannot take that request: {str(error)[:200]}.") from None
    return request
