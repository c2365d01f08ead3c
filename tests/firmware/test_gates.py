"""The servos' pulses, against the printed tower and as calibrated."""

from pathlib import Path

import numpy as np
import pytest

from firmware import pins
from hardware.models import lane, prop
from pi_app.sides import SIDES
from tests.rig.tower_model import ModelTower

# An SG90 turns half a turn from 500 to 2,500 µs, anticlockwise as seen from its horn.
DEGREES_PER_US = 180 / 2000


@pytest.mark.parametrize("side", SIDES)
def test_each_gate_swings_down_by_about_80_degrees(side):
    shaft = (prop.LANES[side.word] @ lane.SERVO)[:3, 2]
    leaf = (prop.LANES[side.word] @ lane.HINGE)[:3, 1]
    degrees = (pins.USUAL_PULSES_US["open"][side] - pins.USUAL_PULSES_US["shut"][side]) * DEGREES_PER_US
    assert np.cross(shaft, leaf)[2] * degrees == pytest.approx(-80, abs=3)


@pytest.mark.parametrize(
    ("stored", "pulses"),
    [
        ((Path(__file__).parents[1] / "fixtures" / "gate-pulses.json").read_text(), [1522, 1467, 640, 2380]),
        ('{"open": [600, 2400]}', [1500, 1500, 600, 2400]),
        *((damaged, [1500, 1500, 2400, 600]) for damaged in ("", "[]", '{"shut": [], "open": "xy"}')),
    ],
)
def test_the_servos_get_the_calibrated_pulses_or_else_the_usual(stored, pulses):
    tower = ModelTower()
    tower.flash["gate-pulses.json"] = stored
    tower.restart()
    shut = [chute.pulse_us for chute in tower.chutes]
    tower.ask("ROLL 1 LR", ms=1000)
    assert shut + [chute.pulse_us for chute in tower.chutes] == pulses
