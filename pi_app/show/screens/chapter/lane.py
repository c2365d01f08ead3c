"""One player's screen in play: their name on the arch, HP in the gateway, then die, slots and caption."""

from collections.abc import Iterator, Sequence
from math import inf, pi, sin, tau
from operator import sub

from pygame import Surface

from pi_app.rules.dice import SLOTS, is_wild
from pi_app.rules.game import Side
from pi_app.scenes import Scene
from pi_app.scenes.chapter import Lane
from pi_app.show.kit.arch import cracks, plaque
from pi_app.show.kit.gateway import (
    GLORY_FRAMES,
    OPEN,
    OPENING,
    draw_arch,
    draw_gate,
    draw_light,
    draw_name,
    gateway_sprites,
)
from pi_app.show.kit.icons import POINTER, badge, icon
from pi_app.show.kit.lettering import numeral
from pi_app.show.kit.palette import ASH, BONE, EMBER, Colour
from pi_app.show.kit.pictures import woodcut
from pi_app.show.kit.safe_area import MIDDLE, TEXT_MARGIN
from pi_app.show.kit.screen import Screen
from pi_app.show.painters import ease
from pi_app.show.screens.chapter.colour_key import draw_colour_key
from pi_app.show.screens.chapter.row import draw_row

_HP_SIZE, _HP_Y, _HALO = 94, 85, 5
_LIFT_BY_SLOTS = (0, 16, 27, 38, 49, 60, OPEN)
_TILT_BY_GAP = (0, 10, 14, 18)
# When the raised gate locks home, and when the horns sound: both in time with the "rise" cue.
_LOCKED, _FANFARE = 1.4, 1.9
# The name and the caption dim while nothing is asked of this player, and burn when they are hurt.
_INKS = {"ready": ASH, "watching": ASH, "strain": EMBER, "fallen": EMBER}
# Chips of stone that the strain shakes down: where, and how late.
_CHIPS = ((44, 0.0), (62, 0.16), (80, 0.06), (52, 0.3))


def draw_lane(lane: Lane, screen: Screen) -> None:
    done = lane.mood == "ahead" and len(lane.placed) == len(SLOTS)
    colour = ASH if done else _INKS.get(lane.mood, BONE)
    if lane.mood == "raised":
        _raising(lane, screen)
    else:
        _gateway(lane, screen)
    draw_name(screen, lane.name, colour)
    if lane.mood == "fallen":
        screen.put(woodcut("skull", 88), y=hp_height(screen))
    elif lane.mood == "strain":
        _hurt(lane, screen)
    else:
        draw_hp(screen, lane.hp)
    if lane.mood != "raised":
        draw_colour_key(lane, screen)
        draw_row(lane, screen)
        top, bottom = (189, 227) if screen.round else (197, 235)
        screen.text(lane.caption, top, bottom, 21, colour, left=TEXT_MARGIN, right=2 * MIDDLE - TEXT_MARGIN)
    elif screen.after(_FANFARE):
        screen.text(lane.caption, 148, 226 if screen.round else 236, 38, weight="Black")
    else:
        draw_row(lane, screen)
    screen.ahead += _soon_wanted(lane), gateway_sprites(screen.round)


def hp_height(screen: Screen) -> int:
    return max(_HP_Y, screen.top + 36)


def draw_hp(screen: Screen, hp: int, colour: Colour = BONE, shake: float = 0) -> None:
    screen.put(numeral(str(hp), _HP_SIZE, colour, _HALO), MIDDLE + shake, hp_height(screen))


def draw_loss(screen: Screen, hp: int, fallen: float = 1) -> None:
    """It drops on the far side, where it cannot hide the low end of the gate."""
    screen.put(badge(f"−{hp}"), screen.near(192), 98 + 22 * fallen)


