"""The prop teaches itself: three pages before a game's first mechanism, and a caption at each first."""

from pi_app.display.pages.scenes import Page
from pi_app.engine.situation import Situation
from pi_app.scenes import Art

PAGE_SECONDS = 6.0

PAGES: tuple[tuple[str, str, Art], ...] = (
    ("Raise the gate", "Both press to roll. Fill all three slots.", "slots"),
    ("Doubles are wild", "A double fills any empty slot. Tap to pick, hold to place.", "wild"),
    ("Keep level", "After each roll, the side with fewer slots filled loses 1 HP.", "strain"),
)


def page(index: int, since: float) -> Page:
    return Page(*PAGES[index], prompt="Press to play", number=index + 1, count=len(PAGES), since=since)


def is_first(situation: Situation, lesson: str) -> bool:
    """Whether the present step is where this game first met the lesson."""
    key, here = f"first-{lesson}", situation.place
    first = situation.notes.recall(key, tuple[int, int], (0, 0))
    if first[0] != here[0]:
        situation.notes.remember(key, first := here)
    return first == here
