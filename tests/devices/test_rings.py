import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from typing import get_args, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_app.devices import ring_errors, rings
from pi_app.devices import ring_protocol as protocol
from pi_app.devices.fault import REINSTALL
from pi_app.devices.ring_writer import DARK, limited
from pi_app.devices.rings import RingLink
from pi_app.parts import RING_PIXELS
from pi_app.settings import RingMounting, RingSettings, Settings
from tests.rig.wires import RingWriter, wait_for

RAMP = bytes(range(144))
GLOW = bytes([9, 5, 1]) * 48
HEADER = protocol.HEADER.pack(1, 12, 1200)


@pytest.fixture
def writer(monkeypatch):
    monkeypatch.setattr(rings, "_FAILED_RETRY_SECONDS", 0.02)
    with RingWriter() as writer:
        monkeypatch.setenv("PORTCULLIS_RING_SOCKET", writer.socket)
        yield writer.start()


@pytest.fixture
def link(writer, reports):
    with closing(RingLink(Settings(), reports)) as link:
        yield link


def light(link, writer, frame):
    link.show(frame)
    wait_for(lambda: writer.shown() == frame and link.lit)


def test_a_frame_reaches_the_wire_as_grb_on_one_pin(link, writer, reports):
    light(link, writer, RAMP)
    [write] = writer.writes()
    assert (write.pin, write.grb[:6], len(write.grb), reports) == (12, bytes([1, 0, 2, 4, 3, 5]), 144, [])


