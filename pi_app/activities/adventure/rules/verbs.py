"""Open Adventure's lines, as the rules' core calls them."""

from collections.abc import Callable
from functools import partial

from pi_app.activities.adventure.rules import challenge_verbs as challenges
from pi_app.activities.adventure.rules import hero_verbs as heroes
from pi_app.activities.adventure.rules import roll_verbs as rolls
from pi_app.activities.adventure.rules import time_verbs as times
from pi_app.activities.adventure.rules.clock import advance
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.report import progress, report, summary
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.rules.terms import Check, next_awaited, terms_of
from pi_app.activities.adventure.rules.update import Update
from pi_app.engine.move import Move, Verb
from pi_app.engine.rulebook import Rules


def _perform(verb: Callable[[Update, Move], None], move: Move) -> None:
    before = move.game[Adventure]
    update = Update(before)
    verb(update, move)
    move.words.end()
    advance(update)
    if update.now.awaited_rolls and update.now.awaited_rolls != before.awaited_rolls:
        terms = terms_of(update.now, Check("answer"))
        against = f"a d{terms.die}" if terms.die else f"DS {terms.ds}"
        update.tell(
            EventKind.ASKED,
            f"Awaited: {next_awaited(update.now)}, {against}.",
            terms.who,
            secret=terms.secret,
        )
    move.put(update.now)
    move.events += update.events


def set_body(move: Move, name: str) -> None:
    _perform(partial(heroes.set_body, name=name), move)


def rename_hero(move: Move, old: str, new: str) -> None:
    """`new` is a name that nobody else has."""
    _perform(partial(heroes.rename, old=old, new=new), move)


def end_encounter(move: Move) -> None:
    if move.game[Adventure] != Adventure():
        _perform(times.end_encounter, move)


_LINES: dict[str, tuple[Callable[[Update, Move], None], str]] = {
    "hero": (heroes.add, "hero Ada 8 toughness 3 armor 1 reaction 4 (the three scores are optional)"),
    "sample-heroes": (heroes.add_samples, "sample-heroes"),
    "retire": (heroes.retire, "retire Ada"),
    "score": (heroes.set_score, "score Ada repair 6, score Ada toughness 3 or score Ada body 10"),
    "wounds": (heroes.set_wounds, "wounds Ada 0, wounds Ada -1 or wounds Ada +1"),
    "clear": (heroes.clear, "clear Ada 2 (one note), clear Ada (all of hers) or clear (everyone's)"),
    "challenge": (challenges.open_challenge, "challenge ID, or challenge ID Ada if Linked"),
    "decoy": (challenges.open_decoy, "decoy"),
    "select": (challenges.select, "select ID, or select ID Ada if Linked"),
    "cp": (challenges.set_points, "cp 4, cp -2 or cp +1"),
    "overcome": (partial(challenges.declare, status="overcome"), "overcome"),
    "concede": (partial(challenges.declare, status="failed"), "concede"),
    "condition": (challenges.set_condition, "condition antidote on, or condition equipment off Ada"),
    "counter": (challenges.set_counter, "counter warband 7 or counter warband +1"),
    "hide": (challenges.hide, "hide"),
    "reveal": (challenges.reveal, "reveal"),
    "sustain": (challenges.sustain, "sustain on or sustain off"),
    "leave-out": (partial(challenges.leave_out, out=True), "leave-out Ada Bo"),
    "bring-in": (partial(challenges.leave_out, out=False), "bring-in Ada Bo"),
    "spring": (challenges.spring, "spring Ada Bo"),
    "round": (times.end_round, "round"),
    "wait": (times.wait, "wait 1 hour"),
    "rest": (times.rest, "rest, or rest Ada Bo"),
    "check": (rolls.check, "check Ada repair 14 (then fumble, score 6, benefits 2, drawbacks 1 or ds 9)"),
    "aid": (rolls.aid, "aid Ada repair 7 ds 2 (the helper, the action aided, the total)"),
    "assist": (rolls.assist, "assist Ada Bo repair 9 ds 6 attribute 3 (Ada helps Bo, whose AS is the DS)"),
    "recover": (partial(rolls.heal, verb="recover"), "recover Ada 7, or recover Bo Ada 7 (Bo tends Ada)"),
    "stabilise": (partial(rolls.heal, verb="stabilise"), "stabilise Bo Ada 7 (Bo tends Ada)"),
    "stabilize": (partial(rolls.heal, verb="stabilise"), "stabilize Bo Ada 7 (Bo tends Ada)"),
    "treat-wounds": (partial(rolls.heal, verb="treat-wounds"), "treat-wounds Bo Ada 9 (Bo treats Ada)"),
    "try": (rolls.try_freely, "try Ada reaction 7 ds 4"),
    "resist": (rolls.resist, "resist Ada ID 3 (the hero, the challenge, the total)"),
    "answer": (rolls.answer, "answer 7, or answer 2 fumble"),
    "skip": (rolls.skip, "skip"),
}  # fmt: skip
VERBS = {name: Verb(partial(_perform, verb), usage) for name, (verb, usage) in _LINES.items()}
VERBS["note"] = Verb(partial(_perform, heroes.note), "note Ada owes the ferryman", text_after=1)

RULES = Rules(
    "adventure",
    Adventure,
    Adventure(),
    VERBS,
    report=lambda game: report(game[Adventure]),
    summary=lambda game: summary(game[Adventure]),
    progress=lambda game: progress(game[Adventure]),
    reset=end_encounter,
    set_points=set_body,
    rename=rename_hero,
)
