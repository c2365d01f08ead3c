"""A menu, and the party's HP."""

from math import ceil

from pi_app.parts import SCREEN_SIZE
from pi_app.scenes.pages import Health, Listing, Roster, Row
from pi_app.show.kit.icons import DIAMOND, POINTER, TICK, icon, rule
from pi_app.show.kit.lettering import Font, drawable, width_of
from pi_app.show.kit.palette import ASH, BLACK, BONE, EMBER, SOOT
from pi_app.show.kit.pictures import illustration, shackle
from pi_app.show.kit.safe_area import MIDDLE
from pi_app.show.kit.screen import READINGS, Screen
from pi_app.show.kit.wrapping import NARROW
from pi_app.show.shapes import rounded_square

_TICK_BOX, _TICK_WIDTH = (rounded_square(0, 0.15),), 28
_ROW_PADDING = 3


def draw_listing(listing: Listing, screen: Screen) -> None:
    """It turns a page at a time, so most steps of the knob repaint only two rows."""
    screen.heading(listing.title)
    screen.prompt(listing.prompt)
    bottom = min(screen.bottom - 10, 195 if screen.round else SCREEN_SIZE)
    left, right = screen.span(screen.top + 4, bottom - 2)
    heights = [
        screen.line_height * _lines(row, screen, right - left - 4) + _ROW_PADDING for row in listing.rows
    ]
    shown, top = _page_of(heights, bottom - screen.top, listing.cursor), screen.top
    for number in shown:
        area = left + 2, top, right - 2, (top := top + heights[number])
        _row(listing.rows[number], screen, area, number == listing.cursor)
    hidden = [way for way, rows in ((0, shown.start), (180, len(heights) - shown.stop)) if rows]
    for number, way in enumerate(hidden):
        y = screen.bottom - (6 if listing.prompt or not screen.round else 16)
        screen.put(icon(POINTER, 13, EMBER, way), MIDDLE + 20 * number - 10 * (len(hidden) - 1), y)


def _page_of(heights: list[int], space: int, cursor: int) -> range:
    """The rows that share a page with the cursor. The last page is filled up with earlier ones."""
    first = 0
    for number in range(1, len(heights)):
        if sum(heights[first : number + 1]) > space:
            if number > cursor:
                return range(first, number)
            first = number
    while first and sum(heights[first - 1 :]) <= space:
        first -= 1
    return range(first, len(heights))


def _value_width(row: Row, screen: Screen) -> int:
    return ceil(width_of(drawable(row.value), Font(screen.smallest, "Bold", NARROW[1]))) + 7 * bool(row.value)


def _lines(row: Row, screen: Screen, width: int) -> int:
    label = width_of(drawable(row.label), Font(screen.smallest, "Semibold", NARROW[-1]))
    return 1 + (label + _value_width(row, screen) + _TICK_WIDTH * (row.ticked is not None) > width)


def _row(row: Row, screen: Screen, area: tuple[int, int, int, int], chosen: bool) -> None:
    """A row that is too long for two lines turns its pages only under the cursor."""
    left, top, right, bottom = area
    ink, middle, readings = BLACK if chosen else BONE, (top + bottom) // 2, READINGS * chosen
    if chosen:
        screen.box(BONE, 0, top, SCREEN_SIZE, bottom)
    if row.ticked is not None:
        screen.put(icon(_TICK_BOX, 22, ink if chosen else ASH), left + 11, middle)
        screen.put(icon(_TICK_BOX, 18, EMBER if row.ticked else BONE if chosen else BLACK), left + 11, middle)
        if row.ticked:
            screen.put(icon(TICK, 15, BLACK), left + 11, middle)
        left += _TICK_WIDTH
    top, bottom, width = top + 2, bottom - 1, _value_width(row, screen)
    if bottom - top > screen.line_height and width > (right - left) * 2 // 5:
        label, value = (top, top + screen.line_height, right), (top + screen.line_height, left)
    else:
        label, value = (top, bottom, right - width), (top, right - width + 6)
    screen.text(row.label, *label[:2], 0, ink, left=left, right=label[2], align="left", readings=readings)
    ink = BLACK if chosen else EMBER
    screen.text(
        row.value, value[0], bottom, 0, ink, weight="Bold", left=value[1], right=right, align="right",
        readings=readings,
    )  # fmt: skip


