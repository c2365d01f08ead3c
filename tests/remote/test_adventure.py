"""Checks and the challenge library, as a phone asks for them."""

import pytest

from pi_app.rules.adventure.terms import Check
from tests.rig.phone import Refused

REPAIR = {"verb": "check", "hero": "Ada", "action": "repair"}


def test_the_prop_states_a_checks_terms_and_odds(phone):
    phone.do("hero Ada 8", "challenge towering-cliff")
    terms = phone.ask("terms", attempt={"verb": "check", "hero": "Ada", "action": "climb", "score": 5})
    assert (terms["base"], terms["ds"], terms["dice"], terms["chance"]) == (5, 7, "d12", "50.0%")
    assert terms["reasons"] == ["DS +1 wet", "DS +1 wind"]


def test_a_check_falls_the_same_from_phone_and_button_so_undo_is_no_free_reroll(prop, phone):
    phone.do("hero Ada 8 usual 14", "challenge sinking-ship")
    rolled = set()
    for roll in (lambda: phone.tap("roll", attempt=REPAIR), lambda: prop.tap("left")):
        prop.on_loop(prop.table.act, prop.table.base.propose, Check(**REPAIR))
        roll()
        rolled.add(prop.history[2])
        prop.type("undo")
    assert len(rolled) == 1


def test_a_check_is_not_told_while_its_dice_still_tumble(prop, phone, monkeypatch):
    monkeypatch.setattr("pi_app.controls.encounter.encounter.throw_seconds", lambda dice: 1000)
    phone.do("hero Ada 8 usual 14", "challenge sinking-ship")
    before = phone.view
    phone.tap("roll", attempt=REPAIR)
    assert prop.game.adventure.last and not phone.view["stamp"]
    assert [phone.view[part] for part in ("story", "heroes", "encounter")] == [
        before[part] for part in ("story", "heroes", "encounter")
    ]


def test_a_hero_may_resist_a_disease(prop, phone):
    phone.do("hero Ada 8 toughness 3")
    attempt = {"verb": "resist", "hero": "Ada", "target": "filth-fever"}
    terms = phone.ask("terms", attempt=attempt)
    assert (terms["ds"], terms["dice"]) == (4, "d8")
    phone.tap("roll", attempt=attempt, total=3)
    assert phone.view["encounter"]["selected"]["name"].endswith("Filth Fever (Ada)")


def test_the_prop_cannot_roll_for_a_hero_whose_score_it_does_not_know(prop, phone):
    phone.do("hero Ada 8", "challenge sinking-ship")
    with pytest.raises(Refused, match="score"):
        phone.tap("roll", attempt=REPAIR)


def test_the_phone_shows_what_is_the_gms_alone(phone):
    phone.do("hero Ada 8", "challenge gather-information", "hide", "round", "round", "round")
    selected = phone.view["encounter"]["selected"]
    assert (selected["hidden"], selected["points"], len(selected["notices"])) == (True, 12, 1)
    secrets = [event["text"] for event in phone.view["story"]["steps"][0]["events"] if event.get("secret")]
    assert secrets == selected["notices"]


def test_an_aid_has_a_ds_until_the_gm_chooses_one(phone):
    phone.do("hero Ada 8", "challenge sinking-ship")
    aid = REPAIR | {"verb": "aid"}
    assert [phone.ask("terms", attempt=aid | chosen)["ds"] for chosen in ({}, {"ds": 0})] == [2, 0]


def test_only_a_gm_who_typed_is_told_what_to_type(phone):
    phone.do('hero "Dr. Bo" 8', "hero Ada 8", "challenge sinking-ship")

    def refusal(ask, **details):
        with pytest.raises(Refused) as refused:
            phone.tap(ask, **details)
        return str(refused.value)

    assert refusal("do", command="challenge fireblood").endswith("Write: challenge fireblood HERO")
    assert refusal("do", command=["challenge", "fireblood"]) == "Fireblood is Linked to one hero."
    assist = REPAIR | {"verb": "assist", "target": "Dr. Bo"}
    assert refusal("terms", attempt=assist) == "The DS is Dr. Bo's AS, which the prop does not know yet."
    phone.do("hp Ada 0")
    assert refusal("roll", attempt=REPAIR, total=3) == "The prop is waiting for Ada's Death Check."
    phone.do("skip")
    assert refusal("terms", attempt=REPAIR) == "Ada is Incapacitated, and can only try their own Recovery."


def test_a_file_is_replaced_only_when_the_gm_says_so(prop, phone):
    phone.ask("save", entry="pit", changes={"points": 4})
    assert phone.ask("draft", entry="my-pit", changes={"points": 5})["replaces"]
    with pytest.raises(Refused, match="in your folder already"):
        phone.ask("save", entry="my-pit", changes={"points": 5})
    assert prop.app.session.library["my-pit"].points == 4
    phone.ask("save", entry="my-pit", changes={"points": 5}, replace=True)
    assert prop.app.session.library["my-pit"].points == 5


@pytest.mark.parametrize("name", ["../../settings", "/etc/x", "..\\x", ".", "", "a\0b"])
def test_a_file_name_cannot_leave_the_gms_folder(phone, home, name):
    saved = phone.ask("save", file=name, text="points = 3\n[actions]\ngo = 4")
    assert list(home.parent.rglob("*.toml")) == [home / "challenges" / f"{saved}.toml"]


def test_a_file_with_mistakes_is_not_saved(phone, home):
    with pytest.raises(Refused, match="line 1"):
        phone.ask("save", file="bad", text='points = "many"')
    assert not list(home.rglob("*.toml"))


def test_a_broken_file_in_the_folder_is_listed_and_can_be_read_to_mend(phone, home):
    assert len(phone.ask("catalogue")["entries"]) == 17
    (home / "challenges").mkdir()
    (home / "challenges" / "Bad One.toml").write_text("points = 0")
    (problem,) = phone.ask("catalogue")["problems"]
    assert phone.ask("entry", entry=problem["id"]) == {"id": "bad-one", "text": "points = 0"}
