"""The real app in real games: from an edge in the kernel to the first bytes on each wire that show it.

Screens, sound, the journal and a connected phone all run, and each wire takes its real time.
"""

import argparse
import json
import threading
import time
from bisect import bisect
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

import psutil

from pi_app.devices.ring_writer import limited
from pi_app.display.rings import FRAMES_A_SECOND
from pi_app.parts import SCREEN_SIZE
from pi_app.session import Session
from pi_app.settings import Settings
from pi_app.sides import SIDES
from tests.bench import finger, slow_board
from tests.bench.figures import IDLE_SECONDS, SETTLING_SECONDS, Run, cpu_percent, milliseconds, percentile
from tests.rig.launch import Launch
from tests.rig.phone import Phone
from tests.rig.wires import wait_for

RING_WIRE_SECONDS = 0.002
# A press that sends this many pixels at once has changed the whole scene.
WHOLE_SCENE_PIXELS = SCREEN_SIZE**2 // 2


@dataclass
class PropRun(Run):
    first_light: list = field(default_factory=list)
    all_up: list = field(default_factory=list)
    stops: list = field(default_factory=list)
    kinds: list = field(default_factory=list)
    to_led_less_wire: list = field(default_factory=list)
    to_screen: list = field(default_factory=list)
    to_both_screens: list = field(default_factory=list)
    scene_to_bus: list = field(default_factory=list)
    screen_gaps: list = field(default_factory=list)
    ring_gaps: list = field(default_factory=list)
    play_cpu: list = field(default_factory=list)
    seconds: list = field(default_factory=list)

    def figures(self):
        return super().figures() | {
            "press_to_led_ms_p99_less_wire": milliseconds(self.to_led_less_wire, 99),
            "press_to_led_ms_p50_by_kind": self._by_kind(self.to_led, 50),
            "first_light_s": round(median(self.first_light), 3),
            "all_up_s": round(median(self.all_up), 3),
            "screen_ms_p50": milliseconds(_known(self.to_screen), 50),
            "screen_ms_p99": milliseconds(_known(self.to_screen), 99),
            "whole_scenes": len(self.scene_to_bus),
            "whole_scene_to_bus_p50": round(percentile(self.scene_to_bus or [0], 50), 2),
            "whole_scene_to_bus_worst": round(max(self.scene_to_bus, default=0), 2),
            "press_to_screens_ms_p50": milliseconds(_known(self.to_both_screens), 50),
            "press_to_screens_ms_p99": milliseconds(_known(self.to_both_screens), 99),
            "press_to_screens_ms_worst_by_kind": self._by_kind(self.to_both_screens, 100),
            "screen_fps": round(1 / fmean(self.screen_gaps), 1),
            "ring_fps": round(1 / fmean(self.ring_gaps), 1),
            "play_cpu_percent": round(fmean(self.play_cpu), 2),
            "playing_cpu_percent": round(fmean(self.play_cpu), 2),
            "screens_moving_percent": round(100 * sum(self.screen_gaps) / len(SIDES) / sum(self.seconds)),
            "slowest_stop_s": round(max(self.stops), 2) if self.stops else None,
        }

    def _by_kind(self, times, rank):
        pairs = list(zip(self.kinds, times, strict=True))
        return {
            kind: milliseconds(_known(time for each, time in pairs if each == kind), rank)
            for kind in sorted(set(self.kinds))
        }


def _known(times):
    return [time for time in times if time is not None]


def heard(prop):
    return json.loads(next(line for line in prop.process.stdout if line.startswith("{")))


@contextmanager
def started(home, run, slow=False):
    """Gives the prop once everything is up, with its phone's address and its guest's thread."""
    with Launch(home, "tests.bench.player", wire_time=True, wait=False, WATCHDOG_USEC="30000000") as prop:
        if slow:
            slow_board.hold(prop.writer.process.pid, slow_board.WRITER)
            slow_board.hold(prop.process.pid, slow_board.APP)
        prop.wait_for_notice("READY=1")
        run.playable.append(time.monotonic() - prop.began)
        address, up = prop.pairing_address(), heard(prop)
        run.all_up.append(up["all_up"] - prop.began)
        lit = wait_for(lambda: next((write.time for write in prop.writer.writes() if any(write.grb)), None))
        run.first_light.append(lit - prop.began)
        run.playable[-1] = max(run.playable[-1], run.first_light[-1])
        if slow:
            # By now it has asked for real-time priority, which would let it out.
            slow_board.hold(prop.writer.process.pid, slow_board.WRITER)
        yield prop, address, up["guest"]


