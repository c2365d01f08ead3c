"""A model of a slow board: processes share a twentieth of one core, and 512 MB.

They run in the kernel's idle class, beside a process that leaves them the core for some 60 microseconds at a
time. A cgroup's quota is at least 1 ms at a time, within which a whole press would run at full speed.
"""

import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager

SLOWER = 20
APP_BYTES, WRITER_BYTES = 448 * 2**20, 64 * 2**20
CORE = max(os.sched_getaffinity(0))
_WORK = "import time; t = time.monotonic(); sum(range(3_000_000)); print(time.monotonic() - t)"


def hold(pid, memory):
    """Call it as the process starts: the threads that it makes later are held too."""
    os.sched_setaffinity(pid, {CORE})
    os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
    resource.prlimit(pid, resource.RLIMIT_DATA, (memory, memory))


@contextmanager
def slowed():
    """The benchmark itself keeps off that core meanwhile, if it has another."""
    cores = os.sched_getaffinity(0)
    with subprocess.Popen([sys.executable, "-m", __name__]) as brake:
        os.sched_setaffinity(0, cores - {CORE} or cores)
        try:
            yield
        finally:
            brake.kill()
            os.sched_setaffinity(0, cores)


def slowdown():
    """How many times longer a plain sum takes there, as a check on the model."""

    def seconds():
        with subprocess.Popen([sys.executable, "-S", "-c", _WORK], stdout=subprocess.PIPE) as work:
            hold(work.pid, APP_BYTES)
            return float(work.stdout.read())

    free = min(seconds() for _ in range(3))
    with slowed():
        return round(seconds() / free, 1)


def take_the_core():
    """Whatever share the others were given, it keeps the rest."""
    os.sched_setaffinity(0, {CORE})
    parent, began, used = os.getppid(), time.monotonic(), time.thread_time()
    while os.getppid() == parent:
        time.sleep(1e-6)
        given = (time.monotonic() - began) - (time.thread_time() - used)
        began, used = time.monotonic(), time.thread_time()
        # A long absence is the machine's doing, and paying it back would be one long stall.
        until = began + (SLOWER - 1) * min(given, 1e-4)
        while time.monotonic() < until:
            pass


if __name__ == "__main__":
    take_the_core()
