"""Opening a challenge. Traps are secret, so that the players need not see which is picked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pi_app.activities.adventure import views
from pi_app.activities.adventure.offers.rolls import roll
from pi_app.activities.adventure.rules.definition import Definition
from pi_app.activities.adventure.rules.describe import traits
from pi_app.activities.adventure.rules.notes import immunity_warning
from pi_app.activities.adventure.rules.state import Adventure
from pi_app.activities.adventure.rules.terms import Check
from pi_app.display.pages.scenes import Page
from pi_app.engine.offers import Group, Offer, always, effect
from pi_app.engine.situation import Situation
from pi_app.engine.wording import heading
from pi_app.engine.words import join
from pi_app.library.catalogue import Catalogue

# Makes the offer of a line, from its label and words.
Opening = Callable[..., Offer]


def new_challenge(situation: Situation) -> Group:
    items = _offers(situation, situation.game[Adventure], ())
    return Group("New challenge", items, key="new", detail="Others stay open.", secrets="Traps and secrets")


def start_at_once(situation: Situation) -> Group:
    def items() -> Iterator[Offer | Group]:
        yield from _offers(situation, situation.foresee("sample-heroes").game[Adventure], ("sample-heroes",))

    detail = "Four sample heroes, and a challenge of your choice."
    return Group("Start at once", items(), key="start", detail=detail, secrets="Traps and secrets")


def _offers(situation: Situation, adventure: Adventure, first: tuple[str, ...]) -> Iterator[Offer | Group]:
    catalogue = situation.library["challenges"]
    assert isinstance(catalogue, Catalogue)
    if not (contents := situation.work_out(Catalogue.contents, catalogue, catalogue.revision())):
        return
    definitions, problems = contents

    def opening(label: str, *words: str, **details: Any) -> Offer:
        return Offer(label, lambda: (*first, join(*words)), **details)

    labels: dict[str, str] = {}
    for key, each in definitions.items():
        # A copy that has kept the original's name goes by its file's.
        labels[key] = heading(key) if each.name in labels.values() else each.name
    item = partial(_item, opening, adventure, bool(first))
    yield from (item(key, labels[key], each, False) for key, each in definitions.items() if each.is_trap)
    yield opening(
        "A decoy", "decoy", key="/decoy", detail="Looks like a trap. Nothing lies there.", secret=True
    )
    for hidden in (False, True):
        yield from (
            item(key, labels[key], each, hidden) for key, each in definitions.items() if not each.is_trap
        )
    for name, problem in problems.items():
        detail = problem.replace(str(catalogue.folder / name), "").strip(",: ")
        yield effect(name, lambda: None, key=f"/{name}", value="Fault", detail=detail, stays=True)


def _item(
    opening: Opening,
    adventure: Adventure,
    at_once: bool,
    key: str,
    label: str,
    definition: Definition,
    hidden: bool,
) -> Offer | Group:
    secret, hiding = hidden or definition.is_trap, ["hidden"] * hidden
    about = definition.about or f"Rounds of {definition.round}."
    details: dict[str, Any] = {
        "key": "/".join([key, *hiding]),
        "value": "" if definition.hidden and not secret else str(definition.points),
        "detail": "With its CP hidden." if hidden else about,
        "picture": Page(
            definition.name, about, prompt="Let go to pick" if secret else ", ".join(traits(definition))
        ),
        "secret": secret,
    }
    if not definition.linked:
        return opening(label, "challenge", key, *hiding, **details)

    def victims() -> Iterator[Offer | Group]:
        afflicted = [each.victim for each in adventure.open if each.id == key]
        for hero in (each for each in adventure.heroes if not each.dead and each.name not in afflicted):
            shown: dict[str, Any] = {"picture": views.portrait(adventure, hero)}
            immune = "" if secret else immunity_warning(hero, definition)
            caught = partial(opening, warning=always(immune))
            line = ("challenge", key, hero.name, *hiding)
            if not (catching := definition.caught) or secret or at_once or adventure.awaited_rolls:
                yield caught(hero.name, *line, **shown)
                continue
            detail = f"A DS {catching.ds} {heading(catching.score)} Check wards it off."
            check = Check("resist", hero.name, key, catching.score, catching.ds)
            resist = roll(adventure, check, "Roll to resist", detail=detail, warning=always(immune))
            yield Group(hero.name, [resist, caught("Has caught it", *line)], **shown)

    return Group(label, victims(), **details)
