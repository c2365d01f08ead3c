"""What the firmware makes of a drop, against what really happened in the lane."""

import random

import pytest

from tests.rig.pico.chute import NEVER
from tests.rig.pico.light import Room
from tests.rig.tower_model import ModelTower


@pytest.fixture
def tower():
    return ModelTower()


def drop(tower, number=1):
    return tower.ask(f"ROLL {number} L")[-1].removeprefix(f"LANE L {number} ")


@pytest.mark.parametrize("top", range(1, 7))
def test_both_gates_open_together_and_the_top_faces_are_reported(tower, top):
    left, right = tower.chutes
    left.load(top, rumbles=1)
    right.load(7 - top, rumbles=1)
    replies = tower.ask("ROLL 9 LR")
    assert sorted(replies[2:]) == [f"LANE L 9 {top}", f"LANE R 9 {7 - top}"]
    assert abs(left.openings[0] - right.openings[0]) <= 1
    assert not left.gate_open and not right.gate_open


def test_a_gate_waits_for_the_other_lanes_slower_check(tower):
    del tower.flash["die-L.json"]
    tower.restart()
    tower.ask("ROLL 1 LR")
    assert abs(tower.chutes[0].openings[0] - tower.chutes[1].openings[0]) <= 1


def test_the_rumble_runs_from_half_a_second_after_release_to_1_7(tower):
    chute = tower.chutes[0]
    chute.load(2, rumbles=1)
    assert drop(tower) == "2"
    assert chute.rumbles == [(chute.openings[0] + 500, chute.openings[0] + 1700)]


def test_a_second_rumble_saves_a_cocked_die(tower):
    tower.chutes[0].load(4, rumbles=2)
    assert drop(tower) == "4"


@pytest.mark.parametrize(
    ("fate", "outcome"),
    [
        (None, "EMPTY"),
        ({"sticks": "in"}, "JAM"),
        ({"sticks": "below"}, "JAM"),
        ({"rumbles": NEVER}, "COCKED"),
    ],
)
def test_each_failure_has_its_own_name_after_one_more_rumble(tower, fate, outcome):
    if fate:
        tower.chutes[0].load(1, **fate)
    assert drop(tower) == outcome
    assert len(tower.chutes[0].rumbles) == 2


def test_a_colour_that_was_not_taught_is_unsure(tower):
    tower.chutes[0].paints = ("ORANGE",) * 6
    tower.chutes[0].load(1)
    assert drop(tower) == "UNSURE"


def test_a_blocked_beam_keeps_the_gate_shut(tower):
    tower.chutes[0].beam_broken = True
    assert drop(tower) == "JAM"
    assert tower.chutes[0].openings == []


def test_a_die_left_lying_in_the_tray_is_no_roll_even_when_another_is_loaded(tower):
    tower.chutes[0].lay(3)
    tower.chutes[0].load(5)
    assert drop(tower) == "COVERED"
    assert tower.chutes[0].openings == []


def test_a_die_put_down_by_hand_after_release_is_no_roll(tower):
    tower.clock.after(600, lambda: tower.chutes[0].lay(3))
    assert drop(tower) == "EMPTY"


def test_a_hand_in_the_tray_is_no_roll(tower):
    tower.chutes[0].load(3)
    tower.clock.after(1500, lambda: setattr(tower.chutes[0], "hand", True))
    assert drop(tower) == "UNSURE"


def test_nothing_is_reported_for_a_die_that_nobody_asked_for(tower):
    tower.chutes[0].lay(3)
    assert tower.run(60_000) == []


@pytest.mark.parametrize("seed", range(6))
def test_room_light_brighter_than_the_lamp_is_cancelled(seed):
    tower = ModelTower(seed)
    tower.board.room.change(0, level=4000)
    tower.chutes[0].load(seed + 1)
    assert drop(tower) == str(seed + 1)


