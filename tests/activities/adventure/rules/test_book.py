"""The book's own worked examples give its numbers, and its three sample encounters can be played through."""

import pytest

from pi_app.activities.adventure.rules.quick_verbs import SIZES
from tests.rig.adventure import FIGHTERS, Story, with_files

AMICUS = "hero Amicus 6 toughness 3; hero Ezarel 5"


def opened(home, keys, *lines, **options):
    return Story("challenge own", *lines, library=with_files(home, challenges_own=keys), **options)


def test_each_size_is_within_its_row_of_the_table():
    rows = {"tiny": (0, 4), "small": (5, 9), "medium": (10, 24), "large": (25, 49), "enormous": (50, 999)}
    assert list(SIZES) == list(rows)
    assert all(
        low <= Story(f"quick-challenge {size} ds 6").points[0] <= high for size, (low, high) in rows.items()
    )


def test_a_pile_of_sand_is_one_size_by_shovel_or_pitchfork():
    story = Story("quick-challenge 12 ds 3 name Sand", "check Ada shovel 10 ds 3; check Bo pitchfork 10 ds 9")
    assert story.points == [12 - 7 - 1]


def test_a_stone_wall_is_immune_to_fire(home):
    wall = 'points = 20; actions.breach = 6; protections = [{ against = ["fire"], immunity = true }]'
    assert [opened(home, wall, f"check Ada breach 10 {how}").points for how in ("with fire", "")] == [
        [20],
        [16],
    ]


def test_a_thick_hide_takes_3_off_physical_attacks_alone():
    story = Story("quick-adversary 20 defense 4 score 5 armor 3")
    lines = ("attack 11", "attack-spirit 11", "scare 11 ds 4")
    assert [story.then(f"check Ada {line}").points[0] for line in lines] == [16, 13, 13]


def test_immunity_to_deception_is_the_gms_to_apply(home):
    guard = 'points = 9; actions.deceive = 4; protections = [{ against = ["deceive"], immunity = true }]'
    lines = ("deceive 9", "disguise 9 ds 4 with deceive", "disguise 9 ds 4")
    assert [opened(home, guard, f"check Ada {line}").points[0] for line in lines] == [9, 9, 4]


def test_armor_comes_off_before_resistance_halves_upward(home):
    assert opened(home, "points = 9; armor = 2; resistance = true", "check Ada hit 7 ds 0").points == [6]


def test_the_ghost_and_the_skeleton():
    assert Story("adversary ghost; check Ada attack 30").points == [30]
    assert Story("adversary skeleton; check Ada attack 11 with stabbing").points == [8 - 3]


def test_timed_2_and_escalating_2():
    assert Story("quick-challenge 5 ds 6 timed 2; round").challenge[0] == "open"
    assert Story("quick-challenge 5 ds 6 timed 2; round; round").challenge[0] == "failed"
    assert Story("quick-challenge 5 ds 6 escalating 2; round; round").points == [9]


def test_the_saboteur_behind_the_door(home):
    door = (
        'points = 6; race = { rival = "The saboteur", points = 8 }; when_lost = [{ open = "sinking-ship" }]'
    )
    story = opened(home, door, "check Ada force 9 ds 6; rival 9 ds 4")
    assert (story.points, story.json["challenges"][0]["rival_points"]) == ([3], 3)
    assert story.then("check Bo force 9").challenges == [("overcome", 0, 0)]
    late = story.then("round; rival 7")
    assert late.challenges == [("failed", 3, 1), ("open", 6, 0)]
    assert late.then("check Ada repair 14; round").points == [3, 6]


def test_thugs_hold_a_door_shut(home):
    door = 'points = 6; opposed = true; triggers = [{ points = 10, do = [{ end = "failed" }] }]'
    story = opened(home, door, "check Ada push 8 ds 6; rival 7 ds 4")
    assert (story.challenge, story.then("rival 7").challenge) == (("open", 7, 0), ("failed", 10, 0))


def test_a_pit_is_leapt_or_it_is_not():
    story = Story("quick-challenge 4 ds 5 one-shot solo", "check Ada attempt 8; check Bo attempt 9")
    assert story.challenges == [("open", 4, 0), ("overcome", 0, 0)]


def test_anyone_may_cure_a_disease_that_only_its_victim_suffers():
    story = Story("challenge filth-fever Bo")
    assert (story.ds("Ada", "cure"), story.ds("Bo", "cure")) == (12, 13)


