"""What a line has brought about, as cards that follow one another on the right screen."""

from collections.abc import Sequence
from typing import NamedTuple

from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.scenes import HeroChange
from pi_app.activities.adventure.views import ending_page, hero_status
from pi_app.display.pages.scenes import Page
from pi_app.engine.move import Event, Step
from pi_app.engine.wording import counted, listed, sentence
from pi_app.scenes import Cue, Scene

_ABOUT_A_HERO = (
    EventKind.HARM,
    EventKind.HEALED,
    EventKind.WOUND,
    EventKind.DYING,
    EventKind.DIED,
    EventKind.SURVIVED,
    EventKind.STABILISED,
    EventKind.TREATED,
)
_TITLES: dict[str, str] = {
    EventKind.NOTICE: "Take heed",
    EventKind.WARNING: "Take heed",
    EventKind.RELAPSED: "Relief ends",
    EventKind.SPRUNG: "A trap!",
    EventKind.REVEALED: "A trap!",
    EventKind.ARMOR: "Armor",
    EventKind.HELPED: "Help",
    EventKind.NO_EFFECT: "In vain",
    EventKind.RELIEVED: "Relief",
    EventKind.RESISTED: "Resisted",
    EventKind.CONDITION: "Conditions",
}


class Announcement(NamedTuple):
    scene: Scene
    # How long it stays up, beside an ordinary card.
    length: float = 1.0
    cue: Cue | None = None
    # The challenge whose ending the left screen shows meanwhile.
    ended: int = 0


def of_step(step: Step, idle: bool) -> list[Announcement]:
    """`idle`: nobody has a roll to make."""
    adventure = step.game[Adventure]
    events = [event for event in step.events if not event.secret]
    # The GM needs no telling of a switch that they have just set.
    by_gm = len(step.events) == 1 and step.events[0].kind == EventKind.CONDITION
    made: dict[object, Announcement] = {}
    for event in events:
        if event.kind in _ABOUT_A_HERO and event.who not in made:
            made[event.who] = _hurt(adventure, [e for e in events if e.who == event.who])
        elif event.kind in _TITLES and not by_gm:
            trap = event.kind in (EventKind.SPRUNG, EventKind.REVEALED)
            page = Page(_TITLES[event.kind], event.text, "warning" if trap else "")
            made[event.kind, event.text] = Announcement(page, cue="grind" if trap else None)
        elif event.kind == EventKind.OPENED and (about := adventure.challenge(event.amount).definition.about):
            made[event] = Announcement(Page(adventure.challenge(event.amount).name, about), 2)
    for event in events:
        if event.kind in (EventKind.OVERCOME, EventKind.FAILED):
            page = ending_page(adventure.challenge(event.amount), "Press to go on", 0.0)
            made[event] = Announcement(page, 2.5, ended=event.amount)
    told = list(made.values())
    # With nothing else to play, the newest challenge's ending stays up by itself.
    stays = told and idle and not adventure.open and told[-1].ended
    return told[:-1] if stays and stays == adventure.challenges[-1].serial else told


def losses(step: Step) -> str:
    """Who lost BP and why, in brief. It stays up until the next line, long after the cards."""
    harms = [event for event in step.events if event.kind == EventKind.HARM]
    lost = {each.who: -sum(other.amount for other in harms if other.who == each.who) for each in harms}
    told = [f"{name} −{amount}" if amount else f"{name} wounded" for name, amount in lost.items()]
    who = listed(told) if len(told) < 3 else f"{len(told)} heroes hurt"
    return ": ".join(filter(None, (who, harms[-1].reason))) if harms else ""


def cues(events: Sequence[Event]) -> list[Cue]:
    """For the left screen's changes."""
    heard: list[Cue] = []
    for event in events:
        if event.kind in (EventKind.OVERCOME, EventKind.FAILED):
            return ["rise" if event.kind == EventKind.OVERCOME else "toll"]
        if event.kind == EventKind.POINTS and event.amount and not event.secret:
            heard.append("ratchet" if event.amount < 0 else "grind")
        elif event.kind == EventKind.ROUND and not event.secret:
            heard.append("clunk")
    return heard


def _hurt(adventure: Adventure, events: list[Event]) -> Announcement:
    hero, kinds = adventure.hero(events[0].who), {event.kind for event in events}
    changes = [event for event in events if event.kind in (EventKind.HARM, EventKind.HEALED)]
    change = sum(event.amount for event in changes)
    reason = "; ".join(dict.fromkeys(event.reason for event in changes))
    headlines = {
        "Dead": hero.dead,
        f"Dying: {counted(hero.dying, 'round')}": hero.dying and kinds & {EventKind.DYING},
        "Takes a Wound" if hero.wounds < 2 else f"{hero.wounds} Wounds now": EventKind.WOUND in kinds,
        "Still alive": EventKind.SURVIVED in kinds,
        "Stabilised": EventKind.STABILISED in kinds,
        f"{counted(hero.wounds, 'Wound')} left": EventKind.TREATED in kinds,
        f"Loses {-change} BP": change < 0,
        f"Regains {change} BP": True,
    }
    headline = next(text for text, holds in headlines.items() if holds)
    reason = reason or [event.text for event in events if event.kind in _ABOUT_A_HERO][-1]
    if EventKind.DRAINED in kinds:
        reason += f". The maximum is now {hero.max_body}"
    ill = change < 0 or bool(kinds & {EventKind.WOUND, EventKind.DYING})
    scene = HeroChange(hero_status(adventure, hero), change, headline, sentence(reason), ill)
    return Announcement(scene, cue="toll" if hero.dead else "crunch" if ill else "mend")
