"""Changing the roll that is about to be made, or making another kind."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pi_app.controls.encounter import views
from pi_app.controls.encounter.asking import ask_hero, ask_id, ask_number, number, submenu
from pi_app.controls.encounter.encounter import Encounter
from pi_app.controls.encounter.entering import USUAL_SCORE, ScoreEntry
from pi_app.controls.encounter.wheel import allowed, public_actions
from pi_app.controls.pickers import Item, Menu, Speller
from pi_app.rules.adventure.chart import MOST_SCORE
from pi_app.rules.adventure.definition import HARDEST
from pi_app.rules.adventure.roll_verbs import MOST_MODIFIERS, MOST_OFFER
from pi_app.rules.adventure.terms import HARDEST_AID, HEALING, Check, CheckVerb, terms_of
from pi_app.rules.adventure.wording import slug

if TYPE_CHECKING:
    from pi_app.controls.table import Table

_ANY_DS = range(HARDEST + 1)
_HEALS: dict[CheckVerb, str] = {
    "recover": "BP return by the Effect.",
    "stabilise": "A Dying hero lives, but is unconscious for this encounter.",
    "treat-wounds": "One Wound heals.",
}


def roll_items(table: "Table", encounter: Encounter, first: bool) -> list[Item]:
    """The lines that come before the rest of the menu, or those that come after it."""
    adventure, attempt = encounter.adventure, encounter.attempt
    items = []
    if attempt and first:
        preview = views.prospect(adventure, attempt, False, False, 0.0)
        adjust = partial(_adjustments, table, encounter)
        items.append(submenu(table, "This roll", adjust, replace(preview, prompt="Score, Benefits, DS")))
    if not adventure.awaited_rolls and adventure.heroes and first == bool(adventure.selected):
        detail = "Aid, Assist, healing, or an action of your own invention."
        items.append(Item("Another action", partial(_ask_who, table, encounter), detail=detail))
    return items


def _adjustments(table: "Table", encounter: Encounter) -> list[Item]:
    adventure = encounter.adventure
    if not (attempt := encounter.attempt):
        return []
    terms, items = terms_of(adventure, attempt).public, []

    def dial(label: str, key: str, value: int, span: range, detail: str) -> Item:
        return number(
            table, label, value, span, lambda new: _propose(encounter, attempt, **{key: new}), detail
        )

    def give_score() -> None:
        table.close_overlays()
        table.open(ScoreEntry(table, encounter, attempt))

    def own_dice() -> None:
        table.close_overlays()
        encounter.begin_roll(attempt, own_dice=True)

    if allowed(adventure, replace(attempt, drawbacks=1)):
        notes = " ".join(
            note.text for note in adventure.hero(terms.who).public_notes if note.gives and not note.on
        )
        notes = notes and f" Noted: {notes}"
        # Below 0, the GM sets aside those that the prop applies by itself.
        benefits, drawbacks = (
            range(max(-MOST_MODIFIERS, given - sum(each.amount for each in applied)), MOST_MODIFIERS + 1)
            for given, applied in ((attempt.benefits, terms.benefits), (attempt.drawbacks, terms.drawbacks))
        )
        items += [
            Item(
                "Score",
                give_score,
                "?" if terms.score is None else str(terms.score),
                "The prop remembers it.",
            ),
            dial("Benefits", "benefits", attempt.benefits, benefits, f"Each adds 1 to the AS.{notes}"),
            dial("Drawbacks", "drawbacks", attempt.drawbacks, drawbacks, f"Each adds 1 to the DS.{notes}"),
        ]
    action = (
        attempt.verb == "check"
        and adventure.selected
        and adventure.selected.definition.actions.get(attempt.action)
    )
    if action and not terms.secret and (offer := action.offer):
        detail = f"Every {offer.per_benefit} offered is a Benefit."
        span = range(0, MOST_OFFER + 1, offer.per_benefit)
        items.append(dial(f"Offer {offer.unit}", "offer", attempt.offer, span, detail))
    if attempt.verb not in ("answer", "resist"):
        span = range(HARDEST_AID + 1) if attempt.verb == "aid" else _ANY_DS
        items.append(dial("Base DS", "ds", terms.base, span, "For this roll, before any Drawback."))
    items.append(Item("Own dice", own_dice, detail="Enter the total of real dice, just this once."))
    if attempt.verb == "answer":
        items.append(Item("Waive it", partial(table.finish, "skip"), detail="Nothing comes of this roll."))
    return items


def _propose(encounter: Encounter, attempt: Check, **changes: object) -> None:
    encounter.propose(replace(attempt, **changes))
    encounter.table.close_overlays()


def _ask_who(table: "Table", encounter: Encounter) -> None:
    def ask_what(hero: str) -> None:
        table.open(Menu(table, hero, partial(_other_actions, table, encounter, hero)))

    able = [hero.name for hero in views.able(encounter.adventure)]
    ask_hero(table, "Who acts?", able, ask_what)
    if isinstance(table.top, Menu) and encounter.attempt and encounter.attempt.hero in able:
        table.top.cursor = able.index(encounter.attempt.hero)


def _other_actions(table: "Table", encounter: Encounter, hero: str) -> list[Item]:
    adventure, items = encounter.adventure, []
    well = [each.name for each in adventure.heroes if each.state == "well"]
    actions = public_actions(adventure.selected) if adventure.selected else []

    def ask_ds(attempt: Check, start: int, span: range, action: str) -> None:
        ask_number(
            table, "DS", start, span, lambda ds: _propose(encounter, attempt, action=slug(action), ds=ds)
        )

    def named(label: str, attempt: Check, names: list[str], detail: str) -> Item:
        then = partial(ask_ds, attempt, 6, _ANY_DS)
        spell = Item("Spell a name", lambda: table.open(Speller(table, label, then)))
        return Item(label, partial(ask_id, table, label, names, then, spell), detail=detail)

    def assist(ally: str) -> None:
        ask_id(table, "With what?", actions, partial(_assist, encounter, hero, ally))

    def heal(verb: CheckVerb, patient: str) -> None:
        _propose(encounter, Check(verb, hero, patient))

    if adventure.selected and hero in well:
        aid = partial(ask_ds, Check("aid", hero), 2, range(HARDEST_AID + 1))
        detail = "One Benefit on an action, until the helper's next turn."
        items.append(Item("Aid", partial(ask_id, table, "Aid what?", actions, aid), detail=detail))
        if allies := [name for name in well if name != hero]:
            detail = "An ally's AS rises by the Effect, for one check."
            items.append(
                Item("Assist", partial(ask_hero, table, "Assist whom?", allies, assist), detail=detail)
            )
        items.append(
            named("Invent an action", Check("check", hero), ["improvise"], "It takes CP off as usual.")
        )
    for verb, detail in _HEALS.items():
        hurt = [each.name for each in adventure.heroes if verb != "recover" or each.body < each.max_body]
        if patients := [name for name in hurt if allowed(adventure, Check(verb, hero, name))]:
            pick = partial(ask_hero, table, "For whom?", patients, partial(heal, verb))
            items.append(Item(HEALING[verb], pick, detail=detail))
    if hero in well:
        scores = ["reaction", "toughness", "strength"]
        items.append(named("Any other check", Check("try", hero), scores, "It changes nothing by itself."))
    return items


def _assist(encounter: Encounter, hero: str, ally: str, action: str) -> None:
    adventure, table, scores = encounter.adventure, encounter.table, range(MOST_SCORE + 1)
    known = terms_of(adventure, Check("check", ally, action=action)).action_score

    def ask_attribute(ds: int) -> None:
        attempt = Check("assist", hero, ally, action, ds)
        start = adventure.hero(hero).scores.get("attribute", 3)
        then = lambda attribute: _propose(encounter, attempt, attribute=attribute)  # noqa: E731
        ask_number(table, f"{hero}'s attribute", start, scores, then, "The most that the Assist can give.")

    ask_number(
        table, f"{ally}'s AS", known or USUAL_SCORE, scores, ask_attribute, "It is the DS of the Assist."
    )
