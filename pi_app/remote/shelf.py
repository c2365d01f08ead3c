"""The challenge library as the page sees it. It reads files and works out odds: call it off the loop."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from pi_app.documents import Mistakes
from pi_app.library import Library, id_for
from pi_app.remote.adapting import adapted, adjustable
from pi_app.remote.messages import Draft
from pi_app.rules.adventure.definition import OwnDefinition
from pi_app.rules.adventure.describe import describe, traits
from pi_app.rules.adventure.forecast import EFFORT, forecast
from pi_app.rules.adventure.hero_verbs import SAMPLE_HEROES
from pi_app.rules.adventure.state import Hero
from pi_app.rules.adventure.wording import listed
from pi_app.rules.odds import percent

# The odds follow each change to a draft, so they trade a little precision for speed, and say how much.
QUICK_EFFORT = EFFORT // 8
ASSUMED_SCORE = 6


def catalogue(library: Library) -> dict[str, object]:
    library.refresh()
    entries = [
        {
            "id": entry_id,
            "name": entry.name,
            "about": entry.about,
            "points": entry.points,
            "traits": traits(entry),
            "actions": list(entry.actions),
            "own": isinstance(entry, OwnDefinition),
        }
        for entry_id, entry in library.items()
    ]
    problems = [{"file": name, "id": id_for(name), "text": text} for name, text in library.problems().items()]
    return {"entries": entries, "problems": problems}


def look_up(library: Library, entry_id: str) -> dict[str, object]:
    """A file with mistakes gives its text alone, so that it can be mended."""
    found: dict[str, object] = {"id": entry_id, "text": library.text(entry_id)}
    if entry := library.get(entry_id):
        found |= {
            "name": entry.name,
            "own": isinstance(entry, OwnDefinition),
            "linked": entry.linked,
            "resisted": bool(entry.caught),
            "sections": list(describe(entry).items()),
            "values": [{"label": label, "value": value} for label, _, value in adjustable(entry)],
        }
    return found


def proofread(library: Library, draft: Draft) -> dict[str, object]:
    text, entry_id = _written(library, draft)
    mistakes = []
    try:
        library.check(text, f"{entry_id}.toml")
    except Mistakes as found:
        mistakes = [{"line": each.line, "key": each.key, "message": each.message} for each in found.mistakes]
    return {"id": entry_id, "text": text, "mistakes": mistakes, "replaces": bool(library.path(entry_id))}


def save(library: Library, draft: Draft, replacing: bool) -> str:
    return library.save(*_written(library, draft), replace=replacing)


def outlook(library: Library, draft: Draft, heroes: Sequence[Hero]) -> dict[str, object]:
    text, entry_id = _written(library, draft)
    entry = library.check(text, f"{entry_id}.toml")
    party = [hero for hero in heroes if not hero.dead]
    assumes = [f"For {listed([hero.name for hero in party])}, as they are now."]
    if not party:
        party, assumes = list(SAMPLE_HEROES), ["For the four sample heroes, as the game has none."]
    if unknown := [hero.name for hero in party if hero.usual is None]:
        assumes.append(f"Where no score is known for {listed(unknown)}, it is {ASSUMED_SCORE}.")
    party = [replace(hero, usual=ASSUMED_SCORE) if hero.usual is None else hero for hero in party]
    odds = forecast(entry, party, Random(0).random, effort=QUICK_EFFORT)
    sample = (
        f"From {odds.games:,} games; the chance to win is within {percent(odds.win.error)}, 19 times in 20."
    )
    return {
        "win": _roughly(odds.win.value),
        "rounds": f"{odds.rounds.value:.1f}",
        "body_lost": f"{odds.body_lost.value:.1f}",
        "death": _roughly(odds.death.value),
        "assumes": [*assumes, *odds.assumes, sample],
    }


def _roughly(share: float) -> str:
    """A sample never shows that something is certain."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _written(library: Library, draft: Draft) -> tuple[str, str]:
    """The draft's file, and the id that it would be saved under."""
    if draft.text is not None:
        return draft.text, id_for(draft.file)
    return adapted(library, draft.entry, draft.changes)
