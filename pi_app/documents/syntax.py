"""Parses TOML, and explains what is not TOML in the words of someone who has never heard of it."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from pi_app.documents.keys import STRING
from pi_app.documents.mistakes import Mistake, Mistakes
from pi_app.errors import shown

MOST_BYTES = 256 * 1024
TOO_LARGE = f"The file is too large: the most is {MOST_BYTES // 1024} KB."
_MOST_DEPTH = 20
_MOST_BAD_LINES = 10
# `True` with capitals, and the odd spaces that come with pasting from a web page.
_FORGIVEN = rf"{STRING}|#.*|(?P<forgiven>=[^\S\n]*+(?i:true|false)\b|[^\S \t\n])"
_PAIR = r"\s*(?P<key>[\w\"'. \t-]++)=\s*(?P<value>[^#]*)"


def parse(text: str, name: str) -> tuple[str, dict[str, Any]]:
    """The text as valid TOML, and its data. Past a bad line it reads on for more, while lines stand alone."""
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Mistakes([Mistake(name, TOO_LARGE)])
    text = re.sub(_FORGIVEN, _corrected, text.removeprefix("\ufeff").replace("\r\n", "\n"))
    if _depth(text) > _MOST_DEPTH:
        raise Mistakes(
            [Mistake(name, f"Lists, tables or dotted keys are nested more than {_MOST_DEPTH} deep.")]
        )
    lines = text.split("\n")
    mistakes: list[Mistake] = []
    while len(mistakes) < _MOST_BAD_LINES:
        try:
            data = tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            # tomllib tells the cause and the place in its message alone.
            reason, _, place = str(error).rpartition(" (at ")
            found = re.search(r"\d+", place)
            number = int(found[0]) if found else text.rstrip().count("\n") + 1
            line, lines[number - 1] = lines[number - 1], ""
            mistakes.append(Mistake(name, _advice(reason, line), number))
            if (
                found
                and re.match(_PAIR, line)
                and not re.search(r"[][{}]|\"{3}|'{3}", line)
                and not reason.startswith("Unclosed")
            ):
                continue
        except ValueError:
            mistakes.append(Mistake(name, "A number has thousands of digits."))
        if not mistakes:
            return text, data
        break
    raise Mistakes(mistakes)


def _corrected(found: re.Match[str]) -> str:
    return re.sub(r"\s", " ", found[0]).lower() if found["forgiven"] else found[0]


def _depth(text: str) -> int:
    """Asked before parsing, because tomllib takes minutes and gigabytes over a long dotted key."""
    bare = re.sub(rf"{STRING}|#.*", "", text)
    brackets = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    return max([0, *brackets, *(key.count(".") for key in re.findall(r"[\w. \t-]+", bare))])


def _advice(reason: str, line: str) -> str:
    pair = re.match(_PAIR, line)
    key, value = (pair["key"].strip(), pair["value"].strip()) if pair else ("", "")
    if reason.startswith(("Cannot", "Duplicate")):
        return f"{shown(key or line.strip())} is given twice. Keep one, with everything under it."
    if reason.startswith("Unclosed"):
        return "A list or table is not closed. Check for a missing comma or bracket, here or just above."
    if reason.startswith(("Unterminated", "Illegal character '\\n'", "Expected \"'")):
        return 'A text has no closing quote. One that runs over several lines goes between """ and """.'
    if reason.startswith("Unescaped"):
        return "A backslash needs doubling, or the text needs 'single quotes'."
    if re.search("[“”‘’]", value[:1] + value[-1:]):
        return 'Curly quotes do not work here. Use straight ones, as in "text".'
    if " " in key and key[0] not in "\"'" and "." not in key:
        return f"A key has no spaces in it. Write {shown('_'.join(key.split()))}."
    if pair and not value:
        return f"{shown(key)} has no value after its = sign."
    if value.casefold() in ("yes", "no", "on", "off"):
        return f'Write true or false, or put a text in quotes, as in "{value}".'
    if value[:1].isalpha() or value.startswith("/"):
        return f'A text needs quotes, as in "{shown(value)[1:-1]}".'
    if value[:1].isdecimal():
        return f"{shown(value)} is no plain number, such as 12 or 0.5. A text needs quotes."
    return f"{shown(line.strip())} cannot be read ({reason.lower()}). Write key = value, or [heading]."
