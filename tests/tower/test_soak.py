"""A short soak, and proof that each of its counts can rise."""

from pi_app.devices.tower.link import Link
from pi_app.tower.station import Station
from tests.rig.tower_soak import FATES, UPSETS, Soak


def test_a_short_soak_has_nothing_wrong_lost_or_doubled(home):
    counts = Soak(home, seed=2).run(500)
    assert (counts["rolls"], counts["wrong"], counts["lost"], counts["doubled"]) == (500, 0, 0, 0)
    assert counts["asked_again"] > 0


def test_it_sees_a_firmware_that_guesses(home, monkeypatch):
    monkeypatch.setitem(FATES, "cocked", 50)
    monkeypatch.setitem(UPSETS, None, 1e9)
    soak = Soak(home, seed=2)
    die = soak.tower.model.modules["colours"].Die
    die.face, die.may_be_cocked = lambda die, light: die._nearest(light)[0][1], lambda die, light: False
    assert soak.run(40)["wrong"] > 0


def test_it_sees_an_app_that_reuses_a_number(home, monkeypatch):
    monkeypatch.setattr(Station, "new_number", lambda station: 7)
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