def test_a_poison_costs_2_bp_at_4_8_and_10_cp(home):
    triggers = ", ".join(f"{{ points = {points}, do = [{{ harm = 2 }}] }}" for points in (4, 8, 10))
    library = with_files(
        home, challenges_own=f"points = 2; escalating = 2; linked = true; triggers = [{triggers}]"
    )
    after = [Story("challenge own Ada", *["round"] * n, library=library).body("Ada") for n in range(1, 6)]
    assert after == [6, 6, 4, 2, 2]


def test_reinforcements_come_unless_it_is_over_by_the_end_of_round_3(home):
    scout = 'base = "goblin"; triggers = [{ round = 3, do = [{ adversary = "goblin", times = 2 }] }]'
    story = Story("adversary scout; round; round", library=with_files(home, adversaries_scout=scout))
    assert (story.points, story.then("round").points) == ([4], [4, 4, 4])
    assert story.then("check Ada attack 9; round").points == [0]


@pytest.mark.parametrize("when", ["when_won = [{}]", "triggers = [{{ points = 0, do = [{}] }}]"])
def test_a_slime_splits_into_two_of_5_cp(home, when):
    split = when.format('{ adversary = "small-slime", times = 2 }')
    library = with_files(
        home,
        adversaries_slime=f"points = 10; reaction = 1; defense = 2; {split}",
        adversaries_small_slime="points = 5; reaction = 1; defense = 2",
    )
    story = Story("adversary slime; check Ada attack 12", library=library)
    assert story.challenges == [("overcome", 0, 0), ("open", 5, 0), ("open", 5, 0)]
    assert (story.adventure.acted, story.then("check Bo attack 7").points) == (("Ada",), [0, 5, 0])


def test_rain_is_a_drawback_from_round_3():
    story = Story("challenge towering-cliff; round")
    assert story.then("round").ds("Ada", "climb") == story.ds("Ada", "climb") + 1


def test_the_highest_reaction_goes_first_and_an_adversary_does_not_roll():
    story = Story("adversary wolf; adversary giant; order; answer 4; answer 9")
    assert story.json["order"] == ["Bo", "wolf", "Ada", "giant"]


def test_poison_at_0_bp_gives_amicus_another_wound_and_a_death_check(home):
    poison = "points = 5; linked = true; triggers = [{ every_round = true, do = [{ harm = 1 }] }]"
    library = with_files(home, challenges_own=poison)
    story = Story("hp Amicus 0; answer 4; challenge own Amicus; round", heroes=AMICUS, library=library)
    assert (story.hero("Amicus"), story.awaited) == ((0, 6, 2, "incapacitated"), ("Amicus", "Death Check", 2))


def test_ezarel_gives_amicus_3_bp_at_ds_2():
    story = Story("hp Amicus 0; answer 4; hp Amicus -1; answer 4; recover Ezarel Amicus 5", heroes=AMICUS)
    assert (story.last[0], story.hero("Amicus")) == (2, (3, 6, 2, "well"))


def test_a_non_lethal_blow_wounds_with_no_death_check_even_at_0_bp():
    story = Story("adversary villager; act attack Bo 15 with non-lethal", heroes=FIGHTERS)
    again = story.then("act attack Bo 2 with non-lethal")
    assert [(each.hero("Bo")[2], each.awaited) for each in (story, again)] == [(1, None), (2, None)]


def test_a_week_of_rest_is_a_check_at_the_total_of_wounds_on_the_gms_word():
    story = Story("wounds Ada 1; skip; wounds Ada mind 2; skip; skip; wait 1 week", heroes=FIGHTERS)
    tried = story.then("try Ada willpower 3 ds 3")
    assert (tried.last, tried.adventure.last.success) == ((3, 4), True)
    assert tried.then("wounds Ada mind -1").hero("Ada")[2] == 2


def test_the_sums_of_wounds():
    story = Story("wounds Ada 1; skip; wounds Ada mind 2; skip; skip; wounds Ada spirit +1", heroes=FIGHTERS)
    assert story.awaited == ("Ada", "Death Check", 4)
    dying = story.then("answer 3")
    lines = ("stabilise Bo Ada 9", "treat-wounds Bo Ada mind 9", "recover Bo Ada 9", "recover Bo Ada mind 9")
    assert [dying.then(line).last[0] for line in lines] == [4, 6 + 4, 1, 2]


def test_a_secret_door_and_a_toy_horse():
    door = Story("quick-challenge 10 ds 6 hidden; check Ada attempt 11; round; check Bo attempt 9")
    assert (door.points, " CP" in door.public) == ([2], False)
    hours = [f"check Ada attempt {total}; round" for total in (3, 5, 2, 6)]
    horse = Story("quick-challenge 6 ds 4 round 1 hour", *hours, "check Ada attempt 7")
    assert (horse.challenge, horse.adventure.clock) == (("overcome", 0, 4), 4 * 3600)


