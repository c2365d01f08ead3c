"""MicroPython's rp2 port on an emulated chip, wired to the modelled lanes and to a pseudo-terminal."""

import json
import os
import random
import subprocess
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

from tests.rig.pico.board import BUSES, LAMPS, SERVOS, Board

FOLDER = Path(__file__).parents[3] / "build" / "rp2"
IMAGE = FOLDER / "micropython.bin"
FLASH_BYTES = 2 << 20
REGISTERS = 32


class EmulatedTower:
    """`port` is a link to a terminal that is made anew each time the Pico's USB comes up."""

    def __init__(self, folder, flash=None):
        self.flash, self.port = folder / "flash.bin", str(folder / "port")
        self.flash.write_bytes(flash or IMAGE.read_bytes().ljust(FLASH_BYTES, b"\xff"))
        self.board = Board(random.Random(1))
        self.clock, self.chutes = self.board.clock, self.board.chutes
        self.process = self.terminal = self.fault = None
        # When the chip restarted by itself, and each width of pulse that each servo has had.
        self.restarts, self.pulses = [], ([], [])
        # Held while the chip's events change the lanes.
        self.lock = threading.Lock()

    def seconds(self):
        """The chip's own time, which is slower than ours while it computes."""
        return self.clock.ms / 1000

    def plug(self):
        command = ["node", Path(__file__).with_name("chip.cjs"), FOLDER / "bootrom.txt", self.flash]
        environment = os.environ | {"NODE_PATH": str(FOLDER / "node_modules")}
        self.process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.thread = threading.Thread(target=self._serve, args=(self.clock.ms,))
        self.thread.start()

    def unplug(self):
        if self.process:
            with self.process:
                self.process.kill()
                self.thread.join()
            self.process = None
            self.board.power_off()
            assert not self.fault, self.fault

    def _serve(self, origin):
        try:
            with open(self.process.stdout.fileno(), closefd=False) as events, suppress(BrokenPipeError):
                for line in events:
                    ms, kind, *details = json.loads(line)
                    with self.lock:
                        self.clock.run_to(origin + ms)
                        answer = getattr(self, f"_on_{kind}")(*details)
                    if kind == "tick":
                        time.sleep(0.001)
                    self.process.stdin.write(json.dumps(answer).encode())
        except Exception as error:
            self.fault = error
        finally:
            self._disconnect()

    def _disconnect(self):
        if self.terminal:
            os.unlink(self.port)
            for end in self.terminal:
                os.close(end)
            self.terminal = None

    def _on_connect(self):
        near, far = self.terminal = os.openpty()
        tty.setraw(far)
        os.set_blocking(near, False)
        os.symlink(os.ttyname(far), self.port)

    def _on_restart(self):
        self.restarts.append(self.clock.ms)
        self._disconnect()
        for chute in self.chutes:
            chute.set_motor(False)
            chute.set_lamp(False)

    def _on_tick(self, room):
        typed = b""
        with suppress(BlockingIOError):
            typed = os.read(self.terminal[0], room) if room else b""
        return [not chute.beam_broken for chute in self.chutes], list(typed)

    def _on_send(self, values):
        with suppress(BlockingIOError):
            os.write(self.terminal[0], bytes(values))

    def _on_output(self, pin, high):
        chute = self.chutes[pin % 2]
        (chute.set_lamp if pin in LAMPS else chute.set_motor)(high)

    def _on_pulse(self, pin, width_us, period_us):
        assert 19_800 < period_us < 20_200, "a servo needs 50 pulses a second"
        side = SERVOS.index(pin)
        self.pulses[side].append(width_us)
        self.chutes[side].set_pulse(width_us)

    def _sensor(self, bus, pins):
        return self.board.sensors[BUSES[bus, *pins]]

    def _on_address(self, address, *bus):
        return address == 0x29 and self._sensor(*bus).wired

    def _on_read(self, address, command, *bus):
        return list(self._sensor(*bus).readfrom_mem(address, command, REGISTERS))

    def _on_write(self, address, command, value, *bus):
        self._sensor(*bus).writeto_mem(address, command, bytes([value]))
