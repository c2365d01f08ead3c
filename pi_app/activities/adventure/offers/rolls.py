"""The rolls that can be made now."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from pi_app.activities.adventure import views
from pi_app.activities.adventure.rules import chart
from pi_app.activities.adventure.rules.definition import HARDEST
from pi_app.activities.adventure.rules.reading import read_id
from pi_app.activities.adventure.rules.roll_verbs import MOST_MODIFIERS, MOST_OFFER
from pi_app.activities.adventure.rules.state import Adventure, Hero, Terms
from pi_app.activities.adventure.rules.terms import (
    HARDEST_AID,
    HEALING,
    MOST_DEATH_BENEFITS,
    Check,
    CheckVerb,
    actions_of,
    allowed,
    cannot_try,
    next_awaited,
    public_actions,
    terms_of,
)
from pi_app.engine.fields import Number, Text
from pi_app.engine.offers import Group, Offer, command
from pi_app.engine.throws import Hand, Reading, Throw
from pi_app.engine.wording import counted, heading, percent, slug
from pi_app.engine.words import Words
from pi_app.errors import Refusal

USUAL_SCORE, USUAL_DS, USUAL_AID_DS, USUAL_ATTRIBUTE = 5, 6, 2, 3
_HEALS: dict[CheckVerb, str] = {
    "recover": "BP return by the Effect.",
    "stabilise": "A Dying hero lives, but is unconscious for this encounter.",
    "treat-wounds": "One Wound heals.",
}


def offers(adventure: Adventure) -> Iterator[Offer | Group]:
    if adventure.awaited_rolls:
        yield roll(adventure, Check("answer"), next_awaited(adventure), key=answer_key(adventure), usual=True)
        yield command("Waive it", "skip", key="waive", detail="Nothing comes of this roll.")
        return
    for patient in (hero for hero in adventure.heroes if hero.dying):
        checks = [Check("stabilise", hero.name, patient.name) for hero in adventure.heroes]
        if helpers := [roll(adventure, each, each.hero) for each in checks if allowed(adventure, each)]:
            left = counted(patient.dying, "round")
            detail = f"{patient.name} is dead in {left}. Who tries?"
            yield Group(
                f"Stabilise {patient.name}",
                helpers,
                key=f"stabilise/{patient.name}",
                value=left,
                detail=detail,
                usual=True,
            )
    if able := views.able(adventure):
        waiting = next((hero for hero in able if hero.name not in adventure.acted), None)
        yield Group(
            "Who acts?",
            (_actions(adventure, hero, hero is waiting) for hero in able),
            key=acting_key(adventure),
            detail="Any action: Aid, Assist, healing, or one that you invent.",
        )


def answer_key(adventure: Adventure) -> str:
    """What was entered for one roll must not answer the next."""
    return f"answer/{adventure.rolls}/{len(adventure.awaited_rolls)}"


def acting_key(adventure: Adventure) -> str:
    return f"acting/{selected.serial if (selected := adventure.selected) else 0}"


def roll(adventure: Adventure, check: Check, label: str, ask: Sequence[str] = (), **details: Any) -> Offer:
    """`ask` names the parts of the check that only stand in for the GM's word."""
    fields = _fields(adventure, check, terms_of(adventure, check))
    fields |= {key: replace(fields[key], asked=True) for key in ask if key != "action"}
    if "action" in ask:
        named = Text("Name", check=lambda n: read_id(Words([n], ""), "name"))
        # Left blank, it is whatever the prop remembers for that name.
        fields = {"action": named, **fields, "score": replace(fields["score"], value=None, may_be_blank=True)}

    def action(*values: Any) -> Throw | str:
        given = zip(fields.items(), values, strict=True)
        changes = {key: value for (key, field), value in given if value != field.value}
        if "action" in changes:
            changes["action"] = slug(changes["action"])
        return throw(adventure, replace(check, **changes))

    return Offer(label, action, list(fields.values()), **details)


def throw(adventure: Adventure, check: Check) -> Throw | str:
    """A line, for a forced roll that fails with no dice."""
    terms = terms_of(adventure, check)
    if cannot_try(terms):
        if check.verb == "answer":
            return check.line(0)
        raise Refusal(f"{terms.who} cannot try at AS {terms.action_score}")

    def line(readings: Sequence[Reading]) -> str:
        return check.line(readings[0].total, readings[0].all_ones and not terms.die)

    dice, odds = chart.dice_of(terms), chart.odds(terms)
    figures = [(str(terms.ds), "DS")]
    if odds:
        at = f"at AS {terms.action_score}" if terms.action_score else "to roll"
        figures += [(chart.dice_name(dice), at), (percent(odds.success), "to succeed")]
    reasons = [f"DS {each.amount:+} {each.reason}" for each in terms.drawbacks]
    reasons += [f"AS {each.amount:+} {each.reason}" for each in terms.benefits]
    title = f"{terms.who}: {terms.label}" if terms.who else terms.label
    hand = Hand(terms.who, sides=dice, explodes=not terms.die)
    return Throw(title, (hand,), line, ("adventure", adventure.rolls), check, tuple(figures), tuple(reasons))


