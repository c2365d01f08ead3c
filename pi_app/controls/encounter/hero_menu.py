"""Adding heroes, and the GM's word on each."""

from functools import partial
from typing import TYPE_CHECKING

from pi_app.controls.encounter.asking import ask_number, number, portrait, submenu
from pi_app.controls.pickers import Item, Speller, confirm
from pi_app.errors import Refusal
from pi_app.rules.adventure.chart import MOST_SCORE
from pi_app.rules.adventure.hero_verbs import MOST_BODY, MOST_WOUNDS, SAMPLE_HEROES, STATS
from pi_app.rules.words import find

if TYPE_CHECKING:
    from pi_app.controls.table import Table

USUAL_BODY = 8
_ABOUT = {
    "toughness": "For Death Checks, and the rounds that a Dying hero has.",
    "reaction": "For Reaction Checks, as against a trap.",
    "armor": "It lessens a loss only where a challenge says so.",
    "usual": "The score for any action that this hero has never tried.",
}


def hero_items(table: "Table") -> list[Item]:
    game = table.session.game
    items = [
        submenu(
            table,
            hero.name,
            partial(_one_hero, table, hero.name),
            portrait(table, hero.name),
            f"{hero.body} BP",
        )
        for hero in game.adventure.heroes
    ]
    add = lambda: table.open(Speller(table, "Name", partial(_ask_body, table)))  # noqa: E731
    items.append(Item("Add a hero", add, detail="A name and BP. The rest can wait."))
    if not all(find(hero.name, game.names) for hero in SAMPLE_HEROES):
        items.append(Item("Sample heroes", partial(table.do, "sample-heroes"), detail="Four, ready to play."))
    if any(hero.public_notes for hero in game.adventure.heroes):
        items.append(Item("Clear all notes", partial(table.do, "clear"), detail="Rewards and consequences."))
    return items


def _ask_body(table: "Table", name: str) -> None:
    if twin := find(name, table.session.game.names):
        raise Refusal(f"{twin} is already in this game")
    ask_number(table, f"{name}'s BP", USUAL_BODY, range(1, MOST_BODY + 1), partial(table.do, "hero", name))


def _one_hero(table: "Table", name: str) -> list[Item]:
    hero = table.session.game.adventure.hero(name)
    harm = lambda amount: table.finish("hp", name, -amount)  # noqa: E731
    lose = partial(ask_number, table, "BP lost", 1, range(1, MOST_BODY + 1), harm)
    score = partial(table.do, "score", name)
    write = lambda: table.open(Speller(table, "Note", partial(table.do, "note", name)))  # noqa: E731
    parting = "Their Linked challenges go too. Undo brings them back."

    def retire() -> None:
        table.close_overlays()
        table.do("retire", name)

    return [
        Item("Take harm", lose, detail="Falling to 0, or any loss there, is a Wound."),
        number(table, "BP", hero.body, range(hero.max_body + 1), partial(table.finish, "hp", name)),
        number(table, "Wounds", hero.wounds, range(MOST_WOUNDS + 1), partial(table.finish, "wounds", name)),
        *(
            Item(f"Clear note {place}", partial(table.do, "clear", name, place), detail=note.text)
            for place, note in enumerate(hero.notes, 1)
            if not note.secret
        ),
        number(table, "Maximum BP", hero.max_body, range(1, MOST_BODY + 1), partial(score, "body")),
        *(
            number(
                table,
                stat.title(),
                getattr(hero, stat) or 0,
                range(least, MOST_SCORE + 1),
                partial(score, stat),
                _ABOUT[stat],
            )
            for stat, least in STATS.items()
        ),
        Item("Add a note", write, detail="It stays until you clear it."),
        Item("Retire", partial(confirm, table, f"Retire {name}?", "Retire", parting, retire), detail=parting),
    ]
