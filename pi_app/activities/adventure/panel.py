"""An encounter on the phone, with nothing kept from the GM."""

from collections.abc import Iterator

from pi_app.activities.adventure.offers.rolls import acting_key, answer_key
from pi_app.activities.adventure.panel_odds import odds
from pi_app.activities.adventure.rules.definition import Definition
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero
from pi_app.activities.adventure.rules.terms import Check, next_awaited, terms_of
from pi_app.activities.adventure.rules.wording import span
from pi_app.engine.offers import Group
from pi_app.engine.wording import counted, heading, sentence
from pi_app.panels import EntryPanel, Panel
from pi_app.panels import elements as e
from pi_app.panels.elements import Content, h
from pi_app.panels.layout import Layout
from pi_app.panels.taps import Go, Set

MOST_PIPS, MOST_ENDINGS, MOST_BESIDE = 30, 4, 8
_PLIGHTS = {
    "incapacitated": "Incapacitated: can only try to recover",
    "unconscious": "Unconscious: out of danger, and wakes when the encounter ends",
    "dead": "Dead",
}


def _top(layout: Layout) -> Iterator[Content]:
    adventure = layout.situation.game[Adventure]
    selected, ended = adventure.selected, _ended(layout, adventure)
    if 1 < len(adventure.open) <= MOST_BESIDE and layout.find("switch"):
        layout.place("switch")
        yield h("div.wrap.strung", (_beside(layout, each) for each in adventure.open if each is not selected))
    if selected:
        yield _challenge(layout, selected)
    else:
        about = "Any obstacle is a pool of Challenge Points that the heroes wear down."
        title = h("div.crest", e.icon("sword")), h("h2.title", "Open Adventure"), e.note(about)
        yield _ending(ended.pop(0)) if ended else h("div.stack.centred", title)
        yield e.button("Pick a challenge", Go("library"), "primary")
    if selected or adventure.challenges:
        yield _last_roll(layout, adventure)
    if selected:
        yield _acting(layout, adventure)
        if layout.find(key := f"conditions/{selected.serial}"):
            exceptions = [each for each in layout.keys(key) if isinstance(layout.find(key, each), Group)]
            layout.placed |= {(*layout.root, key, each) for each in exceptions}
            for_one = exceptions and layout.button(key, label="Set for one hero")
            yield e.section("Conditions", layout.rest(key), for_one)
    ways = e.row(layout.button("heroes", "add"), layout.button("heroes", "samples"))
    heroes = h("div.list", (_hero(layout, hero) for hero in adventure.heroes))
    yield e.section("The heroes", heroes, ways, layout.rest("heroes"))
    if not selected:
        yield _acting(layout, adventure)
    elif layout.find(key := f"word/{selected.serial}"):
        yield e.section("The GM's word", layout.rest(key, brief=True))
    yield bool(ended) and e.section("Ended", map(_ending, ended))
    yield adventure.clock > 0 and h("p.tally", f"Game time: {span(adventure.clock)}")
    yield _urgent(layout, adventure)


def _ended(layout: Layout, adventure: Adventure) -> list[Challenge]:
    """The one that has just ended comes first."""
    events = layout.situation.step.events
    just = {each.amount for each in events if each.kind in (EventKind.OVERCOME, EventKind.FAILED)}
    ended = (each for each in reversed(adventure.challenges) if not each.open)
    return sorted(ended, key=lambda each: each.serial not in just)[:MOST_ENDINGS]


def _ending(ended: Challenge) -> Content:
    won = ended.status == "overcome"
    status = h("p.label", e.icon("tick" if won else "close"), ended.status)
    text = e.note(ended.definition.won if won else ended.definition.lost)
    return h(f"div.plate.ending.{ended.status}", status, h("h2", ended.name), text)


def _beside(layout: Layout, challenge: Challenge) -> Content:
    label: Content = [challenge.name, " ", h("em", f"{challenge.points} CP")]
    return layout.button("switch", f"select/{challenge.serial}", label=label)


def _challenge(layout: Layout, challenge: Challenge) -> Content:
    definition, points, word = challenge.definition, challenge.points, f"word/{challenge.serial}"
    facts = [
        f"Round {challenge.rounds + 1}" + f" of {definition.last_round}" * bool(definition.last_round),
        f"{definition.round} each",
        definition.escalating and f"+{challenge.escalation} CP at its end",
        definition.fails_at and f"Fails at {definition.fails_at} CP",
    ]
    scale = max(points, definition.fails_at or definition.points)
    pips = (h("i" + ".full" * (n < points) + ".fatal" * (n + 1 == definition.fails_at)) for n in range(scale))
    counters = (
        h("div.member", h("strong.grow", heading(name)), layout.stepper(word, f"counter/{name}") or value)
        for name, value in challenge.counters.items()
    )
    unseen = "neither this trap nor its CP" if challenge.undetected else "the rounds go by, but not the CP"
    cp = h("div.points", layout.stepper(word, "points") or h("b.amount", points), h("span.label", "CP"))
    return h(
        "section.plate.stack",
        h("h2", challenge.name),
        h("div.member", h("ul.facts.grow", (h("li", fact) for fact in facts if fact)), cp),
        scale <= MOST_PIPS and h("div.pips", pips, aria_hidden="true"),
        definition.about and e.note(definition.about),
        counters,
        challenge.secret_points and e.secret(f"The players see {unseen}."),
        map(e.secret, challenge.notices),
        aria_label="The challenge",
    )


