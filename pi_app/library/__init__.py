"""What a GM can open: the built-in entries, and the files in their own folder.

A kind of file is one `Kind`, as in `challenges`. Every other module here serves any kind.
"""

from pathlib import Path

from pi_app.library.catalogue import Catalogue
from pi_app.library.challenges import CHALLENGES
from pi_app.rules.adventure.definition import Definition


class Library(Catalogue[Definition]):
    def __init__(self, folder: Path) -> None:
        super().__init__(CHALLENGES, folder)
