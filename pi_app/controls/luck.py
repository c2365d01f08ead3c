"""The prop's own dice."""

import os
from random import Random

from pi_app.storage.journal import Journal


class Luck:
    """Each roll is drawn from a secret of the system's randomness and from its place in the game.

    So a roll that is undone, or cut off by a restart, comes up the same again.
    """

    def __init__(self, journal: Journal, seed: str | None) -> None:
        self._journal = journal
        self._secret = seed or journal.recall("luck", str, "")
        self._secret_is_new = not self._secret
        self._secret = self._secret or os.urandom(16).hex()
        # For rerolls, the one way to draw afresh.
        self.fresh = Random(seed)

    def __call__(self, *place: object) -> Random:
        if self._secret_is_new:
            self._journal.remember("luck", self._secret)
            self._secret_is_new = False
        return Random(f"{self._secret}/{self._journal.head.game_id}/{place}")