def test_a_chieftain_with_1_cp_left_does_not_say_so():
    story = Story("adversary goblin hidden; check Ada attack 8")
    assert (story.points, " CP" in story.public) == ([1], False)


def test_trolls_in_the_mountains(home):
    bridge = "[adversaries]; troll = 3; [challenges.hollow]; times = 0; points = 5; actions.climb = 6"
    library = with_files(home, encounters_bridge=bridge)
    story = Story("encounter bridge; order; answer 7; answer 4", heroes=FIGHTERS, library=library)
    assert story.json["order"] == ["Ada", "Bo", "troll", "troll", "troll"]
    story = story.then(
        "check Ada attack 24 bonus 2; check Bo attack 16; act regenerate 6; act club Ada 9;"
        "act club Bo 10 by troll 2; act club-quake 7 by troll 3"
    )
    assert (story.points, story.body("Ada"), story.body("Bo"), story.json["turn"]) == (
        [20, 45, 45],
        12,
        1,
        None,
    )
    story = story.then("round; check Ada attack 26; act club Bo 3 by troll 2; answer 4; round")
    assert (story.points, story.hero("Bo")[:4]) == ([0, 45, 45], (0, 12, 1, "incapacitated"))
    story = story.then("check Ada attack 49; recover Bo 6; answer 8; round; check Ada attack 13")
    assert (story.points, story.body("Bo")) == ([0, 45, 0], 5)
    story = story.then("check Bo attack 51; challenge hollow; check Ada climb 9; round; check Ada climb 8")
    assert [status for status, *_ in story.challenges] == ["overcome"] * 4
    assert story.then("reset; rest").hero("Bo")[:4] == (12, 12, 1, "well")


def test_arrival_in_longhollow(home):
    village = """round = "1 hour"
        challenges.find-the-hunter = { points = 10, timed = 3, actions = { ask = 6 } }
        challenges.get-the-room = { times = 0, points = 6, actions = { persuade = 6 } }
        challenges.build-a-camp = { times = 0, points = 5, when_won = [{ adversary = "wolf", times = 2 }] }
    """
    story = Story(
        "encounter village; check Ada ask 9; round", library=with_files(home, encounters_village=village)
    )
    found = story.then(
        "check Bo ask 10; round; check Ada ask 9; challenge get-the-room; check Bo persuade 12"
    )
    assert (found.challenges, found.adventure.clock) == ([("overcome", 0, 2), ("overcome", 0, 0)], 2 * 3600)
    camping = story.then("round; round; challenge build-a-camp; check Ada build 9 ds 4")
    assert camping.challenges == [("failed", 7, 3), ("overcome", 0, 0), ("open", 9, 0), ("open", 9, 0)]
    assert camping.then("check Ada attack 13; check Bo attack 13").adventure.open == []


KITCHEN = """
[challenges]
search = { points = 12, hidden = true, actions = { rummage = 3 }, won = "A fine dagger." }
filth-fever = { caught = { score = "toughness", ds = 7 } }

[adversaries.green-slime]
times = 0
points = 14
reaction = 2
defense = 2
actions.engulf = 5
triggers = [{ round = 3, do = [{ adversary = "bugbear", times = 2 }] }]

[adversaries.bugbear]
times = 0
base = "orc"
points = 10
"""


def test_the_vile_kitchen(home):
    story = Story("encounter kitchen", heroes=FIGHTERS, library=with_files(home, encounters_kitchen=KITCHEN))
    assert len(story.then("resist Bo filth-fever 7").challenges) == 1
    story = story.then("resist Bo filth-fever 6; adversary green-slime; order; answer 3; answer 8")
    story = story.then("check Bo attack 8; act engulf Ada 8; round; round")
    assert (story.points, story.body("Ada")) == ([12, 5, 9], 17)
    story = story.then("round")
    assert story.json["order"] == ["Bo", "bugbear", "bugbear", "Ada", "green-slime"]
    assert story.adventure.challenges[-1].encounter_round == 4
    story = story.then("check Ada attack 11; check Bo attack 15; check Ada frighten 14 ds 4; select search")
    story = story.then("check Ada rummage 10; round; check Ada rummage 8")
    assert [status for status, *_ in story.challenges] == ["overcome", "open", *["overcome"] * 3]
    assert "A fine dagger." in story.public and "12" not in story.public.partition("Kitchen")[2]
    assert [each["id"] for each in story.then("reset").json["challenges"]] == ["filth-fever"]
