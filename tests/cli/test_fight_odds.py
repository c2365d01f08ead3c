import json
import sys
from contextlib import closing

import pytest

from pi_app.cli import main
from pi_app.session import Session
from tests.rig.adventure import with_files

PARTY = "--scores 6,6 --bp 7"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(line, status=0):
        plural, *words = line.split()
        monkeypatch.setattr(sys, "argv", ["portcullis", plural, "odds", *words])
        assert main() == status
        return capsys.readouterr()

    return run


@pytest.fixture
def odds(run):
    return lambda line: json.loads(run(f"{line} --json").out)


def test_the_text_and_the_json_give_the_same_figures_and_play(run, odds):
    text, found = run(f"adversaries orc --count 2 {PARTY}").out, odds(f"adversaries orc --count 2 {PARTY}")
    assert text.startswith(f"Orc × 2\n  Chance of winning       {found['win_chance']:.1%} ± ")
    assert all(f"  {line}\n" in text for line in found["assumes"])
    assert (found["id"], found["count"], found["settled"], found["exact"]) == ("orc", 2, True, False)
    assert 0 < max(found["errors"]["win_chance"], found["errors"]["death_risk"]) <= 0.01


@pytest.mark.parametrize(
    ("better", "said"),
    [
        ("--defense 9", "and Defense 9."),
        ("--armor 2,9", "Armor 2/9."),
        ("--bonus 4", "an Effect bonus of 4/4."),
        ("--action attack-mind", "They attack only its Mind."),
        ("--without war-axe", "Left out: War axe."),
    ],
)
def test_each_option_counts_and_is_stated(odds, better, said):
    plain, helped = (odds(f"adversaries orc --scores 4,4 --bp 3 {more}") for more in ("", better))
    assert helped["win_chance"] > plain["win_chance"] + 0.02
    assert said in " ".join(helped["assumes"])


def test_only_magic_harms_a_ghosts_body(odds):
    plain, magic = (
        odds(f"adversaries ghost --scores 14 --action attack {more}") for more in ("", "--with Magical")
    )
    assert plain["win_chance"] == 0 < magic["win_chance"]


def test_the_saved_heroes_are_taken_or_else_the_samples(odds, home):
    samples = odds("encounters the-flooding-crypt")
    assert "four samples" in samples["assumes"][0]
    with closing(Session(home)) as session:
        session.do("sample-heroes")
    saved, armored = odds("encounters the-flooding-crypt"), odds("encounters the-flooding-crypt --armor 9")
    assert saved["death_risk"] == samples["death_risk"] > armored["death_risk"]
    assert (
        armored["assumes"][0] == "For Ada, Bo, Cleo and Dunstan, as they are in the saved game, with Armor 9."
    )


def test_a_file_brings_in_what_lies_beside_it(odds, tmp_path):
    with_files(
        tmp_path / "elsewhere",
        challenges_alarm="points = 1; actions.hush = 0; when_won = [{ adversary = 'wall' }]",
        adversaries_wall="points = 1; reaction = 0; defense = 'NA'",
    )
    found = odds(f"challenges {tmp_path}/elsewhere/challenges/alarm.toml --scores 6")
    assert (found["win_chance"], found["undecided"], found["expected_rounds"]) == (0, 1, 100)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("adversaries trol", "Did you mean troll?"),
        ("adversaries troll --count 0", "from 1 to 200, not '0'"),
        ("adversaries troll --count three", "from 1 to 200, not 'three'"),
        ("adversaries troll --defense 1,2", "one for each of the 4"),
        ("adversaries troll --bonus x", "--bonus must be a whole number"),
        ("adversaries troll --without clubb", "Did you mean club?"),
        ("adversaries troll --action club", "no action 'club'"),
        ("adversaries ghost --with magicc", "Did you mean magic?"),
        ("encounters toll-at-the-ford --on fog", "no condition 'fog'"),
    ],
)
def test_bad_input_is_one_plain_message(run, line, why):
    printed = run(line, status=2)
    assert why in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
