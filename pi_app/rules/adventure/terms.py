"""A roll before the dice fall: who may try what, and against which DS with which AS."""

from typing import Literal

from msgspec import Struct

from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.rules.adventure.chart import LEAST_SCORE
from pi_app.rules.adventure.state import Adventure, AwaitedRoll, Challenge, Hero, Modifier, Terms
from pi_app.rules.adventure.update import selected
from pi_app.rules.adventure.wording import heading, spoken
from pi_app.rules.words import join

REDUCE = "reduce-escalation"
HEALING = {"recover": "Recovery", "stabilise": "Stabilise", "treat-wounds": "Treat Wounds"}
HARDEST_AID = 3

CheckVerb = Literal[
    "check", "aid", "assist", "recover", "stabilise", "treat-wounds", "try", "resist", "answer"
]


class Check(Struct, frozen=True):
    """The parts of a line that makes a roll, all but the total."""

    verb: CheckVerb
    hero: str = ""
    # The ally, the patient, or the id of the definition that is resisted.
    target: str = ""
    action: str = ""
    ds: int | None = None
    score: int | None = None
    benefits: int = 0
    drawbacks: int = 0
    offer: int = 0
    attribute: int | None = None

    @property
    def skill(self) -> str:
        """The name under which the hero's score for it is remembered."""
        return self.action if self.verb in ("check", "try", "resist") else self.verb

    def line(self, total: int, fumble: bool = False) -> str:
        named = (self.hero, self.target, "" if self.verb == "resist" else self.action)
        ds = None if self.verb == "resist" else self.ds
        given = {"ds": ds, "score": self.score, "attribute": self.attribute}
        extras = {"benefits": self.benefits, "drawbacks": self.drawbacks, "offer": self.offer}
        options = [(key, value) for key, value in given.items() if value is not None]
        options += [(key, value) for key, value in extras.items() if value]
        return join(self.verb, *filter(None, named), total, *["fumble"] * fumble, *sum(options, ()))


def actions_of(challenge: Challenge) -> list[str]:
    """Those worth offering. Reduce Escalation is allowed anywhere, but does nothing without escalation."""
    return [
        *[REDUCE] * bool(challenge.definition.escalating),
        *challenge.definition.actions,
        *challenge.invented,
    ]


def awaited_label(adventure: Adventure, awaited: AwaitedRoll) -> str:
    if not awaited.roll:
        return "Death Check"
    roll = adventure.challenge(awaited.challenge).definition.rolls[awaited.roll]
    return roll.name or (f"{heading(roll.score)} Check" if roll.score else heading(awaited.roll))


def next_awaited(adventure: Adventure) -> str:
    awaited = adventure.awaited_rolls[0]
    label = awaited_label(adventure, awaited)
    return f"{awaited.who}'s {label}" if awaited.who else f"the roll for {label}"


def require_none_awaited(adventure: Adventure) -> None:
    if adventure.awaited_rolls:
        raise Refusal(f"The prop is waiting for {next_awaited(adventure)}. Write first: answer TOTAL")


def terms_of(adventure: Adventure, check: Check) -> Terms:
    """Refuses what the rules do not allow. The score may yet be unknown, or too low to try."""
    if check.verb == "answer":
        return _awaited_terms(adventure, check)
    require_none_awaited(adventure)
    hero = adventure.hero(check.hero)
    _require_able(hero, check)
    if check.verb in HEALING:
        label = HEALING[check.verb] + (f": {check.target}" if check.target != hero.name else "")
        return _terms(adventure, check, hero, label, _healing_ds(adventure, check))
    if check.verb in ("try", "resist"):
        if check.ds is None:
            raise Refusal(f"The DS is missing. Write: try {join(hero.name, check.action)} TOTAL ds 4")
        return _terms(adventure, check, hero, f"{heading(check.action)} Check", check.ds)
    challenge = selected(adventure)
    labels = {"aid": f"Aid: {spoken(check.action)}", "assist": f"Assist {check.target}"}
    label = labels.get(check.verb, heading(check.action))
    base = _action_ds(adventure, challenge, check)
    return _terms(adventure, check, hero, label, base, challenge, acting=True)


def cannot_try(terms: Terms) -> bool:
    return terms.action_score is not None and terms.action_score < LEAST_SCORE


def afflictions(adventure: Adventure, name: str) -> list[Modifier]:
    """The Drawbacks that follow a Linked hero into every roll but a Death Check."""
    found = []
    for challenge in adventure.challenges:
        if challenge.victim == name and challenge.open:
            if challenge.definition.affliction and not challenge.relieved:
                found.append(Modifier(challenge.definition.name, challenge.definition.affliction))
            for key, condition in challenge.definition.conditions.items():
                if condition.gives == "affliction" and challenge.holds(key, name):
                    found.append(Modifier(spoken(key)))
    return found


def _require_able(hero: Hero, check: Check) -> None:
    if hero.state == "well" or (check.verb == "resist" and not hero.dead):
        return
    if hero.state != "incapacitated":
        raise Refusal(f"{hero.name} is {hero.state}, and can make no check.")
    if (check.verb, check.target) != ("recover", hero.name):
        raise Refusal(
            f"{hero.name} is Incapacitated, and can only try their own Recovery: "
            f"recover {join(hero.name)} TOTAL"
        )


