"""A party's odds against an entry, from games played out by the real rules.

The rules are asked once what each total does in each position. After that a game is a walk over
their answers, which is what makes thousands of games quick.
"""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.rules.adventure import chart, clock, instructions
from pi_app.rules.adventure.challenge_verbs import begin
from pi_app.rules.adventure.checks import Protection, missing_condition, protection, resolve
from pi_app.rules.adventure.definition import Definition
from pi_app.rules.adventure.state import Adventure, Hero, Terms
from pi_app.rules.adventure.terms import REDUCE, Check, terms_of
from pi_app.rules.adventure.update import Update
from pi_app.rules.adventure.wording import listed, spoken

MOST_ROUNDS = 100
MOST_GAMES = 20_000
# Counted in steps of a walk, and not in seconds, so that the same question gets the same answer.
EFFORT = 700_000
_EFFORT_OF_RULES = 200
_LONGEST_GAME = 5000
_HIGHEST_TOTAL = 200


class Estimate(NamedTuple):
    value: float
    # The true value is within this much, 19 times in 20.
    error: float


class Forecast(NamedTuple):
    win: Estimate
    # The round in which it ends counts as one.
    rounds: Estimate
    body_lost: Estimate
    death: Estimate
    undecided: float
    games: int
    assumes: list[str]


class _Position:
    """What is tried here, and for each total so far seen: the next position, rounds ended and BP lost."""

    __slots__ = ("adventure", "attempt", "cumulative", "edges", "over", "terms")

    def __init__(self, adventure: Adventure, choice: tuple[Check, Terms] | None, over: bool) -> None:
        self.adventure, self.over = adventure, over
        self.attempt: Check | None = choice and choice[0]
        self.terms: Terms | None = choice and choice[1]
        self.cumulative = _cumulative(chart.dice_of(self.terms), self.terms.die) if self.terms else []
        self.edges: dict[int, tuple[_Position, int, int]] = {}


def forecast(
    entry: Definition,
    heroes: Sequence[Hero],
    luck: Callable[[], float],
    *,
    only: Sequence[str] = (),
    conditions: Mapping[str, bool] = {},
    effort: int = EFFORT,
) -> Forecast:
    """`luck` is like `random.random`. Each hero's usual score stands for any that is not known."""
    for what, names, known in (("action", only, entry.actions), ("condition", conditions, entry.conditions)):
        if unknown := next((name for name in names if name not in known), None):
            raise Refusal(f"{entry.name} has no {what} {shown(unknown)}. {did_you_mean(unknown, known)}")
    actions = [
        name for name, action in entry.actions.items() if action.takes_points and name in (only or [name])
    ]
    needed = {needs: True for name in actions if (needs := entry.actions[name].needs)}
    update = Update(Adventure(tuple(heroes)))
    begin(update, "", entry, heroes[0].name if entry.linked else "")
    for name, on in {**needed, **conditions}.items():
        instructions.switch(update, 1, name, on)
    table = _Table(entry, actions, effort)
    start = table.position(update.now)
    games = [table.walk(start, luck)]
    while len(games) < MOST_GAMES and table.effort > 0:
        games.append(table.walk(start, luck))
    won, rounds, lost, died, undecided = zip(*games, strict=True)
    assumes = _assumptions(entry, actions, update.now)
    return Forecast(
        _share(won), _mean(rounds), _mean(lost), _share(died), _share(undecided).value, len(games), assumes
    )


