"""Whatever is typed, in whatever order, the state stays lawful and the history replays."""

from contextlib import suppress

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pi_app.activities.adventure.rules.terms import actions_of
from pi_app.activities.adventure.rules.verbs import rename_hero
from pi_app.engine.move import Move
from pi_app.engine.words import Words
from pi_app.errors import Refusal
from tests.rig.adventure import BUILT_IN
from tests.rig.rules import NEW_GAME, play, replay, report, summary

heroes = st.sampled_from(["Ada", "Bo", "Cleo"])
totals = st.builds("{} {}".format, st.integers(1, 16), st.sampled_from(["", "", "", "fumble"]))
WORDS = [
    "round", "round", "wait 1 hour", "wait 2 days", "rest", "rest {}", "reset", "hide", "reveal", "sustain",
    "overcome", "concede", "cp -2", "cp 9", "spring {}", "spring Ada Bo", "hp {} -4", "hp {} +2", "skip",
    "wounds {} +1", "leave-out {}", "clear", "retire {}", "sample-heroes", "score {} body 3", "select pit",
    "select fireblood {}", "challenge fireblood {}", "resist {} filth-fever 2", "decoy", "sustain off",
]  # fmt: skip


class AnyPlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game, self.lines = NEW_GAME, []

    def do(self, line):
        before = self.game.adventure
        with suppress(Refusal):
            step = play(self.game, line, BUILT_IN)
            self.game = step.game
            self.lines.append(step.line)
            assert self.game.adventure.clock >= before.clock
            for hero in self.game.adventure.heroes:
                if hero.name in before.names and not line.startswith("score"):
                    told = sum(
                        e.amount for e in step.events if e.kind in ("harm", "healed") and e.who == hero.name
                    )
                    assert hero.body - before.hero(hero.name).body == told

    @initialize()
    def gather(self):
        self.do("sample-heroes")

    @rule(entry_id=st.sampled_from(list(BUILT_IN)), hero=heroes)
    def open(self, entry_id, hero):
        self.do(f"challenge {entry_id} {hero * BUILT_IN[entry_id].linked}")

    @precondition(lambda self: self.game.adventure.selected)
    @rule(data=st.data(), hero=heroes, ally=heroes, total=totals)
    def act(self, data, hero, ally, total):
        challenge = self.game.adventure.selected
        action = data.draw(st.sampled_from([*actions_of(challenge), "detect"]))
        lines = [f"check {hero} {action} {total}"] * 4
        lines += [f"aid {hero} {action} {total} ds 1", f"assist {hero} {ally} {action} {total}"]
        lines += [
            f"condition {name} on {who}" for name in challenge.definition.conditions for who in ("", hero)
        ]
        self.do(data.draw(st.sampled_from(lines)))

    @precondition(lambda self: self.game.adventure.awaited_rolls)
    @rule(total=totals)
    def answer(self, total):
        self.do(f"answer {total}")

    @rule(
        verb=st.sampled_from(["recover", "stabilise", "treat-wounds"]), hero=heroes, ally=heroes, total=totals
    )
    def heal(self, verb, hero, ally, total):
        self.do(f"{verb} {hero} {ally} {total}")

    @rule(lines=st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), hero=heroes)
    def speak(self, lines, hero):
        for line in lines:
            self.do(line.format(hero))

    @invariant()
    def lawful(self):
        adventure = self.game.adventure
        living = [hero.name for hero in adventure.heroes if not hero.dead]
        assert all(0 <= hero.body <= hero.max_body for hero in adventure.heroes)
        assert all(each.points > 0 and each.victim in ("", *living) for each in adventure.open)
        assert all(
            not each.definition.timed or each.rounds < each.definition.timed for each in adventure.open
        )
        assert all(ask.who in ("", *living) for ask in adventure.awaited_rolls)
        assert [ask.roll == "" for ask in adventure.awaited_rolls] == sorted(
            (not a.roll for a in adventure.awaited_rolls), reverse=True
        )
        assert adventure.awaited_rolls or not adventure.pending_time
        assert msgspec.json.decode(msgspec.json.encode(self.game), type=type(self.game)) == self.game
        assert report(self.game)
        if "Bo" in adventure.names:
            move = Move(self.game, Words([], ""), "", {})
            rename_hero(move, "Bo", "Jo")
            assert b'"Bo"' not in msgspec.json.encode(move.game)
        assert summary(self.game)

    def teardown(self):
        if self.lines:
            assert list(replay("\n".join(self.lines), BUILT_IN))[-1].game == self.game


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = settings(max_examples=60, stateful_step_count=60)
