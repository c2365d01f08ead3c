"""A challenge's odds for the phone, which asks again for as long as they are being worked out."""

from functools import lru_cache
from random import Random
from time import monotonic

import msgspec

from pi_app.errors import Refusal
from pi_app.rules.adventure.definition import Definition
from pi_app.rules.adventure.forecast import Forecast
from pi_app.rules.adventure.forecast.estimates import Estimate
from pi_app.rules.adventure.forecast.opening import opening, victims
from pi_app.rules.adventure.hero_verbs import SAMPLE_HEROES
from pi_app.rules.adventure.state import Adventure
from pi_app.rules.adventure.wording import listed

# How long one request keeps the worker from its other jobs.
SLICE_SECONDS = 0.1
# So that two phones do not undo each other's work.
QUESTIONS_KEPT = 2


def outlook(adventure: Adventure, challenge_id: str, definition: Definition) -> dict[str, object]:
    living = [hero.name for hero in adventure.heroes if not hero.dead]
    party = f"For {listed(living)}, as they are now."
    if not living:
        adventure, party = Adventure(SAMPLE_HEROES), "For the four sample heroes, as the game has none."
    forecasts = _forecasts(msgspec.json.encode((adventure, challenge_id, definition)))
    deadline = monotonic() + SLICE_SECONDS
    try:
        while (working := any(each.advance() for each in forecasts)) and monotonic() < deadline:
            pass
    except Refusal:
        # The refusal has ended that forecast, so only a new one would give it again.
        _forecasts.cache_clear()
        raise
    odds = [each.odds for each in forecasts]
    if not all(each.settled for each in odds):
        caveat = "Still working these out…" if working else "Rough: it can go too many ways"
        precision = "A figure with ~ is rough."
    else:
        caveat, precision = "", "Each chance is within 1 point, 19 times in 20."
    return {
        "working": working,
        "caveat": caveat,
        "odds": [
            {
                "victim": forecast.start.victim,
                "win": _chance(each.win),
                "rounds": _mean(each.rounds),
                "body_lost": _mean(each.body_lost),
                "death": _chance(each.death),
            }
            for forecast, each in zip(forecasts, odds, strict=True)
        ],
        "assumes": [
            party,
            *forecasts[0].start.assumes,
            "Worked out exactly." if all(each.exact for each in odds) else precision,
        ],
    }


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
