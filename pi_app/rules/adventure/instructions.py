"""What a definition makes happen: its instructions, the rise and fall of its CP, and its ending."""

from typing import NamedTuple

from pi_app.rules.adventure import harm
from pi_app.rules.adventure.definition import INSTRUCTIONS, Ending, Instruction, Measure, Outcomes
from pi_app.rules.adventure.state import AwaitedRoll, Challenge, Note, Result
from pi_app.rules.adventure.update import Update
from pi_app.rules.adventure.wording import heading, listed

MOST_NOTES = 20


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
    update.tell("points", text, amount=points - before, secret=challenge.secret_points)
    if not points:
        end(update, serial, challenge.at_zero, "" if challenge.at_zero == "overcome" else "it is too late")


def add_points(update: Update, serial: int, amount: int, reason: str) -> None:
    challenge = update.now.challenge(serial)
    # The GM may have set it above its ceiling.
    ceiling = max(challenge.points, challenge.definition.most_points)
    set_points(update, serial, max(0, min(ceiling, challenge.points + amount)), reason)


def end(update: Update, serial: int, status: Ending, reason: str = "") -> None:
    before = update.now.challenge(serial)
    challenge = update.change_challenge(
        serial, status=status, why=reason, undetected=False, drained={}, helps=()
    )
    definition, won = challenge.definition, status == "overcome"
    verdict = f"{challenge.name} {'is overcome' if won else 'fails'}{f': {reason}' if reason else ''}."
    update.tell(status, verdict, amount=serial)
    if text := definition.won if won else definition.lost:
        update.tell("ending", text)
    restore_maximums(update, before)
    run(update, definition.when_won if won else definition.when_lost, Cause(serial, definition.name))


def restore_maximums(update: Update, challenge: Challenge) -> None:
    for name, drained in challenge.drained.items():
        hero = update.change_hero(name, max_body=update.now.hero(name).max_body + drained)
        update.tell("restored", f"{name}'s maximum is {hero.max_body} BP again.", name)


def spring(update: Update, serial: int, names: list[str]) -> None:
    challenge = update.change_challenge(serial, undetected=False)
    update.tell("sprung", f"{challenge.name} is sprung on {listed(names)}!")
    for name in names:
        run(update, challenge.definition.when_sprung, Cause(serial, challenge.definition.name, name))


def reveal(update: Update, serial: int) -> None:
    if update.now.challenge(serial).undetected:
        update.tell("revealed", f"It is a trap: {update.change_challenge(serial, undetected=False).name}.")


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
    update.tell("condition", text, hero, secret=challenge.undetected)


def set_counter(update: Update, serial: int, counter: str, value: int) -> None:
    challenge = update.now.challenge(serial)
    update.change_challenge(serial, counters={**challenge.counters, counter: value})
    update.tell("counter", f"{heading(counter)}: now {value}.", amount=value, secret=challenge.undetected)


def add_note(update: Update, names: list[str], note: Note) -> None:
    for name in names:
        others = [each for each in update.now.hero(name).notes if each != note]
        update.change_hero(name, notes=(*others, note)[-MOST_NOTES:])
    if names:
        update.tell("note", f"Noted on {listed(names)}: {note.text}")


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


def _tell(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    text = (instruction.tell or "").replace(
        "{hero}", listed(_targets(update, challenge, instruction, cause)) or "nobody"
    )
    if secret := instruction.secret or challenge.undetected:
        update.change_challenge(challenge.serial, notices=(*challenge.notices, text)[-MOST_NOTES:])
    update.tell("notice", text, secret=secret)


def _note(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    only_entry = challenge.id if instruction.within == "this" else ""
    note = Note(
        instruction.note or "", instruction.gives, instruction.on, instruction.within == "traps", only_entry
    )
    add_note(update, _targets(update, challenge, instruction, cause), note)


def _harm(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    amount = _measure(instruction.harm, challenge, cause)
    for name in _targets(update, challenge, instruction, cause):
        armor = update.now.hero(name).armor if instruction.less_armor else 0
        if amount and armor >= amount:
            update.tell("armor", f"{name}'s Armor stops all {amount} BP of it.", name)
        reason = instruction.why or cause.reason
        harm.lose(update, name, amount - armor, f"{reason}; Armor stops {armor}" if armor else reason)


def _drain(update: Update, challenge: Challenge, instruction: Instruction, cause: Cause) -> None:
    amount = _measure(instruction.drain, challenge, cause)
    for name in _targets(update, challenge, instruction, cause):
        harm.lose(update, name, amount, instruction.why or cause.reason)
        most = update.now.hero(name).max_body
        # Once it has ended, nothing would give the maximum back.
        if challenge.open and (taken := min(amount, most)):
            drained = update.now.challenge(challenge.serial).drained
            update.change_challenge(challenge.serial, drained={**drained, name: drained.get(name, 0) + taken})
            update.change_hero(name, max_body=most - taken)
            update.tell("drained", f"{name}'s maximum falls to {most - taken} BP.", name, -taken)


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
        update.change_challenge(serial, relieved=True)
        update.tell("relieved", f"{challenge.victim}'s Drawback is lifted for this round.", challenge.victim)
