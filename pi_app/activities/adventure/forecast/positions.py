"""An adventure packed into one integer, with a field for each part.

The parts are the table, the time, the CP, each challenge and each hero. A field holds a few flags, and the
number of a value that has been seen there. So a mask picks out the parts on which something depends, and
adding a number changes some parts and leaves the others alone.
"""

from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from pi_app.activities.adventure.rules import clock
from pi_app.activities.adventure.rules.definition import Definition, Instruction
from pi_app.activities.adventure.rules.state import Adventure, Challenge

_FLAG_BITS, _FIELD_BITS = 3, 20
_FIELD = (1 << _FIELD_BITS) - 1
_TABLE, _TIME, _POINTS, _CHALLENGES = range(4)
# The flags of the table, of a challenge and of a hero.
_AWAITING = 1
_OPEN, _OVERCOME, _RIVAL_ACTED = 1, 2, 4
_ACTED, _DYING_OR_DEAD, _DEAD = 1, 2, 4
# Measured: what Python keeps beside a part's own bytes.
_BYTES_A_PART = 400

_encode = msgspec.msgpack.Encoder().encode


class Positions:
    """The challenge that is being forecast is the adventure's last."""

    def __init__(self, start: Adventure) -> None:
        self._first_hero = _CHALLENGES + len(start.challenges)
        self._shifts = [_FIELD_BITS * place for place in range(self._first_hero + len(start.heroes))]
        *_, forecast = challenges = self._shifts[_CHALLENGES : self._first_hero]
        heroes = dict(zip(start.names, self._shifts[self._first_hero :], strict=True))
        each_hero = sum(1 << shift for shift in heroes.values())
        # Masks of flags.
        self.awaiting, self._open, self.won = _AWAITING, _OPEN << forecast, _OVERCOME << forecast
        self.acted, self.death, self._dead = _ACTED * each_hero, _DYING_OR_DEAD * each_hero, _DEAD * each_hero
        self.roster = self.acted | self.death | self._dead
        # Someone has had a turn in this round.
        self.begun = self.acted | _RIVAL_ACTED << forecast
        self.flags = self.roster | self.awaiting | self._open | self.won | self.begun
        # Masks of parts. Any step may depend on the shared ones.
        self.table, self.time = _FIELD << self._shifts[_TABLE], _FIELD << self._shifts[_TIME]
        self.points = _FIELD << self._shifts[_POINTS]
        self.heroes = {name: _FIELD << shift for name, shift in heroes.items()}
        self.shared = self.table | self._dead | sum(_FIELD << shift for shift in challenges)

        definitions = [each.definition for each in start.challenges]
        if any(map(_watches_points, definitions)):
            self.shared |= self.points
        if leaves_timed_notes := any(map(_leaves_timed_notes, definitions)):
            self.shared |= self.time | sum(self.heroes.values())
        notes = [note for hero in start.heroes for note in hero.notes]
        self._reads_clock = leaves_timed_notes or any(note.on and note.ends for note in notes)
        definition = definitions[-1]
        self._last_numbered = max([definition.timed, *(each.round or 0 for each in definition.triggers)])
        self._recalls_roller = _recalls_roller(definition)
        # No value has the number 0, which is what a mask leaves of the parts that it hides.
        self._values: list[Any] = [None]
        self._numbers: dict[bytes, int] = {}
        self.size = self._kept_size = self._kept = 0

    def over(self, position: int) -> bool:
        return not position & _AWAITING and (not position & self._open or position & self._dead == self._dead)

    def pack(self, adventure: Adventure) -> int:
        return self.repack(0, None, adventure)[0]

    def unpack(self, position: int) -> Adventure:
        fields = [position >> shift & _FIELD for shift in self._shifts]
        table, (now, *rounds), points, *rest = [self._values[field >> _FLAG_BITS] for field in fields]
        challenges = [
            replace(rest[place], rounds=count, points=points[place]) for place, count in enumerate(rounds)
        ]
        acted = [name for name, mask in self.heroes.items() if position & self.acted & mask]
        adventure: Adventure = replace(
            table,
            heroes=tuple(rest[len(rounds) :]),
            challenges=tuple(challenges),
            clock=now,
            acted=tuple(acted),
        )
        return adventure

    def repack(self, position: int, before: Adventure | None, after: Adventure) -> tuple[int, int]:
        """From what `unpack` gave and what the rules made of it: the position, and the parts they set.

        The rules replace whatever they set, even if its value stays the same.
        """
        fields = {}
        for place, hero in enumerate(after.heroes):
            if not before or hero is not before.heroes[place]:
                flags = _DYING_OR_DEAD * bool(hero.dying or hero.dead) | _DEAD * hero.dead
                fields[self._first_hero + place] = self._field(hero, hero) | flags
        if not before or after.clock != before.clock:
            after = self._rewound(after)
            time = (after.clock, *(challenge.rounds for challenge in after.challenges))
            fields[_TIME] = self._field(time, time)
        points = [challenge.points for challenge in after.challenges]
        if not before or points != [challenge.points for challenge in before.challenges]:
            fields[_POINTS] = self._field(points, points)
        for place, challenge in enumerate(after.challenges):
            if not before or challenge is not before.challenges[place]:
                value = self._essentials(challenge, challenge is after.challenges[-1])
                flags = _OPEN * challenge.open | _OVERCOME * (challenge.status == "overcome")
                flags |= _RIVAL_ACTED * challenge.acted
                fields[_CHALLENGES + place] = self._field(value, replace(value, definition=None)) | flags
        table = replace(after, heroes=(), challenges=(), clock=0, acted=(), rolls=0, last=None)
        fields[_TABLE] = self._field(table, table) | _AWAITING * bool(after.awaited_rolls)
        mask = packed = 0
        for place, field in fields.items():
            mask |= _FIELD << self._shifts[place]
            packed |= field << self._shifts[place]
        for name in after.acted:
            packed |= self.acted & self.heroes[name]
        return position & ~(mask | self.acted) | packed, mask

    def keep(self) -> None:
        """The positions packed so far will outlast `forget`."""
        self._kept, self._kept_size = len(self._numbers), self.size

    def forget(self) -> None:
        while len(self._numbers) > self._kept:
            self._numbers.popitem()
            self._values.pop()
        self.size = self._kept_size

    def _field(self, value: object, identity: object) -> int:
        if (key := _encode(identity)) not in self._numbers:
            self._numbers[key] = len(self._values)
            self._values.append(value)
            self.size += _BYTES_A_PART + 3 * len(key)
        return self._numbers[key] << _FLAG_BITS

    def _essentials(self, challenge: Challenge, forecast: bool) -> Challenge:
        """Without what cannot change the outcome, so that more games meet in the same position."""
        challenge = replace(challenge, rounds=0, points=0, counters=challenge.definition.counters, notices=())
        if forecast:
            roller = challenge.last_roller if self._recalls_roller else ""
            return replace(challenge, reduction=0, drained={}, last_roller=roller)
        return challenge

    def _rewound(self, adventure: Adventure) -> Adventure:
        """With one challenge, all the rounds after the last that it numbers are alike."""
        challenge, *others = adventure.challenges
        if others or self._reads_clock or challenge.rounds <= self._last_numbered:
            return adventure
        back = (challenge.rounds - self._last_numbered) * clock.round_length(challenge)
        if pending := adventure.pending_time:
            pending = replace(
                pending, until=pending.until - back, next_round_end=pending.next_round_end - back
            )
        challenge = replace(challenge, rounds=self._last_numbered)
        return replace(adventure, challenges=(challenge,), clock=adventure.clock - back, pending_time=pending)


def _instructions(definition: Definition) -> list[Instruction]:
    return [each for _, instructions, _ in definition.instruction_lists() for each in instructions]


def _watches_points(definition: Definition) -> bool:
    """Whether the CP may decide a step that leaves it alone."""
    measures = any("points" in astuple(each) for each in _instructions(definition))
    return measures or definition.one_shot or any(each.points is not None for each in definition.triggers)


def _leaves_timed_notes(definition: Definition) -> bool:
    """Such a note ties a hero to the clock."""
    return any(each.on and each.lasts for each in _instructions(definition))


def _recalls_roller(definition: Definition) -> bool:
    """Whether anything befalls the roller when no hero has just rolled."""
    lists = [definition.when_won, definition.when_lost, *(each.do for each in definition.triggers)]
    lists += [roll.instructions for roll in definition.rolls.values() if roll.die]
    return any(instruction.who == "roller" for each in lists for instruction in each)