def _healing_ds(adventure: Adventure, check: Check) -> int:
    patient = adventure.hero(check.target)
    if patient.dead:
        raise Refusal(f"{patient.name} is dead, and past healing.")
    if check.verb == "stabilise" and not patient.dying:
        raise Refusal(f"{patient.name} is not Dying, so needs no stabilising.")
    if check.verb == "treat-wounds" and not patient.wounds:
        raise Refusal(f"{patient.name} has no Wound to treat.")
    return patient.wounds + 6 * (check.verb == "treat-wounds") if check.ds is None else check.ds


def _action_ds(adventure: Adventure, challenge: Challenge, check: Check) -> int:
    name, known = check.action, actions_of(challenge)
    if name not in (*known, REDUCE) and (check.verb != "check" or check.ds is None):
        hint = did_you_mean(name, known)
        raise Refusal(
            f"{challenge.title} has no action {shown(name)}. {hint} To invent one, check with: ds 6"
        )
    if check.verb == "aid":
        if check.ds is None or check.ds > HARDEST_AID:
            raise Refusal(f"Aid has a DS from 0 to {HARDEST_AID}, the GM's choice. Add, for example: ds 2")
        return check.ds
    if check.verb == "assist":
        return _assist_ds(adventure, check)
    action = challenge.definition.actions.get(name)
    if action and action.once_a_round and challenge.attempted:
        limited = " or ".join(key for key, each in challenge.definition.actions.items() if each.once_a_round)
        raise Refusal(f"{challenge.title} allows one {limited} attempt a round. End this one first: round")
    if check.offer and not (action and action.offer):
        raise Refusal(f"An offer does not help with {spoken(name)}. Write benefits 1 for each Benefit.")
    if check.ds is not None:
        return check.ds
    return action.ds if action else challenge.escalation if name == REDUCE else challenge.invented[name]


def _assist_ds(adventure: Adventure, check: Check) -> int:
    if check.target == check.hero:
        raise Refusal(f"{check.hero} can only assist someone else.")
    allys = terms_of(adventure, Check("check", check.target, action=check.action))
    ds = allys.action_score if check.ds is None else check.ds
    if ds is None:
        raise Refusal(f"The DS is {check.target}'s AS, which the prop does not know yet. Add it: ds 6")
    return ds


def _awaited_terms(adventure: Adventure, check: Check) -> Terms:
    if not adventure.awaited_rolls:
        raise Refusal("The prop is not asking for a roll. For an action, write: check HERO ACTION TOTAL")
    awaited = adventure.awaited_rolls[0]
    label = awaited_label(adventure, awaited)
    if awaited.roll:
        challenge = adventure.challenge(awaited.challenge)
        roll = challenge.definition.rolls[awaited.roll]
        if roll.score:
            check = Check("try", awaited.who, "", roll.score, None, check.score, *_by_gm(check))
            return _terms(adventure, check, adventure.hero(awaited.who), label, awaited.ds, challenge)
    if check.score is not None or any(_by_gm(check)):
        raise Refusal(
            f"No score, Benefit or Drawback counts on {next_awaited(adventure)}. Give the total alone."
        )
    if awaited.roll:
        return Terms("", label, awaited.ds, die=roll.die)
    return Terms(awaited.who, label, awaited.ds, score=adventure.hero(awaited.who).toughness)


def _by_gm(check: Check) -> tuple[int, int]:
    return check.benefits, check.drawbacks


def _terms(
    adventure: Adventure,
    check: Check,
    hero: Hero,
    label: str,
    base: int,
    challenge: Challenge | None = None,
    acting: bool = False,
) -> Terms:
    skill = check.skill
    found: dict[str | None, list[Modifier]] = {"benefit": [], "drawback": []}
    if challenge and acting:
        for key, condition in challenge.definition.conditions.items():
            if skill in (condition.actions or (skill,)) and challenge.holds(key, hero.name):
                base = max(base, condition.least_ds)
                found.get(condition.gives, []).append(Modifier(spoken(key)))
        for each in challenge.helps:
            # A helper's own next turn ends their Aid.
            if each.action == skill and each.ally in ("", hero.name) and each.helper != hero.name:
                reason = f"{each.helper}'s {'Assist' if each.ally else 'Aid'}"
                found["benefit"].append(Modifier(reason, each.amount))
        if check.offer and check.verb == "check" and (offer := challenge.definition.actions[skill].offer):
            found["benefit"].append(Modifier(f"{check.offer} {offer.unit}", check.offer // offer.per_benefit))
    for note in hero.notes:
        fits_trap = not note.only_traps or (challenge and challenge.definition.is_trap)
        if note.on == skill and fits_trap and note.only_entry in ("", challenge and challenge.id):
            found.get(note.gives, []).append(Modifier("noted"))
    found["drawback"] += afflictions(adventure, hero.name)
    for modifiers, amount in zip(found.values(), _by_gm(check), strict=True):
        if amount:
            modifiers.append(Modifier("GM", amount))
    score = hero.score(skill) if check.score is None else check.score
    return Terms(hero.name, label, base, tuple(found["drawback"]), score, tuple(found["benefit"]))
