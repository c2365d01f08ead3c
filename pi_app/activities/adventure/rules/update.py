"""The adventure while one line is being played."""

from typing import Any

from msgspec.structs import replace

from pi_app.activities.adventure.rules.definition import Instruction
from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import Adventure, AwaitedRoll, Challenge, Hero
from pi_app.engine.move import Event
from pi_app.engine.words import join
from pi_app.errors import Refusal, shown

MOST_AWAITED = 500
# Past the first, the clock stops. The round end that is under way may go on up to the second.
STEPS_OF_TIME, MOST_STEPS = 20_000, 25_000


class Update:
    """`now` is replaced at each change, so a hero or challenge read earlier may be stale."""

    def __init__(self, adventure: Adventure) -> None:
        self.now = replace(adventure, last=None)
        self.events: list[Event] = []
        # For the odds, which must know on what a change depended.
        self.followed: list[Instruction] = []
        # Instructions, arrivals and round ends, so that no definition can keep the prop busy.
        self.steps = 0
        self._cuts: set[str] = set()

    def tell(
        self,
        kind: EventKind,
        text: str,
        who: str = "",
        amount: int = 0,
        secret: bool = False,
        reason: str = "",
    ) -> None:
        self.events.append(Event(kind, text, who, None, amount, secret, reason))

    def change(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def change_hero(self, name: str, /, **changes: Any) -> Hero:
        changed = replace(self.now.hero(name), **changes)
        self.change(heroes=tuple([changed if hero.name == name else hero for hero in self.now.heroes]))
        return changed

    def change_challenge(self, serial: int, /, **changes: Any) -> Challenge:
        changed = replace(self.now.challenge(serial), **changes)
        self.change(challenges=tuple([changed if c.serial == serial else c for c in self.now.challenges]))
        return changed

    def await_roll(self, awaited: AwaitedRoll) -> None:
        """However many are waiting, a hero who is due a Death Check makes at least one."""
        waiting = self.now.awaited_rolls
        if len(waiting) < MOST_AWAITED or not (
            awaited.roll or any(each.who == awaited.who and not each.roll for each in waiting)
        ):
            self.change(awaited_rolls=(*waiting, awaited))
        else:
            self.cut_short(f"There are {MOST_AWAITED} rolls waiting, so any more are waived.")

    def cut_short(self, why: str) -> None:
        """A limit never refuses the line, which might be the only way on."""
        if why not in self._cuts:
            self._cuts.add(why)
            self.tell(EventKind.LIMIT, why)


def forget_last_turn(update: Update, adversary: Challenge) -> None:
    """What came of it lapses as the next one starts."""
    if adversary.successes or adversary.target:
        update.change_challenge(adversary.serial, successes={}, target="")


def selected(adventure: Adventure) -> Challenge:
    if challenge := adventure.selected:
        return challenge
    raise Refusal("No challenge is open. Open one with: challenge ID, or: adversary ID")


def select_line(adventure: Adventure, challenge: Challenge) -> str:
    return join("select", *naming(adventure, challenge))


def naming(adventure: Adventure, challenge: Challenge) -> tuple[str, ...]:
    """The words that tell an open challenge from the others."""
    twins = [each.serial for each in adventure.open if each.id == challenge.id]
    which = challenge.victim or (twins.index(challenge.serial) + 1 if len(twins) > 1 else "")
    if all(each.is_adversary for each in adventure.open if each.id == challenge.id):
        which = challenge.number
    return (challenge.id, str(which)) if which else (challenge.id,)


def challenge_named(adventure: Adventure, words: tuple[str, ...]) -> Challenge:
    twins = [each for each in adventure.open if each.id == words[0]]
    # An adversary's number spares a search among all its twins.
    for each in sorted(twins, key=lambda each: (str(each.number),) != words[1:]):
        if naming(adventure, each) == words:
            return each
    raise Refusal(f"There is no open challenge {shown(join(*words))}.")


def adversary_called(adventure: Adventure, called: str) -> Challenge:
    """By `Challenge.called`, or the newest of an id. A number stays with its adversary as others fall."""
    known = [each for each in adventure.challenges if each.is_adversary]
    named = [each for each in known if called in (each.id, each.called)]
    if standing := [each for each in named if each.open]:
        return standing[-1]
    problem = f"{named[-1].name} is out of the fight." if named else f"There is no adversary {shown(called)}."
    choices = ", ".join(each.called for each in adventure.adversaries[:30])
    raise Refusal(f"{problem} Still standing: {choices or 'none'}.")
