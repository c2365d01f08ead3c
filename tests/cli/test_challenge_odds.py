import json
from contextlib import closing

import pytest

from pi_app.activities.adventure.forecast import solver
from pi_app.activities.adventure.rules.chart import check_odds
from pi_app.session import Session


@pytest.fixture
def odds(challenges):
    return lambda *words: json.loads(challenges("odds", *words, "--json").out)


def save(home, *lines):
    with closing(Session(home)) as session:
        for line in lines:
            session.do(line)


def test_few_positions_are_solved_exactly_and_no_certainty_is_claimed(challenges, odds):
    text = challenges("odds", "guard-station", "--scores", "9").out
    assert all(words in text for words in (">99.9%\n", "<0.1%\n", "Worked out exactly", "Scores 9 "))
    found = odds("stonefoot", "--scores", "7")
    assert found["win_chance"] == pytest.approx(check_odds(7, 11).success)
    assert (found["exact"], found["settled"], found["games"], found["undecided"]) == (True, True, 0, 0)


def test_sampled_odds_state_their_play_and_error_and_do_not_vary(challenges, odds):
    text = challenges("odds", "spiked-pit", "--scores", "2,3,4").out
    assert all(words in text for words in ("Chance of winning", "±", "sampling error", "Scores 2/3/4"))
    found = odds("spiked-pit", "--scores", "2,", "3", "4")
    assert f"{found['death_risk']:.1%} ±" in text
    assert 0 < found["errors"]["death_risk"] <= 0.01
    assert (found["exact"], found["settled"], found["confidence"]) == (False, True, 0.95)


@pytest.mark.parametrize(("effort", "shown"), [(0, "unknown"), (150_000, "  rough")])
def test_odds_that_reach_the_limit_of_work_say_so(challenges, odds, monkeypatch, effort, shown):
    monkeypatch.setattr(solver, "MOST_EFFORT", effort)
    words = ("wind-tunnel", "--scores", "3,3")
    text = challenges("odds", *words).out
    assert shown in text
    assert "too many ways" in text
    assert not odds(*words)["settled"]


def test_a_linked_challenge_is_worked_out_for_each_hero_or_the_one_named(challenges, odds):
    words = ("filth-fever", "--scores", "3,9")
    each = odds(*words)
    first, second = each["linked"]
    assert (first["hero"], second["hero"]) == ("Hero 1", "Hero 2")
    assert each["expected_rounds"] == first["expected_rounds"] > second["expected_rounds"]
    assert odds(*words, "--linked", "2")["linked"] == odds(*words, "--linked", "hero 2")["linked"] == [second]
    assert "Filth Fever (Hero 2)" in challenges("odds", *words).out


def test_without_scores_the_saved_heroes_are_taken_as_they_are(odds, home, tmp_path):
    (ditch := tmp_path / "dig.toml").write_text("points = 1\ntimed = 1\nactions.dig = 5")
    save(home, "hero Ada 8 usual 4")
    assert odds(ditch)["win_chance"] == pytest.approx(check_odds(4, 6).success)
    save(home, "challenge filth-fever Ada")
    assert odds(ditch)["win_chance"] == pytest.approx(check_odds(4, 7).success)
    save(home, "challenge clear-the-cave-in", "check Ada dig 30")
    assert odds(ditch)["win_chance"] == pytest.approx(check_odds(5, 7).success)
    save(home, "hp Ada 0")
    found = odds(ditch)
    assert (found["win_chance"], found["assumes"][0]) == (0, "For Ada, as they are in the saved game.")
    assert found["death_risk"] == pytest.approx(1 - check_odds(2, 1).success)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("pit --bonus 2", "Pit has none"),
        ("pit --bp 4", "goes with --scores"),
        ("pit --scores 5,x", "whole number from 2 to 40, not 'x'"),
        ("pit --scores ,", "missing"),
        ("pit --scores 5,5 --bp 1,2,3", "one for each of the 2"),
        ("pit --scores 5 --action jmup", "Did you mean jump?"),
        ("wind-tunnel --scores 5 --on tracton", "Did you mean traction?"),
        ("pit --scores 5 --linked 1", "not Linked"),
        ("fireblood --scores 5,5 --linked 3", "from 1 to 2"),
        ("fireblood --scores 5,5 --linked Bo", "no living hero 'Bo'"),
    ],
)
def test_bad_input_is_one_plain_message(challenges, words, why):
    printed = challenges("odds", *words.split(), status=2)
    assert why in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
