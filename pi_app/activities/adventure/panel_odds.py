"""A challenge's odds for tonight's party, worked out a slice at a time while a phone looks on."""

from functools import lru_cache
from random import Random
from time import monotonic

import msgspec

from pi_app.activities.adventure.forecast import Forecast
from pi_app.activities.adventure.forecast.estimates import Estimate
from pi_app.activities.adventure.forecast.opening import opening, victims
from pi_app.activities.adventure.rules.definition import Definition
from pi_app.activities.adventure.rules.hero_verbs import SAMPLE_HEROES
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.engine.game import Game
from pi_app.engine.move import Library
from pi_app.engine.wording import listed
from pi_app.errors import Refusal
from pi_app.panels import elements as e
from pi_app.panels.elements import Content, h

# How long one call keeps the worker from its other jobs.
SLICE_SECONDS = 0.05
# So that two phones do not undo each other's work.
QUESTIONS_KEPT = 2


def odds(game: Game, library: Library, challenge_id: str, definition: Definition) -> Content:
    adventure = game[Adventure]
    living = [hero.name for hero in adventure.heroes if not hero.dead]
    party = f"For {listed(living)}, as they are now."
    if not living:
        adventure, party = Adventure(SAMPLE_HEROES), "For the four sample heroes, as the game has none."
    deadline = monotonic() + SLICE_SECONDS
    try:
        forecasts = _forecasts(msgspec.json.encode((adventure, challenge_id, definition)))
        while (working := any(each.advance() for each in forecasts)) and monotonic() < deadline:
            pass
    except Refusal as refusal:
        # The refusal has ended that forecast, so only a new one would give it again.
        _forecasts.cache_clear()
        return h("div.plate.terms", e.fault(str(refusal)))
    found = [each.odds for each in forecasts]
    title, precision = "Tonight's odds", "Each chance is within 1 point, 19 times in 20."
    if all(each.exact for each in found):
        precision = "Worked out exactly."
    elif not all(each.settled for each in found):
        title = "Still working these out…" if working else "Rough: it can go too many ways"
        precision = "A figure with ~ is rough."
    rows: list[Content] = []
    for forecast, each in zip(forecasts, found, strict=True):
        figures = _chance(each.win), _mean(each.rounds), _mean(each.body_lost), _chance(each.death)
        labelled = zip(figures, ("to win", "rounds", "BP lost", "a death"), strict=True)
        rows += [forecast.start.victim and h("p", f"On {forecast.start.victim}"), e.figures(labelled)]
    assumes = [h("small", text) for text in (*forecasts[0].start.assumes, precision)]
    details = h("details", h("summary", party), assumes)
    return h("div.plate.terms.odds", h("h3", title), rows, details, aria_busy=working and "true")


@lru_cache(maxsize=QUESTIONS_KEPT)
def _forecasts(question: bytes) -> list[Forecast]:
    adventure, challenge_id, definition = msgspec.json.decode(
        question, type=tuple[Adventure, str, Definition]
    )
    return [
        Forecast(opening(adventure, challenge_id, definition, victim), Random(0).random, places=2)
        for victim in victims(adventure, definition)
    ]


def _chance(estimate: Estimate) -> str:
    """It never claims a certainty."""
    if not estimate.settled:
        return f"~{estimate.value:.0%}" if estimate.error < 0.1 else "…"
    return "<1%" if estimate.value < 0.005 else ">99%" if estimate.value > 0.995 else f"{estimate.value:.0%}"


def _mean(estimate: Estimate) -> str:
    if not estimate.settled:
        return f"~{estimate.value:.0f}" if estimate.error < estimate.value / 4 else "…"
    return f"{estimate.value:.1f}"
