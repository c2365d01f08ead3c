"""A printable sheet, as SVG in millimetres, that gives blank dice a prisoner's faces on the six colours.

The sensor looks at the middle of a face, whichever way round it lies. So symbols are drawn in thin
outline, which leaves every prisoner's red much the same red.
"""

from html import escape

from pi_app.dice.tower.scenes import COLOURS
from pi_app.display.shapes import placed
from pi_app.display.symbols import face_shape
from pi_app.faces import Die, face_name

# Fits A4 and Letter, inside a printer's margins.
WIDTH, HEIGHT = 180, 230
DIE_SIZES = (16, 20)
# A die's edges are rounded, so a sticker stops this far short of each.
RIM = 1
LINE = 0.11
# Each column is two opposite faces.
COLUMNS = ((0, 5), (1, 4), (2, 3))
STEPS = (
    "Print at 100% on matt sticker paper. Each dashed square is then the size of its die.",
    "Cut along the solid lines. Stick the two of each column on opposite faces.",
    "Teach the tower with one such die, taking each colour as it is offered.",
)


def sticker_sheet(name: str, die: Die) -> str:
    elements = [_text(WIDTH / 2, 13, name, min(10, 280 / len(name)))]
    elements += [_text(WIDTH / 2, 22 + 5 * n, step, 3.5) for n, step in enumerate(STEPS)]
    for size, top in zip(DIE_SIZES, (47, 128), strict=True):
        elements.append(_text(WIDTH / 2, top, f"Two dice of {size} mm", 5))
        for centre in (WIDTH / 4, WIDTH * 3 / 4):
            for column, pair in enumerate(COLUMNS):
                for row, number in enumerate(pair):
                    x, y = centre + (column - 1) * 27, top + 6 + size / 2 + row * (size + 13)
                    colour = list(COLOURS)[number]
                    elements.append(sticker(x, y, size, colour, die[number]))
                    elements.append(_text(x, y + size / 2 + 4, colour.title(), 3))
                    elements.append(_text(x, y + size / 2 + 7.4, face_name(die[number]), 2.5))
    ticks = "".join(f"M{40 + 10 * n} 213v{-2 if n % 5 else -4}" for n in range(11))
    elements.append(f'<path d="M40 213h100{ticks}" stroke="black" stroke-width="0.25"/>')
    elements.append(_text(WIDTH / 2, 219, "100 mm", 3.5))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{HEIGHT}mm" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Georgia, serif" text-anchor="middle">\n'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>\n' + "\n".join(elements) + "\n</svg>\n"
    )


def sticker(x: float, y: float, size: int, colour: str, face: str) -> str:
    paint = "#{:02x}{:02x}{:02x}".format(*COLOURS[colour])
    polygons = "".join(
        '<polygon points="{}"/>'.format(" ".join(f"{u:.2f},{v:.2f}" for u, v in polygon))
        for polygon in placed(face_shape(face), x, y, (size - 2 * RIM) * 0.9)
    )
    # Filling over the strokes leaves only the outline of the whole symbol.
    return (
        _square(x, y, size, 'fill="none" stroke="grey" stroke-width="0.12" stroke-dasharray="0.8"')
        + _square(x, y, size - 2 * RIM, f'rx="1" fill="{paint}" stroke="black" stroke-width="0.12"')
        + f'<g stroke="black" stroke-width="{2 * LINE}" stroke-linejoin="round">{polygons}</g>'
        + f'<g fill="{paint}">{polygons}</g>'
    )


def _square(x: float, y: float, size: float, style: str) -> str:
    return f'<rect x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size}" height="{size}" {style}/>'


def _text(x: float, y: float, text: str, size: float) -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:.2f}">{escape(text)}</text>'
