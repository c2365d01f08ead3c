"""The installer: a first run, a second, an upgrade from the first release, another Pi, and the way out."""

import json
import subprocess

from tests.boot import guide
from tests.boot.disks import REPOSITORY
from tests.boot.emulator import INSTALL_PATIENCE, PI_5
from tests.boot.guide import INSTALLER
from tests.boot.table import HOME, complaints, history, roll, unit, wait_until_playing

RELEASE = "9dbc562"
SAVED_BY_THE_RELEASE = REPOSITORY / "tests/fixtures/version-1"
INSTALLED_FILES = (
    "sudo find /etc /opt /usr/local /boot/firmware -newer /etc/fstab ! -type d -printf '%p %s %T@\\n'"
)


def the_guide_installs_on_a_blank_card(pi):
    pi.power_on()
    said = guide.install(pi)
    assert "sudo reboot" in said and "Traceback" not in said, said


def a_second_run_changes_nothing(pi):
    before = pi.run(INSTALLED_FILES), unit(pi, "portcullis", "InvocationID")
    assert "/opt/portcullis/" in before[0]
    said = pi.run(INSTALLER)
    assert (pi.run(INSTALLED_FILES), unit(pi, "portcullis", "InvocationID")) == before, said


def install_the_release(pi):
    """With the game, settings and challenges that it stored."""
    pi.power_on()
    guide.install(pi, RELEASE)
    pi.power_on()
    pi.run("sudo systemctl stop portcullis")
    files = subprocess.check_output(["tar", "-cC", SAVED_BY_THE_RELEASE, "."])
    subprocess.run(
        pi.ssh(f"sudo -u portcullis sh -c 'rm -r {HOME}/*; tar -xC {HOME}'"), input=files, check=True
    )
    pi.run(f"{INSTALLER} --yes --stage 2")
    pi.power_off()


def an_upgrade_keeps_what_the_release_stored(pi):
    def stored():
        own_files = pi.run(f"sudo sh -c 'cd {HOME} && tail -n +1 settings.toml challenges/*'")
        library = {entry["id"] for entry in json.loads(pi.run("portcullis challenges list --json"))}
        return history(pi), own_files, library >= {"rope-bridge", "bottomless-pit"}

    pi.power_on()
    before, old = stored(), pi.run("readlink /opt/portcullis/current")
    assert len(before[0]) > 3 and before[2], before
    guide.install(pi)
    pi.power_on()
    pi.wait_until(
        "systemctl is-active --quiet portcullis portcullis-amplifier && sudo test -s /run/portcullis/frames"
    )
    assert (after := stored()) == before, (before, after)
    assert pi.run("ls /opt/portcullis/releases") not in old
    assert complaints(pi) == [], complaints(pi)


def the_card_moves_to_a_pi_5_whose_rings_need_no_root(pi):
    pi.board = PI_5
    pi.reboot()
    pi.run(f"{INSTALLER} --yes", patience=INSTALL_PATIENCE)
    wait_until_playing(pi)
    [writer] = unit(pi, "portcullis-rings", "MainPID")
    assert pi.run(f"ps -o user:20= {writer}").strip() == "portcullis-rings"
    roll(pi)


def the_last_shutdown_waited_for_no_service(pi):
    log = pi.run("sudo journalctl --boot -1 --output cat --unit 'portcullis*'")
    assert "Stopped portcullis-amplifier" in log and "result 'timeout'" not in log, log


def uninstalling_leaves_only_the_saved_games(pi):
    saved = f"sudo find {HOME} -type f -exec md5sum {{}} +"
    # Only a running prop has a phone's address.
    before = pi.run(f"{saved} | grep -v -e journal -e .phone-address")
    pi.run(f"{INSTALLER} --uninstall", "y\n")
    assert (after := pi.run(f"{saved} | grep -v journal")) == before, (before, after)
    assert "journal" in pi.run(saved)
    left = pi.run(
        "sudo find /etc /opt /usr/local /boot/firmware /dev /run -ipath '*portcullis*' ! -path '/run/udev/*'"
    ).split()
    assert left == ["/boot/firmware/config.txt.before-portcullis"], left
    pi.run("cmp /boot/firmware/config.txt /boot/firmware/config.txt.before-portcullis")
    assert not (units := pi.run("systemctl list-units --all --no-legend 'portcullis*'")), units
    assert not (running := pi.run("pgrep -au portcullis,portcullis-rings", check=False)), running
