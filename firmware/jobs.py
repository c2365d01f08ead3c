"""A lane's numbered jobs. A number is run once, and its outcome outlives a power cut."""

from time import ticks_add, ticks_diff, ticks_ms

import store
from lane import Lane
from protocol import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lane import Job

# A host counts upward, from anywhere each time it starts. So a number spends this many before it too...
SPENT_BEHIND = 1000
# ...and the last number of this many such runs is kept.
RUNS_REMEMBERED = 4


class JobRunner:
    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self.job: Job | None = None
        self.due = ticks_ms()
        self.file = f"job-{lane.name}.json"
        try:
            numbers, outcome = store.load(self.file)
            self.numbers = [int(number) for number in numbers]
            # Nobody watched the die while the power was off, so a job that was cut short is not resumed.
            self.outcome = "RESET" if outcome == "BUSY" else str(outcome)
        except (TypeError, ValueError):
            self.numbers, self.outcome = [], ""

    def report(self) -> bytes:
        return encode("LANE", self.lane.name, self.numbers[-1], self.outcome) if self.numbers else b""

    def can_begin(self, number: int) -> bool:
        return not self.job and not any(0 <= last - number < SPENT_BEHIND for last in self.numbers)

    def begin(self, number: int, job: "Job") -> None:
        runs = [last for last in self.numbers if not 0 <= number - last < SPENT_BEHIND]
        runs.append(number)
        self.numbers = runs[-RUNS_REMEMBERED:]
        self.job, self.due = job, ticks_ms()
        self._record("BUSY")

    def wait_ms(self) -> int:
        return max(0, ticks_diff(self.due, ticks_ms()))

    def advance(self) -> bool:
        """Runs the job's next step if that is due, and says whether the job ended with it."""
        if not self.job or self.wait_ms():
            return False
        try:
            wait = next(self.job)
        except StopIteration as end:
            outcome = end.value
        except OSError:
            outcome = "NOSENSOR"
        else:
            self.due = ticks_add(ticks_ms(), wait)
            return False
        self.job = None
        self.lane.rest()
        self._record(outcome)
        return True

    def _record(self, outcome: str) -> None:
        self.outcome = outcome
        store.save(self.file, [self.numbers, outcome])