def stop_time(home, after):
    """While the screens and the phone page are still starting, which is when a stop is slowest."""
    with Launch(home, wire_time=True) as prop:
        time.sleep(after)
        asked = time.monotonic()
        prop.process.terminate()
        prop.process.wait()
        return time.monotonic() - asked


def keep_reading(phone):
    with suppress(Exception):
        while True:
            phone.read(None)


def press_as_asked(prop, rng):
    presses = []
    while "edge" in (asked := heard(prop)):
        presses.append((asked["kind"], finger.edge(rng, *asked["edge"])))
        prop.tell("")
    return presses


def measure(seconds, starts=0, stops=0, at_rest=True, stall=0, slow=False, seed=1):
    run = PropRun(FRAMES_A_SECOND, seconds=[seconds])
    # Not in /tmp, which may be memory: the journal's syncs should be real.
    with TemporaryDirectory(dir=Path.home()) as folder, slow_board.slowed() if slow else nullcontext():
        with closing(Session(home := Path(folder))) as session:
            for line in ("party Smith Tanner", "mechanism Smith Tanner", "roll m m"):
                session.do(line)
        run.stops += [stop_time(home, 0.12 * number) for number in range(stops)]
        for _ in range(starts):
            with started(home, run, slow):
                pass
        with started(home, run, slow) as (prop, address, guest), Phone(address) as phone:
            (reader := threading.Thread(target=keep_reading, args=(phone,), daemon=True)).start()
            processes = [psutil.Process(process.pid) for process in (prop.process, prop.writer.process)]
            time.sleep(SETTLING_SECONDS * (3 if slow else 1))
            if at_rest:
                run.idle_cpu.append(cpu_percent(processes, lambda: time.sleep(IDLE_SECONDS))[0])
            prop.tell(f"{seconds} {stall} {seed}")
            cpu, presses = cpu_percent(processes, lambda: press_as_asked(prop, Random(seed)), guest)
            assert reader.is_alive(), "the phone was dropped"
            run.play_cpu.append(cpu)
            run.memory.append(sum(process.memory_info().rss for process in processes))
            prop.tell("")
            note_presses(run, presses, heard(prop), prop.writer.writes())
    return run


def note_presses(run, presses, findings, writes):
    run.screen_gaps += findings["screen_gaps"]
    run.ring_gaps += findings["ring_gaps"]
    limit = Settings().rings.max_milliamps
    for (kind, pressed), edge in zip(presses, findings["edges"], strict=True):
        if not kind:
            continue
        showing = [limited(bytes.fromhex(frame), limit) for frame in edge["frames"]]
        shown = next(
            n for n in range(bisect(writes, (edge["sent"],)), len(writes)) if writes[n].rgb in showing
        )
        wire_busy = max(
            0, writes[shown - 1].time + RING_WIRE_SECONDS - max(edge["sent"], writes[shown - 1].time)
        )
        run.kinds.append(kind)
        run.to_led.append(writes[shown].time - pressed)
        run.to_led_less_wire.append(run.to_led[-1] - wire_busy)
        run.to_screen.append(edge["first_pixels"] and edge["first_pixels"] - pressed)
        scene = edge["scene"]
        run.to_both_screens.append(scene[-1][0] + scene[-1][1] - pressed if scene else None)
        if sum(pixels for _, _, pixels in scene) >= WHOLE_SCENE_PIXELS:
            run.scene_to_bus.append(run.to_both_screens[-1] / sum(seconds for _, seconds, _ in scene))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=33, help="how long to play")
    parser.add_argument("--stall", type=float, default=0, help="seconds that each write to storage stalls")
    parser.add_argument("--slow", action="store_true", help="on the model of a slow board")
    options = parser.parse_args()
    if options.slow and not slow_board.slowdown():
        parser.exit(1, f"{slow_board.BUSY}\n")
    repeats = {} if options.slow else {"starts": 4, "stops": 7}
    print(json.dumps(measure(options.seconds, stall=options.stall, slow=options.slow, **repeats).figures()))
