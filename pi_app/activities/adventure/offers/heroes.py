"""Adding heroes, and the GM's word on each."""

from collections.abc import Iterator

from pi_app.activities.adventure import views
from pi_app.activities.adventure.rules.chart import MOST_SCORE
from pi_app.activities.adventure.rules.hero_verbs import (
    LONGEST_NOTE,
    MOST_BODY,
    MOST_HEROES,
    MOST_WOUNDS,
    SAMPLE_HEROES,
    STATS,
)
from pi_app.activities.adventure.rules.state import Adventure, Hero
from pi_app.engine.fields import Number, Text, new_name
from pi_app.engine.game import Game
from pi_app.engine.offers import Group, Offer, always, command
from pi_app.engine.wording import heading
from pi_app.engine.words import find, join

USUAL_BODY = 8
# The book's callings, which save spelling.
NAMES = ("Warrior", "Thief", "Wizard", "Cleric", "Ranger", "Druid", "Sorcerer", "Scholar")
_ABOUT = {
    "toughness": "For Death Checks, and the rounds that a Dying hero has.",
    "reaction": "For Reaction Checks, as against a trap.",
    "armor": "It lessens a loss only where a challenge says so.",
    "usual": "The score for any action that this hero has never tried.",
}


def offers(game: Game) -> Iterator[Offer | Group]:
    adventure = game[Adventure]
    for hero in adventure.heroes:
        yield Group(
            hero.name,
            _one_hero(game, hero),
            key=f"hero/{hero.name}",
            value=f"{hero.body} BP",
            picture=views.portrait(adventure, hero),
        )
    if len(adventure.heroes) < MOST_HEROES:
        usual = Hero("", USUAL_BODY, USUAL_BODY)
        yield command(
            "Add a hero",
            *(
                "hero",
                new_name(game.names, suggestions=NAMES),
                Number("BP", usual.body, range(1, MOST_BODY + 1)),
            ),
            *(
                "toughness",
                _score("toughness", usual.toughness),
                "reaction",
                _score("reaction", usual.reaction),
            ),
            *("armor", _score("armor", usual.armor, asked=False)),
            key="add",
            detail="A name, BP, Toughness and Reaction.",
            stays=True,
        )
    if missing_samples(game):
        yield command(
            "Sample heroes", "sample-heroes", key="samples", detail="Four, ready to play.", stays=True
        )
    if any(hero.public_notes for hero in adventure.heroes):
        yield command("Clear all notes", "clear", detail="Rewards and consequences.", stays=True)


def missing_samples(game: Game) -> bool:
    missing = sum(not find(hero.name, game.names) for hero in SAMPLE_HEROES)
    return 0 < missing <= MOST_HEROES - len(game[Adventure].heroes)


def _score(key: str, value: int | None, asked: bool = True) -> Number:
    span = range(STATS.get(key, 0), MOST_SCORE + 1)
    return Number(heading(key), value, span, detail=_ABOUT.get(key, ""), asked=asked)


def _one_hero(game: Game, hero: Hero) -> Iterator[Offer | Group]:
    name = hero.name

    def setting(field: Number, key: str, *line: str, stays: bool = False) -> Offer:
        value = "?" if field.value is None else str(field.value)
        return command(
            field.label,
            *line,
            field,
            key=key,
            value=value,
            detail=field.detail,
            stays=stays,
        )

    def scores() -> Iterator[Offer]:
        yield setting(
            Number("Maximum BP", hero.max_body or None, range(1, MOST_BODY + 1)),
            "body",
            "score",
            name,
            "body",
            stays=True,
        )
        known = {key: getattr(hero, key) for key in STATS} | dict(sorted(hero.scores.items()))
        for key, value in known.items():
            if key != "body":
                yield setting(_score(key, value), key, "score", name, key, stays=True)

    if not hero.dead:
        lost = Number("BP lost", 1, range(1, MOST_BODY + 1))
        detail = "Falling to 0, or any loss there, is a Wound."
        yield Offer("Take harm", lambda amount: join("hp", name, -amount), [lost], key="harm", detail=detail)
    yield setting(Number("BP", hero.body, range(max(hero.body, hero.max_body) + 1)), "body", "hp", name)
    yield setting(
        Number("Wounds", hero.wounds, range(max(hero.wounds, MOST_WOUNDS) + 1)), "wounds", "wounds", name
    )
    yield Group("Scores", scores(), detail="Maximum BP, Toughness, Reaction, Armor and each action.")
    for place, note in enumerate(hero.notes, 1):
        yield command(
            "Clear a note",
            "clear",
            name,
            place,
            key=f"note/{note.text}",
            detail=note.text,
            secret=note.secret,
        )
    note_text = Text("Note", longest=LONGEST_NOTE)
    yield command("Add a note", "note", name, note_text, detail="It stays until you clear it.", stays=True)
    yield command("Rename", "rename", name, new_name(game.names, name))
    parting = "Their Linked challenges go too. Undo brings them back."
    yield command("Retire", "retire", name, detail=parting, warning=always(parting))
