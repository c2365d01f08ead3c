"""A roll, before and after: the hero's name on the arch, the dice in the gateway, and the sum below."""

from collections.abc import Iterator
from math import pi, sin

from pygame import Surface

from pi_app.rules.adventure.chart import dice_of, is_fumble
from pi_app.rules.adventure.state import Modifier, Result, Terms
from pi_app.scenes.encounter import Landing, NextRoll, RollResult, landing_seconds, landings
from pi_app.show.kit.arch import FLOOR, cracks
from pi_app.show.kit.gateway import OPENING, draw_arch, draw_light, draw_name
from pi_app.show.kit.icons import POINTER, icon
from pi_app.show.kit.lettering import line, numeral
from pi_app.show.kit.palette import ASH, BONE, EMBER, IRON, Colour
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen
from pi_app.show.screens.encounter.polyhedra import FRAMES, burst, landed, tumbling

_FLOOR_WIDTH = 178
_LARGEST_DIE = 46
# How each die lies, so that they look thrown.
_ASKEW = (-7, 6, -3, 9)


def draw_prospect(prospect: NextRoll, screen: Screen) -> None:
    terms, odds, sizes = prospect.terms, prospect.odds, dice_of(prospect.terms)
    draw_arch(screen)
    draw_name(screen, terms.who or "Fortune")
    if prospect.total is not None:
        _big(screen, str(prospect.total), BONE, 66)
        for way in (-1, 1):
            screen.put(icon(POINTER, 13, EMBER, 90 * way), MIDDLE + way * 62, _big_height(screen))
    elif not odds:
        screen.put(numeral("?", 84, IRON), y=92)
    elif terms.die:
        screen.put(landed(terms.die, f"d{terms.die}", 76, False, -7), y=FLOOR - 42)
        sizes = ()
    else:
        _big(screen, _percent(odds.success), BONE, 50, 59)
        if screen.top < 40:
            screen.put(line(f"Effect {odds.effect:.1f} expected", 14, "Semibold", ASH), y=89)
    size, places = _places(len(sizes), 42)
    for sides, (x, y) in zip(sizes, places, strict=True):
        screen.put(landed(sides, f"d{sides}", size), x, y)
    fumbled = prospect.total is not None and is_fumble(terms, prospect.total)
    _lines(screen, "Critical Failure" if fumbled else _task(terms), BONE, prospect.turnable)
    sums = _sums(terms) if prospect.total is None else ["Left button −, right button +"]
    _footer(screen, sums, prospect.prompt, EMBER)
    screen.ahead.append(_soon_wanted(dice_of(terms)))


def draw_throw(throw: RollResult, screen: Screen) -> None:
    result, terms, falls = throw.result, throw.result.terms, landings(throw.dice)
    told = screen.after(landing_seconds(throw.dice))
    if told and result.success and not terms.die:
        draw_light(screen)
    draw_arch(screen)
    hurt = told and result.fumble
    for way in (-1, 1) if hurt else ():
        screen.put(cracks(way), MIDDLE + way * 88, 87)
    draw_name(screen, terms.who or "Fortune", EMBER if hurt else BONE)
    down = [each for each in falls if screen.after(each.lands)]
    if not falls:
        screen.put(numeral(str(result.total), 94, EMBER if hurt else BONE, 5), y=max(88, screen.top + 36))
    elif down:
        _big(screen, str(sum(each.face for each in down)), EMBER if hurt else BONE if told else ASH, 66)
    _dice(screen, falls)
    if told and not terms.die:
        _lines(screen, _verdict(result), BONE if result.success else EMBER, size=27)
        _footer(screen, _sums(terms), _task(terms), BONE)
    else:
        _lines(screen, _task(terms), BONE)
        _footer(screen, _sums(terms), "Explodes!" if down and down[-1].explodes else "", EMBER)