def test_flashing_room_light_never_gives_a_wrong_face():
    tower = ModelTower(room=Room(random.Random(1), brightest=5000, mean_gap_ms=400))
    outcomes = []
    for number in range(200):
        tower.chutes[0].clear()
        tower.chutes[0].load(number % 6 + 1)
        outcome = drop(tower, number)
        outcomes.append("right" if outcome == str(number % 6 + 1) else outcome)
    assert {"right", "UNSURE"} <= set(outcomes) <= {"right", "UNSURE", "COVERED", "COCKED"}


def test_sunlight_that_dazzles_the_sensor_is_unsure(tower):
    tower.board.room.change(0, level=30_000)
    tower.chutes[0].load(1)
    assert drop(tower) == "UNSURE"


def test_a_missing_sensor_spoils_only_its_own_lane_and_is_picked_up_again(tower):
    tower.board.sensors[0].wired = False
    tower.restart()
    assert tower.ask("HELLO 1")[0].split()[2] == "NOSENSOR"
    lost, _ = tower.chutes[0].load(1), tower.chutes[1].load(2)
    assert tower.ask("ROLL 1 LR")[2:] == ["LANE L 1 NOSENSOR", "LANE R 1 2"]
    assert lost.flat
    tower.board.sensors[0].wired = True
    tower.chutes[0].clear()
    tower.chutes[0].load(6)
    assert drop(tower, 2) == "6"


@pytest.mark.parametrize(("chip_id", "outcome"), [(0x44, "3"), (0x4D, "3"), (0x10, "3"), (0xEE, "NOSENSOR")])
def test_each_kind_of_tcs3472_is_read_and_no_other_chip(tower, chip_id, outcome):
    tower.board.sensors[0].chip_id = chip_id
    tower.restart()
    tower.chutes[0].load(3)
    assert drop(tower) == outcome


@pytest.mark.parametrize("ms", range(1900, 2400, 40))
def test_a_sensor_that_loses_power_mid_reading_gives_the_right_face_or_none(tower, ms):
    tower.chutes[0].load(5)
    tower.clock.after(ms, tower.board.sensors[0].restart)
    assert drop(tower) in ("5", "NOSENSOR")
    assert tower.chutes[0].lamp_span[1] is not None


def test_a_repeated_request_drops_nothing_even_after_later_rolls(tower):
    chute = tower.chutes[0]
    for number in (*range(90_000, 90_020), 7):
        chute.clear()
        chute.load(4)
        drop(tower, number)
    assert tower.ask("ROLL 7 L") == tower.ask("ROLL 90000 L") == ["LANE L 7 4"]
    assert len(chute.openings) == 21


def test_a_face_outlives_a_power_cut(tower):
    tower.chutes[0].load(3)
    drop(tower)
    tower.restart()
    assert tower.ask("ROLL 1 L") == ["LANE L 1 3"]


def test_a_drop_that_a_power_cut_interrupts_is_neither_read_nor_repeated(tower):
    tower.chutes[0].load(3)
    tower.ask("ROLL 1 L", ms=1000)
    tower.restart()
    assert tower.ask("ROLL 1 L") == ["LANE L 1 RESET"]
    assert len(tower.chutes[0].openings) == 1


def test_a_full_flash_does_not_stop_a_roll(tower):
    tower.flash.full = True
    tower.chutes[0].load(3)
    assert drop(tower) == "3"


def test_the_firmware_never_blocks_on_a_write_when_nobody_reads(tower):
    tower.chutes[0].load(3)
    tower.usb.inbound = b"roll 1 l\n"
    for _ in range(2000):
        tower.usb.inbound += b"hello\n"
        tower.clock.run_to(tower.clock.ms + min(10, tower.firmware.step()))
    assert tower.usb.stalls == 0
    assert len(tower.firmware.port.unsent) <= 512
    assert "" not in tower.run(10)
    assert tower.ask("ROLL 1 L") == ["LANE L 1 3"]
