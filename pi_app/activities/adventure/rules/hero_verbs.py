"""The lines that add heroes, and the GM's word on them."""

from typing import TypeVar

from msgspec.structs import replace

from pi_app.activities.adventure.rules import harm
from pi_app.activities.adventure.rules.chart import MOST_SCORE
from pi_app.activities.adventure.rules.checks import remember
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.notes import add_note
from pi_app.activities.adventure.rules.state import Adventure, Hero, Note
from pi_app.activities.adventure.rules.update import Update
from pi_app.activities.adventure.rules.wording import is_id
from pi_app.engine.move import Move
from pi_app.engine.wording import counted, listed, slug, spoken
from pi_app.engine.words import Words, find, read_text
from pi_app.errors import Refusal, shown

T = TypeVar("T")

MOST_HEROES = 12
MOST_BODY = 999
MOST_WOUNDS = 99
LONGEST_NOTE = 200
# `usual` is the score for an action that the hero has never tried.
STATS = {"toughness": 1, "reaction": 0, "armor": 0, "usual": 0}

SAMPLE_HEROES = (
    Hero("Ada", 10, 10, toughness=4, reaction=4, armor=2, usual=6, scores={"attribute": 3}),
    Hero("Bo", 8, 8, toughness=3, reaction=7, armor=1, usual=6, scores={"attribute": 3}),
    Hero("Cleo", 6, 6, toughness=2, reaction=5, usual=8, scores={"attribute": 4}),
    Hero("Dunstan", 12, 12, toughness=5, reaction=3, armor=1, usual=5, scores={"attribute": 3}),
)


def read_hero(update: Update, words: Words) -> str:
    if not update.now.heroes:
        raise Refusal("There is no hero yet. Write first: hero Ada 8, or: sample-heroes")
    return words.choice("hero", update.now.names)


def read_heroes(update: Update, words: Words) -> list[str]:
    """One or more, all living."""
    names = [read_hero(update, words) for _ in range(max(1, len(words)))]
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"{name} is named twice. Name each hero once.")
        if update.now.hero(name).dead:
            raise Refusal(f"{name} is dead. Name only living heroes.")
    return names


def read_id(words: Words, what: str) -> str:
    name = slug(words.text(what))
    if not is_id(name):
        raise words.refusal(f"The {what} is a word of up to 40 letters, not {shown(name)}.")
    return name


def add(update: Update, move: Move) -> None:
    words = move.words
    name = words.new_name(move.game.names)
    body = words.number("BP", 1, MOST_BODY)
    stats: dict[str, int] = {}
    while words:
        stat = "armor" if words.take("armour") else words.choice("score", STATS)
        if stat in stats:
            raise words.refusal(f"{stat} is given twice.")
        stats[stat] = words.number(stat, STATS[stat], MOST_SCORE)
    _join(update, replace(Hero(name, body, body), **stats))


def add_samples(update: Update, move: Move) -> None:
    if not (missing := [hero for hero in SAMPLE_HEROES if not find(hero.name, move.game.names)]):
        raise Refusal("The four sample heroes are in this game already.")
    for hero in missing:
        _join(update, hero)


def _join(update: Update, hero: Hero) -> None:
    if len(update.now.heroes) == MOST_HEROES:
        raise Refusal(f"There is room for {MOST_HEROES} heroes. Make some with: retire NAME")
    update.change(heroes=(*update.now.heroes, hero))
    update.tell(EventKind.HERO, f"{hero.name} joins, with {hero.body} BP.", hero.name)


def retire(update: Update, move: Move) -> None:
    name = read_hero(update, move.words)
    gone = {each.serial for each in update.now.challenges if each.victim == name}
    update.change(
        challenges=tuple(each for each in update.now.challenges if each.serial not in gone),
        awaited_rolls=tuple(each for each in update.now.awaited_rolls if each.challenge not in gone),
    )
    update.now = _renamed(update.now, {other: other for other in update.now.names if other != name})
    update.tell(EventKind.RETIRED, f"{name} leaves the adventure.", name)


def rename(update: Update, move: Move, old: str, new: str) -> None:
    update.now = _renamed(update.now, {name: name for name in update.now.names} | {old: new})
    update.tell(EventKind.RENAMED, f"{old} is now called {new}.", new)


