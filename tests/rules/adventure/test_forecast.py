from random import Random

import pytest

from pi_app.rules.adventure.chart import check_odds, is_fumble, throw
from pi_app.rules.adventure.forecast import forecast
from pi_app.rules.adventure.state import Hero
from pi_app.rules.adventure.terms import Check, terms_of
from pi_app.rules.core import play
from tests.rig.adventure import BUILT_IN, Story, with_file


def party(*scores, body=8):
    return [Hero(f"H{number}", body, body, usual=score) for number, score in enumerate(scores)]


def near(estimate, value, slack=0.0):
    return abs(estimate.value - value) <= 1.7 * estimate.error + slack


def test_one_check_decides_stonefoot():
    odds = forecast(BUILT_IN["stonefoot"], party(7), Random(1).random)
    assert near(odds.win, check_odds(7, 6 + 5).success)
    assert (odds.rounds.value, odds.body_lost.value) == (1, 0)


def test_rounds_are_geometric_when_any_effect_wins(tmp_path):
    entry = with_file(tmp_path, "points = 1\nactions.easy = 6\nactions.hard = 20")["own"]
    assert near(forecast(entry, party(4), Random(1).random).rounds, 1 / check_odds(4, 7).success)
    assert forecast(entry, party(4), Random(1).random, only=["hard"]).undecided > 0.2


@pytest.mark.parametrize(
    ("entry_id", "action"),
    [("survive-the-avalanche", "flee"), ("wind-tunnel", "climb"), ("spiked-pit", "jump")],
)
def test_it_agrees_with_games_played_line_by_line(entry_id, action):
    start = Story(f"challenge {entry_id}", heroes="hero A 99 usual 3; hero B 99 usual 4").steps[-1].game
    luck, games = Random(2), 700
    wins = lost = 0

    def roll(game, attempt):
        terms = terms_of(game.adventure, attempt)
        total = sum(sum(die.faces) for die in throw(terms, lambda sides: luck.randint(1, sides)))
        return play(game, attempt.line(total, is_fumble(terms, total)), BUILT_IN).game

    for _ in range(games):
        game = start
        while (now := game.adventure).selected or now.awaited_rolls:
            waiting = [hero.name for hero in now.heroes if hero.name not in now.acted and hero.body]
            if not any(hero.body for hero in now.heroes):
                break
            if now.awaited_rolls or waiting:
                game = roll(
                    game, Check("answer") if now.awaited_rolls else Check("check", waiting[0], action=action)
                )
            else:
                game = play(game, "round", BUILT_IN).game
        wins += now.challenges[0].status == "overcome"
        lost += sum(99 - hero.body for hero in now.heroes)
    odds = forecast(BUILT_IN[entry_id], party(3, 4, body=99), Random(3).random)
    assert near(odds.win, wins / games, slack=0.05)
    assert near(odds.body_lost, lost / games, slack=0.12 * lost / games)


@pytest.mark.parametrize("entry_id", list(BUILT_IN))
def test_a_stronger_party_does_better_in_every_entry(entry_id):
    weak, strong = (
        forecast(BUILT_IN[entry_id], party(score, score), Random(4).random, effort=150_000)
        for score in (2, 12)
    )
    assert strong.win.value >= weak.win.value
    assert strong.win.value > 0.8
    assert strong.rounds.value <= weak.rounds.value or weak.win.value < 0.9


def test_it_says_what_it_assumes():
    odds = forecast(BUILT_IN["fireblood"], party(5), Random(0).random, effort=1000)
    assert "Conditions on at the start: antidote." in odds.assumes
    dry = forecast(BUILT_IN["fireblood"], party(5), Random(0).random, conditions={"antidote": False})
    assert (dry.win.value, dry.death.value) == (0, 1)
