"""Words to checksummed lines and back. The app loads this same file, so both ends agree."""

from binascii import crc32

VERSION = 1
LANES = ("L", "R")
LONGEST_LINE = 160


def encode(*words: object) -> bytes:
    body = " ".join(str(word) for word in words).encode()
    return body + _checksum(body) + b"\r\n"


def decode(line: bytes, typed: bool = False) -> list[str]:
    """The line's words, or none if it is damaged. If `typed`, a line in lower case needs no checksum."""
    if not line or len(line) > LONGEST_LINE or min(line) < 32 or max(line) > 126:
        return []
    body = line.split(b" *")[0]
    intact = line == body + _checksum(body)
    # No fault on a wire turns a whole line to lower case, so that can only be a person.
    by_hand = typed and line == body.lower() != body.upper()
    return body.decode().upper().split() if intact or by_hand else []


def is_number(word: str) -> bool:
    return word.isdigit() and len(word) <= 9


def is_colour(word: str) -> bool:
    return word.isalpha() and len(word) <= 10


def _checksum(body: bytes) -> bytes:
    return f" *{crc32(body):08X}".encode()


class Splitter:
    """Gathers bytes into lines, however they arrive."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        lines = (self.unfinished + chunk).replace(b"\r", b"\n").split(b"\n")
        # One byte over the limit is enough for decode to refuse the line.
        self.unfinished = lines.pop()[: LONGEST_LINE + 1]
        return [line for line in lines if line]
