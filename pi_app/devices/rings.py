"""The app's end of the rings: puts each frame in the chain's order and hands it to the ring writer."""

import select
import socket
import threading
from contextlib import suppress
from operator import itemgetter

from pi_app.devices import ring_protocol as protocol
from pi_app.devices import status
from pi_app.devices.fault import REINSTALL, Fault
from pi_app.parts import RING_PIXELS, Report
from pi_app.settings import RingSettings, Settings

_FIRST_RETRY_SECONDS = 0.02
# A writer that could not write takes a whole Python start to fail again.
_FAILED_RETRY_SECONDS = 5.0
_LOGS = "See `journalctl -u portcullis-rings -b`."
_SILENT = Fault("no answer", f"The ring writer has stopped answering. {_LOGS}")


def chain_order(rings: RingSettings) -> list[int]:
    """For each byte on the chain, its place in a frame."""
    mountings = list(enumerate((rings.left, rings.right)))
    # The writer always swaps red and green, as most pixels want.
    channels = (0, 1, 2) if rings.colour_order == "grb" else (1, 0, 2)
    order: list[int] = []
    for side, ring in mountings if rings.first == "left" else reversed(mountings):
        for pixel in range(RING_PIXELS):
            place = (pixel - ring.top_pixel) * (1 if ring.clockwise else -1) % RING_PIXELS
            order += (3 * (side * RING_PIXELS + place) + channel for channel in channels)
    return order


class RingLink:
    """Frames leave on the caller's thread. Another sleeps until the writer speaks, stalls or goes away."""

    def __init__(self, settings: Settings, report: Report | None = None) -> None:
        self.status = status.PartStatus("rings", report)
        self.lit = False
        self._header = protocol.HEADER.pack(
            protocol.VERSION, settings.rings.pin, settings.rings.max_milliamps
        )
        order = chain_order(settings.rings)
        self._in_chain_order = None if order == sorted(order) else itemgetter(*order)
        self._packet: bytes | None = None
        self._behind = False
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._wake_receiver, self._wake_sender = socket.socketpair()
        self._writer: socket.socket | None = None
        self._connect()
        self._thread = threading.Thread(target=self._keep_up, name="rings", daemon=True)
        self._thread.start()

    def show(self, frame: bytes) -> None:
        self._packet = self._header + (bytes(self._in_chain_order(frame)) if self._in_chain_order else frame)
        self._send()

    def close(self) -> None:
        """The writer darkens the rings when we hang up."""
        self._closed.set()
        self._wake_sender.close()
        self._thread.join(0.5)

    def _send(self) -> None:
        with self._lock:
            if not (self._writer and self._packet):
                return
            try:
                self._writer.send(self._packet)
                self._behind = False
            except BlockingIOError:
                if not self._behind:
                    self._behind = True
                    with suppress(OSError):
                        self._wake_sender.send(b"!", socket.MSG_DONTWAIT)
            except OSError:
                pass  # The other thread sees the hang-up.

    def _connect(self) -> None:
        path, writer = protocol.socket_path(), None
        try:
            writer = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            writer.setblocking(False)
            writer.connect(path)
        except (OSError, AttributeError) as error:  # Windows has no such sockets.
            if writer:
                writer.close()
            if not self.status.advice:
                self.status.failed(_unreachable(path, error))
        else:
            self._writer = writer
            self._send()

    def _keep_up(self) -> None:
        pause = _FIRST_RETRY_SECONDS
        while True:
            if writer := self._writer:
                refusal = self._listen(writer)
                with self._lock:
                    self._writer, self._behind = None, False
                writer.close()
                if refusal:
                    self.status.failed(Fault("cannot be lit", refusal))
                    pause = _FAILED_RETRY_SECONDS
                elif self.lit:
                    pause = _FIRST_RETRY_SECONDS
                elif not self._closed.is_set():
                    self.status.failed(_SILENT)
                self.lit = False
            if self._closed.wait(pause):
                self._wake_receiver.close()
                return
            pause = min(2 * pause, status.RETRY_SECONDS)
            self._connect()

    def _listen(self, writer: socket.socket) -> str:
        """Returns when the connection ends, with the writer's last words."""
        while not self._closed.is_set():
            readable, writable, _ = select.select(
                [writer, self._wake_receiver], [writer] if self._behind else [], []
            )
            if self._wake_receiver in readable and self._wake_receiver.recv(64):
                self.status.failed(_SILENT)
            if writable:
                self._send()
            if writer in readable:
                try:
                    answer = writer.recv(protocol.MOST_ANSWER_BYTES)
                except OSError:
                    return ""
                if answer != protocol.LIT:
                    return answer.decode(errors="replace")
                self.lit = True
            if self.lit and not self._behind:
                self.status.working()
        return ""


def _unreachable(path: str, error: Exception) -> Fault:
    if isinstance(error, PermissionError):
        return Fault("no permission", f"This user may not use {path}. Run `sudo portcullis`. {REINSTALL}")
    return Fault(
        "no answer",
        f"No ring writer answers at {path}. Start it with `sudo systemctl start portcullis-rings`, or by "
        "hand with `python -m pi_app.devices.ring_writer` (as root, except on a Pi 5).",
    )
