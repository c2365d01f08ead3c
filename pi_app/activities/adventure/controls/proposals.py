"""What a press would do now, and what else the knob can turn to."""

from typing import Literal

from msgspec.structs import replace

from pi_app.activities.adventure.controls import likely_rolls as likely
from pi_app.activities.adventure.controls.likely_rolls import Habit
from pi_app.activities.adventure.offers.rolls import rival_check
from pi_app.activities.adventure.rules import opponents, turns
from pi_app.activities.adventure.rules.needs import pending_needs
from pi_app.activities.adventure.rules.state import Adventure, Challenge, Hero
from pi_app.activities.adventure.rules.terms import Check, allowed, faced

# A roll; or to give a pool that has been harmed, call for the turn order, pass, or end the round.
Proposal = Check | Literal["give", "order", "pass", "round"]


class Proposals:
    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.now: Proposal | None = None
        # The challenge that it is about.
        self.subject: Challenge | None = None
        # With a rival in view who has yet to roll, their check.
        self.rival: Check | None = None
        self._wheel: list[Proposal] | None = None
        # By hero, the latest last; and each kind of adversary's attack.
        self._habits: dict[str, Habit] = {}
        self._attacks: dict[str, str] = {}

    @property
    def contest(self) -> Challenge | None:
        """The subject, while the two sides of the prop are its two parties."""
        subject, now = self.subject, self.now
        apart = self.adventure.awaited_rolls or now in ("give", "order")
        apart = apart or (self.adventure.fighting and now == "round")
        return subject if subject and subject.definition.rival and not apart else None

    @property
    def wheel(self) -> list[Proposal]:
        if self._wheel is None:
            self._wheel = self._likely()
        return self._wheel

    @property
    def turnable(self) -> bool:
        """In a fight there is always the choice to pass, so the wheel need not be made."""
        return not self.adventure.awaited_rolls and (bool(self.adventure.adversaries) or len(self.wheel) > 1)

    @property
    def round_over(self) -> bool:
        return bool(self.adventure.acted) and not self.adventure.awaited_rolls and not self._next_hero(False)

    def learn(self, check: Check) -> None:
        """It has just been rolled. Call this before `follow`."""
        if check.verb == "check" and self.subject:
            self._habits.pop(check.hero, None)
            self._habits[check.hero] = likely.habit_of(check, self.subject)
        elif check.verb == "act":
            adversary, action, _ = opponents.act_of(self.adventure, check)
            if action.attack and not adversary.taken:
                self._attacks[adversary.id] = check.action

    def follow(self, adventure: Adventure) -> None:
        """A turn that has not been taken keeps its choice, whatever the GM sets meanwhile."""
        before, self.adventure, now = self.adventure, adventure, self.now
        if not adventure.challenges:
            self._habits.clear()
        picked = (
            adventure.selected
            if adventure.chosen != before.chosen and adventure.clock == before.clock
            else None
        )
        if picked and picked.serial > max((each.serial for each in before.challenges), default=0):
            self._habits.clear()
        if not (
            isinstance(now, Check) and _turn_of(before) == _turn_of(adventure) and _stands(adventure, now)
        ):
            now = self._next(before, afresh=bool(picked) and adventure.rolls == before.rolls)
        self._wheel = None
        self._propose(now)

    def adopt(self, check: Check) -> None:
        contest = self.contest
        if (
            check.verb == "rival"
            and contest
            and contest in self.adventure.copies(self._subject_of(check) or contest)
        ):
            self.rival = check
            # A hero's roll stays proposed on the other side.
            if isinstance(self.now, Check) and self.now.verb != "rival":
                return
        self._wheel = None
        self._propose(check)

    def turn(self, steps: int) -> None:
        now, wheel = self.now, self.wheel
        if not (now and wheel):
            return
        plain = [*map(_plain, wheel)]
        if _plain(now) in plain:
            self._propose(wheel[(plain.index(_plain(now)) + steps) % len(wheel)] if wheel[1:] else now)
        else:
            hero = now.hero if isinstance(now, Check) else None
            self._propose(next((e for e in wheel if isinstance(e, Check) and e.hero == hero), wheel[0]))

    def _propose(self, proposal: Proposal | None) -> None:
        self.now, self.subject, self.rival = proposal, self._subject_of(proposal), None
        if isinstance(proposal, Check) and proposal.verb == "rival":
            self.rival = proposal
        elif (contest := self.contest) and not contest.acted:
            self.rival = rival_check(self.adventure, contest)

    def _subject_of(self, proposal: Proposal | None) -> Challenge | None:
        adventure = self.adventure
        if proposal == "pass" and isinstance(turn := turns.whose_turn(adventure), Challenge):
            return turn
        if not isinstance(proposal, Check):
            return adventure.selected
        if proposal.verb == "act":
            return opponents.acting(adventure, proposal)
        if proposal.verb == "rival":
            return opponents.contested(adventure, proposal.on)
        return (
            faced(adventure, proposal) if proposal.verb in ("check", "aid", "assist") else adventure.selected
        )

    def _next(self, before: Adventure, afresh: bool) -> Proposal | None:
        """`afresh`: the GM has just picked what is to be faced."""
        adventure = self.adventure
        if adventure.awaited_rolls:
            return Check("answer")
        if pending_needs(adventure.heroes):
            return "give"
        # Whoever takes a turn instead has done without it.
        if turns.awaits_order(adventure) and not (adventure.acted and before.adversaries):
            return "order"
        if adventure.adversaries:
            turn = turns.whose_turn(adventure)
            return self._likeliest(turn, afresh) or "pass" if turn else "round"
        if check := self._next_hero(afresh):
            return check
        contests = [each for each in turns.alongside(adventure) if each.definition.rival]
        if contest := next((each for each in contests if not each.acted), None):
            return rival_check(adventure, contest)
        if contests or adventure.fighting:
            return "round"
        return next(filter(None, (self._likeliest(e, afresh) for e in adventure.heroes if e.able)), None)

    def _next_hero(self, afresh: bool) -> Check | None:
        waiting = (e for e in self.adventure.heroes if e.able and e.name not in self.adventure.acted)
        return next(filter(None, (self._likeliest(each, afresh) for each in waiting)), None)

    def _likeliest(self, actor: Hero | Challenge, afresh: bool) -> Check | None:
        adventure = self.adventure
        if isinstance(actor, Challenge) and not actor.is_adversary:
            return rival_check(adventure, actor)
        if isinstance(actor, Challenge):
            return likely.likeliest_of_adversary(adventure, actor, self._attacks.get(actor.id, ""))
        return likely.likeliest_of_hero(
            adventure, actor, self._habits.get(actor.name), [*reversed(self._habits.values())], afresh
        )

    def _likely(self) -> list[Proposal]:
        """In a fight, those of whoever's turn it is. Otherwise each hero's, one after another."""
        adventure, now = self.adventure, self.now
        if adventure.awaited_rolls or now in ("give", "round", None):
            return []
        turn = turns.whose_turn(adventure)
        actor = turn
        if isinstance(now, Check):
            actor = adventure.hero(now.hero) if now.hero else self.subject
        if isinstance(actor, Challenge):
            checks = (
                likely.of_adversary(adventure, actor)
                if actor.is_adversary
                else [rival_check(adventure, actor)]
            )
        else:
            heroes = [actor] if actor and adventure.adversaries else [e for e in adventure.heroes if e.able]
            checks = [c for e in heroes for c in likely.of_hero(adventure, e, self._habits.get(e.name))]
        wheel: list[Proposal] = [*checks]
        if actor == turn and (adventure.adversaries or isinstance(actor, Challenge)):
            wheel.append("pass")
        return [*wheel, "order"] if turns.awaits_order(adventure) else wheel


def _plain(proposal: Proposal) -> Proposal:
    if not isinstance(check := proposal, Check):
        return proposal
    targets = check.targets if check.verb == "act" and len(check.targets) == 1 else ()
    return Check(
        check.verb, check.hero, check.target, check.action, pool=check.pool, targets=targets, on=check.on
    )


def _stands(adventure: Adventure, check: Check) -> bool:
    """Whatever it has yet to ask for."""
    return allowed(adventure, replace(check, ds=0) if check.verb in ("act", "rival") else check)


def _turn_of(adventure: Adventure) -> tuple[object, ...]:
    return (
        (adventure.rolls, adventure.clock, adventure.chosen, adventure.awaited_rolls, adventure.acted),
        [(each.serial, each.acted) for each in adventure.open],
        [(hero.name, hero.state, hero.pending_harm) for hero in adventure.heroes],
    )
