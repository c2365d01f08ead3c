from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_app.engine.words import join, split
from pi_app.errors import Refusal
from tests.rig.rules import replay, report

AWKWARD = st.text(st.sampled_from("ab \t#\"'“”‘’-é"), max_size=12)


@given(st.lists(AWKWARD | st.text(max_size=8), max_size=5))
def test_any_words_survive_being_written_and_read(words):
    assert split(join(*words)) == words


@given(AWKWARD)
def test_any_line_is_refused_or_can_be_written_again(line):
    with suppress(Refusal):
        assert split(join(*split(line))) == split(line)


def test_lines_as_people_type_them():
    assert split("  hp\tO'Brien  -2# ouch") == ["hp", "O'Brien", "-2"]
    assert split("hp “Old Tom” 3") == split("hp 'Old Tom' 3") == ["hp", "Old Tom", "3"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("owes room #4", "owes room #4"),
        ("'tis Bo's \"lucky\" coin, undone", "'tis Bo's \"lucky\" coin, undone"),
        ('"owes # rooms"  # a comment', "owes # rooms"),
        ("#1 suspect   # a comment", "#1 suspect"),
        ('"Old" Tom\'s friend', '"Old" Tom\'s friend'),
    ],
)
def test_a_note_comes_back_whole_and_so_does_its_history(typed, kept):
    *_, step = replay(f"hero Ada 8\nnote Ada {typed}")
    *_, again = replay(f"hero Ada 8\n{step.line}")
    assert report(step.game)["notes"] == report(again.game)["notes"] == {"Ada": [kept]}


@given(st.lists(st.text("ab#'\"“”‘’„-\\", min_size=1, max_size=5), min_size=1, max_size=4).map(" ".join))
def test_whatever_a_field_takes_as_a_name_or_a_note_comes_back_whole(text):
    lines = ["hero Zed 8", join("rename", "Zed", text), join("note", text, text)]
    history = [step.line for step in replay("\n".join(lines))]
    assert report(list(replay("\n".join(history)))[-1].game)["notes"] == {text: [text]}
