"""Screens to be read: the title, cards, and a QR code."""

from pygame import SRCALPHA, Surface

from pi_app.parts import SCREEN_SIZE
from pi_app.scenes.pages import Code, Page, Title
from pi_app.show.kit.arch import FLOOR
from pi_app.show.kit.drawing import sprite
from pi_app.show.kit.gateway import draw_arch, draw_gate, draw_light, gateway_sprites
from pi_app.show.kit.icons import icon
from pi_app.show.kit.palette import BLACK, BONE, EMBER, IRON
from pi_app.show.kit.pictures import draw_art
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen
from pi_app.show.painters import ease
from pi_app.show.shapes import star

_DIAMOND = (star(0.5, 0.5, 0.5, 0.35),)
_MOST_PIPS = 8


def draw_title(title: Title, screen: Screen) -> None:
    draw_light(screen)
    draw_gate(screen, 30 * ease(screen.phase(2.0, 0.3)))
    draw_arch(screen, sunlit=1)
    screen.ahead.append(gateway_sprites(screen.round))
    screen.text("Portcullis", FLOOR + 4, 192, 40 if screen.round else 44, weight="Black")
    screen.text(title.prompt, 192, screen.bottom, 17, EMBER)


def draw_page(page: Page, screen: Screen) -> None:
    if page.count > 1:
        _pips(page, screen)
    screen.heading(page.title)
    screen.prompt(page.prompt)
    if page.art:
        screen.top += 2
        words = 22 + len(page.body) * 0.5 if page.body else 0
        size = max(36, min(100, int(screen.bottom - screen.top - words) // 4 * 4))
        y = screen.top + size // 2 if page.body else (screen.top + screen.bottom) // 2
        draw_art(screen, page.art, y, size)
        screen.top += size + 3
    screen.text(page.body, screen.top, screen.bottom, 19 if page.art else 22)


def _pips(page: Page, screen: Screen) -> None:
    if page.count > _MOST_PIPS:
        screen.text(f"{page.number} of {page.count}", screen.bottom - 9, screen.bottom + 5, 12)
    else:
        for number in range(1, page.count + 1):
            pip = icon(_DIAMOND, 10, BONE) if number == page.number else icon(_DIAMOND, 6, IRON)
            screen.put(pip, MIDDLE + (number - (page.count + 1) / 2) * 11, screen.bottom)
    screen.bottom -= 8


def draw_code(code: Code, screen: Screen) -> None:
    """The whole screen is the code's light border, so its modules can be as large as possible."""
    screen.box(BONE, 0, 0, SCREEN_SIZE, SCREEN_SIZE)
    top = max(screen.top + 6, 40 if screen.round else 16)
    room = next(
        size
        for size in range(224 - top, 0, -1)
        if screen.span(top - 2, top + size + 2)[0] <= MIDDLE - size / 2
    )
    screen.put(_modules(code.text, room), y=top + room // 2)


@sprite
def _modules(text: str, room: int) -> Surface:
    import segno

    rows = segno.make_qr(text, error="l").matrix
    step = max(1, room // len(rows))
    made = Surface((len(rows) * step,) * 2, SRCALPHA)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                made.fill(BLACK, (x * step, y * step, step, step))
    return made
