"""Mind and Spirit work as Body does, and stay out of sight until they matter."""

import pytest

from pi_app.activities.adventure.rules.needs import Need
from pi_app.activities.adventure.rules.terms import Check
from tests.rig.adventure import DREAD, FIGHTERS, Story, options, with_files
from tests.rig.rules import summary


def fight(*lines):
    return Story(*lines, heroes=FIGHTERS)


def ada(story):
    return story.json["heroes"]["Ada"]


def test_a_pool_is_in_the_json_once_given_and_on_show_once_harmed():
    story = fight()
    assert (ada(story)["mind"], ada(story)["spirit"], "mind" in story.json["heroes"]["Bo"]) == (6, 9, False)
    assert summary(story.steps[-1].game)[0] == "Ada: 20 of 20 BP, well"
    assert "4 of 6 Mind Points, well" in summary(story.then("hp Ada mind -2").steps[-1].game)[0]


@pytest.mark.parametrize(("pool", "score"), [("body", 3), ("mind", 4), ("spirit", 5)])
def test_each_pool_has_its_own_attribute(pool, score):
    down = fight(f"hp Ada {pool} 0")
    assert (ada(down)[pool], ada(down)["wounds"], ada(down)["state"]) == (0, 1, "incapacitated")
    assert down.then("answer 2").last == (1, score)
    breathing = down.then(f"answer 2; recover Ada {pool} 4")
    assert (breathing.last, ada(breathing)[pool], ada(breathing)["state"]) == ((1, score), 3, "well")
    dying = down.then("answer 1 fumble" + "; round" * (score - 1))
    assert (ada(dying)["state"], ada(dying.then("round"))["state"]) == ("dying", "dead")
    assert ada(down.then(f"answer 2; hp Ada {pool} -1"))["wounds"] == 2
    assert ada(down.then("answer 2; rest"))[pool] == ada(fight())[pool]


def test_a_wound_is_treated_or_worsened_by_its_kind():
    story = fight("hp Ada mind 0; answer 5")
    story.refuses("treat-wounds Bo Ada 9", "treat-wounds Bo Ada mind TOTAL")
    assert ada(story.then("treat-wounds Bo Ada mind 7"))["wounds"] == 0
    worse = story.then("treat-wounds Bo Ada mind 1 fumble; answer 5")
    assert (worse.last, worse.adventure.hero("Ada").wounds_of("mind")) == ((2, 4), 2)
    assert ada(story.then("recover Bo Ada 7"))["state"] == "incapacitated"


@pytest.mark.parametrize(
    "line",
    [
        "hero Cy 5 mind-defense 3 mind 7 spirit-armor 2 defense 4",
        "HERO cy 5 Mind_Defence 3 Mind 7 spirit armour 2 body-defense 4",
        "hero Cy 5 mind defense 3 mind points 7 'spirit armor' 2 defence 4",
        "hero Cy 5; score Cy mind defense 3; score Cy mind 7; score Cy spirit-armour 2; score Cy defence 4",
        "hero Cy 5 mind-defense 3 spirit-armor 2 defense 4; hp Cy mind 7",
    ],
)
def test_any_spelling_of_the_keys(line):
    hero = Story(line).adventure.heroes[-1]
    assert (hero.mind_defense, hero.mind, hero.max_mind, hero.spirit_armor, hero.defense) == (3, 7, 7, 2, 4)


@pytest.mark.parametrize("line", ["hp Ada mind -2", "hp ada MIND - 2", "hp Ada -2 mind", "hp Ada mind 4"])
def test_any_spelling_of_a_loss(line):
    assert ada(fight(line))["mind"] == 4


def test_the_story_counts_in_the_pools_own_terms():
    story = fight("wounds Ada 1; skip; wounds Ada mind 1; skip; treat-wounds Bo Ada mind 8")
    assert story.told("treated") == ["One of Ada's Mind Wounds heals: 0 left."]
    assert fight("hp Ada mind -1").told("mind-harm") == ["Ada loses 1 Mind Point (the GM's word): 5 left."]


def test_an_actions_name_keeps_its_spelling():
    assert fight("score Ada self-defence 7; try Ada self-defence 5 ds 4").last == (4, 7)


def test_a_hero_may_be_called_mind():
    story = fight("hero Mind 5; hp Mind 1; hp Ada mind 1; recover Ada Mind 3")
    assert (story.body("Mind"), ada(story.then("recover Mind Ada mind 3"))["mind"]) == (4, 4)


def test_what_is_lacking_is_asked_for_and_nothing_else():
    story = Story("adversary ghost")
    story.refuses(
        "act terrifying-visage Ada 7", "Spirit Defense and Ada's Spirit Points.*score Ada spirit-defense"
    )
    story.refuses("hp Ada mind -1", "score Ada mind 8")
    story.refuses("recover Bo Ada mind 5", "Ada's Mind Points")
    offered = {each.check.action: each for each in options(story.adventure, story.adventure.selected)}
    assert (offered["chilling-touch"].terms, offered["chilling-touch"].needs) == (
        None,
        [Need("Bo", "body", True)],
    )
    given = story.then("; ".join(need.line(3) for need in offered["terrifying-visage"].needs))
    assert given.then("act terrifying-visage Bo 5").json["heroes"]["Bo"]["spirit"] == 1
    assert story.then("act chilling-touch Bo 7 ds 5").body("Bo") == 4
    assert story.then("hp Bo 0; skip; act chilling-touch Bo 2").hero("Bo")[2] == 2


def test_an_instruction_harms_any_pool(home):
    dread = "points = 5; any_action.failure = [{ harm = 'miss', pool = 'mind', less_armor = true }]"
    story = Story(
        "challenge own; check Ada stare 2 ds 6",
        heroes=FIGHTERS,
        library=with_files(home, challenges_own=dread),
    )
    assert (ada(story)["mind"], ada(story)["body"], story.told("harm")) == (3, 20, [])


def test_a_check_writes_its_own_line():
    story = fight("adversary orc 2; hp Ada spirit 1")
    for check in (
        Check("recover", "Bo", "Ada", pool="spirit"),
        Check("check", "Ada", action="attack", bonus=2, kinds=("magic", "piercing"), on=("orc", "1")),
    ):
        story = story.then(check.line(7))
    assert (ada(story)["spirit"], story.points) == (8, [6, 12])


def test_harm_to_a_pool_that_is_not_known_yet_is_taken_once_it_is_given(home):
    story = Story(
        "challenge own; check Ada stare 4; check Ada stare 3", library=with_files(home, challenges_own=DREAD)
    )
    assert story.told("asked") == [
        "Ada is to lose 3 Mind Points (Stare, missed by 3). Awaited: Ada's Mind Points."
    ]
    given = story.then("score Ada spirit 9; score Ada mind 5")
    assert (ada(given)["mind"], ada(given)["spirit"], given.awaited) == (0, 9, ("Ada", "Death Check", 1))
    assert ada(given.then("skip; hp Ada mind 5; score Ada mind 6"))["mind"] == 6
