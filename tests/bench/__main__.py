"""Every benchmark, beside the peer in the same run. The argument is a Python that has the peer installed."""

import json
import subprocess
import sys

from tests.bench import adventure_odds, latency, peer, phone, scale


def table(title, columns):
    print(f"\n| {title} | " + " | ".join(columns) + " |\n|" + "---|" * (len(columns) + 1))
    for row in next(iter(columns.values())):
        print(
            f"| {row} | "
            + " | ".join(json.dumps(column.get(row, "")).strip('"') for column in columns.values())
            + " |",
            flush=True,
        )


ours, stalled = latency.measure(90), latency.measure(60, stall=2)
# The peer has no wire to wait for, so this is the like-for-like run.
unwired = latency.measure(60, ring_wire=False)
default, fastest = peer.measure(sys.argv[1], 50), peer.measure(sys.argv[1], 1000)
table(
    "",
    {
        "Portcullis": ours,
        "storage stalled": stalled,
        "no ring wire": unwired,
        "MPF default": default,
        "MPF at 1000 Hz": fastest,
    },
)

goals = {
    "press to LED, median": (ours["press_to_led_ms_p50"], fastest["press_to_led_ms_p50"] / 2),
    "press to LED, p99": (ours["press_to_led_ms_p99"], default["press_to_led_ms_p99"] / 10),
    "the same, storage stalled": (stalled["press_to_led_ms_p99"], default["press_to_led_ms_p99"] / 10),
    "the same, no ring wire": (unwired["press_to_led_ms_p99"], default["press_to_led_ms_p99"] / 10),
    "start": (ours["start_s"], min(default["start_s"], fastest["start_s"]) / 2),
    "CPU at rest": (ours["idle_cpu_percent"], default["idle_cpu_percent"] / 2),
    "memory": (ours["rss_mb"], 100),
    "press to screens, median": (ours["press_to_screens_ms_p50"], 29),
    "press to screens, p99": (ours["press_to_screens_ms_p99"], 29),
    "slowest stop": (ours["slowest_stop_s"], 1),
    "CPU in play": (ours["playing_cpu_percent"], 5),
}
table("Goal", {
    "measured": {goal: measured for goal, (measured, _) in goals.items()},
    "at most": {goal: round(most, 3) for goal, (_, most) in goals.items()},
    "": {goal: "met" if measured <= most else "MISSED" for goal, (measured, most) in goals.items()},
})  # fmt: skip

# In a process of its own, where no memory freed earlier can hide a leak.
subprocess.run([sys.executable, "-m", "tests.bench.evening"], check=True)
subprocess.run([sys.executable, "-m", "tests.bench.fights"], check=True)
table("Odds of six pairs", {"ms": scale.party_odds()})
adventure_odds.main()
table("ms, by commands saved", {f"{size:,}": scale.journal_of(size) for size in (1000, 100_000)})
table("ms, by challenge files", {str(size): scale.library_of(size) for size in (17, 200)})
table("ms, the phone's view", phone.measure())
