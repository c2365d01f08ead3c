"""Letting time pass. There is one clock, so the GM is told first what else it would bring about."""

from collections.abc import Iterator

from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.rules.wording import span
from pi_app.engine.fields import Choice, Number, Option, Ticks, options
from pi_app.engine.offers import Offer, command
from pi_app.engine.situation import Situation
from pi_app.engine.wording import counted


def offers(situation: Situation) -> Iterator[Offer]:
    yield end_round(situation)
    if living := tuple(hero.name for hero in situation.game[Adventure].heroes if not hero.dead):
        resting = Ticks("Who rests?", options(living), living)
        yield _forewarned(
            situation, command("Rest", "rest", resting, detail="An hour, and BP return in full.")
        )
    unit = Choice(
        "In", [Option(each, each.title()) for each in ("minutes", "hours", "days", "seconds")], "hours"
    )
    wait = Offer(
        "Let time pass",
        lambda unit, count: f"wait {count} {unit}",
        [unit, Number("How many", 1, range(1, 100))],
        detail="Each open challenge ends the rounds that go by.",
    )
    yield _forewarned(situation, wait)


def end_round(situation: Situation) -> Offer:
    offer = command("End the round", "round", key="round", detail="A tap on reset does the same.")
    return _forewarned(situation, offer, on_show=True)


def _forewarned(situation: Situation, offer: Offer, on_show: bool = False) -> Offer:
    """`on_show`: what it does to the selected challenge is on the screens already."""

    def warning(*values: object) -> str:
        line = offer.action(*values)
        assert isinstance(line, str)
        step = situation.foresee(line)
        before, after = situation.game[Adventure], step.game[Adventure]
        deaths = [event.who for event in step.events if event.kind == EventKind.DIED]
        # The clock has halted for a roll, and goes on unasked once that is made.
        deaths += [hero.name for hero in after.heroes if hero.dying and after.pending_time]
        told = [f"{name} is Dying, and will be dead." for name in deaths]
        for each in before.open:
            if each.undetected or (on_show and each is before.selected):
                continue
            later = after.challenge(each.serial)
            if later.status == "failed" and not each.hidden:
                told.append(f"{each.name} fails.")
            elif each.hidden and (on_show or each is not before.selected):
                told.append(f"{each.name} goes on meanwhile.")
            elif on_show and (rounds := later.rounds - each.rounds) > 1 and not each.victim:
                told.append(f"{each.name} loses {counted(rounds, 'round')}.")
        until = after.pending_time.until if after.pending_time else after.clock
        return " ".join([f"This takes {span(until - before.clock)}.", *told]) if told else ""

    offer.warning = warning
    return offer
