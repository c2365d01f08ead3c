"""The odds of challenges, fights and encounters, each timed as a whole process."""

import json
import os
import resource
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

TROLLS = "adversaries odds troll --count 3"
WEAK = "--scores 2,3,3,4"
# Each with its goal in seconds, if it has one. With no saved game, the heroes are the samples.
CASES = {
    "three trolls, the samples": (TROLLS, 1),
    "three trolls, close and short": (f"{TROLLS} --scores 13,13,13,13 --bp 10 --defense 4 --armor 1", 1),
    "three trolls, close": (f"{TROLLS} --scores 9,9,9,9 --bp 16 --defense 5 --armor 2 --toughness 3", 1),
    "three trolls, close and long": (f"{TROLLS} --scores 6,6,6,7 --bp 30 --defense 6 --armor 3", 1),
    "five wolves, the samples": ("adversaries odds wolf --count 5", None),
    "twelve wolves, twelve heroes": (f"adversaries odds wolf --count 12 --scores {'5,6,7,8,' * 3}", None),
    **{
        f"{each}, {who}": (f"encounters odds {each} {party}", None)
        for each in ("fire-at-the-mill", "the-flooding-crypt", "toll-at-the-ford")
        for who, party in (("the samples", ""), ("scores of 4", "--scores 4,4,4,4"))
    },
    **{
        f"{each}, scores 2/3/3/4": (f"challenges odds {each} {WEAK}", None)
        for each in ("fireblood", "towering-cliff", "wind-tunnel")
    },
}


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(home, line, goal):
    command = [sys.executable, "-m", "pi_app", *line.split(), "--json"]
    times = []
    for _ in range(3 if goal else 1):
        cpu, wall = cpu_seconds(), time.perf_counter()
        done = subprocess.run(
            command, env=os.environ | {"PORTCULLIS_HOME": home}, check=True, capture_output=True
        )
        times.append((cpu_seconds() - cpu, time.perf_counter() - wall))
    cpu, wall = (round(median(each), 2) for each in zip(*times, strict=True))
    odds = json.loads(done.stdout)
    verdict = "" if goal is None else f"{goal} s: {'met' if cpu <= goal and odds['settled'] else 'MISSED'}"
    figures = f"{odds['win_chance']:.0%}", f"{odds['expected_rounds']:.1f}", odds["games"]
    return cpu, wall, *figures, verdict if odds["settled"] else "rough"


def main():
    print("\n| Odds | CPU, s | wall, s | won | rounds | games | goal |\n|" + "---|" * 7)
    with TemporaryDirectory() as home:
        for name, (line, goal) in CASES.items():
            print("| " + " | ".join(map(str, (name, *timed(home, line, goal)))) + " |", flush=True)


if __name__ == "__main__":
    main()