def draw_roster(roster: Roster, screen: Screen) -> None:
    """One member fills the screen; more share it, each with HP as large as will go."""
    count = len(roster.members)
    screen.prompt(roster.prompt)
    if count == 1:
        _one_member(roster, screen)
        return
    top, bottom = (
        (max(screen.top, 34), min(screen.bottom, 200)) if screen.round else (screen.top, screen.bottom)
    )
    pages = max(1, ceil(count / ((bottom - top) // screen.line_height)))
    rows = max(2, ceil(count / pages))
    height = (bottom - top) // rows
    left, right = screen.span(top + height // 4, bottom - height // 4)

    def draw(screen: Screen, page: int) -> None:
        for number in range(count)[page * rows :][:rows]:
            chosen, y = number == roster.cursor, top + number % rows * height
            if y > top and roster.cursor not in (number - 1, number):
                if height > 70:
                    screen.put(rule(right - left), y=y)
                else:
                    screen.box(SOOT, left, y - 1, right, y)
            area = left + 2, y, right - 2, y + height
            _member(roster.members[number], screen, area, chosen, roster.change if chosen else None)

    if roster.cursor is None:
        screen.in_turn(pages, draw)
    else:
        draw(screen, roster.cursor // rows)


def _signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def _one_member(roster: Roster, screen: Screen) -> None:
    member, changing = roster.members[0], roster.change is not None and roster.cursor == 0
    bar = (EMBER if changing else BONE) if roster.cursor == 0 else None
    screen.heading(member.name, BLACK if bar else BONE, bar=bar)
    if changing:
        screen.prompt(_signed(roster.change or 0), BONE)
    else:
        screen.prompt("Companion" if member.companion else "HP", ASH)
    y, height = (screen.top + screen.bottom) // 2, min(100, screen.bottom - screen.top - 10)
    for way in (-1, 1) if height > 60 else ():
        screen.put(shackle((height - 30) // 18), MIDDLE + way * (94 if screen.round else 104), y)
    if member.hp or changing:
        screen.put(screen.figures(str(member.hp), height, EMBER if changing else BONE, width=146), y=y)
    else:
        screen.put(illustration("skull", height), y=y)


def _member(
    member: Health, screen: Screen, area: tuple[int, int, int, int], chosen: bool, change: int | None
) -> None:
    left, top, right, bottom = area
    y, height = (top + bottom) // 2, min(bottom - top - 5, (bottom - top) * 4 // 5)
    ink = BLACK if chosen else BONE if member.hp else ASH
    if chosen:
        screen.box(BONE if change is None else EMBER, 0, top, SCREEN_SIZE, bottom)
    width = min(height * 7 // 5, (right - left) * 9 // 20)
    if member.hp or chosen:
        figures = screen.figures(str(member.hp), min(height, width * 3 // 4), ink, width=width)
    else:
        figures = illustration("skull", min(height, width))
    screen.put(figures, right - figures.get_width() / 2, y)
    right -= figures.get_width() + 5
    note = _signed(change) if change is not None else "Companion" if member.companion else ""
    if note and bottom - top >= 2 * screen.line_height:
        split = y if bottom - top < 3 * screen.line_height else y + 5
        colour = BLACK if chosen else ASH
        screen.text(note, split, split + screen.line_height, 0, colour, left=left, right=right, align="left")
        top, bottom = max(top, split - screen.line_height - 6), split
    elif change is not None:
        figures = screen.figures(note, 0, ink, width=40)
        screen.put(figures, right - 3 - figures.get_width() / 2, y)
        right -= figures.get_width() + 7
    elif note:
        screen.put(icon(DIAMOND, 12, BLACK if chosen else EMBER), left + 5, y)
        left += 14
    size = screen.smallest + 6 * (height > 50)
    screen.text(member.name, top + 1, bottom + 1, size, ink, left=left, right=right, align="left")