def _renamed(adventure: Adventure, new_names: dict[str, str]) -> Adventure:
    """Every place that holds a hero's name. Whoever has no new name is dropped from it."""
    new = {"": "", **new_names}

    def names(old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new[name] for name in old if name in new)

    def keys(by_hero: dict[str, T]) -> dict[str, T]:
        return {new[name]: value for name, value in by_hero.items() if name in new}

    challenges = (
        replace(
            challenge,
            victim=new[challenge.victim],
            last_roller=new.get(challenge.last_roller, ""),
            exceptions={condition: keys(each) for condition, each in challenge.exceptions.items()},
            drained=keys(challenge.drained),
            left_out=names(challenge.left_out),
            helps=tuple(
                replace(each, helper=new[each.helper], ally=new[each.ally])
                for each in challenge.helps
                if each.helper in new and each.ally in new
            ),
        )
        for challenge in adventure.challenges
    )
    pending = adventure.pending_time
    return replace(
        adventure,
        heroes=tuple(replace(hero, name=new[hero.name]) for hero in adventure.heroes if hero.name in new),
        challenges=tuple(challenges),
        acted=names(adventure.acted),
        awaited_rolls=tuple(replace(r, who=new[r.who]) for r in adventure.awaited_rolls if r.who in new),
        pending_time=pending and replace(pending, resting=names(pending.resting)),
    )


def set_body(update: Update, move: Move, name: str) -> None:
    """A loss is harm like any other. A gain is the GM's last word: it raises even the dead."""
    hero, words = update.now.hero(name), move.words
    losing = words.peek().startswith(("-", "−"))
    # A loss counts in full even at 0 BP, so it is measured from the top.
    start = MOST_BODY if losing else hero.body
    change = words.amount("BP", start, MOST_BODY) - start
    if change < 0 and not hero.dead:
        harm.lose(update, name, -change, "the GM's word")
        return
    if change > 0 and hero.body < hero.max_body:
        update.change_hero(name, dying=0, unconscious=False, dead=False)
    capped = f", up to the maximum of {hero.max_body}" * (hero.body + change > hero.max_body)
    harm.heal(update, name, max(0, change), f"the GM's word{capped}")


def set_wounds(update: Update, move: Move) -> None:
    hero = update.now.hero(read_hero(update, move.words))
    wounds = move.words.amount("Wounds", hero.wounds, MOST_WOUNDS)
    if wounds <= hero.wounds or hero.dead:
        update.change_hero(hero.name, wounds=wounds)
        update.tell(
            EventKind.TREATED, f"{hero.name} has {counted(wounds, 'Wound')}, on the GM's word.", hero.name
        )
        return
    for _ in range(wounds - hero.wounds):
        harm.wound(update, hero.name, "is hurt, on the GM's word,")


def set_score(update: Update, move: Move) -> None:
    words = move.words
    hero = update.now.hero(read_hero(update, words))
    key = "armor" if words.take("armour") else read_id(words, "action or score")
    if key == "body":
        value = words.number("maximum BP", 1, MOST_BODY)
        body = value if hero.body == hero.max_body and hero.body else min(hero.body, value)
        update.change_hero(hero.name, max_body=value, body=body)
    elif key in STATS:
        update.change_hero(hero.name, **{key: (value := words.number(key, STATS[key], MOST_SCORE))})
    else:
        remember(update, hero.name, key, value := words.number("score", 0, MOST_SCORE))
    what = "maximum BP" if key == "body" else f"{spoken(key)} score"
    update.tell(EventKind.SCORE, f"{hero.name}'s {what} is {value}.", hero.name, value)


def note(update: Update, move: Move) -> None:
    words = move.words
    name = read_hero(update, words)
    text = read_text("note", words.text("note"), LONGEST_NOTE)
    add_note(update, [name], Note(text))


def clear(update: Update, move: Move) -> None:
    words = move.words
    heroes = [update.now.hero(read_hero(update, words))] if words else list(update.now.heroes)
    if not (noted := [hero for hero in heroes if hero.notes]):
        raise Refusal("There is no note to clear.")
    number = words.number("note's number", 1, len(noted[0].notes)) if words else None
    for hero in noted:
        kept = [each for place, each in enumerate(hero.notes, 1) if number and place != number]
        update.change_hero(hero.name, notes=tuple(kept))
    which = f"a note on {noted[0].name}" if number else f"the notes on {listed([h.name for h in noted])}"
    update.tell(EventKind.CLEARED, f"The GM clears {which}.", secret=not all(h.public_notes for h in noted))
