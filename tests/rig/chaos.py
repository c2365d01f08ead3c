"""Random inputs for a whole table, and the check that they corrupted nothing."""

from pi_app.parts import Button
from pi_app.rules.game import Game
from pi_app.transcript import replay

BUTTONS = [Button.LEFT, Button.RIGHT] * 3 + [Button.KNOB] * 3 + [Button.RESET]
PAUSES = (0, 0, 0.001, 0.01, 0.04, 0.04, 0.1, 0.3, 0.7, 1.5)


def mash(players, rng, inputs, others=()):
    """`others` are further kinds of input, each a function of the generator."""
    for _ in range(inputs):
        chance = rng.random()
        if chance < 0.15:
            players.table.turn(rng.choice((-3, -1, 1, 1, 2)))
        elif chance < 0.3 and others:
            rng.choice(others)(rng)
        else:
            players.edge(rng.choice(BUTTONS), rng.random() < 0.45)
        players.wait(rng.choice(PAUSES))
    players.cues.clear()


def replayed(lines, library):
    game = Game()
    for step in replay("\n".join(lines), library):
        game = step.game
    return game


def check_history(session, library=None):
    """The present game, and every other."""
    journal, library = session.journal, library or session.library
    assert replayed(journal.history(), library) == session.game
    for saved in journal.games():
        assert replayed(journal.history(saved.id), library) == saved.last.step.game


def version_1_library(session):
    """For the fixture `version-1`: the built-in entry that it opened, which has since been corrected."""
    (fireblood,) = session.journal.store.step(3).step.game.adventure.challenges
    return {"fireblood": fireblood.definition}
