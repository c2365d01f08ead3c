"""An adventure packed into one integer: some fields for the table, then a part for each hero and challenge.

A field holds a flag, a count, or the number of a value that has been seen there. So a mask picks out the
fields on which something depends, and adding a number changes some fields and leaves the others alone.
"""

from collections.abc import Hashable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from pi_app.activities.adventure.forecast import tactics
from pi_app.activities.adventure.forecast.opening import Opening
from pi_app.activities.adventure.forecast.plan import instructions_in
from pi_app.activities.adventure.rules import clock, turns
from pi_app.activities.adventure.rules.definition import MOST_CHALLENGES, Definition, Power
from pi_app.activities.adventure.rules.links import links_in
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero

_NUMBER, _COUNT = 0xFFFF, 0xFFF


def unit(field: int) -> int:
    return field & -field


# The table's fields. Nothing depends on the first two, which only add up.
BODY_LOST, ROUNDS = 0xFFFFFF, 0x3FF << 24
# The last round overflows into this.
GIVEN_UP = 1 << 34
# The challenges' round has ended, and the heroes' has yet to.
ENDING = 1 << 35
# Whose roll is awaited: 1 for a plain die, and from 2 up for the heroes.
ROLLER = 0xF << 36
# The turn order; which challenges there are; the awaited rolls; the clock and each challenge's rounds.
ORDER, ROSTER, AWAITED, TIME = (_NUMBER << shift for shift in (40, 56, 72, 88))
_TABLE_BITS = 104
_UNDER_WAY = ROLLER | ENDING

# A part has flags, three counts, a fourth count or number, and the number of all the rest of it.
_FIRST, _SECOND, _THIRD, _FOURTH, _REST, _PART_BITS = 8, 20, 32, 44, 60, 76
ACTED, REST, PART = 1, _NUMBER << _REST, (1 << _PART_BITS) - 1
# A hero's. One who is `FALLEN` is not well, one who is `OUT` takes no turn, and `DEATH` is Dying or dead.
FALLEN, OUT, DEATH, DEAD = 2, 4, 8, 16
STATE = FALLEN | OUT | DEATH | DEAD
BODY, MIND, SPIRIT, DYING = (_COUNT << shift for shift in (_FIRST, _SECOND, _THIRD, _FOURTH))
# A challenge's. It is `LEFT` to overcome, or is `LOST`. An adversary's roll is `DUE` if it is also `HURT`.
OPEN, LEFT, LOST, FIGHTING, HURT, DUE = 2, 4, 8, 16, 32, 64
STATUS = OPEN | LEFT | LOST | FIGHTING
# `TARGET` has a bit for each hero.
POINTS, RIVAL_POINTS, TARGET, TAKEN = BODY, MIND, SPIRIT, _NUMBER << _FOURTH

# Measured: what Python keeps beside a value's own bytes.
_BYTES_A_VALUE = 500
_encode = msgspec.msgpack.Encoder().encode


