"""What the benchmarks of the prop and of its peer measure alike."""

import time
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from statistics import fmean, median

IDLE_SECONDS = 4
# Every animation has come to rest by then, and the sprites and sounds have been made.
SETTLING_SECONDS = 4


def percentile(values, rank):
    return sorted(values)[ceil(len(values) * rank / 100) - 1]


def cpu_seconds(processes):
    """From the scheduler's own count, in nanoseconds: ticks of 10 ms are too coarse for a prop at rest."""
    threads = (thread for process in processes for thread in Path(f"/proc/{process.pid}/task").iterdir())
    return {thread: int((thread / "schedstat").read_text().split()[0]) / 1e9 for thread in threads}


def cpu_percent(processes, during, but_thread=None):
    """Also returns what `during` does."""
    before, began = cpu_seconds(processes), time.monotonic()
    result = during()
    after = cpu_seconds(processes)
    used = sum(after[thread] - before.get(thread, 0) for thread in after if thread.name != str(but_thread))
    return round(100 * used / (time.monotonic() - began), 2), result


@dataclass
class Run:
    """Times are in seconds. Each list has an entry for every start, or for every press."""

    hz: int
    playable: list = field(default_factory=list)
    to_led: list = field(default_factory=list)
    idle_cpu: list = field(default_factory=list)
    memory: list = field(default_factory=list)

    def figures(self):
        return {
            "hz": self.hz,
            "presses": len(self.to_led),
            "press_to_led_ms_p50": milliseconds(self.to_led, 50),
            "press_to_led_ms_p99": milliseconds(self.to_led, 99),
            "start_s": round(median(self.playable), 3),
            "rss_mb": round(max(self.memory) / 2**20, 1),
            "idle_cpu_percent": round(fmean(self.idle_cpu), 2) if self.idle_cpu else None,
        }


def pooled(runs):
    lists = [name for name, value in vars(runs[0]).items() if isinstance(value, list)]
    return type(runs[0])(
        runs[0].hz, **{name: [x for run in runs for x in getattr(run, name)] for name in lists}
    )


def milliseconds(seconds, rank):
    return round(1000 * percentile(seconds, rank), 2) if seconds else None
