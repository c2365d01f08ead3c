"""How a challenge or an adversary comes onto the table, by a line or by an instruction."""

from collections.abc import Mapping, Sequence

from pi_app.activities.adventure.rules.definition import MOST_CHALLENGES, Definition
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.links import gather, parts_of
from pi_app.activities.adventure.rules.state import Adventure, Challenge
from pi_app.activities.adventure.rules.traps import DECOY
from pi_app.activities.adventure.rules.update import Update
from pi_app.engine.words import join
from pi_app.errors import Refusal


def afflicted(adventure: Adventure, challenge_id: str, hero: str) -> bool:
    return any((each.id, each.victim) == (challenge_id, hero) for each in adventure.open)


def require_free(adventure: Adventure, challenge_id: str, victims: Sequence[str], times: int = 1) -> None:
    for victim in victims:
        if victim and afflicted(adventure, challenge_id, victim):
            line = join("select", challenge_id, victim)
            raise Refusal(f"{challenge_id} is open already for {victim}. Write: {line}")
    if len(adventure.challenges) + times * len(victims) > MOST_CHALLENGES:
        raise Refusal(
            f"An encounter holds {MOST_CHALLENGES} challenges and adversaries. End this one first: reset"
        )


def open_by_line(
    update: Update,
    challenge_id: str,
    definition: Definition,
    brings: Mapping[str, Definition] = {},
    heroes: Sequence[str] = (),
    times: int = 1,
) -> None:
    """Unless `heroes` says whose, a Solo challenge is each living hero's. The last to come is selected."""
    victims = heroes or [""]
    if definition.solo and not (victims := heroes or [h.name for h in update.now.heroes if not h.dead]):
        raise Refusal(f"{definition.name} is Solo, so it needs heroes. Write first: hero Ada 8")
    require_free(update.now, challenge_id, victims, times)
    # It joins a round under way, but an affliction in the background makes none.
    under_way = (each for each in update.now.challenges if each.open or each.returns_at)
    if all(each.definition.linked and not each.undetected for each in under_way):
        update.change(acted=())
    # An affliction waits behind a fight. But a trap is selected whatever it is, as the decoy would be.
    select = not (update.now.fighting and definition.linked and not definition.is_trap)
    if not select and update.now.adversaries:
        keep_selection(update)
    _begin(update, challenge_id, definition, brings, [*victims] * times, None)
    if select:
        update.change(chosen=update.now.challenges[-1].serial)


def open_by_instruction(update: Update, by: Challenge, link: str, heroes: Sequence[str], times: int) -> None:
    """Play must go on, so whatever finds no room stays out. `heroes` are for a Linked or a Solo challenge."""
    challenge_id, definition = parts_of(link)[1], by.brings[link]
    victims = [""] * times
    if definition.linked or definition.solo:
        victims = [name for name in heroes if not afflicted(update.now, challenge_id, name)]
    room = MOST_CHALLENGES - len(update.now.challenges)
    if len(victims) > room:
        text = f"{definition.name} cannot come in: an encounter holds {MOST_CHALLENGES} at most."
        update.tell(EventKind.WARNING, text, secret=definition.is_trap or by.undetected)
    if victims := victims[:room]:
        if by.open:
            keep_selection(update)
        _begin(
            update, challenge_id, definition, gather({link: definition}, by.brings.__getitem__), victims, by
        )


def keep_selection(update: Update) -> None:
    """Against the coming of a newer one, to which it would otherwise fall."""
    if challenge := update.now.selected:
        update.change(chosen=challenge.serial)


def _begin(
    update: Update,
    challenge_id: str,
    definition: Definition,
    brings: Mapping[str, Definition],
    victims: Sequence[str],
    by: Challenge | None,
) -> None:
    """One for each of `victims`, where an empty name is nobody."""
    now, rival = update.now, definition.rival
    first = max((each.serial for each in now.challenges), default=0) + 1
    # A latecomer's copy of a Solo challenge joins the others'.
    alike = (each.copy_of for each in now.open if (each.id, each.definition) == (challenge_id, definition))
    copy_of = next(alike, first) if definition.solo else 0
    numbers, missed = [0] * len(victims), 0
    if definition.stat_block:
        numbers = _numbers(update, challenge_id, len(victims))
        fighting = [each for each in now.challenges if each.is_adversary and (each.open or each.returns_at)]
        if by and not by.definition.linked:
            fighting.append(by)
        missed = max((each.encounter_round - 1 for each in fighting), default=0)
    for serial, (victim, number) in enumerate(zip(victims, numbers, strict=True), first):
        update.steps += 1
        challenge = Challenge(
            serial=serial,
            id=challenge_id,
            definition=definition,
            points=definition.points,
            began=now.clock,
            victim=victim,
            hidden=definition.hidden or bool(by and by.hidden),
            undetected=definition.is_trap,
            conditions=tuple(sorted(name for name, each in definition.conditions.items() if each.on)),
            counters=definition.counters,
            decoy=definition is DECOY,
            brings=dict(brings),
            copy_of=copy_of,
            rival_points=definition.finish_line if definition.race else 0,
            rival_ds=rival.ds if rival else None,
            rival_score=rival.score if rival else None,
            number=number,
            rounds_missed=missed,
        )
        update.change(challenges=(*update.now.challenges, challenge))
        text = f"{challenge.name} {'comes in' if challenge.is_adversary else 'begins'}."
        update.tell(EventKind.OPENED, text, victim, serial, secret=challenge.undetected)
    theirs = f", and the rival has {definition.finish_line}" if definition.race else ""
    text = f"{'Each' if victims[1:] else 'It'} has {definition.points} CP{theirs}."
    update.tell(EventKind.POINTS, text, secret=challenge.secret_points)


def _numbers(update: Update, adversary_id: str, count: int) -> list[int]:
    """One that has been alone so far becomes the first."""
    earlier = [each for each in update.now.challenges if each.is_adversary and each.id == adversary_id]
    if not earlier and count == 1:
        return [0]
    if len(earlier) == 1:
        update.change_challenge(earlier[0].serial, number=1)
    return [len(earlier) + 1 + each for each in range(count)]
