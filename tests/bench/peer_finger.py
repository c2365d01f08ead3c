"""Runs inside the Mission Pinball Framework: its loop reads a switch's edges from standard input."""

import os
import struct
import time

from mpf.core.custom_code import CustomCode

EDGE, FALLING = struct.Struct("=8xI36x"), 2


class Finger(CustomCode):
    def on_load(self):
        self.machine.events.add_handler("reset_complete", self.listen)

    def listen(self, **kwargs):
        self.machine.clock.loop.add_reader(0, self.read_edge)
        print("playable", time.monotonic(), flush=True)

    def read_edge(self):
        (kind,) = EDGE.unpack(os.read(0, EDGE.size))
        self.machine.switch_controller.process_switch("button", int(kind == FALLING))
