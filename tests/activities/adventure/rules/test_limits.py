"""A limit cuts a line short, and says so. It never refuses one, which might be the only way on."""

from tests.rig.adventure import Story, with_file

RISING = "points = 1\nescalating = 1\nround = '1 second'\n"


def every_round(instruction, triggers):
    return ("[[triggers]]\nevery_round = true\ndo = [" + f"{instruction}," * 20 + "]\n") * triggers


def test_time_stops_short_after_an_awaited_roll_too(tmp_path):
    halting = "rolls.r = { score = 'luck', ds = 2 }\ntriggers = [{ round = 1, do = [{ roll = 'r' }] }]"
    story = Story(
        "challenge own; wait 1 day; answer 5; answer 5", library=with_file(tmp_path, RISING + halting)
    )
    assert story.told("limit") == [
        "Too much happens at once, so time stops 18 hours 26 minutes 38 seconds short."
    ]
    assert (story.adventure.clock, story.awaited) == (20_002, None)
    assert story.then("round").adventure.clock == 20_003


def test_a_rest_that_is_cut_short_heals_nobody(tmp_path):
    library = with_file(tmp_path, RISING + every_round("{ points = 0 }", 1))
    story = Story("hp Ada 3; challenge own; rest", library=library)
    assert story.told("limit")[0].endswith("short, and nobody is rested.")
    assert (story.body("Ada"), story.adventure.clock) == (3, 953)


def test_one_round_end_follows_only_so_many_instructions(tmp_path):
    library = with_file(tmp_path, "points = 1\ncounters.n = 0\n" + every_round("{ count = 'n' }", 100))
    story = Story(*["challenge own"] * 14, "round", library=library)
    assert story.told("limit") == ["That sets off over 25,000 things at once, so the rest are left out."]
    assert [each.counters["n"] for each in story.adventure.open][11:] == [2000, 987, 0]
    assert {rounds for _, _, rounds in story.challenges} == {1}


def test_with_too_many_rolls_waiting_one_can_still_be_answered_and_a_death_check_is_kept(tmp_path):
    rolls = "rolls.r = { die = 6, ds = 2, always = [{ roll = 's' }, { harm = 9, who = 'everyone' }] }\n"
    rolls += "rolls.s = { die = 6, ds = 2 }\n"
    library = with_file(tmp_path, "points = 9\n" + rolls + every_round("{ roll = 'r' }", 26))
    story = Story("challenge own; round", library=library)
    assert story.told("limit") == ["There are 500 rolls waiting, so any more are waived."]
    assert len(story.adventure.awaited_rolls) == 500
    waiting = story.then("answer 3").adventure.awaited_rolls
    assert (len(waiting), [each.who for each in waiting if not each.roll]) == (500, ["Ada", "Bo"])
    story = story.then("hp Ada 0; hp Ada -1")
    assert [each.who for each in story.adventure.awaited_rolls if not each.roll] == ["Ada"]
