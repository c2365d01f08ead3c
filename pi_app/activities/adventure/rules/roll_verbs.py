"""The lines that make a roll: their subjects, then the total, then options in any order."""

from typing import Any

from msgspec.structs import replace

from pi_app.activities.adventure.rules import challenge_verbs
from pi_app.activities.adventure.rules.chart import MOST_SCORE
from pi_app.activities.adventure.rules.checks import resolve
from pi_app.activities.adventure.rules.definition import HARDEST
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.hero_verbs import read_hero, read_id
from pi_app.activities.adventure.rules.state import Result
from pi_app.activities.adventure.rules.terms import Check, CheckVerb, next_awaited
from pi_app.activities.adventure.rules.update import Update, selected
from pi_app.engine.move import Move
from pi_app.engine.wording import slug
from pi_app.engine.words import Words, find
from pi_app.errors import Refusal, did_you_mean, shown

MOST_TOTAL = 999
MOST_MODIFIERS = 20
MOST_OFFER = 100_000

# A negative count sets aside a Benefit or Drawback that the prop applies by itself.
_LIMITS = {
    "score": (0, MOST_SCORE),
    "benefits": (-MOST_MODIFIERS, MOST_MODIFIERS),
    "drawbacks": (-MOST_MODIFIERS, MOST_MODIFIERS),
    "ds": (0, HARDEST),
    "attribute": (0, MOST_SCORE),
    "offer": (0, MOST_OFFER),
}
_USUAL = ("score", "benefits", "drawbacks")


def check(update: Update, move: Move) -> None:
    definition = selected(update.now).definition
    check = Check("check", read_hero(update, move.words), action=read_id(move.words, "action"))
    action = definition.actions.get(check.action)
    _roll(update, move.words, check, "ds", "offer", unit=action.offer.unit if action and action.offer else "")


def aid(update: Update, move: Move) -> None:
    hero = read_hero(update, move.words)
    _roll(update, move.words, Check("aid", hero, action=read_id(move.words, "action")), "ds")


def assist(update: Update, move: Move) -> None:
    words = move.words
    check = Check("assist", read_hero(update, words), read_hero(update, words), read_id(words, "action"))
    _roll(update, words, check, "ds", "attribute")


def heal(update: Update, move: Move, verb: CheckVerb) -> None:
    words = move.words
    healer = read_hero(update, words)
    named = not words.peek().isdecimal() or (len(words) > 1 and find(words.peek(), update.now.names))
    _roll(update, words, Check(verb, healer, read_hero(update, words) if named and words else healer), "ds")


def try_freely(update: Update, move: Move) -> None:
    hero = read_hero(update, move.words)
    _roll(update, move.words, Check("try", hero, action=read_id(move.words, "score's name")), "ds")


def resist(update: Update, move: Move) -> None:
    hero = read_hero(update, move.words)
    challenge_id, definition = challenge_verbs.read_definition(move)
    if not definition.caught:
        raise Refusal(f"No check wards off {definition.name}. Open it with: challenge {challenge_id}")
    challenge_verbs.require_free(update.now, challenge_id, hero)
    challenge_verbs.warn_if_immune(update, hero, definition)
    check = Check("resist", hero, challenge_id, definition.caught.score, definition.caught.ds)
    if _roll(update, move.words, check).success:
        update.tell(
            EventKind.RESISTED, f"{hero} does not catch {definition.name}.", hero, secret=definition.is_trap
        )
    else:
        challenge_verbs.begin(update, challenge_id, definition, hero)


def answer(update: Update, move: Move) -> None:
    _roll(update, move.words, Check("answer"))


def skip(update: Update, move: Move) -> None:
    if not update.now.awaited_rolls:
        raise Refusal("The prop is not asking for a roll, so there is none to skip.")
    update.tell(EventKind.SKIPPED, f"The GM waives {next_awaited(update.now)}.")
    update.change(awaited_rolls=update.now.awaited_rolls[1:])


def _roll(update: Update, words: Words, check: Check, *extras: str, unit: str = "") -> Result:
    # An answer of 0 is that of a hero whose AS is too low to try.
    total = words.number("total", 0 if check.verb == "answer" else 1, MOST_TOTAL)
    known = ["fumble", *_USUAL, *extras]
    options: dict[str, Any] = {}
    while words:
        typed = words.text("option")
        key = (
            "offer" if unit and slug(typed) == slug(unit) else find(typed, known) or find(typed + "s", known)
        )
        if key is None:
            raise words.refusal(f"{shown(typed)} cannot follow the total. {did_you_mean(typed, known)}")
        if key in options:
            raise words.refusal(f"{key} is given twice.")
        options[key] = key == "fumble" or words.number(key, *_LIMITS[key])
    fumble = options.pop("fumble", False)
    return resolve(update, replace(check, **options), total, fumble)
