"""The party between chapters, and a death."""

from pi_app.activities.castle.scenes import Death, Roster
from pi_app.display.ring import ALL, BONE, DIM, EMBER, FAINT, HALF, Ring


def light_roster(roster: Roster, ring: Ring) -> None:
    """The HP of the member under the cursor, or else of the first. Pixels left of the top say which."""
    if not roster.members:
        ring.light(ALL, EMBER, FAINT)
    elif roster.cursor is None:
        ring.tally(roster.members[0].hp, HALF)
    else:
        if roster.change is not None:
            ring.light(ALL, EMBER, FAINT)
        ring.light(ALL[-1 - roster.cursor :], BONE, DIM)
        ring.tally(roster.members[roster.cursor].hp)


def light_death(death: Death, ring: Ring) -> None:
    """The dead side drains to a last ember, and the other keeps a candle."""
    if death.own:
        ring.drain(3.0, 2)
    else:
        ring.light(ALL, BONE, DIM * (1 - ring.phase(3.0)))
        ring.light((0,), BONE, HALF)


PAINTERS = {Roster: light_roster, Death: light_death}
