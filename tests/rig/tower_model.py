"""The firmware's own files, run by CPython on the modelled board and its virtual clock."""

import builtins
import io
import random
from functools import cache
from pathlib import Path
from types import ModuleType

from pi_app.devices.tower.firmware import FOLDER, protocol
from tests.rig.pico.board import Board

TAUGHT_DIE = Path(__file__).parents[1] / "fixtures" / "taught-die.json"


@cache
def _code(name):
    path = FOLDER / f"{name}.py"
    return compile(path.read_text("utf-8"), path, "exec") if path.exists() else None


class Flash(dict):
    """File names and their text."""

    full = False

    def open(self, name, mode="r"):
        if mode == "r" and name in self:
            return io.StringIO(self[name])
        if mode == "r" or self.full:
            raise OSError(name)
        self[name] = ""
        file = io.StringIO()
        file.write = lambda text: self.update({name: self[name] + text})
        return file

    def rename(self, old, new):
        self[new] = self.pop(old)
        self.on_change(new, self[new])

    def on_change(self, name, text):
        pass


class ModelTower:
    def __init__(self, seed=0, taught=True, room=None):
        self.board = Board(random.Random(seed), room=room)
        self.clock, self.chutes, self.usb = self.board.clock, self.board.chutes, self.board.usb
        self.flash = Flash({f"die-{lane}.json": TAUGHT_DIE.read_text("utf-8") for lane in "LR" if taught})
        self.splitter = protocol.Splitter()
        self.restart()

    def restart(self):
        self.board.power_off()
        self.modules = self.board.modules(self.flash.rename)
        self.firmware = self.load("tower").Tower()

    def load(self, name, *details):
        if name not in self.modules:
            if not _code(name):
                return __import__(name, *details)
            module = self.modules[name] = ModuleType(name)
            module.__builtins__ = {**vars(builtins), "__import__": self.load, "open": self.flash.open}
            exec(_code(name), vars(module))
        return self.modules[name]

    def run(self, ms):
        """Lets time pass with a host that reads, and returns each reply as words in one string."""
        end, replies = self.clock.ms + ms, []
        while True:
            wait = self.firmware.step()
            replies += [" ".join(protocol.decode(line)) for line in self.splitter.feed(self.usb.outbound)]
            self.usb.outbound = b""
            if self.usb.inbound or self.firmware.port.unsent:
                continue
            if self.clock.ms == end:
                return replies
            self.clock.run_to(min(end, self.clock.ms + wait))

    def ask(self, request, ms=10_000):
        self.usb.inbound += protocol.encode(request)
        return self.run(ms)

    def teach(self, lane, first_number=5000):
        """The whole teach-in, for the die that is in the lane. Returns each step's outcome."""
        chute = self.chutes["LR".index(lane)]
        chute.clear()
        replies = [self.ask(f"TEACH {first_number} {lane}")[-1]]
        for top, name in enumerate(chute.paints, 1):
            chute.lay(top)
            replies.append(self.ask(f"LEARN {first_number + top} {lane} {top} {name}")[-1])
            chute.clear()
        replies.append(self.ask(f"KEEP {first_number + 7} {lane}")[-1])
        return [reply.split(maxsplit=3)[3] for reply in replies]
