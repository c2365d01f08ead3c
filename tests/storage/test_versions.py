import shutil
import sqlite3
from contextlib import closing

import pytest

from pi_app.activities.castle.own_dice import own_dice
from pi_app.errors import Refusal
from pi_app.session import Session
from pi_app.storage import format
from tests.rig.chaos import check_version_1_history
from tests.rig.fixture import FIXTURES
from tests.rig.saves import rewrite, save, saved, sql

OLD_COLUMNS = "SELECT id, parent, game, line, line_sum, events, state, state_sum FROM steps"


@pytest.fixture
def old(home):
    return shutil.copytree(FIXTURES / "version-1", home)


def test_version_1_is_left_as_it_is_until_there_is_something_to_save(old):
    before = (old / format.FILE_NAME).read_bytes()
    for writable in (False, True):
        with closing(Session(old, writable=writable)) as session:
            check_version_1_history(session)
    assert (old / format.FILE_NAME).read_bytes() == before


def test_migration_rewrites_no_step_and_play_undo_and_redo_cross_it(old):
    rows = sql(old, OLD_COLUMNS)
    with closing(Session(old)) as session:
        before, history = session.game, session.journal.history()
        for line in ("hp Smith 5", "hp Smith 4"):
            session.do(line)
            saved(session.journal)
    assert sql(old, "PRAGMA user_version") == [(2,)] and sql(old, OLD_COLUMNS)[:-2] == rows
    # The old steps have no copy, so nothing may rest on them.
    assert [state[:1] for (state,) in sql(old, "SELECT state FROM steps_copy")] == [b"{", b"["]
    with closing(Session(old)) as session:
        assert session.journal.history() == [*history, "hp Smith 5", "hp Smith 4"]
        for line in ("undo", "undo", "undo", "redo"):
            session.do(line)
        assert session.game == before and own_dice(session.journal)


def test_a_migration_cut_off_at_any_statement_leaves_version_1(old, tmp_path):
    """The files are copied as they stand at each statement, which is what a kill there would leave."""
    cuts = []
    with closing(Session(old, writable=False)) as session:
        history = session.journal.history()
    with closing(sqlite3.connect(old / format.FILE_NAME)) as database:
        database.execute("PRAGMA cache_size = 1")
        database.set_trace_callback(lambda _: cuts.append(shutil.copytree(old, tmp_path / str(len(cuts)))))
        format.migrate(database)
    assert len(cuts) > 5
    for cut in cuts:
        assert sql(cut, "PRAGMA user_version") == [(1,)]
        save(cut, ["hp Smith 5"])
        with closing(Session(cut)) as session:
            assert session.journal.history() == [*history, "hp Smith 5"]
        assert not list(cut.glob("*damaged*"))


def newer_version(home):
    sql(home, f"PRAGMA user_version = {format.VERSION + 1}")


def newer_version_cut_short(home):
    newer_version(home)
    (home / format.FILE_NAME).write_bytes((home / format.FILE_NAME).read_bytes()[: -format.PAGE_SIZE])


NEWER_STEPS = {
    "a field of the game": lambda events, state: state.update(from_the_future=1),
    "a field deep within": lambda events, state: state["castle"]["party"][1].update(from_the_future=1),
    "a field of an event": lambda events, state: events[0].update(from_the_future=1),
    "a value of a new kind": lambda events, state: state["castle"]["party"][1].update(hp="plenty"),
}


@pytest.mark.parametrize("newer", [newer_version, newer_version_cut_short, *NEWER_STEPS])
@pytest.mark.parametrize("writable", [True, False])
def test_what_a_newer_program_saved_is_refused_and_left_alone(home, newer, writable):
    save(home, ["party Smith Tanner", "hp Smith 5"])
    rewrite(home, 2, NEWER_STEPS[newer]) if newer in NEWER_STEPS else newer(home)
    before = (home / format.FILE_NAME).read_bytes()
    for _ in range(2):
        with pytest.raises(Refusal, match="newer Portcullis"):
            Session(home, writable=writable)
    assert (home / format.FILE_NAME).read_bytes() == before and not list(home.glob("*damaged*"))


def test_an_earlier_game_with_newer_fields_is_listed_but_not_opened(home):
    save(home, ["party Smith Tanner", "party Cook Abbot"])
    rewrite(home, 1, NEWER_STEPS["a field deep within"])
    with closing(Session(home)) as session:
        assert "from_the_future" in str(session.journal.games()[1].problem)
        assert session.journal.history(1) == ["party Smith Tanner"]
        for reach in (lambda: session.reopen(1), lambda: session.do("undo")):
            with pytest.raises(Refusal, match="newer Portcullis"):
                reach()
        assert session.game.names == ["Cook", "Abbot"]


def test_a_default_that_was_written_out_is_no_newer_field(home):
    (state,) = save(home, ["party Smith Tanner"])
    rewrite(home, 1, lambda events, state: state["castle"]["party"][0].update(companion=False))
    with closing(Session(home)) as session:
        assert session.game == state
