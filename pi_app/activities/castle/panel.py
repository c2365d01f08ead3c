"""The party on the phone, and the gateway that every chapter stands in."""

from collections.abc import Iterator

from pi_app.activities.castle.rules.state import Castle, Cause, EventKind, Member, chapter_in, fatal_death
from pi_app.engine.move import NEW_GAME
from pi_app.engine.wording import sentence
from pi_app.panels import Panel
from pi_app.panels import elements as e
from pi_app.panels.elements import Content, h
from pi_app.panels.layout import Layout


def gateway(left: float, right: float, over: Content = None) -> Content:
    """The portcullis climbs with each side's share, from 0 to 1, and tilts to the one that lags."""
    grille = h("i.grille", **{"--left": str(left), "--right": str(right)})
    return h("div.gateway" + ".raised" * (left == right == 1), grille, h("i.wall"), over)


def _top(layout: Layout) -> Iterator[Content]:
    game = layout.situation.game
    castle, chapter, dead = game[Castle], chapter_in(game), fatal_death(game)
    if not castle.party:
        about = e.note("Two prisoners work the machine that lifts the gate. Whoever lags takes the strain.")
        begin = layout.button("new", label="Choose a party", look="primary")
        yield h("div.stack.centred", gateway(0.34, 0.34), h("h2.title", "Portcullis"), about, begin)
    elif not chapter:
        yield gateway(0, 0, h("p.banner", "Lost" if dead else f"Chapter {castle.begun + 1}"))
    if dead:
        reason, _, code = chapter.cause_of_death(dead) if chapter else Cause()
        yield h(
            "div.stack.centred",
            h("h2.title", h("bdi", dead.name), " is dead"),
            e.note(
                "Nobody is free to step in" if dead.companion else sentence(reason), ". The game is lost."
            ),
            code and h("p.ember", f"The Death Book: {code}"),
            e.row(layout.button("items"), layout.button("rematch", look="primary")),
        )
    elif chapter and chapter.won:
        yield layout.button("end", look="primary")


def _party(layout: Layout) -> Content:
    def member(each: Member) -> Content:
        state = "dead" if not each.hp else "Companion" * each.companion
        label = h("span.grow", h("strong", each.name, e.icon("more")), " ", h("em", state), e.strip(each.die))
        hp = layout.stepper("party", each.name, "hp", what=f"{each.name}'s HP")
        return h(
            "div.member", layout.button("party", each.name, label=label, look="plain"), hp, key=each.name
        )

    if not (party := layout.situation.game[Castle].party):
        return None
    ways = e.row(layout.button("new"), layout.button("join"))
    return e.section("The party", h("div.list", map(member, party)), layout.rest("party"), ways)


PANEL = Panel(
    _top,
    _party,
    "Castle",
    "gate",
    {
        **dict.fromkeys([NEW_GAME, EventKind.REMATCH, EventKind.LOST], "heading"),
        EventKind.HP: "loss",
        EventKind.DEATH: "death",
    },
)
