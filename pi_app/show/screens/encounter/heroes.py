"""The heroes: in a strip under a challenge, in a list between challenges, and one alone when hurt."""

import re
from math import sin, tau

from pi_app.rules.adventure.wording import counted
from pi_app.scenes.encounter import HeroChange, HeroList, HeroStatus
from pi_app.show.kit.arch import FLOOR, cracks
from pi_app.show.kit.gateway import draw_arch, draw_light, draw_name
from pi_app.show.kit.icons import TICK, badge, icon
from pi_app.show.kit.lettering import SMALLEST, drawable, numeral, width_of
from pi_app.show.kit.palette import ASH, BONE, EMBER, IRON, SOOT, Colour
from pi_app.show.kit.pictures import candle, woodcut
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen
from pi_app.show.painters import ease

_SHORT_STATES = {"incapacitated": "Down", "dying": "Dying", "unconscious": "Out"}


def _ink(hero: HeroStatus) -> Colour:
    return EMBER if hero.state in _SHORT_STATES else ASH if hero.acted or hero.state == "dead" else BONE


def _short(name: str, width: int) -> str:
    """As much of a name as fits: its first word, or the start of that."""
    name = drawable(name)
    if width_of(name, SMALLEST, "Semibold") > width - 2:
        name = re.split("[ -]", name)[0] or name
    while width_of(name, SMALLEST, "Semibold") > width - 2 and name:
        name = name[:-1]
    return name


def draw_strip(screen: Screen, party: tuple[HeroStatus, ...], top: int, bottom: int) -> None:
    """Each name over its BP. Whoever has acted is dimmed and ticked."""
    rows = 1 if len(party) <= 6 else 2
    across, height = -(-len(party) // rows), (bottom - top) // rows
    start, end = screen.span(top, bottom - 8)
    width = min(76, (end - start) // max(1, across))
    for number, hero in enumerate(party):
        left, y = MIDDLE + (number % across * 2 - across) * width // 2, top + number // across * height
        split, ink = y + max(11, height * 3 // 8), _ink(hero)
        size, middle = (y + height - split) * 9 // 8, (split + y + height) // 2
        if number % across:
            screen.box(SOOT, left, y + 3, left + 1, y + height - 2)
        name = _short(hero.name, width - 3)
        screen.text(name, y, split, min(16, split - y), ink, left=left + 2, right=left + width - 1)
        if hero.state == "dead":
            screen.put(woodcut("skull", size * 3 // 4), left + width / 2, middle)
        elif hero.state in ("dying", "unconscious"):
            word = _SHORT_STATES[hero.state]
            screen.text(word, split, y + height, 17, ink, weight="Black", left=left + 1, right=left + width)
        else:
            figures = numeral(
                str(hero.body), min(size, width * 3 // 2 // (len(str(hero.body)) + hero.acted)), ink
            )
            tick = min(11, width // 4) * hero.acted
            screen.put(figures, left + (width - tick) / 2, middle)
            if tick:
                screen.put(icon(TICK, tick, BONE), left + (width + figures.get_width()) / 2 + 1, middle)


def draw_company(company: HeroList, screen: Screen) -> None:
    screen.heading("Heroes")
    party = company.party
    bottom = 204 if screen.round else screen.bottom
    if len(party) > 6:
        height = (bottom - screen.top) // 3
        for row in range(3):
            top = screen.top + row * height
            draw_strip(screen, party[row * 4 :][:4], top + 2, top + min(52, height))
        return
    height = min(56, (bottom - screen.top) // max(1, len(party)))
    left, right = screen.span(screen.top, screen.top + height * len(party) - 6)
    for number, hero in enumerate(party):
        y, size = screen.top + number * height, min(44, height)
        end = right - max(2, len(str(hero.body))) * size * 3 // 5 - 4
        layers = [_SHORT_STATES[hero.state]] if hero.state in _SHORT_STATES else []
        layers += [counted(hero.wounds, "Wound")] * bool(hero.wounds)
        split = (left + end) // 2 if layers else end
        name = _short(hero.name, split - left)
        screen.text(name, y, y + height - 10, 21, _ink(hero), left=left + 2, right=split, align="left")
        screen.text(", ".join(layers), y, y + height - 10, 14, ASH, left=split, right=end - 4, align="right")
        _bar(screen, hero, left + 2, end - 4, y + height - 10)
        figures = (
            woodcut("skull", size * 3 // 4)
            if hero.state == "dead"
            else numeral(str(hero.body), size, _ink(hero))
        )
        screen.put(figures, (end + right) / 2, y + height / 2 - 1)


def _bar(screen: Screen, hero: HeroStatus, left: int, right: int, top: int) -> None:
    """A notch for each BP, while they are few enough to count."""
    whole = max(1, hero.max_body)
    step = (right - left) / whole
    screen.box(IRON, left, top + 2, right, top + 3)
    if whole > 20:
        screen.box(EMBER, left, top, left + step * hero.body, top + 5)
        return
    for point in range(hero.body):
        screen.box(EMBER, left + step * point, top, left + step * (point + 1) - 2, top + 5)


def draw_hurt(hurt: HeroChange, screen: Screen) -> None:
    hero, lost = hurt.hero, hurt.ill and hurt.hero.state != "dead"
    ink = EMBER if lost or hero.state == "dying" else ASH if hero.state == "dead" else BONE
    if hurt.change > 0:
        draw_light(screen)
    draw_arch(screen)
    for way in (-1, 1) if lost else ():
        screen.put(cracks(way), MIDDLE + way * 88, 87)
    draw_name(screen, hero.name, ink)
    y = max(85, screen.top + 36)
    shaken = screen.phase(0.6) if hurt.change and not screen.calm else 1.0
    if hero.state in ("dead", "dying"):
        size = 2 * (FLOOR - 4 - y)
        screen.put(woodcut("skull", size) if hero.state == "dead" else candle(size), y=y)
    else:
        shake = 7 * lost * (1 - shaken) * sin(shaken * 4 * tau)
        screen.put(numeral(str(hero.body), 94 if hero.body < 100 else 70, ink, 5), MIDDLE + shake, y)
        if y < 90:
            screen.put(numeral("BP", 18, ink, 4), y=y + 46)
    if hurt.change:
        screen.put(badge(f"{hurt.change:+}".replace("-", "−")), 186, 98 + 22 * ease(shaken))
    screen.text(hurt.headline, FLOOR + 5, FLOOR + 37, 27, ink, weight="Bold")
    screen.text(hurt.reason, FLOOR + 37, screen.bottom, 19)
