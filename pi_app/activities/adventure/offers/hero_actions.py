"""The rolls that one hero can make."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pi_app.activities.adventure.offers.rolls import USUAL_DS, USUAL_SCORE, action_check, roll
from pi_app.activities.adventure.rules.definition import HARDEST
from pi_app.activities.adventure.rules.state import Adventure, Hero
from pi_app.activities.adventure.rules.terms import (
    HEALING,
    Check,
    CheckVerb,
    actions_of,
    allowed,
    public_actions,
    terms_of,
)
from pi_app.engine.offers import Group, Offer
from pi_app.engine.wording import heading

USUAL_AID_DS, USUAL_ATTRIBUTE = 2, 3
_HEALS: dict[CheckVerb, str] = {
    "recover": "Points return by the Effect.",
    "stabilise": "A Dying hero lives, but is unconscious for this encounter.",
    "treat-wounds": "One Wound heals.",
}


def healing(verb: CheckVerb, healer: Hero, patient: Hero) -> list[Check]:
    """One for each pool that could do with it. The rules may yet not allow it."""
    pools = patient.shown_pools
    if verb == "stabilise":
        pools = patient.empty_pools[:1] or ["body"]
    elif verb == "recover":
        pools = [pool for pool in pools if (patient.points(pool) or 0) < patient.most(pool)]
    return [Check(verb, healer.name, patient.name, pool=pool) for pool in pools]


def offers(adventure: Adventure, hero: Hero) -> Iterator[Offer | Group]:
    name, challenge = hero.name, adventure.selected
    if challenge and hero.state == "well":
        public = public_actions(challenge)
        whose = f"On {challenge.title}. " * (adventure.fighting and not challenge.copy_of)
        for key in dict.fromkeys([*public, *actions_of(challenge)]):
            if allowed(adventure, check := action_check(adventure, hero, key)):
                terms, known = terms_of(adventure, check), challenge.definition.actions.get(key)
                secret = key not in public
                shown = secret or not terms.secret
                yield roll(
                    adventure,
                    check,
                    heading(key),
                    key=f"action/{key}",
                    value=f"DS {terms.ds}" * shown,
                    detail=whose + (known.about if known and shown else ""),
                    secret=secret,
                )
        aid = (
            roll(adventure, Check("aid", name, action=key, ds=USUAL_AID_DS), heading(key), ["ds"])
            for key in public
        )
        yield Group("Aid", aid, detail="One Benefit on an action, until the helper's next turn.")
        if allies := [each.name for each in adventure.heroes if each.state == "well" and each is not hero]:
            assist = (Group(ally, _assists(adventure, hero, ally, public)) for ally in allies)
            yield Group("Assist", assist, detail="An ally's AS rises by the Effect, for one check.")
        if allowed(adventure, check := Check("check", name, action="?", ds=USUAL_DS)):
            yield Group(
                "Invent an action",
                _named(adventure, check, ["improvise"]),
                detail="It takes CP off as usual.",
            )
    for verb, detail in _HEALS.items():
        checks = [check for each in adventure.heroes for check in healing(verb, hero, each)]
        if patients := [roll(adventure, each, _patient(each)) for each in checks if allowed(adventure, each)]:
            yield Group(HEALING[verb], patients, detail=detail)
    if hero.state == "well":
        others = _named(adventure, Check("try", name, ds=USUAL_DS), ["reaction", "toughness", "strength"])
        yield Group("Any other check", others, detail="It changes nothing by itself.")


def _patient(check: Check) -> str:
    plain = check.pool == "body" or check.verb == "stabilise"
    return check.target if plain else f"{check.target}: {check.pool.title()}"


def _named(adventure: Adventure, check: Check, usual: Sequence[str]) -> Iterator[Offer]:
    for action in usual:
        if allowed(adventure, named := replace(check, action=action)):
            yield roll(adventure, named, heading(action), ["ds"])
    yield roll(adventure, replace(check, action="?"), "Another name", ["action", "ds"])


def _assists(adventure: Adventure, hero: Hero, ally: str, actions: Sequence[str]) -> Iterator[Offer]:
    attribute = hero.scores.get("attribute", USUAL_ATTRIBUTE)
    for key in actions:
        check = Check("assist", hero.name, ally, key, attribute=attribute)
        # The ally's AS, if the prop knows it.
        ds = terms_of(adventure, check).base if allowed(adventure, check) else USUAL_SCORE
        if allowed(adventure, check := replace(check, ds=min(ds, HARDEST))):
            yield roll(adventure, check, heading(key), ["ds", "attribute"])
