"""The party between chapters, and a death."""

from math import ceil

from pi_app.activities.castle.scenes import Death, Health, Roster
from pi_app.display.kit import gateway
from pi_app.display.kit.icons import DIAMOND, icon, rule
from pi_app.display.kit.palette import ASH, BLACK, BONE, EMBER, SOOT
from pi_app.display.kit.pictures import candle, illustration, shackle
from pi_app.display.kit.safe_area import MIDDLE
from pi_app.display.kit.screen import Screen
from pi_app.parts import SCREEN_SIZE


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


def draw_death(death: Death, screen: Screen) -> None:
    """The gate falls on the last of the light. Then a skull rises for the dead, or a candle for the other."""
    seconds = 1.4 if screen.calm else 0.5
    fallen = screen.phase(seconds) ** 2
    if fallen < 1:
        gateway.draw_light(screen)
    if death.own or not screen.after(seconds + 0.5):
        gateway.draw_gate(screen, 52 * (1 - fallen))
    gateway.draw_arch(screen)
    if death.own:
        gateway.draw_name(screen, death.name, ASH)
    if screen.after(seconds + 0.5):
        y, size = gateway.free_space(screen)
        screen.put(illustration("skull", size) if death.own else candle(size), y=y - 2)
    elif death.own:
        gateway.draw_number(screen, "0", EMBER)
    gateway.below_floor(screen)
    if not death.own:
        screen.prompt(death.prompt, ASH)
        screen.text(f"{death.name} is dead. The party is lost", screen.top, screen.bottom, 30)
    elif death.code:
        screen.headline(f"Dead: {death.reason}", lines=1)
        screen.headline(f"Death Book: {death.code}", EMBER)
        screen.prompt(death.prompt, ASH, screen.lines_free())
    else:
        screen.prompt(death.prompt, ASH)
        screen.text(f"Dead: {death.reason}", screen.top, screen.bottom, 30, weight="Bold")


PAINTERS = {Roster: draw_roster, Death: draw_death}
