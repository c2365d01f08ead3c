"""The prop itself: its settings, its faults, its open menu, and what undo would take back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pi_app.controls.gm_menu import DICE
from pi_app.controls.pickers import Item, Menu
from pi_app.scenes.pages import Page
from pi_app.scenes.tower import Teaching
from pi_app.storage.journal import Row

if TYPE_CHECKING:
    from pi_app.controls.table import Table


def describe(table: "Table", shown: Row) -> dict[str, object]:
    name, items = open_menu(table)
    top = table.top
    pages = [scene for scene in table.view.screens if isinstance(scene, Page | Teaching)]
    menu: dict[str, object] = {
        "name": name,
        "open": bool(table.overlays),
        "items": [
            {
                "label": item.label,
                "value": item.value,
                "detail": item.detail if isinstance(item.detail, str) else "",
            }
            for item in items
        ],
    }
    if isinstance(top, Menu):
        menu["title"] = top.title
    elif table.overlays and pages:
        menu |= {"title": pages[0].title, "text": pages[0].body}
    return {
        "game": shown.game_id,
        "adventuring": shown.step.game.adventuring,
        "undo": shown.step.line,
        "redo": table.session.journal.can_redo,
        "unsaved": table.notices.unsaved,
        "problems": list(table.notices.problems.values()),
        "preferences": table.preferences,
        "dice": DICE,
        "menu": menu,
    }


def open_menu(table: "Table") -> tuple[str, Sequence[Item]]:
    """A name for what is open on the prop, and its lines. With nothing open, the lines of its parts."""
    if not table.overlays:
        return "", [item for items in table.extra_items for item in items()]
    top = table.top
    return f"{len(table.overlays)}@{top.since}", top.items() if isinstance(top, Menu) else ()
