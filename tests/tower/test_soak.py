"""A short soak, and proof that each of its counts can rise."""

from collections import Counter

import pytest

from pi_app.devices.tower.link import Link
from pi_app.dice.tower.lanes import Lanes
from tests.rig.tower_soak import FAILURES, QUIET, Soak, passes


def test_a_short_soak_has_nothing_wrong_lost_or_doubled(home):
    soak = Soak(home, seed=2)
    counts = soak.run(500)
    assert [counts[kind] for kind in ("rolls", *FAILURES)] == [500, 0, 0, 0, 0]
    assert (counts["asked_again"] > 0, soak.causes["no cause"]) == (True, 0)


@pytest.mark.parametrize(
    ("noisy", "quiet", "passed"),
    [
        ({"asked_again": 160, "asked_without_cause": 9}, {"asked_again": 9}, True),
        ({}, {"asked_again": 10}, False),
        ({"asked_without_cause": 10}, {}, False),
        *(({kind: 1}, {}, False) for kind in FAILURES),
        *(({}, {kind: 1}, False) for kind in FAILURES),
    ],
)
def test_the_verdict(noisy, quiet, passed):
    assert passes(Counter(noisy, rolls=1000), Counter(quiet, rolls=1000)) == passed


def test_it_sees_rolls_that_bypass_the_tower(home):
    soak = Soak(home, seed=2, noise=QUIET)
    soak.run(3)
    soak.players.table.preferences.change(dice="prop")
    assert soak.run(8)["bypassed"] == 5


def test_it_sees_a_firmware_that_doubts_good_drops(home):
    soak = Soak(home, seed=2, noise=QUIET)
    soak.tower.model.modules["colours"].BRIGHTNESS_TOLERANCE = 0.03
    soak.run(20)
    assert soak.causes["no cause"] > 0


def test_it_sees_a_firmware_that_guesses(home):
    soak = Soak(home, seed=2, noise=QUIET._replace(fates={"flat": 1, "cocked": 1}))
    die = soak.tower.model.modules["colours"].Die
    die.face, die.may_be_cocked = lambda die, light: die._nearest(light)[0][1], lambda die, light: False
    assert soak.run(40)["wrong"] > 0


def test_it_sees_an_app_that_reuses_a_number(home, monkeypatch):
    monkeypatch.setattr(Lanes, "new_number", lambda lanes: 7)
    assert Soak(home, seed=3).run(20)["doubled"] > 0


def test_it_sees_a_link_that_misses_faces(home, monkeypatch):
    hear = Link._hear
    monkeypatch.setattr(Link, "_hear", lambda link, *reply: reply[2] == "6" or hear(link, *reply))
    assert Soak(home, seed=2).run(20)["lost"] > 0


def test_it_sees_a_gate_that_opens_twice(home):
    soak = Soak(home, seed=2)
    lane = soak.tower.model.modules["lane"].Lane
    roll = lane.roll

    def and_again(self, together):
        outcome = yield from roll(self, together)
        self.gate.open()
        return outcome

    lane.roll = and_again
    assert soak.run(5)["doubled"] > 0


def test_it_sees_a_roll_that_is_played_long_after_its_drop(home):
    soak = Soak(home, seed=2)
    soak.players.clock.call_later(1.5, soak.players.session.do, "roll m c")
    assert soak.run(1)["doubled"] == 1
