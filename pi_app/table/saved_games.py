"""The offers on saved games. A Pi has no clock, so each is known by who played and how far they got."""

from collections.abc import Iterator
from functools import partial

from pi_app.engine.fields import Text
from pi_app.engine.offers import Group, Offer, always, effect
from pi_app.session import Session
from pi_app.storage.journal import SavedGame


def saved_games(session: Session) -> Group:
    def groups() -> Iterator[Group]:
        for saved in session.journal.games():
            game = saved.last.step.game
            players = ", ".join(game.names) or "Nobody"
            progress = str(saved.problem or session.rulebook.progress(game))
            yield Group(
                title := saved.name or players,
                _offers(session, saved, title),
                key=str(saved.id),
                value="Now" * (saved.id == session.journal.head.game_id),
                detail=f"{players}. {progress}" if saved.name else progress,
            )

    return Group("Saved games", groups(), key="games", detail="Go back to one, name it, or delete it.")


def _offers(session: Session, saved: SavedGame, title: str) -> Iterator[Offer]:
    if not saved.problem and saved.id != session.journal.head.game_id:
        yield effect("Open", partial(session.reopen, saved.id), detail="The present game is kept.")
    yield effect("Name", partial(session.journal.rename, saved.id), Text("Name", saved.name), stays=True)
    warning = always(f"“{title}” is gone for good: no undo brings it back.")
    yield effect("Delete", partial(session.delete_game, saved.id), warning=warning)
