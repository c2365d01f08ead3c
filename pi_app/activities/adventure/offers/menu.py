"""The adventure's offers: what is likeliest to be wanted now comes first."""

from collections.abc import Iterator
from functools import partial

from pi_app.activities.adventure import views
from pi_app.activities.adventure.offers import challenge, heroes, library, rolls, time
from pi_app.activities.adventure.rules.challenge_verbs import MOST_CHALLENGES, select_line
from pi_app.activities.adventure.rules.state import Adventure, Challenge
from pi_app.activities.adventure.rules.wording import span
from pi_app.activities.adventure.scenes import HeroList
from pi_app.engine.offers import Group, Offer, command
from pi_app.engine.situation import Situation

END_ENCOUNTER = command(
    "End encounter", "reset", "adventure", detail="BP, Wounds and open Linked challenges stay."
)


def offers(situation: Situation) -> Iterator[Offer | Group]:
    game, adventure = situation.game, situation.game[Adventure]
    party = Group(
        "Heroes",
        heroes.offers(game),
        key="heroes",
        detail="Add heroes of your own.",
        picture=HeroList(views.party(adventure)) if adventure.heroes else None,
    )
    if not adventure.heroes:
        if heroes.missing_samples(game):
            yield library.start_at_once(situation)
        yield party
        return
    selected = adventure.selected
    if selected and game.playing != "adventure":
        yield _select(adventure, selected, "Carry on")
    yield from rolls.offers(adventure)
    if selected:
        yield from challenge.offers(adventure, selected)
    if len(adventure.challenges) < MOST_CHALLENGES:
        yield library.new_challenge(situation)
    yield party
    if len(adventure.open) > 1:
        others = (_select(adventure, each, each.title) for each in adventure.open)
        yield Group("Switch challenge", others, key="switch", detail="They all keep to the one clock.")
    if not adventure.awaited_rolls:
        yield Group(
            "Time and rest", time.offers(situation), key="time", detail=f"So far: {span(adventure.clock)}."
        )
    if adventure.challenges or any(hero.unconscious for hero in adventure.heroes):
        yield END_ENCOUNTER


def _select(adventure: Adventure, wanted: Challenge, label: str) -> Offer:
    scene, _ = views.challenge_scenes(adventure, wanted, 0.0)
    return Offer(label, partial(select_line, adventure, wanted), key=f"select/{wanted.serial}", picture=scene)
