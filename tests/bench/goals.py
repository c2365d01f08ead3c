"""Each goal, its figure and its verdict."""

from tests.bench.figures import pooled
from tests.bench.slow_board import BUSY

# Printed only beside a miss.
WHY = {
    "press to LED, median, to MPF": "A press is played and painted before it is shown; MPF sets one colour.",
    "press to LED, p99 less the wire, to MPF": "The slowest presses play a roll, or begin a chapter.",
    "start to first light, to MPF's start": "It shows the saved game, so all the rules are imported first.",
    "slow board: press to LED, p99": "The screens and the phone share the loop's core, and keep it busy.",
    "CPU in unbroken play": "The rings' 60 frames a second take about 2%, and the screens' 30 as much again.",
    "a whole scene to its bus time, median": "The band on the bus and two layouts come first.",
    "memory, everything up": "Two Pythons and their imports take 62 MB before anything is drawn.",
    "slow board: press to the screen, p99": "A new scene's sprites take 2 to 10 ms at full speed.",
}


def against_the_peer(ours, peers, key, peer_key, most):
    """The ratio of all runs together, and the least and greatest between a run and the peer's next to it."""
    mine, theirs = pooled(ours).figures()[key], pooled(peers).figures()[peer_key]
    ratios = [a.figures()[key] / b.figures()[peer_key] for a, b in zip(ours, peers, strict=True)]
    unit = "ms" if "_ms_" in key else "s"
    shown = f"{mine / theirs:.2f} ({min(ratios):.2f} to {max(ratios):.2f}): {mine} {unit} to {theirs} {unit}"
    return shown, most, most and mine / theirs <= most


def over_runs(runs, key, most, unit):
    whole, each = pooled(runs).figures()[key], [run.figures()[key] for run in runs]
    each = [figure for figure in each if figure is not None]
    spread = f" ({min(each)} to {max(each)})" if len(each) > 1 else ""
    return f"{whole}{unit}{spread}", most and f"{most}{unit}", most and whole <= most


def on_the_slow_board(run, key, most):
    return over_runs([run], key, most, " ms") if run else (BUSY, None, None)


def seconds(milliseconds, most):
    return f"{milliseconds / 1000:.2f} s", f"{most} s", milliseconds <= 1000 * most


def rows(ours, peers, slow, replay_ms, odds_ms):
    p50, p99 = "press_to_led_ms_p50", "press_to_led_ms_p99"
    return {
        "press to LED, median, to MPF": against_the_peer(ours, peers, p50, p50, 0.3),
        "press to LED, p99 less the wire, to MPF": against_the_peer(
            ours, peers, f"{p99}_less_wire", p99, 0.5
        ),
        "press to LED, p99 with the wire, to MPF": against_the_peer(ours, peers, p99, p99, None),
        "start to first light, to MPF's start": against_the_peer(
            ours, peers, "first_light_s", "start_s", 0.5
        ),
        "start to playable, to MPF's start": against_the_peer(ours, peers, "start_s", "start_s", None),
        "start to everything up, to MPF's start": against_the_peer(ours, peers, "all_up_s", "start_s", None),
        "CPU at rest": over_runs(ours, "idle_cpu_percent", 0.1, "%"),
        "CPU in unbroken play": over_runs(ours, "play_cpu_percent", 4, "%"),
        "press to that side's screen, p99": over_runs(ours, "screen_ms_p99", 15, " ms"),
        "a whole scene to its bus time, median": over_runs(ours, "whole_scene_to_bus_p50", 1.2, ""),
        "a whole scene to its bus time, worst": over_runs(ours, "whole_scene_to_bus_worst", None, ""),
        "memory, everything up": over_runs(ours, "rss_mb", 70, " MB"),
        "slow board: press to LED, p99": on_the_slow_board(slow, p99, 30),
        "slow board: press to the screen, p99": on_the_slow_board(slow, "screen_ms_p99", 100),
        "`replay`, 100,000 commands": seconds(replay_ms, 1.5),
        "`challenges odds`, four heroes": seconds(odds_ms, 0.2),
    }


def show(goals):
    print("\n| | Measured (least and most of the runs) | Goal | |\n|---|---|--:|---|")
    for name, (measured, most, met) in goals.items():
        verdict = "" if most is None else "met" if met else f"MISSED. {WHY.get(name, 'Not yet explained.')}"
        print(f"| {name} | {measured} | {most or ''} | {verdict} |")
