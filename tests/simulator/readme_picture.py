"""Plays seeded games until one is in trouble, and draws it: python -m tests.simulator.readme_picture FILE."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from pi_app.activities.castle.rules.state import fatal_death
from pi_app.activities.mechanism.rules.state import status
from pi_app.settings import Settings
from tests.rig.table import Players
from tests.simulator.stills import empty_picture, still

SCALE = 1
SECONDS_INTO_STRAIN = 0.75


def is_dramatic(lane):
    return lane.mood == "strain" and (len(lane.placed), lane.other_filled) == (1, 2) and lane.hp < 17


def play_to_strain(players):
    players.tap("left")
    while status(players.game) != "raised" and not fatal_death(players.game):
        if choosers := [lane for lane in players.view.rings if lane.mood == "choosing"]:
            players.hold(choosers[0].side.word)
        else:
            players.roll()
        if (
            status(players.game) != "raised"
            and not fatal_death(players.game)
            and is_dramatic(players.view.rings[1])
        ):
            return players.view
    return None


def dramatic_view():
    for seed in range(1, 1000):
        with TemporaryDirectory() as folder, Players(Path(folder), seed=str(seed)) as players:
            if view := play_to_strain(players):
                return view
    raise LookupError("No seeded game came to that moment.")


def draw(path):
    view, picture = dramatic_view(), empty_picture(Settings(), SCALE)
    picture.update(still(view, view.rings[1].since + SECONDS_INTO_STRAIN))
    image = Image.frombytes("RGB", picture.surface.get_size(), pygame.image.tobytes(picture.surface, "RGB"))
    image.save(path, optimize=True)


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
