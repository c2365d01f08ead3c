"""The lines that open a challenge, and give the GM's word on it."""

import msgspec

from pi_app.activities.adventure.rules import instructions
from pi_app.activities.adventure.rules.definition import MOST_POINTS, Definition, Ending, OwnDefinition
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.hero_verbs import read_hero, read_heroes, read_id
from pi_app.activities.adventure.rules.notes import immunity_warning
from pi_app.activities.adventure.rules.state import Adventure, Challenge
from pi_app.activities.adventure.rules.terms import require_none_awaited
from pi_app.activities.adventure.rules.traps import DECOY
from pi_app.activities.adventure.rules.update import Update, selected
from pi_app.activities.adventure.rules.validation import flaws
from pi_app.engine.move import Move
from pi_app.engine.wording import listed, slug
from pi_app.engine.words import Words, join, split
from pi_app.errors import Refusal, did_you_mean, shown

MOST_CHALLENGES = 200
LARGEST_DEFINITION = 1_000_000


def read_definition(move: Move) -> tuple[str, Definition]:
    """The definition that a line names or carries. A GM's own is written into the line, after its id."""
    words, library = move.words, move.library["challenges"]
    challenge_id = read_id(words, "challenge")
    if words.peek().startswith('{"'):
        return challenge_id, _carried(challenge_id, words.text("definition"))
    try:
        definition = library[challenge_id]
    except KeyError as error:
        # The library says what is wrong with a file of that name.
        if isinstance(error, Refusal):
            raise Refusal(*error.args) from None
        raise Refusal(
            f"There is no challenge {shown(challenge_id)}. {did_you_mean(challenge_id, library)}"
        ) from None
    if isinstance(definition, OwnDefinition):
        typed, after = split(move.line), len(words)
        typed.insert(len(typed) - after, msgspec.json.encode(definition).decode())
        move.line = join(*typed)
        definition = Definition(**msgspec.structs.asdict(definition))
    return challenge_id, definition


def _carried(challenge_id: str, text: str) -> Definition:
    try:
        if len(text) > LARGEST_DEFINITION:
            raise ValueError("it is over 1 MB")
        definition = msgspec.json.decode(text, type=Definition)
        for place, problem in flaws(definition):
            raise ValueError(f"{'.'.join(map(str, place))}: {problem}")
    except (ValueError, msgspec.DecodeError) as error:
        raise Refusal(f"The definition of {challenge_id} in this line is wrong: {str(error)[:300]}") from None
    return definition


def require_free(adventure: Adventure, challenge_id: str, victim: str) -> None:
    for challenge in adventure.open:
        if victim and (challenge.id, challenge.victim) == (challenge_id, victim):
            raise Refusal(f"{challenge.name} is open already. Write: {join('select', challenge_id, victim)}")
    if len(adventure.challenges) == MOST_CHALLENGES:
        raise Refusal(f"An encounter holds {MOST_CHALLENGES} challenges. End this one first: reset")


def begin(update: Update, challenge_id: str, definition: Definition, victim: str) -> None:
    challenge = Challenge(
        serial=max((each.serial for each in update.now.challenges), default=0) + 1,
        id=challenge_id,
        definition=definition,
        points=definition.points,
        began=update.now.clock,
        victim=victim,
        hidden=definition.hidden,
        undetected=definition.is_trap,
        conditions=tuple(sorted(name for name, condition in definition.conditions.items() if condition.on)),
        counters=definition.counters,
        decoy=definition is DECOY,
    )
    # It joins a round under way, but an affliction in the background makes none.
    acted = update.now.acted if any(each.undetected or not each.victim for each in update.now.open) else ()
    update.change(challenges=(*update.now.challenges, challenge), chosen=challenge.serial, acted=acted)
    update.tell(
        EventKind.OPENED, f"{challenge.name} begins.", victim, challenge.serial, secret=challenge.undetected
    )
    update.tell(EventKind.POINTS, f"It has {definition.points} CP.", secret=challenge.secret_points)


def open_challenge(update: Update, move: Move) -> None:
    challenge_id, definition = read_definition(move)
    if definition.linked and not move.words:
        raise Refusal(f"{definition.name} is Linked to one hero. Write: challenge {challenge_id} HERO")
    if move.words and not definition.linked and move.words.peek().casefold() != "hidden":
        raise Refusal(
            f"{definition.name} is not Linked, so it names no hero. Write: challenge {challenge_id}"
        )
    victim = read_hero(update, move.words) if definition.linked else ""
    if victim and update.now.hero(victim).dead:
        raise Refusal(f"{victim} is dead. Name a living hero.")
    require_free(update.now, challenge_id, victim)
    if victim:
        warn_if_immune(update, victim, definition)
    if move.words.take("hidden"):
        definition = msgspec.structs.replace(definition, hidden=True)
    begin(update, challenge_id, definition, victim)