def _fields(adventure: Adventure, check: Check, terms: Terms) -> dict[str, Number | Text]:
    if terms.die:
        return {}
    if check.verb == "answer" and not adventure.awaited_rolls[0].roll:
        detail = "One for a human, and one for the Hard to Kill ability."
        span = range(MOST_DEATH_BENEFITS + 1)
        return {"benefits": Number("Benefits", check.benefits, span, detail=detail, asked=False)}
    public, fields = terms.public, dict[str, Number | Text]()
    too_low = cannot_try(terms) and check.verb != "answer"
    unknown = too_low or terms.score is None
    fields["score"] = Number(
        "Score",
        None if too_low else terms.score,
        range(chart.LEAST_SCORE if unknown and check.verb != "answer" else 0, chart.MOST_SCORE + 1),
        start=USUAL_SCORE,
        may_be_blank=terms.score is None,
        detail=f"{terms.who}'s own, for this. The prop remembers it.",
        asked=unknown,
    )
    hero = adventure.hero(terms.who)
    noted = "".join(f" Noted: {note.text}" for note in hero.public_notes if note.gives and not note.on)
    for key, applied, raises in (("benefits", public.benefits, "AS"), ("drawbacks", public.drawbacks, "DS")):
        # Below 0, the GM sets aside those that the prop applies by itself.
        given = getattr(check, key)
        span = range(max(-MOST_MODIFIERS, given - sum(each.amount for each in applied)), MOST_MODIFIERS + 1)
        fields[key] = Number(
            key.title(), given, span, detail=f"Each adds 1 to the {raises}.{noted}", asked=False
        )
    selected = adventure.selected
    action = selected.definition.actions.get(check.action) if selected and check.verb == "check" else None
    if action and action.offer and not terms.secret:
        unit, step = action.offer.unit, action.offer.per_benefit
        detail = f"Every {step} offered is a Benefit."
        fields["offer"] = Number(
            f"Offer {unit}",
            check.offer,
            range(0, min(MOST_OFFER, step * MOST_MODIFIERS) + 1, step),
            detail=detail,
            asked=False,
        )
    if check.verb not in ("answer", "resist"):
        label, detail = (
            (f"{check.target}'s AS", "It is the DS.")
            if check.verb == "assist"
            else ("DS", "Before any Drawback.")
        )
        most = HARDEST_AID if check.verb == "aid" else HARDEST
        base = check.ds if terms.secret else min(most, terms.base)
        fields["ds"] = Number(
            label, base, range(most + 1), may_be_blank=terms.secret, detail=detail, asked=False
        )
    if check.verb == "assist":
        span, detail = range(chart.MOST_SCORE + 1), "The most that the Assist can give."
        fields["attribute"] = Number(
            f"{hero.name}'s attribute", check.attribute, span, detail=detail, asked=False
        )
    return fields


def _actions(adventure: Adventure, hero: Hero, is_next: bool) -> Group:
    return Group(
        hero.name,
        _actions_of(adventure, hero),
        value="acted" * (hero.name in adventure.acted),
        picture=views.portrait(adventure, hero),
        usual=is_next,
    )


def _actions_of(adventure: Adventure, hero: Hero) -> Iterator[Offer | Group]:
    name, challenge = hero.name, adventure.selected
    if challenge and hero.state == "well":
        public = public_actions(challenge)
        for key in dict.fromkeys([*public, *actions_of(challenge)]):
            if allowed(adventure, check := Check("check", name, action=key)):
                terms, known = terms_of(adventure, check), challenge.definition.actions.get(key)
                secret = key not in public
                shown = secret or not terms.secret
                yield roll(
                    adventure,
                    check,
                    heading(key),
                    key=f"action/{key}",
                    value=f"DS {terms.ds}" * shown,
                    detail=known.about if known and shown else "",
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
        invented = _named(adventure, Check("check", name, ds=USUAL_DS), ["improvise"])
        yield Group("Invent an action", invented, detail="It takes CP off as usual.")
    for verb, detail in _HEALS.items():
        hurt = [each for each in adventure.heroes if verb != "recover" or each.body < each.max_body]
        checks = [check for each in hurt if allowed(adventure, check := Check(verb, name, each.name))]
        if patients := [roll(adventure, each, each.target) for each in checks]:
            yield Group(HEALING[verb], patients, detail=detail)
    if hero.state == "well":
        others = _named(adventure, Check("try", name, ds=USUAL_DS), ["reaction", "toughness", "strength"])
        yield Group("Any other check", others, detail="It changes nothing by itself.")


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
