"""Plays to the middle of a fight, and draws the window: python -m tests.simulator.readme_picture FILE."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from pi_app.settings import Settings
from tests.rig.evening import EVENING, PARTY
from tests.rig.table import Players
from tests.simulator.stills import empty_picture, still

SECONDS_INTO_ROUND = 1.22


def dramatic_view():
    with TemporaryDirectory() as folder, Players(Path(folder)) as players:
        players.type(PARTY, *EVENING[:11], "fight m m m c c w w attack 2")
        players.wait(20)
        players.type("swing m cc rest m")
        return players.view


def draw(path):
    view, picture = dramatic_view(), empty_picture(Settings(), 1)
    picture.update(still(view, view.rings[1].since + SECONDS_INTO_ROUND))
    image = Image.frombytes("RGB", picture.surface.get_size(), pygame.image.tobytes(picture.surface, "RGB"))
    image.save(path, optimize=True)


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
