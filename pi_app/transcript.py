"""Transcripts: one command a line. Replaying one never rolls, and saves nothing."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from pi_app.engine.move import Event, Library, Step
from pi_app.engine.rulebook import TIME_TRAVEL, Rulebook, time_travel
from pi_app.errors import Refusal

LARGEST_TRANSCRIPT = 10_000_000
# An import holds every step in memory until it is saved.
MOST_IMPORTED = 100_000


def read_transcript(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_transcript(file.read(LARGEST_TRANSCRIPT + 1), str(path))
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from None


def decode_transcript(content: bytes, name: str) -> str:
    if len(content) > LARGEST_TRANSCRIPT:
        raise Refusal(f"{name}: a transcript may be at most 10 MB. Split it at a `party` line.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{name}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def replay(text: str, rulebook: Rulebook, library: Library, name: str = "transcript") -> Iterator[Step]:
    """Each line's step. That of an undo or redo tells so, and holds the game as it then stands."""
    # No undo can reach further back than there are undos.
    played = deque([Step("", (), rulebook.new_game)], maxlen=text.casefold().count("undo") + 1)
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
                played.append(rulebook.play(played[-1].game, line, library))
                undone.clear()
                yield played[-1]
        except Refusal as refusal:
            raise Refusal(f"{name}, line {number}: {refusal}") from None


def steps_to_import(text: str, rulebook: Rulebook, library: Library, name: str = "transcript") -> list[Step]:
    """The steps that stand at its end, for `Journal.add_game`. It is slow, and suits any thread."""
    standing: list[Step] = []
    undone: list[Step] = []
    for step in replay(text, rulebook, library, name):
        if step.line not in TIME_TRAVEL:
            standing.append(step)
            undone.clear()
        elif step.line == "undo":
            undone.append(standing.pop())
        else:
            standing.append(undone.pop())
        if len(standing) > MOST_IMPORTED:
            raise Refusal(f"{name}: an import takes {MOST_IMPORTED:,} commands. Split it at a `party` line.")
    if not standing:
        raise Refusal(f"{name}: it holds no command, so there is no game to import.")
    return standing
