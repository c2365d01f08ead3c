"""The GM's menus in an adventure: what is likeliest to be wanted now comes first."""

from functools import partial
from typing import TYPE_CHECKING

from pi_app.controls.encounter import views
from pi_app.controls.encounter.asking import ask_heroes, ask_id, ask_number, number, submenu
from pi_app.controls.encounter.encounter import Encounter
from pi_app.controls.encounter.hero_menu import hero_items
from pi_app.controls.encounter.library_menu import LibraryMenu
from pi_app.controls.encounter.roll_menu import roll_items
from pi_app.controls.pickers import Item, Menu
from pi_app.rules.adventure.challenge_verbs import select_line
from pi_app.rules.adventure.definition import MOST_POINTS
from pi_app.rules.adventure.state import Challenge
from pi_app.rules.adventure.wording import heading, span
from pi_app.rules.words import split
from pi_app.scenes.encounter import Company

if TYPE_CHECKING:
    from pi_app.controls.table import Table


def encounter_menu(table: "Table", encounter: Encounter) -> Menu:
    """Undo is one step back from the top, as the list wraps round."""

    def main_menu() -> None:
        # An undo there may end the adventure, so this menu cannot wait beneath it.
        table.close_overlays()
        table.open_gm_menu()

    def items() -> list[Item]:
        told = " ".join(event.text for event in table.session.journal.head.step.events if not event.secret)
        return [
            *roll_items(table, encounter, first=True),
            *adventure_items(table),
            *roll_items(table, encounter, first=False),
            Item("Main menu", main_menu, detail="Redo, settings, saved games and the gate."),
            Item("Undo", partial(table.finish, "undo"), detail=f"Take back: {told[:200] or 'the last step'}"),
        ]

    return Menu(table, "GM", items)


def adventure_items(table: "Table") -> list[Item]:
    game = table.session.game
    adventure, items = game.adventure, []
    heroes = submenu(
        table,
        "Heroes",
        partial(hero_items, table),
        Company(views.party(adventure)) if adventure.heroes else "Add heroes of your own.",
    )
    if not adventure.heroes:
        detail = "Four sample heroes, and a challenge of your choice."
        return [Item("Start at once", partial(_start, table), detail=detail), heroes]
    if challenge := adventure.selected:
        if not game.adventuring:
            items.append(_selecting(table, challenge, "Carry on"))
        items += _challenge_items(table, challenge)
    detail = "One of the library's, or of your own. Others stay open."
    items += [Item("New challenge", lambda: table.open(LibraryMenu(table)), detail=detail), heroes]
    if len(adventure.open) > 1:
        others = lambda: [_selecting(table, each, each.title) for each in adventure.open]  # noqa: E731
        items.append(submenu(table, "Switch challenge", others, "They all keep to the one clock."))
    clock = f"So far: {span(adventure.clock)}."
    items.append(submenu(table, "Time and rest", partial(_time_items, table), clock))
    if adventure.challenges:
        detail = "BP, Wounds and open Linked challenges stay. Holding reset does the same."
        items.append(Item("End encounter", partial(table.finish, "reset"), detail=detail))
    return items


def _start(table: "Table") -> None:
    table.finish("sample-heroes")
    table.open(LibraryMenu(table))


def _selecting(table: "Table", challenge: Challenge, label: str) -> Item:
    adventure = table.session.game.adventure
    scene, _ = views.challenge_scenes(adventure, challenge, 0.0)
    return Item(label, partial(table.finish, *split(select_line(adventure, challenge))), detail=scene)


