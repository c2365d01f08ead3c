"""The prop teaches itself: three cards before a game's first chapter, and a caption at each first."""

from pi_app.scenes.pages import Art, Page
from pi_app.storage.journal import Journal

CARD_SECONDS = 6.0

CARDS: tuple[tuple[str, str, Art], ...] = (
    ("Raise the gate", "Both press to roll. Fill all three slots.", "slots"),
    ("Doubles are wild", "A double fills any empty slot. Tap to pick, hold to place.", "wild"),
    ("Keep level", "After each roll, the side with fewer slots filled loses 1 HP.", "strain"),
)


def card(index: int, since: float) -> Page:
    return Page(*CARDS[index], prompt="Press to play", number=index + 1, count=len(CARDS), since=since)


def is_first(journal: Journal, lesson: str) -> bool:
    """Whether the present step is where this game first met the lesson."""
    key, here = f"first-{lesson}", (journal.head.game_id, journal.head.id)
    first = journal.recall(key, tuple[int, int], (0, 0))
    if first[0] != here[0]:
        journal.remember(key, first := here)
    return first == here
