"""The kinds of reader that the GM chooses among."""

from functools import partial

from pi_app.controls.reader import Source
from pi_app.dice.luck import Luck
from pi_app.dice.own import open_own
from pi_app.dice.prop import PropReader
from pi_app.engine.notes import Notes


def sources(luck: Luck, notes: Notes) -> dict[str, Source]:
    return {
        "prop": Source("The prop rolls fair dice of its own.", partial(PropReader, luck)),
        # The tower puts its own reader here once it has been looked for.
        "tower": Source("Drop colour dice through the tower.", partial(PropReader, luck)),
        "own": Source("Roll real dice, and enter them by button.", partial(open_own, luck, notes)),
    }
