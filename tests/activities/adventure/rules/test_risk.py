import pytest

from pi_app.activities.adventure.forecast.opening import opening
from pi_app.activities.adventure.forecast.report import report
from pi_app.activities.adventure.rules.entries import definition_of
from tests.rig.adventure import BUILT_IN, Story, with_file

SAFE = "points = 6\nround = '1 hour'\nactions.go = 4"
DEADLY = "points = 1\nactions.go = { ds = 0, success = [{ harm = 9 }, { harm = 9 }, { harm = 9 }] }"


@pytest.mark.parametrize(
    ("lines", "text", "reason"),
    [
        ("round", SAFE, None),
        ("challenge stonefoot Ada", SAFE, None),
        (
            "challenge fireblood Ada",
            SAFE,
            "The risk includes Fireblood (Ada), which nobody treats meanwhile.",
        ),
        ("hp Ada 0; answer 1 fumble", SAFE, "Ada is Dying already."),
        ("hp Ada 0", SAFE, "Ada has a Death Check to make already."),
        ("round", DEADLY, "It counts as won even with someone Dying, and nobody stops to heal or stabilise."),
    ],
)
def test_a_likely_win_with_a_likely_death_gives_its_reason(tmp_path, lines, text, reason):
    adventure = Story(lines, heroes="hero Ada 2 usual 4; hero Bo 6 usual 4").adventure
    data, told = report("Own", "", [opening(adventure, "own", with_file(tmp_path, text)["own"])])
    assert data["win_chance"] > 0.99 and (data["death_risk"] > 0.1) == bool(reason)
    assert (data["risk_reasons"], told[5].strip()) == ([reason] if reason else [], reason or "")


def test_a_certain_defeat_says_why_it_need_not_leave_anyone_dying():
    adventure = Story(heroes="hero Ada 2 usual 2").adventure
    giant = definition_of(BUILT_IN.library["adversaries"]["giant"])
    data, _ = report("Giant", "", [opening(adventure, "giant", giant)])
    # Her one Death Check fails only on a 1.
    assert data["win_chance"] < 0.01 and data["death_risk"] == pytest.approx(1 / 6, abs=0.015)
    assert data["risk_reasons"] == [
        "A fight is lost once no hero stands. What befalls them then is not counted."
    ]
