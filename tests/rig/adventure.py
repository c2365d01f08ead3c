"""Open Adventure transcripts for tests. A semicolon stands for a line's end."""

import shutil
from pathlib import Path

import pytest

from pi_app.activities.adventure.rules.terms import Check, terms_of
from pi_app.errors import Refusal
from tests.rig.rules import BUILT_IN, challenges_in, replay, report

PAIR = "hero Ada 8 toughness 3 armor 1 reaction 4; hero Bo 6"


class Story:
    def __init__(self, *parts, heroes=PAIR, library=BUILT_IN):
        self._text, self._library = "; ".join([heroes, *parts]), library
        self.steps = list(replay(self._text.replace(";", "\n"), library))
        self.adventure = self.steps[-1].game.adventure
        self.json = report(self.steps[-1].game)

    def then(self, lines):
        return Story(lines, heroes=self._text, library=self._library)

    def refuses(self, line, why):
        with pytest.raises(Refusal, match=why):
            self.then(line)

    @property
    def challenges(self):
        return [(each["status"], each["points"], each["rounds"]) for each in self.json["challenges"]]

    @property
    def challenge(self):
        (only,) = self.challenges
        return only

    def hero(self, name):
        return tuple(self.json["heroes"][name].values())

    def body(self, name):
        return self.json["heroes"][name]["body"]

    def notes(self, name):
        return " ".join(self.json["notes"].get(name, []))

    @property
    def awaited(self):
        return self.json["awaited"] and tuple(self.json["awaited"].values())

    def odds(self, hero, action, **given):
        """The DS, and the AS at a score of 5."""
        terms = terms_of(self.adventure, Check("check", hero, action=action, score=5, **given))
        return terms.ds, terms.action_score

    def ds(self, hero, action):
        return self.odds(hero, action)[0]

    def told(self, kind):
        """By the last line."""
        return [event.text for event in self.steps[-1].events if event.kind == kind]

    @property
    def public(self):
        return " ".join(event.text for step in self.steps for event in step.events if not event.secret)

    @property
    def secret(self):
        return " ".join(event.text for step in self.steps for event in step.events if event.secret)


def with_file(folder, text, name="own.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return challenges_in(folder)


def with_own_challenges(folder):
    """Adapted ones, and those of the fixture that uses every key."""
    shutil.copytree(Path(__file__).parents[1] / "fixtures/version-1-every-field/challenges", folder)
    with_file(folder, 'base = "fireblood"', "my-fireblood.toml")
    with_file(folder, 'base = "filth-fever"\npoints = 1\nround = "1 second"', "quick-fever.toml")
    return with_file(folder, 'base = "spiked-pit"\nname = "The Maw"\ntimed = 2\nescalating = 3', "maw.toml")
