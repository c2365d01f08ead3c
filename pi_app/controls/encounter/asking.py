"""Short ways to make the menus' lines."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from pi_app.controls.encounter.views import vitals
from pi_app.controls.pickers import Dial, Item, Menu
from pi_app.rules.adventure.wording import counted, heading, listed
from pi_app.scenes import Scene
from pi_app.scenes.encounter import Hurt

if TYPE_CHECKING:
    from pi_app.controls.table import Table


def submenu(
    table: "Table", label: str, items: Callable[[], list[Item]], detail: str | Scene = "", value: str = ""
) -> Item:
    return Item(label, lambda: table.open(Menu(table, label, items)), value, detail)


def number(
    table: "Table", label: str, value: int, span: range, then: Callable[[int], object], detail: str = ""
) -> Item:
    return Item(label, partial(ask_number, table, label, value, span, then, detail), str(value), detail)


def ask_number(
    table: "Table", title: str, value: int, span: range, then: Callable[[int], object], detail: str = ""
) -> None:
    table.open(Dial(table, title, max(span[0], min(span[-1], value)), span, then, detail=detail))


def ask_hero(table: "Table", title: str, names: Iterable[str], then: Callable[[str], object]) -> None:
    items = [Item(name, partial(then, name), detail=portrait(table, name)) for name in names]
    table.open(Menu(table, title, lambda: items))


def portrait(table: "Table", name: str) -> Hurt:
    adventure = table.session.game.adventure
    hero = adventure.hero(name)
    marks = [hero.state.title()] * (hero.state != "well") + [counted(hero.wounds, "Wound")] * bool(
        hero.wounds
    )
    notes = " ".join(note.text for note in hero.public_notes)
    scores = f"Toughness {hero.toughness}, Armor {hero.armor} and Reaction {hero.reaction}"
    return Hurt(vitals(adventure, hero), 0, ", ".join(marks) or f"Maximum {hero.max_body}", notes or scores)


def ask_id(
    table: "Table", title: str, ids: Iterable[str], then: Callable[[str], object], *more: Item
) -> None:
    items = [*(Item(heading(name), partial(then, name)) for name in ids), *more]
    table.open(Menu(table, title, lambda: items))


def ask_heroes(table: "Table", title: str, done: str, ticked: Iterable[str], *verb: str) -> None:
    """Tick any of the living heroes, and play the line that names them."""
    names = [hero.name for hero in table.session.game.adventure.heroes if not hero.dead]
    chosen, how = set(ticked), f"Push to tick or untick. {done} is at the end of the list."

    def finish() -> None:
        if picked := [name for name in names if name in chosen]:
            table.finish(*verb, *picked)
        else:
            table.refuse("Tick a hero first")

    def items() -> list[Item]:
        ticks = [
            Item(name, partial(chosen.symmetric_difference_update, [name]), detail=how, ticked=name in chosen)
            for name in names
        ]
        ticked = listed([name for name in names if name in chosen]) or "Nobody is ticked yet"
        return [*ticks, Item(done, finish, str(len(chosen)), f"{ticked}.")]

    table.open(Menu(table, title, items, len(names) if chosen else 0))
