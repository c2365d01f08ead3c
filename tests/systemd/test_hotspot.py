from configparser import ConfigParser

import pytest

from pi_app.phone.address import HOTSPOT

PROFILE = "etc/NetworkManager/system-connections/portcullis-hotspot.nmconnection"


def profile(pi):
    parser = ConfigParser(interpolation=None)
    parser.read_string((pi.root / PROFILE).read_text())
    return parser


def test_the_hotspot_is_protected_and_yields_to_a_known_network(pi):
    pi.install("--hotspot", typed="drawbridge\n")
    written = profile(pi)
    assert (written["wifi"]["mode"], written["ipv4"]["method"]) == ("ap", "shared")
    assert (written["wifi-security"]["key-mgmt"], written["wifi-security"]["psk"]) == (
        "wpa-psk",
        "drawbridge",
    )
    assert written["ipv4"]["address1"] == f"{HOTSPOT}/24"
    assert written.getint("connection", "autoconnect-priority") < 0
    assert "dnsmasq-base" in pi.calls()


def test_the_password_is_in_one_private_file_and_nowhere_else(pi):
    said = pi.install("--hotspot", typed="drawbridge\n")
    assert (pi.root / PROFILE).stat().st_mode & 0o777 == 0o600
    assert [name for name, (content, _) in pi.files().items() if b"drawbridge" in content] == [PROFILE]
    assert "drawbridge" not in said + pi.calls() + (pi.state / "environments").read_text()


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("\ufeffdrawbridge\r\n", "drawbridge"), (" a\\n $(b) %s;#&* ", r"\sa\\n\s$(b)\s%s;#&*\s")],
)
def test_the_password_stays_text(pi, typed, stored):
    pi.install("--hotspot", typed=typed)
    assert profile(pi)["wifi-security"]["psk"] == stored


@pytest.mark.parametrize("typed", ["", "7 short", "x" * 64, "zugbrücke", "tab\tinside"])
def test_a_password_that_wifi_cannot_take_is_refused_before_any_change(pi, typed):
    before = pi.files()
    result = pi.run("--yes", "--hotspot", typed=typed)
    assert "8 to 63 characters" in result.stderr
    assert (result.returncode, pi.files()) == (2, before)


@pytest.mark.parametrize("options", [["--hotspot", "drawbridge"], ["--hotspot=drawbridge"]])
def test_a_password_on_the_command_line_is_refused_and_not_repeated(pi, options):
    result = pi.run(*options)
    assert result.returncode == 2
    assert "drawbridge" not in result.stdout + result.stderr


def test_the_hotspot_stays_until_it_is_taken_away(pi):
    pi.install("--hotspot", typed="drawbridge")
    pi.install("--stage", "2")
    assert PROFILE in pi.files()
    pi.install("--no-hotspot")
    assert PROFILE not in pi.files()
