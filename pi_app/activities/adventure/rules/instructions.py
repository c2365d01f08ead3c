"""What a definition makes happen: its instructions, the rise and fall of its CP, and its ending."""

from typing import NamedTuple

from pi_app.activities.adventure.rules import harm
from pi_app.activities.adventure.rules.definition import INSTRUCTIONS, Ending, Instruction, Measure, Outcomes
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.notes import add_note, publish_notes
from pi_app.activities.adventure.rules.state import AwaitedRoll, Challenge, Note, Result
from pi_app.activities.adventure.rules.traps import UNSEEN
from pi_app.activities.adventure.rules.update import Update
from pi_app.activities.adventure.rules.wording import read_span, span
from pi_app.engine.wording import heading, listed

MOST_NOTICES = 20


class Cause(NamedTuple):
    """What set some instructions off."""

    serial: int
    reason: str
    roller: str = ""
    result: Result | None = None


def kind_of(instruction: Instruction) -> str:
    return next(kind for kind in INSTRUCTIONS if getattr(instruction, kind) is not None)


def follow(update: Update, outcomes: Outcomes, cause: Cause) -> None:
    assert cause.result
    failure = (cause.result.fumble and outcomes.critical) or outcomes.failure
    run(update, (*(outcomes.success if cause.result.success else failure), *outcomes.always), cause)


def run(update: Update, instructions: tuple[Instruction, ...], cause: Cause) -> None:
    for instruction in instructions:
        update.count_step()
        challenge = update.now.challenge(cause.serial)
        kind = kind_of(instruction)
        if kind in _ON_HEROES:
            _ON_HEROES[kind](update, challenge, instruction, cause)
        elif challenge.open:
            _on_challenge(update, challenge, instruction, cause)


def set_points(update: Update, serial: int, points: int, reason: str) -> None:
    before = update.now.challenge(serial).points
    challenge = update.change_challenge(serial, points=points)
    change = f"goes from {before} to {points} CP" if points != before else f"stays at {points} CP"
    text = f"{challenge.name} {change} ({reason})."
    update.tell(EventKind.POINTS, text, amount=points - before, secret=challenge.secret_points)
    if not points:
        end(update, serial, challenge.at_zero, "" if challenge.at_zero == "overcome" else "it is too late")
    if points < before:
        _fire_on_falling(update, serial, points)


def _fire_on_falling(update: Update, serial: int, points: int) -> None:
    """From the highest down. At 0 CP the challenge has ended, so only what befalls heroes still happens."""
    definition = update.now.challenge(serial).definition
    for place, trigger in sorted(enumerate(definition.triggers), key=lambda each: -(each[1].points or 0)):
        if definition.on_falling(trigger) and points <= (trigger.points or 0):
            challenge = update.now.challenge(serial)
            if place not in challenge.fired and (challenge.open or not points):
                update.change_challenge(serial, fired=(*challenge.fired, place))
                run(update, trigger.do, Cause(serial, definition.name))


def add_points(update: Update, serial: int, amount: int, reason: str) -> None:
    challenge = update.now.challenge(serial)
    # The GM may have set it above its ceiling.
    ceiling = max(challenge.points, challenge.definition.most_points)
    set_points(update, serial, max(0, min(ceiling, challenge.points + amount)), reason)


def end(update: Update, serial: int, status: Ending, reason: str = "") -> None:
    before = _meet(update, serial)
    challenge = update.change_challenge(serial, status=status, why=reason, drained={}, helps=())
    definition, won = challenge.definition, status == "overcome"
    rolls = update.now.awaited_rolls
    update.change(
        awaited_rolls=tuple(
            r for r in rolls if r.challenge != serial or not definition.rolls[r.roll].only_news
        )
    )
    verdict = f"{challenge.name} {'is overcome' if won else 'fails'}{f': {reason}' if reason else ''}."
    update.tell(EventKind(status), verdict, amount=serial)
    if text := definition.won if won else definition.lost:
        update.tell(EventKind.ENDING, text)
    restore_maximums(update, before)
    run(update, definition.when_won if won else definition.when_lost, Cause(serial, definition.name))


def restore_maximums(update: Update, challenge: Challenge) -> None:
    for name, drained in challenge.drained.items():
        hero = update.change_hero(name, max_body=update.now.hero(name).max_body + drained)
        update.tell(EventKind.RESTORED, f"{name}'s maximum is {hero.max_body} BP again.", name)


def _meet(update: Update, serial: int) -> Challenge:
    """If it was an undetected trap, it is a secret no longer."""
    challenge = update.now.challenge(serial)
    if not challenge.undetected:
        return challenge
    publish_notes(update, challenge.id)
    return update.change_challenge(serial, undetected=False)


def spring(update: Update, serial: int, names: list[str]) -> None:
    if update.now.challenge(serial).decoy:
        reveal(update, serial)
        return
    challenge = _meet(update, serial)
    update.tell(EventKind.SPRUNG, f"{challenge.name} is sprung on {listed(names)}!")
    for name in names:
        run(update, challenge.definition.when_sprung, Cause(serial, challenge.definition.name, name))


def reveal(update: Update, serial: int) -> None:
    challenge = update.now.challenge(serial)
    if challenge.decoy:
        end(update, serial, "overcome")
    elif challenge.undetected:
        update.tell(EventKind.REVEALED, f"It is a trap: {_meet(update, serial).name}.")


