"""The USB serial port. It never blocks: a write to a host that is not reading would stall for 500 ms."""

import select
import sys

from protocol import Splitter

MOST_UNSENT = 512
# So that a flood of input cannot starve the lanes or the watchdog.
MOST_READ_AT_ONCE = 256
RETRY_MS = 10


class SerialPort:
    def __init__(self) -> None:
        self.splitter = Splitter()
        self.unsent = b""
        self.readable = select.poll()
        self.readable.register(sys.stdin, select.POLLIN)
        self.writable = select.poll()
        self.writable.register(sys.stdout, select.POLLOUT)

    def receive(self) -> list[bytes]:
        chunk = b""
        while len(chunk) < MOST_READ_AT_ONCE and self.readable.poll(0):
            chunk += sys.stdin.buffer.read(1)
        return self.splitter.feed(chunk) if chunk else []

    def send(self, line: bytes) -> None:
        """A line that does not fit is dropped whole. The host asks again for whatever it misses."""
        if len(self.unsent) + len(line) <= MOST_UNSENT:
            self.unsent += line

    def flush(self) -> None:
        sent = 0
        # The poll promises room for one byte, and no more.
        while sent < len(self.unsent) and self.writable.poll(0):
            sys.stdout.buffer.write(self.unsent[sent : sent + 1])
            sent += 1
        self.unsent = self.unsent[sent:]

    def wait(self, ms: int) -> None:
        """Sleeps, until input arrives at the latest."""
        self.readable.poll(min(ms, RETRY_MS) if self.unsent else ms)
