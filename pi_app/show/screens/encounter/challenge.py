"""A challenge is a gate: it rises as the CP falls, flies up when it is overcome, and drops when it fails."""

from pi_app.scenes.encounter import ChallengeStatus, Outcome
from pi_app.show.kit.arch import FLOOR, cracks
from pi_app.show.kit.gateway import (
    GLORY_FRAMES,
    OPEN,
    draw_arch,
    draw_gate,
    draw_light,
    draw_name,
    gateway_sprites,
)
from pi_app.show.kit.icons import badge, icon
from pi_app.show.kit.lettering import numeral
from pi_app.show.kit.palette import ASH, BLACK, BONE, EMBER
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen
from pi_app.show.painters import ease
from pi_app.show.screens.encounter.heroes import draw_strip
from pi_app.show.shapes import star

_HIGHEST_LIFT = 72
# When the raised gate locks home, in time with the "rise" cue.
_LOCKED = 1.4
_STAR = (star(0.5, 0.5, 0.5, 0.2, 5),)


def draw_standing(standing: ChallengeStatus, screen: Screen) -> None:
    points, was = standing.points, standing.was
    change = points - was if points is not None and was is not None else 0
    moved = ease(screen.phase(1.2 if screen.calm else 0.6)) if change else 1.0
    lift = 0 if points is None else _HIGHEST_LIFT * (1 - (points - change * (1 - moved)) / standing.full)
    if lift:
        draw_light(screen)
    draw_gate(screen, lift)
    draw_arch(screen)
    draw_name(screen, standing.title)
    figures, y = "?" if points is None else str(points), max(82, screen.top + 36)
    screen.put(numeral(figures, 90 if len(figures) < 3 else 68, EMBER if change > 0 else BONE, 5), y=y)
    if y < 90:
        screen.put(numeral("CP", 20, BONE, 4), y=y + 47)
    if change:
        screen.put(badge(f"{change:+}".replace("-", "−")), 192, 98 + 22 * moved)
    split = 193 if screen.round else 200
    draw_strip(screen, standing.party, FLOOR + 5, split)
    screen.text(standing.caption, split + 1, screen.bottom + 1, 18, EMBER)
    screen.ahead.append(gateway_sprites(screen.round))


def draw_outcome(outcome: Outcome, screen: Screen) -> None:
    if outcome.won:
        risen = screen.phase(_LOCKED)
        wheeled = 0 if screen.calm else int(ease(screen.phase(2.0, _LOCKED)) * 3 * GLORY_FRAMES)
        draw_light(screen, None if risen < 1 else wheeled)
        draw_gate(screen, 40 + (OPEN - 40) * ease(risen))
        draw_arch(screen, screen.phase(0.5, _LOCKED))
        for size, ink in ((96, BLACK), (78, BONE)) if risen == 1 else ():
            screen.put(icon(_STAR, size, ink), MIDDLE, 92)
    else:
        fallen = screen.phase(1.4 if screen.calm else 0.5) ** 2
        if fallen < 1:
            draw_light(screen)
        draw_gate(screen, 40 * (1 - fallen))
        draw_arch(screen)
        for way in (-1, 1) if fallen == 1 else ():
            screen.put(cracks(way), MIDDLE + way * 88, 87)
    draw_name(screen, outcome.title, BONE if outcome.won else ASH)
    word, ink = ("Overcome!", BONE) if outcome.won else ("Failed", EMBER)
    split = FLOOR + 48 if outcome.why else screen.bottom - 18 * screen.round
    screen.text(word, FLOOR + 6, split, 42, ink, weight="Black")
    screen.text(outcome.why, split, screen.bottom, 19)
