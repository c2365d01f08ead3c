"""The teach-in on a ring: a sixth for each colour learnt, and the next one in the colour asked for."""

from pi_app.dice.tower.scenes import Teaching
from pi_app.display.ring import ALL, BONE, EMBER, FAINT, HALF, Ring


def light_teaching(teaching: Teaching, ring: Ring) -> None:
    if teaching.warning:
        ring.light(ALL[::2], EMBER)
        return
    ring.light(ALL, EMBER, FAINT)
    for number, colour in enumerate(teaching.learnt):
        ring.light(ALL[4 * number :][:3], colour, HALF)
    if teaching.colour:
        ring.light(ALL[4 * len(teaching.learnt) :][:3], teaching.colour)
    if teaching.reading:
        ring.light(ALL[3::4], BONE)


PAINTERS = {Teaching: light_teaching}
