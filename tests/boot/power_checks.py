"""Pulls the plug. The disks forget whatever was not flushed."""

import random
import time

from tests.boot.disks import copy_disk, make_disk
from tests.boot.guide import INSTALLER
from tests.boot.table import HANDS, HOME, history, is_raised, ready_to_roll, wait_until_playing

COLD_STARTS = 2
# The prop gets an own challenge. `other` is a copy of its folder in which that and the settings differ.
PREPARE = f"""
set -e
portcullis challenges show pit --toml | sudo -u portcullis tee {HOME}/challenges/ours.toml
sudo systemctl stop portcullis
sudo cp -r {HOME} other
echo '# Another.' | sudo tee -a other/settings.toml other/challenges/ours.toml
sudo mount /dev/vdc /mnt
sudo cp -a {HOME}/. /mnt
sudo umount /mnt
sync
"""


def play_and_cut(pi, chance):
    """Returns how many rolls had been asked for a second before the cut, and how many at all."""
    with pi.running(f"{HANDS} roll_for_ever") as hands:
        said = [next(hands.stdout) for _ in range(chance.randint(2, 5))]
        # At once is the closest that the promise may be cut. Just after a press, a write is under way.
        time.sleep(chance.choice([0, 0.1, 1]) * chance.random())
        pi.cut_power()
        said += hands.stdout
    return said.count("due\n"), said.count("pressed\n")


def cut_in_mid_play(pi, cuts, power_on):
    chance, kept, due_in_all = random.Random(cuts), history(pi), 0
    for _ in range(cuts):
        before = ready_to_roll(pi, kept)
        due, pressed = play_and_cut(pi, chance)
        power_on()
        wait_until_playing(pi)
        kept = history(pi)
        rolls = len(kept) - len(before)
        # Presses after the last slot roll nothing. The last word from the Pi may have been lost with it.
        due = min(due, rolls) if is_raised(kept) else due
        assert kept[: len(before)] == before and due <= rolls <= pressed + 1, (due, pressed, before, kept)
        due_in_all += due
    assert "damaged" not in pi.run(f"sudo ls {HOME}")
    return f"{cuts} cuts, {due_in_all} rolls that had to be there"


def a_cut_loses_what_was_not_flushed(pi):
    pi.power_on()
    write = "sudo dd of=/dev/vdc bs=512 count=1 conv=sync{} oflag=direct seek={}"
    pi.run(f"echo kept | {write.format(',fsync', 0)}; echo lost | {write.format('', 1)}")
    pi.cut_power()
    with pi.spare.open("rb") as disk:
        assert disk.read(1024).replace(b"\0", b"") == b"kept\n"
    make_disk(pi.spare, "64M")


def the_whole_system_comes_back_from_a_cut_in_mid_play(pi):
    pi.power_on()
    wait_until_playing(pi)
    return cut_in_mid_play(pi, COLD_STARTS, pi.power_on)


def remember_a_started_system(pi):
    """A boot is slow. So the prop's folder moves to the spare disk, and the rest can be resumed."""
    pi.run(PREPARE)
    pi.save_memory(pi.card.with_name("memory"))


def resume(pi, start=True):
    pi.power_on(resume=pi.card.with_name("memory"))
    pi.run(f"sudo sh -ec 'mount -o noatime /dev/vdc {HOME}; {'systemctl start portcullis' * start}'")


def every_roll_shown_for_a_second_survives_a_cut(pi, cuts):
    resume(pi)
    wait_until_playing(pi)
    return cut_in_mid_play(pi, cuts, lambda: resume(pi))


def cut_at_each_step(pi, command, *files):
    """After a cut at any of the command's changes, the prop starts with the files all old or all new."""

    def contents():
        wait_until_playing(pi)
        return [pi.run(f"sudo cat {HOME}/{name}") for name in files]

    resume(pi)
    old, found = contents(), []
    pi.cut_power()
    untouched = copy_disk(pi.spare, pi.spare.with_name("untouched"))
    while True:
        resume(pi, start=False)
        if not pi.run(f"sudo /srv/test/freeze-at {len(found) + 1} {command}"):
            break
        resume(pi)
        found.append(contents())
        pi.cut_power()
        copy_disk(untouched, pi.spare)
    pi.run("sudo systemctl start portcullis")
    new = contents()
    pi.cut_power()
    copy_disk(untouched, pi.spare)
    assert found and not set(old) & set(new) and all(each in (old, new) for each in found), (old, new, found)
    return f"{len(found)} cuts"


def settings_are_never_half_written(pi):
    return cut_at_each_step(pi, f"{INSTALLER} --yes --screens gc9a01", "settings.toml")


def a_restore_never_leaves_half_of_the_files(pi):
    return cut_at_each_step(pi, "portcullis restore other", "settings.toml", "challenges/ours.toml")
