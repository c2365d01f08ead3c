"""The one game clock, and the round ends that it brings.

It leaps from one moment at which something happens to the next, so a week costs no more than a minute.
"""

from msgspec.structs import replace

from pi_app.rules.adventure import harm, instructions
from pi_app.rules.adventure.state import Adventure, AwaitedRoll, Challenge, PendingTime
from pi_app.rules.adventure.update import Update
from pi_app.rules.adventure.wording import counted, read_span

# With no challenge open.
PLAIN_ROUND = 6


def round_length(challenge: Challenge | None) -> int:
    return read_span(challenge.definition.round) if challenge else PLAIN_ROUND


def let_pass(update: Update, seconds: int, resting: tuple[str, ...] = ()) -> None:
    """The table's rounds, which the Dying count, are those of the selected challenge."""
    now, challenge = update.now.clock, update.now.selected
    next_round_end = _end_of(challenge, challenge.rounds + 1) if challenge else now + PLAIN_ROUND
    update.change(pending_time=PendingTime(now + seconds, round_length(challenge), next_round_end, resting))


def advance(update: Update) -> None:
    """Ends every line: time goes on as far as it may, and the awaited rolls fall into their order."""
    _drop_the_dead(update)
    while (pending_time := update.now.pending_time) and not any(
        _stops_clock(update.now, awaited) for awaited in update.now.awaited_rolls
    ):
        if update.now.clock < pending_time.until:
            _jump(update, pending_time)
            continue
        update.change(pending_time=None)
        for hero in update.now.heroes:
            if hero.name in pending_time.resting and not (hero.dead or hero.dying):
                harm.heal(update, hero.name, hero.max_body, "an hour's rest")
    if update.now.awaited_rolls:
        update.change(
            awaited_rolls=tuple(sorted(update.now.awaited_rolls, key=lambda awaited: bool(awaited.roll)))
        )


def _drop_the_dead(update: Update) -> None:
    if dead := {hero.name for hero in update.now.heroes if hero.dead}:
        for challenge in update.now.open:
            if challenge.victim in dead:
                instructions.end(update, challenge.serial, "failed", f"{challenge.victim} is dead")
        update.change(
            awaited_rolls=tuple(awaited for awaited in update.now.awaited_rolls if awaited.who not in dead)
        )


def _stops_clock(adventure: Adventure, awaited: AwaitedRoll) -> bool:
    """A plain die that can only bring news need not hold up the clock."""
    if not awaited.roll:
        return True
    roll = adventure.challenge(awaited.challenge).definition.rolls[awaited.roll]
    return not roll.die or any(instruction.tell is None for instruction in roll.instructions)


def _end_of(challenge: Challenge, round_number: int) -> int:
    return challenge.began + round_number * round_length(challenge)


def _next_eventful_round(challenge: Challenge) -> int | None:
    definition = challenge.definition
    if (
        definition.escalating
        or _reached(challenge)
        or any(trigger.every_round for trigger in definition.triggers)
    ):
        return challenge.rounds + 1
    numbers = [definition.timed, *(trigger.round or 0 for trigger in definition.triggers)]
    return min((number for number in numbers if number > challenge.rounds), default=None)


def _reached(challenge: Challenge) -> list[int]:
    return [
        place
        for place, trigger in enumerate(challenge.definition.triggers)
        if trigger.points and challenge.points >= trigger.points and place not in challenge.fired
    ]


def _jump(update: Update, pending_time: PendingTime) -> None:
    moments = [_end_of(c, number) for c in update.now.open if (number := _next_eventful_round(c))]
    if any(hero.dying for hero in update.now.heroes):
        moments.append(pending_time.next_round_end)
    now = min([pending_time.until, *moments])
    update.change(clock=now)
    for challenge in update.now.open:
        update.count_step()
        rounds = (now - challenge.began) // round_length(challenge)
        if rounds > challenge.rounds:
            _end_round(update, challenge, rounds)
    if now >= pending_time.next_round_end:
        rounds_ended = (now - pending_time.next_round_end) // pending_time.round_length + 1
        update.change(
            acted=(),
            pending_time=replace(
                pending_time,
                next_round_end=pending_time.next_round_end + rounds_ended * pending_time.round_length,
            ),
        )
        harm.count_down_dying(update)
        _drop_the_dead(update)


def _end_round(update: Update, challenge: Challenge, rounds: int) -> None:
    serial, definition, escalation = challenge.serial, challenge.definition, challenge.escalation
    ended = rounds - challenge.rounds
    update.change_challenge(
        serial,
        rounds=rounds,
        lowered=challenge.reduction if challenge.sustained else 0,
        attempted=False,
        relieved=False,
        helps=tuple(replace(each, stale=True) for each in challenge.helps if ended == 1 and not each.stale),
    )
    which = f"round {rounds}{f' of {definition.timed}' if definition.timed else ''} ends"
    text = f"{challenge.title}: {which if ended == 1 else counted(ended, 'round') + ' go by'}."
    update.tell("round", text, amount=rounds)
    if rounds == definition.timed:
        instructions.end(update, serial, "failed", "time has run out")
        return
    if escalation:
        instructions.add_points(update, serial, escalation, "escalation")
    reached = _reached(update.now.challenge(serial))
    if reached:
        update.change_challenge(serial, fired=(*challenge.fired, *reached))
    for trigger in (
        *(definition.triggers[place] for place in reached),
        *(trigger for trigger in definition.triggers if trigger.round == rounds),
        *(trigger for trigger in definition.triggers if trigger.every_round),
    ):
        if update.now.challenge(serial).open:
            instructions.run(update, trigger.do, instructions.Cause(serial, definition.name))
