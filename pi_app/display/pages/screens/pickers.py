"""What the knob turns through: a number, letters, and a die's faces."""

from pi_app.display.kit.dice import die_face
from pi_app.display.kit.icons import POINTER, dial, icon
from pi_app.display.kit.lettering import Font, drawable, line, width_of
from pi_app.display.kit.palette import ASH, BLACK, BONE, EMBER, IRON
from pi_app.display.kit.safe_area import MIDDLE
from pi_app.display.kit.screen import Screen
from pi_app.display.pages.scenes import DieFaces, Gauge, Spelling
from pi_app.display.shapes import rounded_square
from pi_app.display.symbols import SHIELD
from pi_app.faces import face_title
from pi_app.parts import SCREEN_SIZE

_NOTCHES = 20


def draw_gauge(gauge: Gauge, screen: Screen) -> None:
    screen.heading(gauge.title)
    screen.prompt(gauge.prompt)
    size = min(184, screen.bottom - screen.top)
    y, reach = (screen.top + screen.bottom + size // 10) // 2, max(1, gauge.most - gauge.least)
    notches = min(_NOTCHES, reach)
    # HP may go to 99, but is nearly always few enough for a notch each.
    lit = gauge.value if gauge.unit == "HP" else -(-(gauge.value - gauge.least) * notches // reach)
    foot = min(screen.bottom, y + size * 9 // 20)
    split = foot - screen.line_height
    if size > 100:
        screen.put(dial(size, notches, min(lit, notches)), y=y)
    else:
        y = (screen.top + split) // 2
    figures = str(gauge.value).replace("-", "−")
    screen.put(screen.figures(figures, size * 0.38, width=max(70, size * 0.66)), y=y - size // 30)
    screen.text(gauge.unit, split, foot, 0, ASH)


def draw_spelling(spelling: Spelling, screen: Screen) -> None:
    screen.heading(spelling.title)
    screen.prompt(spelling.prompt)
    y = min(screen.bottom, 206 if screen.round else SCREEN_SIZE) - 30
    screen.text(spelling.text + "_", screen.top, y - 30, 44, weight="Bold")
    if not spelling.wheel:
        return

    def entry(step: int) -> str:
        return drawable(spelling.wheel[(spelling.cursor + step) % len(spelling.wheel)]) or "Space"

    font = Font(40 if len(entry(0)) == 1 else 32, "Bold", 0.9)
    half = max(24, width_of(entry(0), font) // 2 + 8)
    screen.box(BONE, MIDDLE - half, y - 21, MIDDLE + half, y + 21)
    screen.put(line(entry(0), font, BLACK), y=y)
    screen.put(icon(POINTER, 10, EMBER, 180), y=y - 26)
    screen.put(icon(POINTER, 10, EMBER), y=y + 26)
    limit = screen.span(y - 12, y + 12)[1] - MIDDLE
    for way in (-1, 1):
        reach = half
        for step, colour in enumerate((BONE, ASH, IRON), 1):
            neighbour = line(entry(way * step), Font(screen.smallest, "Semibold", 0.85), colour)
            reach += neighbour.get_width() + 11
            if reach <= limit:
                screen.put(neighbour, MIDDLE + way * (reach - neighbour.get_width() / 2), y)


def draw_faces(die: DieFaces, screen: Screen) -> None:
    screen.heading(die.title)
    screen.prompt(die.prompt)
    faces = (*die.faces, *[""] * (6 - len(die.faces)))
    columns, rows = (3, 2) if len(faces) == 6 else (4, 3) if len(faces) <= 12 else (5, 4)
    if die.cursor is not None:
        screen.prompt(face_title(faces[die.cursor]) if faces[die.cursor] else " ", BONE, 1)
    pitch = min((192 if screen.round else 228) // columns, (screen.bottom - screen.top) // rows)
    middle = (screen.top + screen.bottom) // 2
    for number, face in enumerate(faces):
        row, column = divmod(number, columns)
        x, y = MIDDLE + (2 * column + 1 - columns) * pitch // 2, middle + (2 * row + 1 - rows) * pitch // 2
        if number == die.cursor:
            outline = SHIELD if face[1:] else (rounded_square(0, 0.2),)
            screen.put(icon(outline, pitch, BONE), x, y)
        screen.put(die_face(face, pitch * 5 // 6), x, y)