class Positions:
    def __init__(self, start: Opening) -> None:
        self.goal = start.goal
        self._uncounted = GIVEN_UP // unit(ROUNDS) - start.most_rounds
        names = start.adventure.names
        # Multiply a part's fields by one of these, for those of that hero.
        self.hero = {name: 1 << _TABLE_BITS + _PART_BITS * place for place, name in enumerate(names)}
        self.heroes = sum(self.hero.values())
        self._first_challenge = _TABLE_BITS + _PART_BITS * len(names)
        self._names = ["", *names]
        # With room for all that can ever come in.
        self.challenges = self.parts(range(1, MOST_CHALLENGES + 1))
        self._left, self._lost, self._fighting = (self.challenges * each for each in (LEFT, LOST, FIGHTING))
        self._dead, self._fallen = self.heroes * DEAD, self.heroes * FALLEN
        self._acted = self.heroes * ACTED | self.challenges * ACTED
        # All that tells how a game has ended.
        self.flags = ROUNDS | GIVEN_UP | self.heroes * (ACTED | STATE) | self.challenges * (ACTED | STATUS)

        definitions = start.definitions
        stat_blocks = [each.stat_block for each in definitions if each.stat_block]
        self.powers = [power for stats in stat_blocks for power in stats.powers.values()]
        notes = [note for hero in start.adventure.heroes for note in hero.notes]
        self.reads_clock = any(note.on and note.ends for note in notes) or any(
            each.on and each.lasts for each in instructions_in(definitions)
        )
        self._reads_round = any(
            each.ds == "round" for stats in stat_blocks for each in stats.actions.values()
        )
        self._reads_target = any(each.same_target and not each.after for each in self.powers)
        self.reads_roller = any(map(_recalls_roller, definitions)) or any(map(_returns_if, self.powers))
        self.returns_depend = any(map(_returns_if, self.powers))
        self._brings_in = any(any(links_in(each)) for each in definitions)
        self.has_victims = any(each.linked or each.solo for each in definitions)
        # By identity, since a definition has no hash.
        self._watching = {id(each) for each in definitions if _watches_points(each)}
        self._longest = start.most_rounds * start.longest_round
        # No value has the number 0, which stands for none.
        self._values: list[Any] = [None]
        self._numbers: dict[Hashable, int] = {}
        self.size = self._kept_size = self._kept = 0
        self._unpacked = 0, Adventure()

    def challenge(self, serial: int) -> int:
        """Multiply a part's fields by this, for those of that challenge. The serials count up from 1."""
        return 1 << self._first_challenge + _PART_BITS * (serial - 1) if serial else 0

    def parts(self, serials: Iterable[int]) -> int:
        return sum(map(self.challenge, serials))

    def watches_points(self, challenge: Challenge) -> bool:
        """Whether its CP may decide more than whether any are left."""
        return id(challenge.definition) in self._watching

    def over(self, position: int) -> bool:
        if position & _UNDER_WAY:
            return False
        if position & self._fallen == self._fallen and position & self._fighting:
            return True
        return not position & self._left or position & self._dead == self._dead or position & GIVEN_UP > 0

    def given_up(self, position: int) -> bool:
        return position & GIVEN_UP > 0 and not self.over(position - GIVEN_UP)

    def won(self, position: int) -> bool:
        return not (position & self._left or position & self._lost)

    def rounds(self, position: int) -> int:
        """Those that have been begun."""
        ended = (position & (ROUNDS | GIVEN_UP)) // unit(ROUNDS) - self._uncounted
        return max(1, ended + bool(position & self._acted))

    def value(self, position: int, field: int) -> Any:
        return self._values[(position & field) // unit(field)]

    def number(self, value: Any, identity: Hashable) -> int:
        if not (number := self._numbers.get(identity)):
            number = self._numbers[identity] = len(self._values)
            self._values.append(value)
            self.size += _BYTES_A_VALUE + (3 * len(identity) if isinstance(identity, bytes) else 0)
        return number

    def start(self, adventure: Adventure) -> int:
        return self.repack(self._uncounted * unit(ROUNDS), None, adventure)

    def unpack(self, position: int) -> Adventure:
        if self._unpacked[0] != position:
            self._unpacked = position, self._unpack(position)
        return self._unpacked[1]

    def _unpack(self, position: int) -> Adventure:
        values, heroes, challenges = self._values, [], []
        awaited, _ = self.value(position, AWAITED)
        now, pending, times = self.value(position, TIME)
        acted, parts = [], position >> _TABLE_BITS
        for name in self.hero:
            part, parts = parts & PART, parts >> _PART_BITS
            hero = values[part >> _REST]
            heroes.append(
                replace(
                    hero,
                    body=part >> _FIRST & _COUNT,
                    mind=hero.mind and part >> _SECOND & _COUNT,
                    spirit=hero.spirit and part >> _THIRD & _COUNT,
                    dying=part >> _FOURTH & _COUNT,
                    dead=bool(part & DEAD),
                )
            )
            if part & ACTED:
                acted.append(name)
        for began, rounds, missed, returns_at in times:
            part, parts = parts & PART, parts >> _PART_BITS
            challenges.append(
                replace(
                    values[part >> _REST],
                    acted=bool(part & ACTED),
                    points=part >> _FIRST & _COUNT,
                    rival_points=part >> _SECOND & _COUNT,
                    target=self._names[(part >> _THIRD & _COUNT).bit_length()],
                    taken=values[part >> _FOURTH & _NUMBER] or (),
                    began=began,
                    rounds=rounds,
                    rounds_missed=missed,
                    returns_at=returns_at,
                )
            )
        return Adventure(tuple(heroes), tuple(challenges), 0, now, tuple(acted), awaited, pending)

    def repack(self, position: int, before: Adventure | None, after: Adventure, timed: bool = True) -> int:
        """From what `unpack` gave and what the rules made of it. Unless `timed`, they left the time alone."""

        def put(place: int, field: int, value: int) -> None:
            nonlocal position
            position += (value * place) - (position & field * place)

        for place, hero, old in zip(self.hero.values(), after.heroes, (before or after).heroes, strict=True):
            if hero is not old or not before:
                put(place, PART ^ ACTED, self._hero_part(hero))
        if not before or after.acted != before.acted:
            position += sum(self.hero[name] for name in after.acted) - (position & self.heroes)
        known, moved = before.challenges if before else (), not before or after.clock != before.clock
        for place, each in enumerate(after.challenges):
            if moved or place >= len(known) or each is not known[place]:
                if before and moved and not each.open:
                    each = replace(each, acted=False, taken=())
                put(self.challenge(each.serial), PART, self._challenge_part(each))
        if len(after.challenges) != len(known):
            roster = tuple((each.id, each.victim, each.is_adversary) for each in after.challenges)
            put(unit(ROSTER), _NUMBER, self.number(None, roster))
        if timed:
            time = self._time(after)
            put(unit(TIME), _NUMBER, self.number(time, time))
        if not before or timed or after.awaited_rolls != before.awaited_rolls:
            awaited = after.awaited_rolls, bool(after.pending_time)
            put(unit(AWAITED), _NUMBER, self.number(awaited, awaited))
            put(unit(ROLLER), 0xF, self._names.index(awaited[0][0].who) + 1 if awaited[0] else 0)
        return position

    def keep(self) -> None:
        """The positions packed so far will outlast `forget`."""
        self._kept, self._kept_size = len(self._numbers), self.size

    def forget(self, position: int) -> int:
        """Returns what stands for this position from now on."""
        adventure, order = self.unpack(position), self.value(position, ORDER)
        while len(self._numbers) > self._kept:
            self._numbers.popitem()
            self._values.pop()
        self.size, self._unpacked = self._kept_size, (0, adventure)
        position = position & (BODY_LOST | ROUNDS | GIVEN_UP | ENDING) | self.number(order, order) * unit(
            ORDER
        )
        return self.repack(position, None, adventure)

    def _hero_part(self, hero: Hero) -> int:
        body, mind, spirit, dying = hero.body, hero.mind, hero.spirit, hero.dying
        notes = hero.notes and tuple(note for note in hero.notes if note.on)
        rest = replace(
            hero, body=min(body, 1), mind=mind and 1, spirit=spirit and 1, dying=0, dead=False, notes=notes
        )
        part = (
            self.number(rest, _encode(rest)) << _REST
            | dying << _FOURTH
            | (spirit or 0) << _THIRD
            | (mind or 0) << _SECOND
        )
        if hero.state != "well":
            part |= FALLEN | DEATH * bool(dying or hero.dead) | DEAD * hero.dead
            part |= OUT * (not turns.whose_turn(Adventure((hero,))))
        return part | body << _FIRST

    def _challenge_part(self, challenge: Challenge) -> int:
        """Without what cannot change the outcome, so that more games meet in the same position."""
        definition, is_open = challenge.definition, challenge.open
        # Nothing comes after its ending.
        last = challenge.serial == self.goal and not (self._brings_in or challenge.is_adversary)
        rest = replace(
            challenge,
            acted=False,
            points=0,
            rival_points=0,
            target="",
            taken=(),
            began=0,
            rounds=0,
            rounds_missed=0,
            returns_at=min(challenge.returns_at, 1),
            counters=definition.counters,
            notices=(),
            why="",
            reduction=challenge.reduction * challenge.sustained,
            drained={} if last else challenge.drained,
            last_roller=challenge.last_roller * self.reads_roller,
        )
        identity = _encode((replace(rest, definition=None, brings={}), challenge.is_adversary))
        part = (
            self.number(rest, identity) << _REST
            | challenge.rival_points << _SECOND
            | challenge.points << _FIRST
        )
        part |= ACTED * challenge.acted | OPEN * is_open
        if tactics.counts(challenge, self.goal):
            part |= LEFT * bool(is_open or challenge.returns_at) | LOST * (challenge.status == "failed")
        if stats := definition.stat_block:
            taken = challenge.taken
            if challenge.acted and not any(each.after or each.same_target for each in stats.powers.values()):
                taken = ()
            part |= FIGHTING * is_open | (self.number(taken, taken) << _FOURTH if taken else 0)
            if due := [name for name, each in stats.actions.items() if each.when_hurt]:
                part |= HURT * (challenge.points < challenge.full_points)
                part |= DUE * any(name not in taken for name in due)
            if self._reads_target and challenge.target:
                part |= unit(TARGET) << self._names.index(challenge.target) - 1
        return part

    def _time(self, adventure: Adventure) -> Hashable:
        """The clock is put back, and so are a challenge's rounds after the last that it numbers."""
        now, times = adventure.clock, []
        back = 0 if self.reads_clock else now
        for each in adventure.challenges:
            length, definition = clock.round_length(each), each.definition
            numbered = max([definition.timed, *(trigger.round or 0 for trigger in definition.triggers)])
            rounds = each.rounds if self._reads_round else min(each.rounds, numbered)
            began = each.began + (each.rounds - rounds) * length
            if each.open and began + (rounds + 1) * length - now > self._longest:
                # Its round will outlast the game, so it may as well have just begun.
                began = now - rounds * length
            elif not (each.open or each.returns_at):
                began, rounds = back, 0
            missed = each.rounds_missed * self._reads_round
            times.append((began - back, rounds, missed, each.returns_at and each.returns_at - back))
        if pending := adventure.pending_time:
            pending = replace(
                pending, until=pending.until - back, next_round_end=pending.next_round_end - back
            )
        return now - back, pending, tuple(times)


def _returns_if(power: Power) -> bool:
    """Whether it brings an adversary back only as others stand."""
    return bool(power.returns and (power.allies or power.after or power.holds_for != "itself"))


def _recalls_roller(definition: Definition) -> bool:
    """Whether anything befalls the roller when no hero has just rolled."""
    lists = [definition.when_won, definition.when_lost, *(each.do for each in definition.triggers)]
    lists += [roll.instructions for roll in definition.rolls.values() if roll.die]
    lists += (
        [each.instructions for each in definition.stat_block.actions.values()]
        if definition.stat_block
        else []
    )
    return any(instruction.who == "roller" for each in lists for instruction in each)


def _watches_points(definition: Definition) -> bool:
    measures = any("points" in (e.harm, e.drain, e.points, e.ds) for e in instructions_in([definition]))
    return measures or definition.one_shot or any(each.points is not None for each in definition.triggers)
