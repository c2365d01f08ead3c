"""Picking a challenge. A trap is picked while the knob is held, so that the players need not see which."""

from functools import partial
from typing import TYPE_CHECKING

from pi_app.controls.encounter.asking import ask_hero
from pi_app.controls.encounter.encounter import Encounter
from pi_app.controls.encounter.peeking import SecretMenu
from pi_app.controls.pickers import Item, Menu
from pi_app.parts import Button
from pi_app.rules.adventure.definition import Definition
from pi_app.rules.adventure.describe import traits
from pi_app.rules.adventure.terms import Check
from pi_app.rules.adventure.wording import heading
from pi_app.scenes.pages import Page

if TYPE_CHECKING:
    from pi_app.controls.table import Table

# So many files are read before the menu opens, and the rest a few at a time between inputs.
_FIRST_FILES, _MORE_FILES = 25, 2
_HOW_TO_HIDE = "For a trap, or to hide the CP from the start. Hold the knob down, turn, and let go."


class LibraryMenu(Menu):
    def __init__(self, table: "Table") -> None:
        super().__init__(table, "Challenges", lambda: self._public)
        self._library = table.session.library
        self._unread = self._library.ids()
        hint = partial(table.notices.say, "Hold the knob down")
        self._public = [Item("Traps and secrets", hint, "Hold", _HOW_TO_HIDE)]
        self._traps = [Item("None", lambda: None, detail="Turn while you hold the knob, and let go to pick.")]
        self._hidden: list[Item] = []
        self._first_named: dict[str, str] = {}
        self._read(_FIRST_FILES)
        self.cursor = 1

    def on_hold(self, button: Button) -> None:
        if button is Button.KNOB:
            self.table.open(SecretMenu(self.table, "GM only", lambda: self._traps + self._hidden))
        else:
            super().on_hold(button)

    def _read(self, count: int) -> None:
        for entry_id in self._unread[:count]:
            if entry := self._library.get(entry_id):
                (self._traps if entry.is_trap else self._hidden).append(self._item(entry_id, entry, True))
                self._public += [] if entry.is_trap else [self._item(entry_id, entry, False)]
        del self._unread[:count]
        if self._unread:
            self.after(0.001, partial(self._read, _MORE_FILES))
            return
        for name, problem in self._library.problems().items():
            page = Page(name, problem.replace(str(self._library.folder / name), "").strip(",: ")[:220])
            self._public.append(Item(name, partial(self.table.refuse, "Mend that file first"), "Fault", page))

    def _item(self, entry_id: str, entry: Definition, secretly: bool) -> Item:
        prompt = "Let go to pick" if secretly else ", ".join(traits(entry))
        page = Page(entry.name, entry.about or f"Rounds of {entry.round}.", prompt=prompt, since=self.since)
        points = "" if entry.hidden and not secretly else str(entry.points)
        # A trap hides its own CP until it is met.
        hiding = ["hidden"] * (secretly and not entry.is_trap)
        return Item(self._label(entry_id, entry), partial(self._open, entry_id, entry, hiding), points, page)

    def _label(self, entry_id: str, entry: Definition) -> str:
        """A copy that has kept the original's name goes by its file's."""
        return (
            entry.name
            if self._first_named.setdefault(entry.name, entry_id) == entry_id
            else heading(entry_id)
        )

    def _open(self, entry_id: str, entry: Definition, hiding: list[str]) -> None:
        if not entry.linked:
            self.table.finish("challenge", entry_id, *hiding)
            return
        living = [hero.name for hero in self.game.adventure.heroes if not hero.dead]
        ask_hero(self.table, "Who suffers?", living, partial(self._afflict, entry_id, entry, hiding))

    def _afflict(self, entry_id: str, entry: Definition, hiding: list[str], hero: str) -> None:
        table, encounter = self.table, self.table.base
        caught = partial(table.finish, "challenge", entry_id, hero, *hiding)
        if hiding or not entry.caught or not isinstance(encounter, Encounter):
            caught()
            return
        attempt = Check("resist", hero, entry_id, entry.caught.score, entry.caught.ds)

        def resist() -> None:
            encounter.propose(attempt)
            table.close_overlays()

        detail = f"A DS {attempt.ds} {heading(attempt.action)} Check wards it off."
        items = [Item("Roll to resist", resist, detail=detail), Item("Has caught it", caught)]
        table.open(Menu(table, hero, lambda: items))
