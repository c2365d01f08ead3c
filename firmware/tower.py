"""Answers the host's requests, and keeps both lanes moving."""

from colours import FACES
from jobs import JobRunner
from lane import Lane
from protocol import LANES, VERSION, decode, encode, is_colour, is_number
from serial_port import SerialPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lane import Job

IDLE_MS = 1000
REPLIES = ("TOWER", "LANE", "ERROR")
SIDES = {"L": (0,), "R": (1,), "LR": (0, 1)}


class Tower:
    def __init__(self) -> None:
        self.port = SerialPort()
        self.runners = [JobRunner(Lane(side)) for side in range(len(LANES))]

    def step(self) -> int:
        """Does what is due, and returns the milliseconds until something next is."""
        for line in self.port.receive():
            self._answer(decode(line, typed=True))
        wait = IDLE_MS
        for runner in self.runners:
            if runner.advance():
                self.port.send(runner.report())
            if runner.job:
                wait = min(wait, runner.wait_ms())
        self.port.flush()
        return wait

    def rest(self) -> None:
        for runner in self.runners:
            runner.lane.rest()

    def _answer(self, words: list[str]) -> None:
        if not words:
            self.port.send(encode("ERROR", "CHECKSUM"))
        elif words[0] == "HELLO":
            self.port.send(encode("TOWER", VERSION, *[_describe(runner) for runner in self.runners]))
        # A terminal may echo our own replies, and answering those would never end.
        elif words[0] not in REPLIES and not self._start_job(words):
            self.port.send(encode("ERROR", "REQUEST"))

    def _start_job(self, words: list[str]) -> bool:
        if len(words) < 3 or not is_number(words[1]) or words[2] not in SIDES:
            return False
        number = int(words[1])
        runners = [self.runners[side] for side in SIDES[words[2]]]
        lanes = [runner.lane for runner in runners]
        # Gates open together or not at all. The host repeats its request until the lanes are free.
        free = all(runner.can_begin(number) for runner in runners)
        for runner in runners:
            job = _job(words[0], words[3:], runner.lane, lanes)
            if not job:
                return False
            if free:
                runner.begin(number, job)
            self.port.send(runner.report())
        return True


def _job(verb: str, details: list[str], lane: Lane, together: list[Lane]) -> "Job | None":
    if verb == "LEARN" and len(details) == 2:
        face, name = details
        known = is_number(face) and int(face) in FACES and is_colour(name)
        return lane.learn(int(face), name) if known else None
    if details:
        return None
    if verb == "ROLL":
        return lane.roll(together)
    if verb == "TEACH":
        return lane.teach()
    return lane.keep() if verb == "KEEP" else None


def _describe(runner: JobRunner) -> str:
    lane = runner.lane
    if not lane.meter.answers():
        return "NOSENSOR"
    return ",".join(lane.die.names[face] for face in FACES) if lane.die else "UNTAUGHT"