def _challenge_items(table: "Table", challenge: Challenge) -> list[Item]:
    items = []
    if challenge.undetected:
        # This menu is as public as any other screen.
        spring = partial(ask_heroes, table, "Who goes first?", "Go ahead", (), "spring")
        items.append(Item("Go ahead", spring, detail="The heroes walk on, into whatever is there."))
    elif challenge.definition.is_trap:
        spring = partial(ask_heroes, table, "Who is caught?", "Spring it", (), "spring")
        items.append(Item("Spring", spring, detail="Name everyone within reach."))
    if challenge.definition.conditions and not challenge.undetected:
        on = ", ".join(map(heading, challenge.conditions)) or "none"
        items.append(submenu(table, "Conditions", partial(_condition_items, table), f"On now: {on}."))
    detail = "Set or hide the CP, or declare it overcome or failed."
    return [*items, submenu(table, "The GM's word", partial(_word_items, table), detail)]


def _condition_items(table: "Table") -> list[Item]:
    def ticks(hero: str) -> list[Item]:
        if not (challenge := table.session.game.adventure.selected):
            return []
        return [
            Item(
                heading(name),
                partial(table.do, "condition", name, "off" if on else "on", *filter(None, [hero])),
                detail=condition.about,
                ticked=on,
            )
            for name, condition in challenge.definition.conditions.items()
            for on in [challenge.holds(name, hero)]
        ]

    names = table.session.game.adventure.names
    personal = [submenu(table, f"For {name}", partial(ticks, name), "For this hero alone.") for name in names]
    return [*ticks(""), *personal]


def _word_items(table: "Table") -> list[Item]:
    if not (challenge := table.session.game.adventure.selected):
        return []
    if challenge.secret_points:
        change = lambda by: table.finish("cp", f"{by:+}")  # noqa: E731
        items = [
            number(table, "Change CP by", 0, range(-20, 21), change, "The CP stays hidden."),
            Item("Reveal", partial(table.finish, "reveal"), detail="Show the players what they face."),
        ]
    else:
        items = [
            number(
                table,
                "CP",
                challenge.points,
                range(MOST_POINTS + 1),
                partial(table.finish, "cp"),
                "Set the Challenge Points left.",
            ),
            Item("Hide the CP", partial(table.finish, "hide"), detail="Hold the knob to peek at it."),
        ]
    items += [
        Item("Overcome", partial(table.finish, "overcome"), detail="The heroes win, whatever the CP."),
        Item("Concede", partial(table.finish, "concede"), detail="It fails, with its consequences."),
    ]
    if challenge.definition.sustainable and not challenge.undetected:
        sustain = partial(table.do, "sustain", "off" if challenge.sustained else "on")
        detail = "The last Reduce Escalation counts each round, without a roll."
        items.append(Item("Keep it up", sustain, detail=detail, ticked=challenge.sustained))
    for name, value in () if challenge.undetected else challenge.counters.items():
        items.append(
            number(
                table, heading(name), value, range(MOST_POINTS + 1), partial(table.finish, "counter", name)
            )
        )
    detail = "Whoever is left out is spared what befalls everyone."
    return [*items, submenu(table, "Who takes part", partial(_taking_part, table), detail)]


def _taking_part(table: "Table") -> list[Item]:
    adventure = table.session.game.adventure
    out = adventure.selected.left_out if adventure.selected else ()
    return [
        Item(
            name, partial(table.do, "bring-in" if name in out else "leave-out", name), ticked=name not in out
        )
        for name in (hero.name for hero in adventure.heroes if not hero.dead)
    ]


def _time_items(table: "Table") -> list[Item]:
    def wait(unit: str) -> None:
        ask_number(table, heading(unit), 1, range(1, 100), lambda count: table.finish("wait", count, unit))

    living = [hero.name for hero in table.session.game.adventure.heroes if not hero.dead]
    rest = partial(ask_heroes, table, "Who rests?", "Rest an hour", living, "rest")
    units = partial(ask_id, table, "Let time pass", ("minutes", "hours", "days", "seconds"), wait)
    return [
        Item("End the round", partial(table.finish, "round"), detail="A tap on reset does the same."),
        Item("Rest", rest, detail="An hour passes, and BP return to the maximum."),
        Item("Let time pass", units, detail="Each open challenge ends the rounds that go by."),
    ]
