"""What the knob turns through: a number, letters, and a die's faces."""

from pi_app.rules.dice import face_title
from pi_app.scenes.pages import DieFaces, Gauge, Spelling
from pi_app.show.kit.dice import die_face
from pi_app.show.kit.icons import POINTER, dial, icon
from pi_app.show.kit.lettering import drawable, line, numeral, width_of
from pi_app.show.kit.palette import ASH, BLACK, BONE, EMBER, IRON
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen
from pi_app.show.shapes import rounded_square

_NOTCHES = 20


def draw_gauge(gauge: Gauge, screen: Screen) -> None:
    screen.heading(gauge.title)
    screen.prompt(gauge.prompt)
    size = min(156, screen.bottom - screen.top)
    y, reach = (screen.top + screen.bottom + 8) // 2, max(1, gauge.most - gauge.least)
    notches = min(_NOTCHES, reach)
    # HP may go to 99, but is nearly always few enough for a notch each.
    lit = gauge.value if gauge.unit == "HP" else -(-(gauge.value - gauge.least) * notches // reach)
    screen.put(dial(size, notches, min(lit, notches)), y=y)
    figures = str(gauge.value).replace("-", "−")
    screen.put(numeral(figures, int(size * 1.25 / max(2.3, len(figures))), BONE), y=y)
    screen.text(gauge.unit, y + size // 4, y + size // 4 + 22, 19, ASH, left=80, right=160)


def draw_spelling(spelling: Spelling, screen: Screen) -> None:
    screen.heading(spelling.title)
    screen.prompt(spelling.prompt)
    y = screen.bottom - 36
    screen.text(spelling.text + "_", screen.top, y - 34, 32, weight="Bold")
    if not spelling.wheel:
        return

    def entry(step: int) -> str:
        return drawable(spelling.wheel[(spelling.cursor + step) % len(spelling.wheel)]) or "Space"

    half = max(24, width_of(entry(0), 28, "Bold") // 2 + 8)
    screen.box(BONE, MIDDLE - half, y - 22, MIDDLE + half, y + 22)
    screen.put(line(entry(0), 36 if len(entry(0)) == 1 else 28, "Bold", BLACK), y=y)
    screen.put(icon(POINTER, 10, EMBER, 180), y=y - 28)
    screen.put(icon(POINTER, 10, EMBER), y=y + 28)
    limit = screen.span(y - 10, y + 10)[1] - MIDDLE
    for way in (-1, 1):
        reach = half
        for step, size, colour in ((1, 24, BONE), (2, 20, ASH), (3, 16, IRON)):
            neighbour = line(entry(way * step), size, "Semibold", colour)
            reach += neighbour.get_width() + 11
            if reach <= limit:
                screen.put(neighbour, MIDDLE + way * (reach - neighbour.get_width() / 2), y)


def draw_faces(die: DieFaces, screen: Screen) -> None:
    screen.heading(die.title)
    screen.prompt(die.prompt)
    faces = (*die.faces, *[""] * 6)[:6]
    if die.cursor is not None:
        name = face_title(face) if (face := faces[die.cursor]) else ""
        screen.text(name, screen.bottom - 20, screen.bottom, 17)
        screen.bottom -= 20
    pitch = min(62 if screen.round else 72, (screen.bottom - screen.top) // 2)
    middle = (screen.top + screen.bottom) // 2
    for number, face in enumerate(faces):
        x, y = MIDDLE + (number % 3 - 1) * pitch, middle + (number // 3 * 2 - 1) * pitch // 2
        if number == die.cursor:
            screen.put(icon((rounded_square(0, 0.2),), pitch, BONE), x, y)
        screen.put(die_face(face, pitch - 10), x, y)
