"""The requests that are too slow for the loop. They run on the app's other thread, and change no game."""

import msgspec

from pi_app.library import Library, editing, summaries
from pi_app.remote import checks
from pi_app.remote import messages as ask
from pi_app.remote.outlook import outlook
from pi_app.rules.game import Game
from pi_app.session import Session
from pi_app.storage.journal import Journal


def run(session: Session, game: Game, errand: ask.Errand) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(_answer(session, game, errand)))


def _answer(session: Session, game: Game, errand: ask.Errand) -> object:
    library = session.library
    match errand:
        case ask.Games():
            return _games(session.journal)
        case ask.Transcript():
            return "".join(f"{line}\n" for line in session.journal.history(errand.game))
        case ask.Terms():
            return checks.preview(game, errand.attempt, library)
        case ask.Catalogue():
            return summaries.listing(library)
        case ask.Entry():
            return summaries.details(library, errand.entry)
        case ask.Outlook():
            draft, unchanged = _draft(library, errand), errand.text is None and not errand.changes
            definition = library.check(draft.text, f"{draft.id}.toml")
            return outlook(game.adventure, errand.entry if unchanged else draft.id, definition)
        case ask.Save():
            return editing.save(library, _draft(library, errand), replace=errand.replace)
    assert isinstance(errand, ask.Draft)
    return summaries.review(library, _draft(library, errand))


def _draft(library: Library, asked: ask.Draft) -> editing.Draft:
    if asked.text is not None:
        return editing.typed(library, asked.file, asked.text)
    return editing.adapted(library, asked.entry, asked.changes)


def _games(journal: Journal) -> list[dict[str, object]]:
    return [
        {
            "game": saved.id,
            "started": saved.started,
            "step": saved.last.id,
            "names": (game := saved.last.step.game).names,
            "chapters": game.chapters,
            "lost": bool(game.fatal_death),
        }
        for saved in journal.games()
    ]