class _Table:
    def __init__(self, entry: Definition, actions: list[str], effort: int) -> None:
        self.definition, self.effort = entry, effort
        self._actions = [*actions, *[REDUCE] * bool(entry.escalating)]
        self._positions: dict[bytes, _Position] = {}
        self._last_numbered = max([entry.timed, *(trigger.round or 0 for trigger in entry.triggers)])
        self._most_rounds = max(MOST_ROUNDS, entry.last_round or 0)

    def walk(self, at: _Position, luck: Callable[[], float]) -> tuple[bool, int, int, bool, bool]:
        rounds = lost = ended = steps = 0
        while not at.over and rounds < self._most_rounds and steps < _LONGEST_GAME:
            total = bisect(at.cumulative, luck())
            at, ended, harm = at.edges.get(total) or self._ask_the_rules(at, total)
            rounds += ended
            lost += harm
            steps += 1
        self.effort -= steps + 5
        challenge, heroes = at.adventure.challenges[0], at.adventure.heroes
        died = any(hero.dead or hero.dying for hero in heroes)
        begun = rounds + bool(at.adventure.acted or not rounds)
        return challenge.status == "overcome", begun, lost, died, not at.over

    def position(self, adventure: Adventure) -> _Position:
        """Forgets whatever cannot change the outcome, so that more games meet in the same positions."""
        challenge = adventure.challenges[0]
        rounds = min(challenge.rounds, self._last_numbered)
        challenge = replace(
            challenge, rounds=rounds, counters=self.definition.counters, notices=(), reduction=0
        )
        challenge = replace(challenge, last_roller=challenge.last_roller * self._recalls_roller)
        now = rounds * clock.round_length(challenge)
        passing = adventure.pending_time and replace(adventure.pending_time, until=now)
        adventure = replace(
            adventure, challenges=(challenge,), clock=now, pending_time=passing, rolls=0, last=None
        )
        key = msgspec.msgpack.encode(replace(adventure, challenges=(replace(challenge, definition=None),)))
        if key not in self._positions:
            over = not adventure.awaited_rolls and (
                not challenge.open or all(h.dead for h in adventure.heroes)
            )
            self._positions[key] = _Position(adventure, None if over else self._choose(adventure), over)
        return self._positions[key]

    @cached_property
    def _recalls_roller(self) -> bool:
        lists = (
            self.definition.when_won,
            self.definition.when_lost,
            *(each.do for each in self.definition.triggers),
        )
        return any(
            instruction.who == "roller" and instruction.note is None for each in lists for instruction in each
        )

    def _ask_the_rules(self, at: _Position, total: int) -> tuple[_Position, int, int]:
        self.effort -= _EFFORT_OF_RULES
        update = Update(at.adventure)
        if at.attempt and at.terms:
            resolve(update, at.attempt, total, chart.is_fumble(at.terms, total))
        else:
            clock.let_pass(update, clock.round_length(update.now.selected))
        clock.advance(update)
        harm = -sum(event.amount for event in update.events if event.kind == "harm")
        at.edges[total] = self.position(update.now), at.attempt is None, harm
        if at.attempt and at.terms and total < at.terms.ds and self._any_miss_is_alike(at.attempt):
            at.edges |= dict.fromkeys(range(at.terms.ds), at.edges[total])
        return at.edges[total]

    def _any_miss_is_alike(self, attempt: Check) -> bool:
        action = self.definition.actions.get(attempt.action)
        return attempt.verb == "check" and not (
            self.definition.any_action.instructions or (action and action.instructions)
        )

    def _choose(self, adventure: Adventure) -> tuple[Check, Terms] | None:
        """The awaited roll, or the next hero's best action. With neither, the round ends."""
        if adventure.awaited_rolls:
            attempt = Check("answer")
            return attempt, terms_of(adventure, attempt)
        for hero in adventure.heroes:
            if hero.name not in adventure.acted and hero.state in ("well", "incapacitated"):
                options = [
                    (attempt, terms)
                    for attempt in self._attempts(adventure, hero)
                    if chart.dice_of(terms := terms_of(adventure, attempt))
                ]
                if options:
                    return max(options, key=lambda option: self._worth(adventure, *option))
        return None

    def _attempts(self, adventure: Adventure, hero: Hero) -> list[Check]:
        if not hero.body:
            return [Check("recover", hero.name, hero.name)]
        challenge, actions = adventure.challenges[0], self.definition.actions
        return [
            Check("check", hero.name, action=name)
            for name in self._actions
            if (
                challenge.escalation
                if name == REDUCE
                else not (challenge.attempted and actions[name].once_a_round)
            )
        ]

    def _worth(self, adventure: Adventure, attempt: Check, terms: Terms) -> float:
        """The CP that it is expected to take off, or to keep off."""
        challenge, sizes = adventure.challenges[0], chart.dice_of(terms)
        if attempt.action == REDUCE:
            return _expected(sizes, terms.ds, challenge.escalation, Protection())
        action = self.definition.actions.get(attempt.action)
        if missing_condition(challenge, action, attempt.hero):
            return 0.0
        return _expected(sizes, terms.ds, challenge.points, protection(self.definition, action))


@lru_cache(maxsize=64)
def _cumulative(sizes: tuple[int, ...], plain_die: int | None) -> list[float]:
    if plain_die:
        return [face / plain_die for face in range(plain_die)]
    return list(accumulate(chart.chances(sizes, _HIGHEST_TOTAL))) if sizes else []


@lru_cache(maxsize=4096)
def _expected(sizes: tuple[int, ...], ds: int, most: int, shield: Protection) -> float:
    chances = chart.chances(sizes, _HIGHEST_TOTAL)
    totals = range(max(ds, len(sizes) + 1), _HIGHEST_TOTAL)
    return sum(
        chances[total] * min(most, shield.leaves(total - ds)) for total in totals if chances[total] > 1e-6
    )


def _mean(values: Sequence[float]) -> Estimate:
    mean = sum(values) / len(values)
    variance = sum((value - mean) ** 2 for value in values) / max(1, len(values) - 1)
    return Estimate(mean, 1.96 * sqrt(variance / len(values)))


def _share(happened: Sequence[bool]) -> Estimate:
    """By Agresti and Coull, whose error does not vanish when every game goes the same way."""
    padded = (sum(happened) + 2) / (len(happened) + 4)
    return Estimate(sum(happened) / len(happened), 1.96 * sqrt(padded * (1 - padded) / (len(happened) + 4)))


def _assumptions(entry: Definition, actions: list[str], start: Adventure) -> list[str]:
    challenge = start.challenges[0]
    choices = ", ".join(map(spoken, [*actions, *[REDUCE] * bool(entry.escalating)])) or "none"
    lines = [
        f"The actions used: {choices}.",
        "In turn, each hero takes the one that should take off or keep off most CP, whatever its risk.",
        "Nobody aids or assists, and nobody heals but an Incapacitated hero, who tries Recovery.",
        f"Conditions on at the start: {listed([spoken(name) for name in challenge.conditions]) or 'none'}.",
    ]
    if entry.linked:
        lines.append("The first hero is the Linked one.")
    if entry.is_trap:
        lines.append("The heroes know of the trap, so only their own failures spring it.")
    if not entry.last_round:
        lines.append(f"The party gives up after {MOST_ROUNDS} rounds.")
    return lines
