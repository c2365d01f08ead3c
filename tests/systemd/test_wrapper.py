import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.rig.programs import need
from tests.rig.scratch_pi import program

# The system's programs, which all write to one log.
PROGRAMS = {
    "id": 'echo "$TEST_UID"',
    "sudo": 'echo sudo >>"$TEST_LOG"; TEST_UID=0 exec "$@"',
    "setpriv": 'user=$2; while [[ $1 != /* ]]; do shift; done; TEST_USER=$user exec "$@"',
    "systemctl": 'if [[ $1 == is-active ]]; then echo "$TEST_STATE"; else echo "$1" >>"$TEST_LOG"; fi',
}
APP = 'echo "$TEST_USER in $PORTCULLIS_HOME: $*" >>"$TEST_LOG"; exit 7'


@pytest.fixture
def portcullis(pi):
    need("bash", "apt install bash")
    pi.install()
    wrapper, log = pi.root / "usr/local/bin/portcullis", pi.state / "log"
    wrapper.write_text(wrapper.read_text().replace("/opt/", f"{pi.root}/opt/"))
    program(pi.root / "opt/portcullis/current/bin/portcullis", f"#!/bin/bash\n{APP}\n")
    for name, script in PROGRAMS.items():
        program(pi.programs / name, f"#!/bin/bash\n{script}\n")

    def run(words, state="active", uid="0", status=7):
        fakes = {"TEST_LOG": str(log), "TEST_STATE": state, "TEST_UID": uid, "TEST_USER": "builder"}
        environment = os.environ | fakes | {"PATH": f"{pi.programs}:{os.environ['PATH']}"}
        assert subprocess.run([wrapper, *words.split()], env=environment).returncode == status
        return log.read_text().splitlines()

    return run


@pytest.mark.parametrize("state", ["active", "activating"])
@pytest.mark.parametrize(
    "words", ["doctor", "tower flash", "--headless", "restore old.zip", "import night.txt"]
)
def test_the_service_lends_the_hardware_and_gets_it_back_even_after_a_failure(portcullis, words, state):
    assert portcullis(words, state) == ["stop", f"portcullis in /var/lib/portcullis: {words}", "start"]


def test_a_backup_is_made_by_the_prop_and_saved_by_the_builder(pi, portcullis, tmp_path, monkeypatch):
    release, log = pi.root / "opt/portcullis/current/bin", pi.state / "log"
    program(
        release / "portcullis", f'#!/bin/sh\nPORTCULLIS_HOME={pi.home} exec {sys.executable} -m pi_app "$@"'
    )
    program(release / "python", f'#!/bin/sh\necho $TEST_USER >{log}; exec {sys.executable} "$@"')
    monkeypatch.setenv("SUDO_UID", "1000")
    backup, notes = tmp_path / "backup.zip", tmp_path / "notes"
    assert portcullis(f"backup {backup}", status=0) == ["1000"]
    assert "settings.toml" in ZipFile(backup).namelist()
    notes.write_text("mine")
    portcullis(f"backup {notes}", status=2)
    saved = backup.read_bytes()
    program(release / "portcullis", "#!/bin/sh\nprintf PK; exit 2")
    portcullis(f"backup {backup}", status=2)
    assert (notes.read_text(), backup.read_bytes()) == ("mine", saved)


def test_a_stopped_service_stays_stopped(portcullis):
    assert portcullis("doctor", "inactive") == ["portcullis in /var/lib/portcullis: doctor"]


@pytest.mark.parametrize("words", ["history", "status", "backup -", "doctor --report", "replay night.txt"])
def test_looking_never_interrupts_a_game_or_acts_as_root(portcullis, words):
    assert portcullis(words, uid="1000") == ["sudo", f"portcullis in /var/lib/portcullis: {words}"]


@pytest.mark.parametrize("words", ["doctor --help", "tower stickers"])
def test_what_needs_nothing_of_the_props_runs_as_the_builder(portcullis, words):
    assert portcullis(words, uid="1000") == [f"builder in /var/lib/portcullis: {words}"]
