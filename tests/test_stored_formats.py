"""What users have stored must open, whole, in every later version. Never regenerate these files."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.json import encode

from pi_app.library import Library
from pi_app.rules.report import report
from pi_app.settings import load_settings
from tests.rig.chaos import check_history
from tests.rig.table import Players

VERSION_1 = Path(__file__).with_name("fixtures") / "version-1"


@pytest.fixture
def players(home):
    shutil.copytree(VERSION_1, home)
    with Players(home, load_settings(home)) as players:
        yield players
    assert not list(home.glob("*damaged*"))


def test_the_settings():
    settings = load_settings(VERSION_1)
    assert (settings.hardware, settings.table.hints, settings.buttons.reset) == (True, True, 14)
    assert (settings.rings.left.top_pixel, settings.rings.left.clockwise) == (6, False)
    assert (settings.screens.round, settings.screens.spi_mhz, settings.screens.right.rotation) == (
        True,
        24,
        180,
    )
    assert (settings.tower.port, settings.phone.port) == ("/dev/ttyACM1", 8080)


def test_the_gms_challenges():
    library = Library(VERSION_1 / "challenges")
    bridge, pit = library["rope-bridge"], library["bottomless-pit"]
    assert (bridge.points, bridge.timed, bridge.actions["edge-across"].ds) == (8, 5, 6)
    assert {name: action.ds for name, action in pit.actions.items()} == {"detect": 6, "disable": 6, "jump": 7}


def test_a_game_halfway_through_a_wild(players):
    assert players.game.status == "choosing"
    assert [(member.name, member.hp) for member in players.session.own_dice] == [("Old Zoë", 3)]
    assert (players.table.preferences.volume, players.table.preferences.brightness) == (35, 40)
    players.type("redo")
    assert report(players.game)["party"] == {"Smith": {"hp": 18}, "Tanner": {"hp": 18}, "Old Zoë": {"hp": 1}}
    check_history(players.session)


def test_an_earlier_game_with_a_roll_awaited_and_its_challenge_files_gone(players, home):
    shutil.rmtree(home / "challenges")
    players.session.reopen(1)
    players.type("answer 12")
    state = report(players.game)
    assert {name: hero["body"] for name, hero in state["heroes"].items()} == {"Ada": 8, "Bo": 1}
    assert [(each["id"], each["points"], each["rounds"]) for each in state["challenges"]] == [
        ("fireblood", 5, 0),
        ("rope-bridge", 5, 2),
        ("bottomless-pit", 5, 0),
    ]
    check_history(players.session)


@pytest.mark.parametrize("fixture", ["version-1", "version-1-every-field"])
def test_every_step_reads_back_with_all_that_was_stored(fixture, home):
    shutil.copytree(VERSION_1.with_name(fixture), home)
    with closing(sqlite3.connect(home / "journal.sqlite3")) as database:
        rows = database.execute("SELECT id, line, events, state FROM steps").fetchall()
    with Players(home) as players:
        for step_id, line, events, state in rows:
            step = players.session.journal.store.step(step_id).step
            assert (step.line.encode(), encode(step.events), encode(step.game)) == (line, events, state)
    assert len(rows) > 10
