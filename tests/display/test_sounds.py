from typing import get_args

import numpy as np
import pytest

from pi_app.display.sounds import samples
from pi_app.parts import SAMPLE_RATE
from pi_app.scenes import Cue

cues = pytest.mark.parametrize("cue", get_args(Cue))


def wave(cue):
    return np.frombuffer(samples(cue), np.int16) / 32768


@cues
def test_a_cue_is_heard_at_once_and_neither_clips_nor_clicks(cue):
    sound = wave(cue)
    assert 0.25 < abs(sound).max() < 0.95
    assert abs(sound[: SAMPLE_RATE // 10]).max() > 0.1
    assert abs(sound[0]) < 0.005
    assert abs(sound[-40:]).max() < 0.005
    assert abs(sound.mean()) < 0.01


@cues
def test_a_small_speaker_can_play_it(cue):
    power = abs(np.fft.rfft(sound := wave(cue))) ** 2
    pitches = np.fft.rfftfreq(len(sound), 1 / SAMPLE_RATE)
    assert power[(pitches > 280) & (pitches < 6000)].sum() > 0.4 * power.sum()


def test_no_two_cues_are_alike():
    assert len({samples(cue) for cue in get_args(Cue)}) == len(get_args(Cue))