def _dice(screen: Screen, falls: list[Landing]) -> None:
    """Room is made for a die only when it is thrown, so that the row gives no explosion away."""
    seen = [each for each in falls if screen.after(each.thrown)]
    size, places = _places(len(seen), _LARGEST_DIE)
    for each, (x, y) in zip(seen, places, strict=True):
        if each.explodes and screen.after(each.lands):
            grown = 2 if screen.calm else int(screen.phase(0.15, each.lands) * 2)
            screen.put(burst(int(size * (1.3, 1.9, 1.6)[grown])), x, y, OPENING)
    for number, (each, (x, y)) in enumerate(zip(seen, places, strict=True)):
        if screen.after(each.lands):
            screen.put(landed(each.sides, str(each.face), size, each.explodes, _ASKEW[number % 4]), x, y)
            continue
        seconds = each.lands - each.thrown
        left = 0.0 if screen.calm else 1 - screen.phase(seconds, each.thrown)
        frame = int(left * seconds * 20 + 5 * number) % FRAMES
        hop = abs(sin(left * seconds * 3 * pi)) * min(1, left * 1.5) * (10 if number else 34)
        screen.put(tumbling(each.sides, _in_the_air(size), frame), x, y - 3 - hop, OPENING)


def _in_the_air(size: int) -> int:
    return size * 6 // 5


def _places(count: int, largest: int) -> tuple[int, list[tuple[float, float]]]:
    """Along the floor, and in two rows if they must."""
    across = count if count <= 6 else -(-count // 2)
    size = min(largest if count <= 6 else 24, _FLOOR_WIDTH // max(1, across) - 3)
    pitch = min(size + 8, _FLOOR_WIDTH // max(1, across))
    rows = -(-count // max(1, across))
    return size, [
        (
            MIDDLE + (n % across - (across - 1) / 2) * pitch,
            FLOOR - 1 - (size + 1) * (rows - n // across - 0.5),
        )
        for n in range(count)
    ]


def _big_height(screen: Screen, y: int = 63) -> int:
    return y if screen.top < 40 else 80


def _big(screen: Screen, figures: str, colour: Colour, size: int, y: int = 63) -> None:
    """Above the dice, and smaller under a notice."""
    screen.put(numeral(figures, size if screen.top < 40 else 40, colour, 3), y=_big_height(screen, y))


def _percent(chance: float) -> str:
    """A chance is never rounded to a certainty."""
    return "0%" if not chance else "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def _task(terms: Terms) -> str:
    return terms.label if terms.die else f"{terms.label}, DS {terms.ds}"


def _verdict(result: Result) -> str:
    if result.success:
        return f"Success, Effect {result.effect}"
    return "Critical Failure" if result.fumble else f"Misses by {result.miss}"


def _sums(terms: Terms) -> list[str]:
    """How the DS and the AS came about, a line for each."""

    def added(start: str, modifiers: tuple[Modifier, ...]) -> str:
        signed = (f"{each.reason} {'−' if each.amount < 0 else '+'}{abs(each.amount)}" for each in modifiers)
        return ", ".join([start, *signed])

    if terms.die:
        return [f"Beware {'a 1' if terms.ds == 2 else f'1 to {terms.ds - 1}'}"] * (terms.ds > 1)
    lines = [added(f"Base {terms.base}", terms.drawbacks)] if terms.drawbacks else []
    if terms.score is not None and (terms.benefits or not lines):
        lines.append(added(f"Score {terms.score}", terms.benefits))
    return lines


def _lines(screen: Screen, text: str, colour: Colour, turnable: bool = False, size: int = 23) -> None:
    margin = (22 if screen.round else 18) * turnable
    screen.text(
        text, FLOOR + 5, FLOOR + 35, size, colour, weight="Bold", left=margin, right=2 * MIDDLE - margin
    )
    for way in (-1, 1) if turnable else ():
        screen.put(icon(POINTER, 10, EMBER, 90 * way), MIDDLE + way * (MIDDLE - margin + 8), FLOOR + 20)


def _footer(screen: Screen, sums: list[str], last: str, colour: Colour) -> None:
    """A round screen narrows toward its foot, so there a long last line has more room."""
    crowded = screen.round and len(last) > 16
    top, split = FLOOR + 36, (202 if crowded else 206) if screen.round else 212
    height = (split - top) // max(1, len(sums))
    for number, text in enumerate(sums):
        screen.text(text, top + number * height, top + (number + 1) * height, 16, ASH)
    screen.text(last, split, screen.bottom, 15 if crowded else 17, colour)


def _soon_wanted(sizes: tuple[int, ...]) -> Iterator[Surface]:
    size = _in_the_air(_places(len(sizes), _LARGEST_DIE)[0])
    for sides in dict.fromkeys(sizes):
        for frame in range(FRAMES):
            yield tumbling(sides, size, frame)
