"""Format version 1's states, which are brought up to date as they are read."""

from typing import Any

_CASTLE = {"party": "party", "chapters": "begun", "unreplaced": "unreplaced"}


def by_activity(state: dict[str, Any]) -> dict[str, Any]:
    """The castle's fields stood at the top, where each activity now has one of its own."""
    moved = {key: value for key, value in state.items() if key not in _CASTLE}
    if castle := {new: state[old] for old, new in _CASTLE.items() if old in state}:
        moved["castle"] = castle
    if moved.pop("adventuring", False):
        moved["playing"] = "adventure"
    return moved
