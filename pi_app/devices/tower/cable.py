"""The thread that finds the tower, and carries the link's lines for as long as it is plugged in."""

import errno
import threading
from time import monotonic

from serial import Serial

from pi_app.devices.tower.link import Link, Listener, Request
from pi_app.devices.tower.ports import PORT_ERRORS, candidates, open_port
from pi_app.rules.game import Side

SEARCH_SECONDS = 1.5
# A Pico that is busy with some other project is left alone for this long.
STRANGER_SECONDS = 60.0


class Cable:
    """`notify` is called on the cable's thread, and must only queue. No method waits for the port."""

    def __init__(self, port: str, notify: Listener) -> None:
        self._setting = port
        self._link = Link(notify)
        self._lock = threading.Lock()
        self._port: Serial | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._search, name="tower", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def ask(self, request: Request, sides: tuple[Side, ...]) -> None:
        with self._lock:
            self._link.ask(request, sides)
        self._wake()

    def forget(self, side: Side) -> None:
        with self._lock:
            self._link.forget(side)

    def close(self) -> None:
        self._closing.set()
        self._wake()
        self._thread.join(0.3)

    def _wake(self) -> None:
        with self._lock:
            if self._port:
                self._port.cancel_read()

    def _search(self) -> None:
        strangers: dict[str, float] = {}
        while not self._closing.is_set():
            names, problem = candidates(self._setting), ""
            strangers = {name: strangers[name] for name in names if strangers.get(name, 0) > monotonic()}
            for name in names:
                if name in strangers or self._closing.is_set():
                    continue
                try:
                    with open_port(name) as port:
                        if not self._exchange(port) and not self._setting:
                            strangers[name] = monotonic() + STRANGER_SECONDS
                except PORT_ERRORS as error:
                    if getattr(error, "errno", None) == errno.EACCES:
                        problem = "No permission to use the tower"
                self._link.closed(problem)
            self._link.closed(problem)
            self._closing.wait(SEARCH_SECONDS)

    def _exchange(self, port: Serial) -> bool:
        """Until the port falls silent. Says whether a tower ever answered."""
        link, chunk = self._link, b""
        with self._lock:
            self._port = port
            link.opened(monotonic())
        try:
            while not self._closing.is_set():
                with self._lock:
                    now = monotonic()
                    link.receive(chunk, now)
                    if link.is_silent(now):
                        break
                    outgoing, due = link.outgoing(now), link.due
                if outgoing:
                    port.write(outgoing)
                port.timeout = max(0.0, due - monotonic())
                chunk = port.read(1)
                chunk += port.read(min(port.in_waiting, 4096))
            return link.greeted
        finally:
            with self._lock:
                self._port = None
