"""A menu, and the party's HP."""

from pi_app.scenes.pages import Health, Listing, Roster, Row
from pi_app.show.kit.icons import POINTER, TICK, icon
from pi_app.show.kit.lettering import drawable, numeral, width_of
from pi_app.show.kit.palette import ASH, BLACK, BONE, EMBER, SOOT
from pi_app.show.kit.pictures import fetter, woodcut
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import Screen, rule
from pi_app.show.shapes import rounded_square

_ROW = 29
_TICK_BOX = (rounded_square(0, 0.15),)


def draw_listing(listing: Listing, screen: Screen) -> None:
    """It turns a page at a time, so most steps of the knob repaint only two rows."""
    screen.heading(listing.title)
    screen.prompt(listing.prompt)
    if screen.round:
        screen.bottom = min(screen.bottom, 204)
    room = screen.bottom - screen.top - 10
    fitting = max(1, room // _ROW)
    height = min(32, room // fitting)
    page = listing.cursor // fitting
    first = max(0, min(page * fitting, len(listing.rows) - fitting))
    left, right = screen.span(screen.top + 8, screen.top + room - 8)
    for number, row in enumerate(listing.rows[first : first + fitting]):
        top = screen.top + number * height
        _row(row, screen, (left, top, right, top + height), first + number == listing.cursor)
    hidden = [way for way, rows in ((0, first), (180, len(listing.rows) - first - fitting)) if rows > 0]
    for number, way in enumerate(hidden):
        screen.put(
            icon(POINTER, 12, EMBER, way), MIDDLE + 18 * number - 9 * (len(hidden) - 1), screen.bottom - 6
        )


def _row(row: Row, screen: Screen, area: tuple[int, int, int, int], chosen: bool) -> None:
    left, top, right, bottom = area
    ink, middle = BLACK if chosen else BONE, (top + bottom) // 2
    if chosen:
        screen.box(BONE, 0, top, 2 * MIDDLE, bottom)
    left, right = left + 3, right - 3
    if row.ticked is not None:
        screen.put(icon(_TICK_BOX, 18, ink if chosen else ASH), left + 9, middle)
        screen.put(icon(_TICK_BOX, 15, EMBER if row.ticked else BONE if chosen else BLACK), left + 9, middle)
        if row.ticked:
            screen.put(icon(TICK, 13, BLACK), left + 9, middle)
        left += 25
    if row.value:
        width = min(int(width_of(drawable(row.value), 17, "Bold")) + 2, (right - left) * 11 // 20)
        colour = BLACK if chosen else EMBER
        screen.text(
            row.value, top, bottom, 17, colour, weight="Bold", left=right - width, right=right, align="right"
        )
        right -= width + 6
    screen.text(row.label, top, bottom, 19, ink, left=left, right=right, align="left")


def draw_roster(roster: Roster, screen: Screen) -> None:
    """One member fills the screen; more share it, each with HP as large as will go."""
    screen.prompt(roster.prompt)
    if len(roster.members) == 1:
        _portrait(roster, screen)
        return
    top = max(screen.top, 36) if screen.round else screen.top
    bottom = min(screen.bottom, 204) if screen.round else screen.bottom
    height = (bottom - top) // max(2, len(roster.members))
    left, right = screen.span(top + 5, bottom - 5)
    for number, member in enumerate(roster.members):
        chosen, y = number == roster.cursor, top + number * height
        if number and roster.cursor not in (number - 1, number):
            if height > 60:
                screen.put(rule(right - left), y=y)
            else:
                screen.box(SOOT, left, y, right, y + 1)
        _member(member, screen, (left, y, right, y + height), chosen, roster.change if chosen else None)


def _change(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def _portrait(roster: Roster, screen: Screen) -> None:
    member, changing = roster.members[0], roster.change is not None and roster.cursor == 0
    top = screen.top + (8 if screen.round else 4)
    y = (top + 46 + screen.bottom - 20) // 2
    if roster.cursor == 0:
        screen.box(EMBER if changing else BONE, 0, top, 2 * MIDDLE, top + 38)
    screen.text(member.name, top, top + 38, 30, BLACK if roster.cursor == 0 else BONE, weight="Bold")
    screen.put(rule(136 if screen.round else 164), y=top + 45)
    size = min(128 if screen.round else 146, (screen.bottom - top - 72) * 13 // 10)
    hanging = fetter(max(1, size // 24 - 2))
    for way in (-1, 1):
        screen.put(hanging, MIDDLE + way * (91 if screen.round else 102), y)
    if member.hp or changing:
        screen.put(numeral(str(member.hp), size, EMBER if changing else BONE), y=y)
    else:
        screen.put(woodcut("skull", size * 3 // 4), y=y)
    label = "Companion" if member.companion else "HP"
    if changing:
        screen.text(_change(roster.change or 0), screen.bottom - 24, screen.bottom, 24, weight="Black")
    else:
        screen.text(label, screen.bottom - 24, screen.bottom, 18, ASH)


def _member(
    member: Health, screen: Screen, area: tuple[int, int, int, int], chosen: bool, change: int | None
) -> None:
    left, top, right, bottom = area
    height, y = bottom - top, (top + bottom) // 2
    size = min(int(height * 1.15), (right - left) * 2 // 5)
    ink = BLACK if chosen else BONE if member.hp else ASH
    if chosen:
        screen.box(BONE if change is None else EMBER, 0, top + 1, 2 * MIDDLE, bottom)
    dead = not member.hp and not chosen
    figure = woodcut("skull", size * 3 // 4) if dead else numeral(str(member.hp), size, ink)
    screen.put(figure, right - 4 - figure.get_width() / 2, y)
    left, right = left + 2, right - int(size * 1.14) - 2
    name = member.name
    note = _change(change) if change is not None else "Companion" if member.companion else ""
    if note and height >= 50:
        colour = BLACK if chosen else ASH
        note_size = 15 if change is None else 22
        screen.text(
            note, y + 6, y + 28, note_size, colour, weight="Bold", left=left, right=right, align="left"
        )
        top, bottom = max(top, y - 34), y + 8
    elif change is not None:
        screen.text(note, top, bottom, 18, ink, weight="Black", left=right - 34, right=right)
        right -= 34
    elif note and len(name) < 20:
        name += f" ({note})"
    screen.text(name, top, bottom, min(26, height * 2 // 3), ink, left=left, right=right, align="left")