def test_the_settings_say_how_the_rings_are_mounted(writer, reports):
    mounted = RingSettings(
        pin=13, colour_order="rgb", first="right", left=RingMounting(5, False), right=RingMounting(23)
    )
    with closing(RingLink(Settings(rings=mounted), reports)) as link:
        link.show(RAMP)
        [write] = wait_for(writer.writes)
    places = [start // 3 for start in write.grb[::3]]
    assert places == [*range(25, 48), 24, 5, 4, 3, 2, 1, 0, *range(23, 5, -1)]
    assert (write.pin, write.grb[:3]) == (13, bytes([75, 76, 77]))


def test_full_white_is_dimmed_to_the_current_limit(link, writer):
    link.show(b"\xff" * 144)
    assert wait_for(writer.shown) == bytes([102]) * 144  # 144 × 20 mA × 102/255 + 48 mA = 1200 mA


@given(st.binary(min_size=144, max_size=144), st.integers(48, 3000))
def test_no_frame_draws_more_than_its_limit(frame, milliamps):
    assert sum(limited(frame, milliamps)) * 20 / 255 + 48 <= milliamps + 1e-6
    assert limited(frame, 3000) == frame


def test_a_stalled_writer_never_blocks_the_app_and_skips_to_the_newest_frame(link, writer, reports):
    light(link, writer, GLOW)
    writer.process.send_signal(signal.SIGSTOP)
    os.waitpid(writer.process.pid, os.WUNTRACED)
    for number in range(5000):
        link.show(bytes([number % 50]) * 144)
    link.show(RAMP)
    wait_for(lambda: reports == ["Rings: no answer"])
    writer.process.send_signal(signal.SIGCONT)
    wait_for(lambda: writer.shown() == RAMP and reports[-1] is None)
    assert len(writer.writes()) <= 3


def test_the_rings_go_dark_when_the_app_goes_away(link, writer, reports):
    light(link, writer, GLOW)
    link.close()
    link.show(RAMP)
    wait_for(lambda: writer.shown() == DARK)
    assert (writer.process.poll(), reports) == (None, [])


def test_sigterm_leaves_the_rings_dark(link, writer):
    light(link, writer, GLOW)
    writer.process.terminate()
    assert (writer.process.wait(), writer.shown()) == (0, DARK)


def test_a_crashed_writer_is_reported_and_its_successor_gets_the_last_frame(link, writer, reports, capsys):
    light(link, writer, GLOW)
    writer.stop()
    link.show(RAMP)
    wait_for(lambda: reports == ["Rings: no answer"])
    writer.start()
    wait_for(lambda: writer.shown() == RAMP and reports == ["Rings: no answer", None])
    assert "sudo systemctl start portcullis-rings" in capsys.readouterr().err


def test_after_a_failed_write_the_writer_says_why_and_exits_without_another(link, writer, reports):
    writer.fault.write_text("ws2811_init failed with code -3 (Hardware revision is not supported)")
    for _ in range(100):
        link.show(GLOW)
    assert writer.process.wait() == 1
    wait_for(lambda: reports == ["Rings: cannot be lit"])
    assert "revision code" in link.status.advice
    writer.fault.unlink()
    writer.start()
    wait_for(lambda: writer.shown() == GLOW and reports[-1] is None)


@pytest.mark.parametrize(
    ("error", "board", "uid", "pio", "advice"),
    [
        (RuntimeError("ws2811_init failed with code -11 (Selected GPIO not possible)"), "4B", 0, None, ""),
        (RuntimeError("The platform library 'gpiod' was not found"), "", 0, None, ""),
        (PermissionError("grant access to the gpio group"), "ZERO_2_W", 999, None, "needs root"),
        (RuntimeError("Failed to open PIO device (error -2)"), "5", 999, None, "rpi-eeprom-update"),
        (RuntimeError("Failed to open PIO device (error -13)"), "5", 999, False, "group gpio"),
        (RuntimeError("pio_sm_xfer_data() failed"), "5", 999, True, ""),
        (NotImplementedError("Board not supported"), "", 0, None, "does not know this computer"),
    ],
)
def test_the_advice_for_a_failed_write_fits_the_pi(monkeypatch, tmp_path, error, board, uid, pio, advice):
    """`pio` is whether /dev/pio0 may be opened, or None if it is missing. No `advice`: only to reinstall."""
    monkeypatch.setattr(ring_errors, "PIO", tmp_path / "missing" if pio is None else tmp_path)
    monkeypatch.setattr(os, "access", lambda *_: pio)
    monkeypatch.setattr(os, "geteuid", lambda: uid)
    given = ring_errors.ring_advice(error, board and f"RASPBERRY_PI_{board}")
    assert advice in given if advice else given == REINSTALL


def test_every_frame_reaches_the_wire_whole_though_only_its_changes_are_set(link, writer):
    for frame in (RAMP, RAMP[:70] + b"\0" + RAMP[71:], GLOW, DARK, RAMP):
        light(link, writer, frame)


def test_another_pin_takes_a_fresh_writer(link, writer, reports):
    light(link, writer, GLOW)
    with closing(RingLink(Settings(rings=RingSettings(pin=21)), reports)) as moved:
        moved.show(RAMP)
        assert writer.process.wait() == 0
    assert [(write.pin, write.rgb) for write in writer.writes()] == [(12, GLOW), (12, DARK)]


def test_bad_packets_are_turned_away_and_disturb_nothing(link, writer):
    light(link, writer, GLOW)
    headers = [protocol.HEADER.pack(*fields) for fields in [(2, 12, 500), (1, 5, 500), (1, 12, 9000)]]
    for packet in [b"x", HEADER + RAMP[1:], HEADER + RAMP * 9, *(header + RAMP for header in headers)]:
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as client:
            client.connect(writer.socket)
            client.send(packet)
            assert b"does not understand" in client.recv(500)
    light(link, writer, RAMP)
    assert [write.rgb for write in writer.writes()] == [GLOW, RAMP]


def test_a_second_writer_is_refused_and_so_is_a_file_in_the_way(link, writer, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    for path in (writer.socket, str(notes), str(tmp_path / "no" / "folder")):
        second = subprocess.run(
            [sys.executable, "-m", "pi_app.devices.ring_writer"],
            env=os.environ | {"PORTCULLIS_RING_SOCKET": path},
            capture_output=True,
            text=True,
        )
        assert (second.returncode, second.stderr.count("\n")) == (2, 1)
    light(link, writer, GLOW)
    assert notes.read_text() == "mine"


def test_the_writer_and_the_settings_agree():
    assert get_args(get_type_hints(RingSettings)["pin"]) == protocol.PINS
    assert protocol.PIXELS == 2 * RING_PIXELS
