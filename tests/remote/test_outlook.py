import pytest

from pi_app.errors import Refusal
from pi_app.remote import outlook
from pi_app.rules.adventure.forecast import solver
from pi_app.rules.adventure.state import Adventure, Hero
from tests.rig.adventure import BUILT_IN, with_file

# One round, and a d6 that must show 4 or more to take the only CP.
DASH = "points = 1\ntimed = 1\n[actions]\ngo = 3"


def test_the_odds_are_those_of_the_living_heroes(tmp_path):
    heroes = Hero("Ada", 8, 8, usual=2), Hero("Bo", 0, 8, usual=14, dead=True)
    answer = outlook.outlook(Adventure(heroes), "own", with_file(tmp_path, DASH)["own"])
    assert answer["odds"] == [
        {"victim": "", "win": "50%", "rounds": "1.0", "body_lost": "0.0", "death": "<1%"}
    ]
    assert (answer["assumes"][0], answer["assumes"][-1]) == (
        "For Ada, as they are now.",
        "Worked out exactly.",
    )


def test_an_affliction_counts(prop, phone):
    phone.do("hero Ada 8 usual 2", "challenge filth-fever Ada")
    assert phone.ask("outlook", file="dash", text=DASH)["odds"][0]["win"] == "33%"


def test_two_phones_take_turns_and_unfinished_figures_are_marked(monkeypatch):
    monkeypatch.setattr(outlook, "SLICE_SECONDS", 0)
    parties = [Adventure((Hero("Ada", body, body, usual=4), Hero("Bo", 8, 8, usual=4))) for body in (3, 4)]
    seen = []
    for _ in range(1000):
        answer, _ = (outlook.outlook(party, "fireblood", BUILT_IN["fireblood"]) for party in parties)
        if not answer["working"]:
            break
        seen.append((answer["odds"][1]["win"], answer["caveat"]))
    assert seen[0] == ("…", "Still working these out…")
    assert any(win.startswith("~") for win, _ in seen)
    assert (answer["working"], answer["caveat"]) == (False, "")
    assert [(each["victim"], each["win"][0].isdigit()) for each in answer["odds"]] == [
        ("Ada", True),
        ("Bo", True),
    ]


def test_it_stops_at_the_limit_of_work(monkeypatch):
    monkeypatch.setattr(solver, "MOST_EFFORT", 0)
    monkeypatch.setattr(outlook, "SLICE_SECONDS", 60)
    answer = outlook.outlook(
        Adventure((Hero("Ada", 99, 99, usual=2),)), "wind-tunnel", BUILT_IN["wind-tunnel"]
    )
    assert (answer["working"], answer["odds"][0]["win"]) == (False, "…")
    assert "too many ways" in answer["caveat"]


def test_a_game_that_the_rules_refuse_is_refused_each_time(tmp_path):
    trigger = "[[triggers]]\nevery_round = true\ndo = [" + '{ roll = "r" },' * 20 + "]\n"
    definition = with_file(tmp_path, "points = 9\nrolls.r = { die = 6, ds = 2 }\n" + trigger * 26)["own"]
    for _ in range(2):
        with pytest.raises(Refusal, match="rolls waiting"):
            outlook.outlook(Adventure(), "own", definition)
