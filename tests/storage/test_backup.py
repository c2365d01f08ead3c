import shutil
import zipfile
from contextlib import closing, suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from pi_app.activities.castle.own_dice import own_dice
from pi_app.activities.registry import open_library
from pi_app.errors import Refusal
from pi_app.session import Session
from pi_app.settings import load_settings
from pi_app.storage import backup, format
from pi_app.storage.backup import make_backup
from pi_app.storage.format import FILE_NAME
from pi_app.storage.restore import claimed, restore, unpack
from tests.rig.fixture import FIXTURES
from tests.rig.rules import NEW_GAME
from tests.rig.saves import rewrite, save, saved, sql

OLD = FIXTURES / "version-1-every-field"
OLD_SECRET = b"CUYt6x-Fp_Oc5VGZhy1BVg"


def files_of(folder):
    paths = [*folder.glob("settings.toml"), *folder.glob("challenges/*")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def contents(folder):
    with closing(Session(folder, writable=False)) as session:
        journal = session.journal
        games = [(each.id, each.name, each.last, journal.history(each.id)) for each in journal.games()]
        return (
            session.game,
            games,
            own_dice(session.journal),
            journal.store.note("preferences"),
            files_of(folder),
        )


def backup_of(folder):
    with closing(Session(folder, writable=False)) as session:
        return make_backup(session.journal)


def restore_to(home, source):
    with claimed(home):
        unpacked = unpack(source, home, NEW_GAME)
        return restore(unpacked), unpacked.remarks


def changed(content, changes):
    """The same zip with other files. None takes one out."""
    with zipfile.ZipFile(BytesIO(content)) as old, zipfile.ZipFile(result := BytesIO(), "w") as new:
        new.comment = old.comment
        for name, value in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if value is not None:
                new.writestr(name, value)
    return result.getvalue()


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(OLD, tmp_path / "old")


@pytest.fixture
def used(home):
    with closing(Session(home)) as session:
        session.do("party Cook Abbot")
        session.journal.remember("pairing", "this prop's own")
    (home / "settings.toml").write_text("hardware = true")
    (home / "challenges").mkdir()
    (home / "challenges" / "mine.toml").write_text("points = 3")
    return home


@pytest.mark.parametrize("form", ["backup", "folder", "zipped by hand"])
def test_all_of_version_1_comes_back_and_what_it_replaces_is_kept(old, used, tmp_path, form):
    before = contents(used)
    (old / ".DS_Store").write_text("litter")
    source = {
        "backup": lambda: backup_of(old),
        "folder": lambda: old,
        "zipped by hand": lambda: Path(shutil.make_archive(tmp_path / "old", "zip", tmp_path, "old")),
    }[form]()
    kept, _ = restore_to(used, source)
    assert contents(used) == contents(old) and contents(kept) == before
    assert sql(old, "PRAGMA user_version") == [(1,)] and not list(used.glob(".*"))
    restore_to(used, kept)
    assert contents(used) == before


@pytest.mark.parametrize("source", ["a journal alone", "other hardware", "no games yet"])
def test_going_back_takes_nothing_away_that_a_restore_had_left(old, used, source):
    (used / "settings.toml").write_text("table.volume = 10")
    (old / "settings.toml").write_text(f"hardware = {source == 'other hardware'}")
    if source == "no games yet":
        (used / FILE_NAME).unlink()
    before = contents(used)
    kept, _ = restore_to(used, old / FILE_NAME if source == "a journal alone" else old)
    assert contents(used)[1] == contents(old)[1]
    restore_to(used, kept)
    assert contents(used) == before


def test_a_journal_alone_brings_the_log_beside_it(used, tmp_path, monkeypatch):
    monkeypatch.setattr("pi_app.storage.store.Store._empty_log", lambda store: None)
    with closing(Session(used)) as session:
        session.do("hp Cook 3")
        saved(session.journal)
        killed = shutil.copytree(used, tmp_path / "killed")
    restore_to(tmp_path / "new", killed / FILE_NAME)
    assert contents(tmp_path / "new")[0].castle.member("Cook").hp == 3


def test_a_backup_takes_the_gms_own_of_each_kind_that_is_built_in():
    assert set(open_library(Path())) == set(backup.OWN_FOLDERS)


def test_a_journal_alone_replaces_only_the_games_and_is_salvaged(old, used):
    files, content = files_of(used), (old / FILE_NAME).read_bytes()
    _, remarks = restore_to(used, bytes(4096) + content[4096:])
    assert contents(used) == (*contents(old)[:-1], files) and "damaged" in remarks[0]


def test_the_pairing_secret_neither_leaves_a_prop_nor_enters_one(old, used, tmp_path):
    assert OLD_SECRET in (old / FILE_NAME).read_bytes()
    with zipfile.ZipFile(BytesIO(backup_of(old))) as archive:
        assert not any(OLD_SECRET in archive.read(name) for name in archive.namelist())
    for home, secret in ((used, "this prop's own"), (tmp_path / "new", "")):
        restore_to(home, old)
        with closing(Session(home)) as session:
            assert session.journal.recall("pairing", str, "") == secret
            assert not session.journal.recall("pairing-known", bool, False)


def test_a_running_prop_plays_on_from_the_backup_and_keeps_its_last_command(old, used):
    with closing(Session(used)) as session:
        journal = session.journal
        journal.games()
        unpacked = unpack(backup_of(old), used, NEW_GAME)
        session.do("hp Cook 3")
        journal.remember("pairing", "revoked since")
        kept = restore(unpacked, journal)
        assert session.game == contents(old)[0] and len(journal.games()) == unpacked.games == 4
        assert journal.recall("pairing", str, "") == "revoked since"
        session.do("hp Smith 2")
        saved(journal)
    assert (
        contents(used)[0].castle.member("Smith").hp == 2 and contents(kept)[0].castle.member("Cook").hp == 3
    )
    assert not list(used.glob("journal.*-1.*"))


def test_a_backup_holds_what_could_not_be_saved(used, tmp_path, monkeypatch):
    with closing(Session(used)) as session, monkeypatch.context() as full_disk:
        full_disk.setattr(format, "connect_to_write", Mock(side_effect=OSError("No space left")))
        session.do("hp Cook 3")
        content = make_backup(session.journal)
    restore_to(tmp_path / "new", content)
    assert contents(tmp_path / "new")[0].castle.member("Cook").hp == 3


def test_a_backup_of_a_damaged_journal_is_sound(used, tmp_path):
    before = contents(used)
    (used / FILE_NAME).write_bytes((used / FILE_NAME).read_bytes().replace(b"party Cook", b"party Cock", 1))
    restore_to(tmp_path / "new", backup_of(used))
    assert contents(tmp_path / "new") == before


def test_a_backup_from_a_window_leaves_a_built_props_settings(used, tmp_path):
    save(tmp_path / "laptop", ["party Smith Tanner"])
    _, remarks = restore_to(used, backup_of(tmp_path / "laptop"))
    assert load_settings(used).hardware and "present ones stay" in remarks[0]
    assert contents(used)[0].names == ["Smith", "Tanner"]


def test_a_restore_sets_aside_a_journal_too_new_to_open(old, used):
    sql(used, "PRAGMA user_version = 3")
    kept, _ = restore_to(used, old)
    assert sql(kept, "PRAGMA user_version") == [(3,)] and contents(used) == contents(old)


def journal_after(harm):
    def spoil(content, scratch):
        save(scratch, ["party Smith Tanner", "party Cook Abbot"])
        harm(scratch)
        return changed(content, {FILE_NAME: (scratch / FILE_NAME).read_bytes()})

    return spoil


BAD_BACKUPS = [
    (lambda content, _: b"", "not a Portcullis backup"),
    (lambda content, _: content[:-30], "damaged or incomplete"),
    (lambda content, _: content[:100] + bytes(9) + content[109:], "damaged or incomplete"),
    (lambda content, _: changed(content, {FILE_NAME: None}), "not a Portcullis backup"),
    (lambda content, _: changed(content, {FILE_NAME: b"nonsense" * 999}), "games in The file are damaged"),
    (lambda content, _: changed(content, {"settings.toml": "hardwear = 1"}), ": settings.toml, line 1"),
    (lambda content, _: changed(content, {"challenges/../../x.toml": ""}), "outside the prop's folder"),
    (lambda content, _: changed(content, {"from-the-future/x.toml": ""}), "newer Portcullis"),
    (lambda content, _: changed(content, {"challenges/x": bytes(2**20)}), "too large"),
    (lambda content, _: changed(content, {f"challenges/{n}": "" for n in range(20)}), "too large"),
    (journal_after(lambda home: sql(home, "PRAGMA user_version = 3")), "newer Portcullis"),
    (journal_after(lambda home: rewrite(home, 1, lambda _, state: state.update(x=1))), "newer Portcullis"),
    (journal_after(lambda home: sql(home, "UPDATE steps SET line = x'00' WHERE id = 1")), "are damaged"),
]


@pytest.mark.parametrize(("spoil", "cause"), BAD_BACKUPS)
def test_a_bad_backup_is_refused_before_anything_is_touched(old, used, tmp_path, monkeypatch, spoil, cause):
    monkeypatch.setattr(backup, "MOST_BYTES", 2**20)
    monkeypatch.setattr(backup, "MOST_FILES", 20)
    before = contents(used), sorted(used.iterdir())
    with pytest.raises(Refusal, match=cause) as refusal:
        restore_to(used, spoil(backup_of(old), tmp_path / "scratch"))
    assert (contents(used), sorted(used.iterdir())) == before and "unpacked" not in str(refusal.value)


def test_of_two_backups_opened_at_once_only_the_later_is_restored(old, used):
    first, second = unpack(backup_of(used), used, NEW_GAME), unpack(old, used, NEW_GAME)
    with pytest.raises(Refusal, match="Choose this one again"):
        restore(first)
    restore(second)
    assert contents(used) == contents(old)


class Killed(BaseException):
    pass


@pytest.mark.parametrize("trouble", [Killed, PermissionError])
def test_a_restore_cut_off_at_any_move_ends_as_all_or_nothing(old, used, tmp_path, monkeypatch, trouble):
    before, after, rename = contents(used), contents(old), Path.rename
    for moves in count():
        home, made = shutil.copytree(used, tmp_path / str(moves)), count()

        def rename_or_fail(source, target, moves=moves, made=made):
            if next(made) == moves:
                raise trouble
            return rename(source, target)

        with monkeypatch.context() as cut, suppress(Killed, Refusal):
            cut.setattr(Path, "rename", rename_or_fail)
            restore_to(home, old)
            break
        Session(home).close()
        if trouble is Killed and moves:
            assert (contents(home), contents(home / "replaced-1")) == (after, before)
        else:
            assert contents(home) == before
    assert moves >= 7