def _last_roll(layout: Layout, adventure: Adventure) -> Content:
    """It always takes the same room, so that nothing moves under the GM's thumb."""
    told = (each for each in layout.situation.step.events if each.kind in (EventKind.CHECK, EventKind.DIE))
    if layout.falling:
        return h("p.last-roll", h("b.tile.tumbling", e.icon("die")), "The dice are rolling…")
    if event := next(told, None):
        return h("p.last-roll", h("b.tile", event.amount, aria_hidden="true"), event.text)
    throw = layout.awaited if layout.situation.game.playing == "adventure" else None
    return h(
        "p.last-roll.note",
        ["A press on the prop rolls ", h("b", throw.title)] if throw else "Pick who acts, and what they try.",
    )


def _acting(layout: Layout, adventure: Adventure) -> Iterator[Content]:
    def action(each: str) -> Content:
        label = f"Roll {heading(each.removeprefix('action/'))}"
        roll = not layout.own_dice and e.square("die", label, layout.roll(key, hero, each))
        return h("div.member.action", layout.line(key, hero, each), roll, key=each)

    # The GM's choice of who acts holds until someone has.
    tabs, hero = layout.tabs(key := acting_key(adventure), name=(adventure.rolls, adventure.clock))
    if hero:
        actions = [each for each in layout.keys(key, hero) if each.startswith("action/")]
        # With no action of a challenge to take, the other rolls are all that there is.
        yield [tabs, h("div.list", map(action, actions)) if actions else layout.rest(key, hero)]
    done = all(each.name in adventure.acted or each.state != "well" for each in adventure.heroes)
    others = hero and actions and layout.button(key, hero, label="Other rolls", look="bold")
    if selected := adventure.selected:
        yield layout.button(f"spring/{selected.serial}", look="bold")
    if selected or any(each.dying for each in adventure.heroes):
        yield e.row(others, layout.button("time", "round", look="primary" if done else "bold"))


def _plight(hero: Hero) -> str:
    return f"Dying: dead in {counted(hero.dying, 'round')}" if hero.dying else _PLIGHTS.get(hero.state, "")


def _hero(layout: Layout, hero: Hero) -> Content:
    keys, counts = ("heroes", f"hero/{hero.name}"), ((hero.wounds, "Wound"), (len(hero.notes), "note"))
    facts = " · ".join([f"of {hero.max_body} BP", *(counted(*count) for count in counts if count[0])])
    label = e.titled([hero.name, e.icon("more")], [h("span.plight.ember", _plight(hero)), " ", facts])
    # A loss at 0 BP is a Wound.
    harm = layout.take(*keys, "harm", values=("1",), repeats=True)
    body = layout.stepper(*keys, "body", what=f"{hero.name}'s BP", less=harm)
    return h("div.member", layout.button(*keys, label=label, look="plain"), body, key=hero.name)


def _urgent(layout: Layout, adventure: Adventure) -> Content:
    """It stays in view however far the page is scrolled."""
    dying = min((each for each in adventure.heroes if each.dying), key=lambda each: each.dying, default=None)
    if layout.find(key := answer_key(adventure)):
        terms, later = terms_of(adventure, Check("answer")), len(adventure.awaited_rolls) - 1
        title = sentence(next_awaited(adventure))
        about = f"One d{terms.die}" if terms.die else f"DS {terms.ds}"
        about += f", and {counted(later, 'more roll')} after it" * bool(later)
        roll = None if layout.own_dice else layout.roll(key)
        ways = e.row(
            layout.button("waive"),
            layout.button(key, label="Answer", look="bold" if roll else "primary"),
            bool(roll) and e.button([e.icon("die"), "Roll"], roll, "primary"),
        )
    elif dying:
        helpers = layout.keys(key := f"stabilise/{dying.name}")
        title = f"{dying.name} is Dying"
        about = f"Dead in {counted(dying.dying, 'round')}, unless stabilised."
        layout.place(key)
        buttons = (layout.button(key, each, look="bold") for each in helpers)
        ways = e.choices("Stabilise: who tries?", buttons) if helpers else e.note("Nobody is able to try.")
    else:
        return None
    return h("section.urgent.stack", h("div", h("h2", title), e.note(about)), ways, aria_label="Urgent")


def _opening(layout: Layout, entry_id: str, definition: Definition) -> Iterator[Content]:
    group, hidden = "new" if layout.find("new") else "start", layout.values.get("hidden") is True
    key = entry_id
    if layout.find(group, f"{entry_id}/hidden"):
        yield e.switch("Hide its CP from the players", "", Set("hidden", not hidden), hidden)
        key += "/hidden" * hidden
    label = "Open it on a hero" if definition.linked else "Open it"
    yield layout.button(group, key, label=label, look="primary")
    if group == "start" and layout.find(group):
        yield e.note("The four sample heroes join to face it.")


PANEL = Panel(
    _top,
    tab="Adventure",
    icon="sword",
    tones={
        **dict.fromkeys([EventKind.OPENED, EventKind.OVERCOME, EventKind.FAILED], "heading"),
        **dict.fromkeys([EventKind.POINTS, EventKind.DYING, EventKind.STABILISED, EventKind.WARNING], "news"),
        **dict.fromkeys([EventKind.HARM, EventKind.DRAINED], "loss"),
        EventKind.DIED: "death",
    },
    library={"challenges": EntryPanel(("new", "start"), _opening, odds)},
)
