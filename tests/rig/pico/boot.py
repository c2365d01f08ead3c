"""Under MicroPython: powers up the modelled board, with its USB port on standard input and output.

    MICROPYPATH=.:REPOSITORY micropython -m tests.rig.pico.boot SPEED SEED

The working directory is the Pico's flash. Each die that lands is logged on standard error.
"""

import os
import random
import select
import sys
import time

from tests.rig.pico.board import Board
from tests.rig.pico.players import Players
from tests.rig.pico.prompt import Restart, serve_prompt

SPEED = float(sys.argv[1])
random.seed(int(sys.argv[2]))
readable, writable = select.poll(), select.poll()
readable.register(sys.stdin, select.POLLIN)
writable.register(sys.stdout, select.POLLOUT)


def sleep(ms):
    """The board's time passes only here, so a busy computer cannot upset the firmware's timing."""
    usb = board.usb
    if usb.outbound and writable.poll(0):
        sys.stdout.buffer.write(usb.outbound)
        usb.outbound = b""
    began, chunk = time.ticks_ms(), b""
    if readable.poll(int(ms / SPEED)):
        while len(chunk) < 256 and readable.poll(0):
            chunk += sys.stdin.buffer.read(1) or sys.exit()
        ms = min(ms, int(SPEED * time.ticks_diff(time.ticks_ms(), began)))
    board.clock.run_to(board.clock.ms + ms)
    if board.watchdog_bites:
        print("watchdog", file=sys.stderr)
        raise Restart
    if running and b"\x03" in chunk:
        usb.inbound = chunk.split(b"\x03")[-1]
        raise KeyboardInterrupt
    usb.inbound += chunk
    players.watch(chunk)


def restart():
    raise Restart


def list_folder(folder="."):
    return [(name, kind, 0, os.stat(folder + "/" + name)[6]) for name, kind, _ in os.ilistdir(folder)]


def volume(path):
    """A folder named "sd" stands for a mounted memory card."""
    return (512, 512, 10**6) if path == "sd" else (4096, 4096, 352)


board = Board(random, sleep)
players = Players(board, random, lambda text: print(text, file=sys.stderr))
ours = dict(sys.modules)
while True:
    board.power_off()
    sys.modules.clear()
    sys.modules.update(ours)
    modules = board.modules(os.rename)
    modules["machine"].reset = restart
    modules["os"].ilistdir, modules["os"].statvfs = list_folder, volume
    modules["os"].remove, modules["os"].rmdir = os.remove, os.rmdir
    sys.modules.update(modules)
    try:
        running = True
        try:
            __import__("main")
        except KeyboardInterrupt:
            pass
        except Exception as error:
            board.usb.write(repr(error).encode())
        running = False
        serve_prompt(board.usb)
    except Restart:
        pass
