"""A new activity is its own folder, `toy`, and one line of registration."""

import pytest
from pygame import image

from pi_app.activities.registry import ACTIVITIES
from pi_app.display.rings import ring_frame
from pi_app.display.screens import picture
from pi_app.errors import Refusal
from pi_app.sides import Side
from tests.rig.table import Players
from tests.rig.tower import TowerRig
from tests.table.toy.activity import LOCK
from tests.table.toy.scenes import Keyhole

WITH_TOY = (*ACTIVITIES, LOCK)


@pytest.fixture
def players(home):
    with Players(home, activities=WITH_TOY) as players:
        players.type("party Smith Tanner")
        players.pick("Pick a lock", "Smith")
        yield players


def seen(players):
    now = players.clock.now + 5
    return image.tobytes(picture(players.view, Side.LEFT, now), "RGB"), ring_frame(players.view, now)[0]


def test_it_is_offered_drawn_lit_saved_undone_and_ended(players, home):
    before = seen(players)
    players.type("pick c")
    assert players.session.journal.head.step.gist == "The lock opens"
    assert all(now != earlier for now, earlier in zip(seen(players), before, strict=True))
    players.close()
    with Players(home, activities=WITH_TOY) as again:
        assert again.view.screens[0] == Keyhole("1 tries", True)
        assert again.session.rulebook.report(again.game)["lock"] == "Smith"
        again.pick("Undo")
        with pytest.raises(Refusal, match="under way"):
            again.type("mechanism Smith Tanner")
        again.pick("Abandon the chapter", "Yes")
        assert again.history == ["party Smith Tanner", "lock Smith", "reset castle"]


def test_the_props_dice_serve_it(players):
    players.tap("right")
    assert players.view.screens[0].caption == "0 tries"
    players.wait(1)
    assert players.view.screens[0].caption == "1 tries"


def test_own_dice_serve_it(players):
    players.table.act(lambda: players.table.preferences.change(dice="own"))
    players.tap("left", "left")
    players.hold("right")
    assert players.history[-1] == "pick w"


def test_the_tower_serves_it(players):
    TowerRig(players).load(6, None)
    players.tap("right")
    players.wait(5)
    assert players.history[-1] == "pick c"
