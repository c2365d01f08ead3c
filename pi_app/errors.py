"""The one error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Input that cannot be taken. The message names the cause and what would be right."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A closing sentence for a refusal: the likely meaning of a misspelling, or else the choices."""
    spellings = {name.casefold(): name for name in known}
    if close := get_close_matches(typed.casefold()[:80], spellings, n=1):
        return f"Did you mean {spellings[close[0]]}?"
    names = list(spellings.values())
    more = ", …" if len(names) > 30 else ""
    return f"The choices are: {', '.join(names[:30])}{more}." if names else "There are none yet."


def shown(typed: str) -> str:
    """What a user typed, made short and safe to quote in a message."""
    return repr(typed if len(typed) <= 40 else typed[:40] + "…")
