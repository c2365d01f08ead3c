"""docs/challenges.md is whole, and its examples work."""

import re
from pathlib import Path

import msgspec

from pi_app.activities.adventure.rules import definition
from pi_app.activities.adventure.rules.verbs import VERBS
from tests.rig.adventure import BUILT_IN, Story, with_file

MANUAL = (Path(__file__).parents[2] / "docs" / "challenges.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_it_has_every_line_and_every_key():
    code = set(re.findall(r"[\w-]+", " ".join(re.findall("`[^`\n]+`", MANUAL))))
    structs = [
        each
        for each in vars(definition).values()
        if isinstance(each, type) and issubclass(each, msgspec.Struct)
    ]
    keys = {key for struct in structs for key in getattr(struct, "__struct_fields__", ())}
    assert {*VERBS, *keys} - code == {"stabilize"}


def test_its_transcript_plays():
    story = Story(heroes=blocks("text")[0])
    assert (story.challenge[0], story.body("Bo")) == ("overcome", 3)


def test_its_files_play(tmp_path):
    pit, bridge = blocks("toml")
    assert BUILT_IN.check(pit, "own.toml").actions["jump"].ds == 7
    story = Story("challenge own; wait 30 seconds; answer 4", library=with_file(tmp_path, bridge))
    assert (story.challenge, story.body("Ada"), story.awaited[0]) == (("failed", 8, 5), 5, "Bo")
