"""Transcripts: one command a line. Replaying one never rolls, and saves nothing."""

from collections import deque
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pi_app.errors import Refusal
from pi_app.rules.core import Step, play, time_travel
from pi_app.rules.game import Game
from pi_app.rules.move import Event

if TYPE_CHECKING:
    from pi_app.rules.adventure.definition import Definition

LARGEST_TRANSCRIPT = 10_000_000


def read_transcript(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_TRANSCRIPT + 1)
        if len(content) > LARGEST_TRANSCRIPT:
            raise Refusal(f"{path}: a transcript may be at most 10 MB. Split it at a `party` line.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def replay(text: str, library: "Mapping[str, Definition]", name: str = "transcript") -> Iterator[Step]:
    """Each line's step. That of an undo or redo tells so, and holds the game as it then stands."""
    # No undo can reach further back than there are undos.
    played = deque([Step("", (), Game())], maxlen=text.casefold().count("undo") + 1)
    undone: list[Step] = []
    for number, typed in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        line = typed.strip()
        if not line or line.startswith("#"):
            continue
        try:
            if direction := time_travel(line):
                if not (played[-1].line if direction == "undo" else undone):
                    raise Refusal(f"There is nothing to {direction}.")
                if direction == "undo":
                    undone.append(moved := played.pop())
                else:
                    played.append(moved := undone.pop())
                yield Step(
                    direction, (Event(direction, f"{direction.title()}: {moved.line}"),), played[-1].game
                )
            else:
                played.append(play(played[-1].game, line, library))
                undone.clear()
                yield played[-1]
        except Refusal as refusal:
            raise Refusal(f"{name}, line {number}: {refusal}") from None
