import errno
import os

import pytest

from pi_app.errors import Refusal
from pi_app.files import write_whole


def test_the_content_is_on_disk_before_its_name_and_each_new_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "settings.toml", []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, path.exists())))
    write_whole(path, b"a = 1")
    file, folder, outer = (each.stat().st_ino for each in (path, path.parent, tmp_path))
    assert synced == [(file, False), (folder, True), (outer, True)]
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"a = 1"]


def test_a_write_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="cannot be written: No space"):
        write_whole(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