def _pose(filled: Sequence[int], due: Sequence[int], side: Side) -> tuple[float, float]:
    """The gate's lift, by the slots filled, and its tilt, by those that the check will count."""
    lead = due[0] - due[1] if side == Side.LEFT else due[1] - due[0]
    return _LIFT_BY_SLOTS[sum(filled)], _TILT_BY_GAP[abs(lead)] * (1 if lead > 0 else -1)


def _news(scene: Scene) -> tuple[float, int, int]:
    """When this side last moved the gate, and by how many slots: filled, and due."""
    if isinstance(scene, Lane) and scene.mood == "choosing":
        return scene.since, 0, 1
    if isinstance(scene, Lane) and scene.slot and scene.slot in scene.placed:
        was_chosen = is_wild(scene.face) and len(scene.placed) < len(SLOTS)
        return scene.since, 1, not was_chosen
    return -inf, 0, 0


def _gateway(lane: Lane, screen: Screen) -> None:
    """The gate climbs from where it hung before the newest slots were filled, on either side.

    A wild is sure to fill a slot, so the gate never leans on a side that is about to draw level.
    """
    news = _news(lane), _news(screen.across)
    filled = len(lane.placed), lane.other_filled
    due = [
        min(len(SLOTS), count + (owed > added)) for count, (_, added, owed) in zip(filled, news, strict=True)
    ]
    lift, tilt = _pose(filled, due, lane.side)
    if (latest := max(news)[0]) > -inf:
        _, added, owed = zip(*(each if each[0] == latest else (0, 0, 0) for each in news), strict=True)
        start, lean = _pose([*map(sub, filled, added)], [*map(sub, due, owed)], lane.side)
        moved = ease(screen.phase(0.9 if screen.calm else 0.45, latest - lane.since + 0.05))
        lift, tilt = start + (lift - start) * moved, lean + (tilt - lean) * moved
    if lift and lane.mood != "fallen":
        draw_light(screen)
    draw_gate(screen, lift, tilt)
    draw_arch(screen)
    if lane.mood == "strain" and screen.after(0.1):
        screen.put(cracks(-1 if screen.side == Side.LEFT else 1), screen.near(32), 87)


def _raising(lane: Lane, screen: Screen) -> None:
    """The gate levels, sinks as the chains take the weight, and flies up. Day breaks as it locks home."""
    # Whoever rolled last had one slot to go.
    had = [2 if isinstance(each, Lane) and each.face else 3 for each in (lane, screen.across)]
    start, lean = _pose(had, had, lane.side) if sum(had) < 6 else (_LIFT_BY_SLOTS[5], 0)
    done = screen.phase(_LOCKED - 0.1, 0.1)
    wheeled = 0 if screen.calm else int(ease(screen.phase(2.0, _FANFARE)) * 3 * GLORY_FRAMES)
    draw_light(screen, None if done < 1 else wheeled)
    sag = 0 if screen.calm else 20 * sin(pi * min(1, done * 1.3))
    draw_gate(screen, start + (OPEN - start) * done**3 - sag, lean * (1 - ease(min(1, done * 2))))
    draw_arch(screen, screen.phase(_FANFARE - _LOCKED, _LOCKED))


def _hurt(lane: Lane, screen: Screen) -> None:
    shaken = 1.0 if screen.calm else screen.phase(0.6)
    for x, delay in () if screen.calm else _CHIPS:
        if 0 < (fall := screen.phase(0.55, delay)) < 1:
            screen.put(icon(POINTER, 7, BONE, int(fall * 4) * 30), screen.near(x), 56 + 92 * fall**2, OPENING)
    draw_hp(screen, lane.hp, EMBER, 7 * (1 - shaken) * sin(shaken * 4 * tau))
    draw_loss(screen, 1, ease(shaken))


def _soon_wanted(lane: Lane) -> Iterator[Surface]:
    for colour in (ASH, BONE, EMBER):
        yield plaque(lane.name, colour)
    yield numeral(str(max(0, lane.hp - 1)), _HP_SIZE, EMBER, _HALO)
