"""The secret that lets a phone in, and the lines of the GM's menu that show it and revoke it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pi_app.controls.pickers import Item, Overlay, confirm
from pi_app.errors import Refusal
from pi_app.scenes import Scene
from pi_app.scenes.pages import Code, Page
from pi_app.storage.journal import Journal

if TYPE_CHECKING:
    from pi_app.controls.table import Table

SECRET_BYTES = 16
_NOTE, _KNOWN_NOTE = "pairing", "pairing-known"


class Reach(NamedTuple):
    """Where the page is now. Without an address, the advice says why there is none."""

    address: str
    advice: str

    def with_secret(self, secret: str) -> str:
        # A browser keeps what follows the # to itself, so no request or log ever holds it.
        return f"{self.address}#{secret}"


def saved_secret(journal: Journal) -> str:
    with suppress(Refusal):  # A garbled secret is as good as a revoked one.
        return journal.recall(_NOTE, str, "")
    return ""


class Pairing:
    def __init__(self, table: "Table", reach: Callable[[], Reach], cut_off: Callable[[], None]) -> None:
        self._table, self._reach, self._cut_off = table, reach, cut_off
        self.secret = saved_secret(table.session.journal)
        # Whether the secret has been on the screens or has been used. Until then there is nothing to revoke.
        self._known = True
        with suppress(Refusal):
            self._known = table.session.journal.recall(_KNOWN_NOTE, bool, False)
        if not self.secret:
            table.act(self._draw_secret)

    def admits(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(), self.secret.encode())

    def items(self) -> list[Item]:
        detail = "Every phone is cut off at once, and must scan a new code."
        ask = partial(confirm, self._table, "Revoke phones?", "Revoke", detail, self._revoke)
        pair = Item("Pair a phone", self._show_code, detail="Show the code that opens the GM's private page.")
        return [pair, Item("Revoke phones", ask, detail=detail)] if self._known else [pair]

    def joined(self, scanned: bool) -> None:
        self._keep(known=True)
        # The screens are public, so the code stays up no longer than it is needed.
        if scanned and isinstance(self._table.top, PairingCode):
            self._table.close_overlays()
            self._table.cue("confirm")
            self._table.notices.say("Phone paired")

    def _show_code(self) -> None:
        self._keep(known=True)
        self._table.open(PairingCode(self._table, self._reach(), self.secret))

    def _revoke(self) -> None:
        self._draw_secret()
        self._cut_off()
        self._table.close_overlays()
        self._table.notices.say("Phones revoked")

    def _draw_secret(self) -> None:
        self.secret = secrets.token_urlsafe(SECRET_BYTES)
        self._table.session.journal.remember(_NOTE, self.secret)
        self._keep(known=False)

    def _keep(self, known: bool) -> None:
        if known != self._known:
            self._known = known
            self._table.session.journal.remember(_KNOWN_NOTE, known)


class PairingCode(Overlay):
    outlasts_changes = True

    def __init__(self, table: "Table", reach: Reach, secret: str) -> None:
        super().__init__(table)
        prompt = "Push when done"
        self._screens: tuple[Scene, ...] = (
            (
                Code(reach.with_secret(secret), since=self.since),
                Page("Pair a phone", reach.advice, prompt=prompt, since=self.since),
            )
            if reach.address
            else (Page("No phone page", reach.advice, "warning", prompt, since=self.since),) * 2
        )

    def screens(self) -> tuple[Scene, ...]:
        return self._screens

    def push(self) -> None:
        self.table.close_overlays()
