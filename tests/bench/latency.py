"""The real app in real games: from a pin's edge to the first bytes at `neopixel_write` that show it.

Screens, sound, the journal and a connected phone all run, and each wire takes its real time.
"""

import argparse
import json
import threading
import time
from bisect import bisect
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import psutil

from pi_app.devices.ring_writer import limited
from pi_app.display.rings import FRAMES_A_SECOND
from pi_app.session import Session
from pi_app.settings import Settings
from tests.bench.figures import IDLE_SECONDS, cpu_percent, headline, percentile
from tests.rig.launch import Launch
from tests.rig.phone import Phone
from tests.rig.wires import wait_for

STARTS = 7
# Every animation has come to rest by then, and the sprites and sounds have been made.
SETTLING_SECONDS = 4


def start_time(prop):
    lit = wait_for(lambda: next((write.time for write in prop.writer.writes() if any(write.grb)), None))
    return max(lit, prop.playable) - prop.began


def stop_time(prop, after):
    """While the screens and the phone page are still starting, which is when a stop is slowest."""
    time.sleep(after)
    asked = time.monotonic()
    prop.process.terminate()
    prop.process.wait()
    return time.monotonic() - asked


def keep_reading(phone):
    with suppress(Exception):
        while True:
            phone.read(None)


def measure(seconds, stall=0, ring_wire=True):
    # Not in /tmp, which may be memory: the journal's syncs should be real.
    with TemporaryDirectory(dir=Path.home()) as folder:
        home = Path(folder)
        with closing(Session(home)) as session:
            for line in ("party Smith Tanner", "mechanism Smith Tanner", "roll m m"):
                session.do(line)
        starts, stops = [], []
        for number in range(STARTS):
            with Launch(home, wire_time=True) as prop:
                starts.append(start_time(prop))
                stops.append(stop_time(prop, after=0.12 * number))
        with (
            Launch(home, "tests.bench.player", wire_time=True, ring_time=ring_wire) as prop,
            Phone(prop.pairing_address()) as phone,
        ):
            (reader := threading.Thread(target=keep_reading, args=(phone,), daemon=True)).start()
            processes = [psutil.Process(process.pid) for process in (prop.process, prop.writer.process)]
            time.sleep(SETTLING_SECONDS)
            idle, _ = cpu_percent(processes, lambda: time.sleep(IDLE_SECONDS))
            prop.tell(f"{seconds} {stall}")
            playing, findings = cpu_percent(processes, prop.process.stdout.readline)
            assert reader.is_alive(), "the phone was dropped"
            memory = sum(process.memory_info().rss for process in processes)
            measured = figures(
                json.loads(findings) | {"seconds": seconds},
                prop.writer.writes(),
                median(starts),
                memory,
                idle,
                playing,
            )
            return measured | {"slowest_stop_s": round(max(stops), 2)}


def figures(findings, writes, start, memory, idle, playing):
    times, limit = [write.time for write in writes], Settings().rings.max_milliamps
    waits, screens = {}, {}
    for kind, pressed, sent, frames, drawn in findings["presses"]:
        showing = [limited(bytes.fromhex(frame), limit) for frame in frames]
        shown = next(write.time for write in writes[bisect(times, sent) :] if write.rgb in showing)
        waits.setdefault(kind, []).append(shown - pressed)
        screens.setdefault(kind, []).append(drawn - pressed)
    every_screen = [wait for kind in screens.values() for wait in kind]
    return headline(
        FRAMES_A_SECOND, [wait for kind in waits.values() for wait in kind], start, memory, idle
    ) | {
        "press_to_led_ms_p50_by_kind": {kind: round(1000 * median(each), 2) for kind, each in waits.items()},
        "press_to_screens_ms_p50": round(1000 * median(every_screen), 1),
        "press_to_screens_ms_p99": round(1000 * percentile(every_screen, 99), 1),
        "press_to_screens_ms_worst_by_kind": {
            kind: round(1000 * max(each), 1) for kind, each in screens.items()
        },
        "screen_fps": round(1 / fmean(findings["screen_gaps"]), 1),
        "ring_fps": round(1 / fmean(findings["ring_gaps"]), 1),
        "playing_cpu_percent": playing,
        "screens_moving_percent": round(100 * sum(findings["screen_gaps"]) / findings["seconds"]),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=33, help="how long to play")
    parser.add_argument("--stall", type=float, default=0, help="seconds that each write to storage stalls")
    options = parser.parse_args()
    print(json.dumps(measure(options.seconds, options.stall)))