def switch(update: Update, serial: int, condition: str, on: bool, hero: str = "") -> None:
    """For everyone, it also ends every hero's exception."""
    challenge = update.now.challenge(serial)
    exceptions = dict(challenge.exceptions)
    if hero:
        exceptions[condition] = {**exceptions.get(condition, {}), hero: on}
        update.change_challenge(serial, exceptions=exceptions)
    else:
        exceptions.pop(condition, None)
        wanted = {*challenge.conditions} - {condition} | ({condition} if on else set())
        update.change_challenge(serial, exceptions=exceptions, conditions=tuple(sorted(wanted)))
    text = f"{heading(condition)} is {'on' if on else 'off'}{f' for {hero}' if hero else ''}."
    update.tell(EventKind.CONDITION, text, hero, secret=challenge.undetected)


def set_counter(update: Update, serial: int, counter: str, value: int) -> None:
    challenge = update.now.challenge(serial)
    update.change_challenge(serial, counters={**challenge.counters, counter: value})
    update.tell(
        EventKind.COUNTER, f"{heading(counter)}: now {value}.", amount=value, secret=challenge.undetected
    )


def _targets(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> list[str]:
    """Unless the instruction says who: the Linked hero, or else whoever rolled, or else everyone."""
    living = [hero.name for hero in update.now.heroes if not hero.dead]
    who = instruction.who or ("victim" if challenge.victim else "roller" if cause.roller else "everyone")
    if who == "everyone":
        return [name for name in living if name not in challenge.left_out]
    named = challenge.victim if who == "victim" else cause.roller or challenge.last_roller
    return [named] if named in living else []


def _measure(amount: int | Measure | None, challenge: Challenge, cause: Cause) -> int:
    if amount == "points":
        return challenge.points
    if isinstance(amount, str):
        return getattr(cause.result, amount) if cause.result else 0
    return amount or 0


def _tell_gm(update: Update, serial: int, text: str) -> None:
    update.change_challenge(serial, notices=(*update.now.challenge(serial).notices, text)[-MOST_NOTICES:])
    update.tell(EventKind.NOTICE, text, secret=True)


def _tell(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    names = listed(_targets(update, challenge, instruction, cause)) or "nobody"
    text = (instruction.tell or "").replace("{hero}", names)
    if instruction.secret or challenge.undetected:
        _tell_gm(update, challenge.serial, text)
    else:
        update.tell(EventKind.NOTICE, text)


def _note(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    note = Note(
        instruction.note or "",
        instruction.gives,
        instruction.on,
        only_traps=instruction.within == "traps",
        only_entry=challenge.id if instruction.within == "this" else "",
        ends=update.now.clock + read_span(instruction.lasts) if instruction.lasts else 0,
        secret_of=challenge.id if challenge.undetected else "",
    )
    add_note(update, _targets(update, challenge, instruction, cause), note)


def _lose(update: Update, challenge: Challenge, name: str, amount: int, reason: str, armor: int = 0) -> None:
    if challenge.undetected and amount > armor:
        _tell_gm(update, challenge.serial, f"What hurts {name}: {reason}.")
        reason = UNSEEN
    harm.lose(update, name, amount - armor, f"{reason}; Armor stops {armor}" if armor else reason)


def _harm(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    amount = _measure(instruction.harm, challenge, cause)
    for name in _targets(update, challenge, instruction, cause):
        armor = update.now.hero(name).armor if instruction.less_armor else 0
        if amount and armor >= amount:
            update.tell(EventKind.ARMOR, f"{name}'s Armor stops all {amount} BP of it.", name)
        _lose(update, challenge, name, amount, instruction.why or cause.reason, armor)


def _drain(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    amount = _measure(instruction.drain, challenge, cause)
    for name in _targets(update, challenge, instruction, cause):
        _lose(update, challenge, name, amount, instruction.why or cause.reason)
        most = update.now.hero(name).max_body
        # Once it has ended, nothing would give the maximum back.
        if challenge.open and (taken := min(amount, most)):
            drained = update.now.challenge(challenge.serial).drained
            update.change_challenge(challenge.serial, drained={**drained, name: drained.get(name, 0) + taken})
            update.change_hero(name, max_body=most - taken)
            update.tell(EventKind.DRAINED, f"{name}'s maximum falls to {most - taken} BP.", name, -taken)


def _roll(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    name = instruction.roll or ""
    roll = challenge.definition.rolls[name]
    ds = _measure(roll.ds if instruction.ds is None else instruction.ds, challenge, cause)
    for who in [""] if roll.die else _targets(update, challenge, instruction, cause):
        update.await_roll(AwaitedRoll(who, ds, challenge.serial, name))


def _spring(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    if names := _targets(update, challenge, instruction, cause):
        spring(update, challenge.serial, names)


_ON_HEROES = {"tell": _tell, "note": _note, "harm": _harm, "drain": _drain, "roll": _roll, "spring": _spring}


def _on_challenge(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    serial = challenge.serial
    if instruction.points is not None:
        add_points(
            update, serial, _measure(instruction.points, challenge, cause), instruction.why or cause.reason
        )
    elif instruction.end:
        end(update, serial, instruction.end, instruction.why)
    elif instruction.at_zero:
        update.change_challenge(serial, at_zero=instruction.at_zero)
    elif condition := instruction.turn_on or instruction.turn_off:
        switch(update, serial, condition, on=bool(instruction.turn_on))
    elif instruction.count:
        set_counter(
            update, serial, instruction.count, max(0, challenge.counters[instruction.count] + instruction.by)
        )
    elif instruction.reveal:
        reveal(update, serial)
    elif instruction.relieve:
        seconds = read_span(challenge.definition.round)
        update.change_challenge(serial, relief_left=seconds)
        text = f"{challenge.victim}'s Drawback is lifted for {span(seconds)}."
        update.tell(EventKind.RELIEVED, text, challenge.victim, secret=challenge.undetected)
