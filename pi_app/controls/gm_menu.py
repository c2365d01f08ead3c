"""The GM's menu: what is likeliest to be wanted now comes first."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

from pi_app.controls.item_menu import overrides
from pi_app.controls.mode import Mode
from pi_app.controls.notices import gist
from pi_app.controls.pair_menu import PairMenu
from pi_app.controls.party_menu import NewParty, forgetting_menu, hp_menu, joining_menu
from pi_app.controls.pickers import Dial, Item, Menu
from pi_app.settings import DiceSource
from pi_app.storage.journal import SavedGame

if TYPE_CHECKING:
    from pi_app.controls.table import Table

DICE = {
    "prop": "The prop rolls fair dice of its own.",
    "tower": "Drop colour dice through the tower. Without it, the prop rolls.",
    "own": "Roll the game's own dice, and enter each face by button.",
}


def gm_menu(table: "Table") -> Menu:
    return Menu(table, "GM", partial(_items, table))


def _opens(table: "Table", label: str, overlay: Callable[["Table"], Mode], detail: str) -> Item:
    return Item(label, lambda: table.open(overlay(table)), detail=detail)


def _submenu(table: "Table", label: str, items: Callable[["Table"], list[Item]], detail: str) -> Item:
    return _opens(table, label, lambda _: Menu(table, label, partial(items, table)), detail)


def _items(table: "Table") -> list[Item]:
    game = table.session.game
    adventure = _submenu(
        table, "Open Adventure", _adventure, "Heroes and challenges, for a role-playing game."
    )
    played = table.session.journal.head.id or table.session.journal.can_redo
    kept = " The game so far is kept." if played else ""
    new_party = _opens(table, "New party", NewParty, f"Choose who escapes the Dark Castle.{kept}")
    play = []
    if game.party:
        if game.status in (None, "raised") and not game.fatal_death:
            play.append(_opens(table, "Take the gate", PairMenu, "Pick the pair for the mechanism."))
        if overrides(table):
            play.append(
                _submenu(table, "Use an item", overrides, "Reroll a die, spare a loss, or grant a slot.")
            )
        play.append(_opens(table, "Change HP", hp_menu, "The GM's word on HP is final."))
    games = [new_party, adventure]
    if game.party:
        games.insert(0, _opens(table, "Add to party", joining_menu, "A Companion, or a latecomer."))
    if game.adventuring:
        games.remove(adventure)
        first = [adventure, *_time_travel(table), *play, *games]
    else:
        first = [*play, *_time_travel(table), *games] if play else [*games, *_time_travel(table)]
    if played:
        first.append(
            _opens(table, "Saved games", _saved_games, "Go back to an earlier game. This one is kept.")
        )
    return [
        *first,
        _submenu(table, "Settings", _settings, "Dice, hints, brightness, volume and calm mode."),
        *(item for items in table.extra_items for item in items()),
    ]


def _adventure(table: "Table") -> list[Item]:
    from pi_app.controls.encounter import adventure_items

    return adventure_items(table)


def _time_travel(table: "Table") -> list[Item]:
    journal = table.session.journal
    items = []
    if journal.head.id:
        items.append(
            Item("Undo", partial(_travel, table, "undo"), detail=f"Take back: {gist(journal.head.step)}.")
        )
    if journal.can_redo:
        items.append(Item("Redo", partial(_travel, table, "redo"), detail="Bring back what was undone."))
    return items


def _travel(table: "Table", direction: str) -> None:
    """The menu stays open with its cursor on the same line, so that each further push goes one step more."""
    table.do(direction)
    menu = table.top
    assert isinstance(menu, Menu)
    labels = [item.label.lower() for item in menu.items()]
    if direction in labels:
        menu.cursor = labels.index(direction)
    else:
        table.close_overlays()


def _saved_games(table: "Table") -> Menu:
    def reopen(saved: SavedGame) -> None:
        table.session.reopen(saved.id)

    items = []
    for saved in table.session.journal.games():
        names = ", ".join(saved.last.step.game.names) or "An empty game"
        started = time.localtime(saved.started)
        detail = time.strftime("Begun on %d %B %Y, at %H:%M.", started)
        items.append(Item(names, partial(reopen, saved), time.strftime("%d %b", started), detail))
    return Menu(table, "Saved games", lambda: items)


class _Level(Dial):
    """A preference that is seen or heard while it is turned, and kept only by a push."""

    def __init__(self, table: "Table", name: str, span: range) -> None:
        self._name, self._before = name, getattr(table.preferences, name)
        super().__init__(table, name.title(), self._before, span, self._set, unit="%")

    def on_turn(self, steps: int) -> None:
        super().on_turn(steps)
        self._set(self.value)

    def leave(self) -> None:
        self._set(self._before)

    def _set(self, value: int) -> None:
        self.table.prefer(**{self._name: value})


def _settings(table: "Table") -> list[Item]:
    chosen = table.preferences

    def switch(label: str, name: str, detail: str) -> Item:
        on = getattr(chosen, name)
        return Item(label, lambda: table.prefer(**{name: not on}), detail=detail, ticked=on)

    def level(name: str, span: range, detail: str) -> Item:
        value = f"{getattr(chosen, name)}%"
        return Item(name.title(), lambda: table.open(_Level(table, name, span)), value, detail)

    sources = get_args(DiceSource)
    next_source = sources[(sources.index(chosen.dice) + 1) % len(sources)]
    items = [
        Item("Dice", lambda: table.prefer(dice=next_source), chosen.dice.title(), DICE[chosen.dice]),
        switch("Hints", "hints", "Show each pair's risk, and the safest slot for a wild."),
        level("brightness", range(5, 101, 5), "How brightly the rings shine."),
        level("volume", range(0, 101, 5), "How loud the gate is. At 0 it is silent."),
        switch("Calm", "calm", "No shaking, and no quick lights."),
    ]
    if table.session.own_dice:
        items.append(_opens(table, "Forget a die", forgetting_menu, "For a die that was entered wrongly."))
    problems = table.notices.problems
    return items + [Item(part.title(), table.back, "Fault", problem) for part, problem in problems.items()]
