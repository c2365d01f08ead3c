"""The requests that are too slow for the loop. They run on the app's other thread, and change no game."""

import msgspec

from pi_app.journal import Journal
from pi_app.remote import checks, shelf
from pi_app.remote import messages as ask
from pi_app.rules.game import Game
from pi_app.session import Session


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
            return shelf.catalogue(library)
        case ask.Entry():
            return shelf.look_up(library, errand.entry)
        case ask.Outlook():
            return shelf.odds(library, errand, game.adventure)
        case ask.Save():
            return shelf.save(library, errand, errand.replace)
    assert isinstance(errand, ask.Draft)
    return shelf.proofread(library, errand)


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
