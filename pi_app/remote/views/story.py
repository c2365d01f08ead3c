"""The story so far, a page at a time, so that a long game costs no more than a short one."""

import asyncio
from typing import NamedTuple

import msgspec

from pi_app.errors import Refusal
from pi_app.storage.journal import ORIGIN, Journal, Row

STEPS_TO_A_PAGE = 30
MOST_KEPT = 4 * STEPS_TO_A_PAGE


class Told(NamedTuple):
    # The step before it in the same game, or 0.
    earlier: int
    encoded: msgspec.Raw


class Chronicle:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._told: dict[int, Told] = {}

    def row(self, step_id: int) -> Row:
        if step_id == self._journal.head.id:
            return self._journal.head
        return self._journal.store.step(step_id) if step_id else ORIGIN

    async def leading_to(self, step_id: int) -> dict[str, object]:
        """The newest step first. `earlier` is where the next page begins, if there is one."""
        steps: list[msgspec.Raw] = []
        while step_id and len(steps) < STEPS_TO_A_PAGE:
            if not (told := self._told.pop(step_id, None)):
                await asyncio.sleep(0)
                try:
                    told = _tell(self.row(step_id))
                except Refusal:
                    return {"steps": steps, "earlier": 0, "damaged": True}
            self._told[step_id] = told
            if len(self._told) > MOST_KEPT:
                del self._told[next(iter(self._told))]
            steps.append(told.encoded)
            step_id = told.earlier
        return {"steps": steps, "earlier": step_id}


def _tell(row: Row) -> Told:
    encoded = msgspec.json.encode({"id": row.id, "events": row.step.events})
    return Told(0 if row.id == row.game_id else row.parent, msgspec.Raw(encoded))