def warn_if_immune(update: Update, name: str, definition: Definition) -> None:
    if warning := immunity_warning(update.now.hero(name), definition):
        update.tell(EventKind.WARNING, warning, name, secret=definition.is_trap)


def open_decoy(update: Update, move: Move) -> None:
    require_free(update.now, "decoy", "")
    begin(update, "decoy", DECOY, "")


def select(update: Update, move: Move) -> None:
    words = move.words
    selected(update.now)
    challenge_id = _read_key(words, "open challenge", [challenge.id for challenge in update.now.open])
    twins = [challenge for challenge in update.now.open if challenge.id == challenge_id]
    victims = {challenge.victim: challenge for challenge in twins if challenge.victim}
    if victims and (words or len(twins) > 1):
        challenge = victims[words.choice(f"hero with {challenge_id}", victims)]
    else:
        challenge = twins[words.number("number among those open", 1, len(twins)) - 1 if words else -1]
    update.change(chosen=challenge.serial)
    update.tell(EventKind.SELECTED, f"Now: {challenge.title}.")


def select_line(adventure: Adventure, challenge: Challenge) -> str:
    twins = [each.serial for each in adventure.open if each.id == challenge.id]
    which = challenge.victim or (twins.index(challenge.serial) + 1 if len(twins) > 1 else "")
    return join("select", challenge.id, *filter(None, [which]))


def _read_key(words: Words, what: str, known: list[str]) -> str:
    return Words([slug(words.text(what))], "").choice(what, known)


def set_points(update: Update, move: Move) -> None:
    challenge = selected(update.now)
    points = move.words.amount("CP", challenge.points, MOST_POINTS)
    instructions.set_points(update, challenge.serial, points, "the GM's word")


def declare(update: Update, move: Move, status: Ending) -> None:
    instructions.end(update, selected(update.now).serial, status)


def set_condition(update: Update, move: Move) -> None:
    challenge, words = selected(update.now), move.words
    name = _read_key(words, "condition", list(challenge.definition.conditions))
    on = words.choice("setting", ("on", "off")) == "on"
    instructions.switch(update, challenge.serial, name, on, read_hero(update, words) if words else "")


def set_counter(update: Update, move: Move) -> None:
    challenge = selected(update.now)
    name = _read_key(move.words, "counter", list(challenge.counters))
    value = move.words.amount("count", challenge.counters[name], MOST_POINTS)
    instructions.set_counter(update, challenge.serial, name, value)


def hide(update: Update, move: Move) -> None:
    challenge = update.change_challenge(selected(update.now).serial, hidden=True)
    update.tell(EventKind.HIDDEN, f"{challenge.title}: the CP is hidden.")


def reveal(update: Update, move: Move) -> None:
    serial = selected(update.now).serial
    instructions.reveal(update, serial)
    challenge = update.change_challenge(serial, hidden=False)
    if challenge.open:
        update.tell(EventKind.POINTS, f"{challenge.name} has {challenge.points} CP.")


def sustain(update: Update, move: Move) -> None:
    challenge = selected(update.now)
    on = not move.words or move.words.choice("setting", ("on", "off")) == "on"
    if not challenge.definition.sustainable:
        raise Refusal(f"In {challenge.title}, Reduce Escalation takes a roll each round.")
    if on and not challenge.reduction:
        raise Refusal("There is no Effect to keep up yet. Write first: check HERO reduce-escalation TOTAL")
    # An Effect that was rolled in this round counts already.
    kept_up = challenge.kept_up if challenge.lowered else challenge.reduction
    update.change_challenge(challenge.serial, sustained=on, kept_up=kept_up if on else 0)
    text = (
        f"is kept up: each round's escalation falls by {challenge.reduction}"
        if on
        else "is no longer kept up"
    )
    update.tell(EventKind.SUSTAINED, f"The last Effect {text}.", secret=challenge.undetected)


def leave_out(update: Update, move: Move, out: bool) -> None:
    challenge, names = selected(update.now), read_heroes(update, move.words)
    others = [name for name in challenge.left_out if name not in names]
    update.change_challenge(challenge.serial, left_out=(*others, *names * out))
    update.tell(EventKind.LEFT_OUT, f"{'Out of' if out else 'Back in'} {challenge.title}: {listed(names)}.")


def spring(update: Update, move: Move) -> None:
    require_none_awaited(update.now)
    challenge = selected(update.now)
    if not challenge.definition.is_trap:
        raise Refusal(f"{challenge.name} is no trap, so there is nothing to spring.")
    instructions.spring(update, challenge.serial, read_heroes(update, move.words))
