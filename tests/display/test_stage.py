import threading
import time
from queue import Queue

import pytest
from msgspec.structs import replace

from pi_app.display.pages.scenes import CANNOT_DRAW
from pi_app.display.screens import picture
from pi_app.display.sounds import samples
from pi_app.display.stage import Stage
from pi_app.sides import SIDES, Side
from tests.display.measure import pixels
from tests.display.scenes import MOODS, OTHERS, lane, view_of

PATIENCE = 60


class Theatre:
    """Screens and a speaker that report what they get. The wire stalls while `flowing` is clear."""

    def __init__(self):
        self.frames, self.sounds = Queue(), Queue()
        self.flowing = threading.Event()
        self.flowing.set()

    def show(self, side, picture, changed):
        self.frames.put((side, picture.copy()))
        self.flowing.wait(PATIENCE)

    def play(self, samples, volume):
        self.sounds.put((samples, volume))

    def expect(self, view, sides=SIDES):
        for side in sides:
            got_side, got = self.frames.get(timeout=PATIENCE)
            assert got_side == side
            assert (pixels(got) == pixels(picture(view, side, time.monotonic()))).all()


@pytest.fixture
def theatre():
    return Theatre()


@pytest.fixture
def stage(theatre):
    stage = Stage(theatre, theatre, round=False)
    yield stage
    theatre.flowing.set()
    stage.close()


def test_a_still_view_is_drawn_once(stage, theatre):
    view = view_of(OTHERS["menu"])
    for volume in (0.1, 0.2, 0.3):
        stage.present(view)
        stage.cue("tick", volume)
        assert theatre.sounds.get(timeout=PATIENCE) == (samples("tick"), volume)
    theatre.expect(view)
    assert theatre.frames.empty()


def test_a_stalled_wire_blocks_nobody_and_the_newest_view_wins(stage, theatre):
    theatre.flowing.clear()
    stage.present(first := view_of(lane("ready", hp=50)))
    theatre.expect(first, [Side.LEFT])
    for hp in range(20):
        stage.present(last := view_of(lane("ready", hp=hp)))
    theatre.flowing.set()
    theatre.expect(first, [Side.RIGHT])
    theatre.expect(last)


def test_an_animation_runs_to_its_last_frame_at_no_more_than_30_a_second(stage, theatre):
    began = time.monotonic()
    stage.present(view := view_of(replace(MOODS["rolling"], since=began)))
    last, count = pixels(picture(view, Side.LEFT, began + 10)), 1
    while not (pixels(theatre.frames.get(timeout=PATIENCE)[1]) == last).all():
        count += 1
    assert count / 2 <= 1 + 30 * (time.monotonic() - began)


def test_a_drawing_error_spoils_only_its_own_screen(stage, theatre):
    good = view_of(OTHERS["gauge"])
    stage.present(replace(good, screens=(lane("waiting", other_filled=9), OTHERS["gauge"])))
    theatre.expect(replace(good, screens=(CANNOT_DRAW, OTHERS["gauge"])))
    stage.present(good)
    theatre.expect(good)


def test_it_plays_without_screens_and_draws_without_a_speaker(theatre):
    for screens, speaker in ((None, theatre), (theatre, None)):
        stage = Stage(screens, speaker, round=False)
        stage.cue("clunk", 1)
        stage.present(view := view_of(OTHERS["gauge"]))
        if screens:
            theatre.expect(view)
        else:
            assert theatre.sounds.get(timeout=PATIENCE)[0] == samples("clunk")
        stage.close()
    assert theatre.sounds.empty()


def test_closing_ends_the_thread():
    before = set(threading.enumerate())
    stage = Stage(None, None, round=True)
    (thread,) = set(threading.enumerate()) - before
    stage.close()
    thread.join(PATIENCE)
    assert not thread.is_alive()
