"""Plays on a tiny disk of its own that fills up or turns read-only. Run it in a new mount namespace."""

import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

from pi_app.session import Session
from tests.rig.prop import Prop
from tests.rig.wires import wait_for


def fill():
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(1024))


def remount(mode):
    subprocess.run(["mount", "-o", f"remount,{mode}", disk], check=True)


def play_through_it(prop, mend, hp):
    before = prop.history
    lines = [f"hp Smith {n}" for n in range(hp, hp + 20)]
    prop.type(*lines)
    wait_for(lambda: prop.app.session.journal.store.failure and prop.view.notice == "Not saved")
    prop.type("undo", "redo")
    assert prop.history == before + lines
    mend()
    wait_for(lambda: prop.view.notice != "Not saved")
    with closing(Session(home, writable=False)) as reader:
        assert reader.journal.history() == before + lines


trouble, disk = sys.argv[1], Path(sys.argv[2])
home = disk / "home"
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk], check=True)
spoil, mend = {
    "full": (fill, (disk / "filler").unlink),
    "read-only": (lambda: remount("ro"), lambda: remount("rw")),
}[trouble]

spoil()
with Prop(home) as prop:
    prop.type("party Smith Tanner")
    play_through_it(prop, mend, 1)
spoil()
with Prop(home) as prop:
    assert prop.game.castle.member("Smith").hp == 20
    play_through_it(prop, mend, 30)
    if trouble == "full":
        spoil()
        play_through_it(prop, mend, 60)
journal = home / "journal.sqlite3"
journal.write_bytes(bytes(4096) + journal.read_bytes()[4096:])
spoil()
with Prop(home) as prop:
    assert len(prop.history) > 40
    play_through_it(prop, mend, 70)
assert len(list(home.glob("*damaged*"))) == 1
print("caught up")
