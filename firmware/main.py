"""The dice tower. MicroPython runs this file when the Pico starts."""

import time

import machine
from protocol import encode
from tower import Tower
from watchdog import stop_watchdog

WATCHDOG_MS = 5000


def run() -> None:
    tower = Tower()
    watchdog = machine.WDT(timeout=WATCHDOG_MS)
    try:
        while True:
            watchdog.feed()
            tower.port.wait(tower.step())
    except Exception as error:
        tower.rest()
        tower.port.send(encode("ERROR", "CRASH", repr(error)))
        tower.port.flush()
        # The watchdog restarts the Pico. Until it does, an update can still get in.
        while True:
            time.sleep_ms(100)
    finally:
        # Only Ctrl-C ends up here. It is how an update begins, and a restart would cut that short.
        stop_watchdog()
        tower.rest()


run()
