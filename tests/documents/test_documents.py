import subprocess
import sys
import tomllib
from typing import Annotated, Literal

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from pi_app.documents import Mistakes, open_document, parse_document
from pi_app.documents.keys import key_lines
from pi_app.documents.syntax import MOST_BYTES


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Effect(Table):
    kind: Literal["harm", "heal"]
    amount: int | Literal["all"] = 1


class Door(Table):
    hit_points: Annotated[int, Meta(ge=1, le=99)] = 5
    locked: bool = False


class Room(Table):
    name: Annotated[str, Meta(min_length=1, max_length=20)]
    door: Door = Door()
    skills: dict[str, int] = {}
    effects: tuple[Effect, ...] = ()
    size: Annotated[tuple[int, ...], Meta(max_length=2)] | None = None


CLEAN = """name = "Crypt"
[door]
hit_points = 7
locked = true
[skills]
pick-lock = 2
[[effects]]
kind = "harm"
amount = "all"
"""
CRYPT = Room("Crypt", Door(7, True), {"pick-lock": 2}, (Effect("harm", "all"),))


def read(text):
    return parse_document(text, "room.toml").convert(Room)


def mistakes(text):
    with pytest.raises(Mistakes) as caught:
        read(text)
    return [(mistake.line, mistake.key, mistake.message) for mistake in caught.value.mistakes]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(" ", "\xa0").replace("true", "TRUE"),
        CLEAN.upper().replace("CRYPT", "Crypt").replace("PICK-LOCK", "pick-lock"),
        CLEAN.replace("hit_points", '"Hit Points"'),
        CLEAN.replace("hit_points", "hit-points").replace('"all"', '" All "').replace("true", "True"),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(text, tmp_path):
    path = tmp_path / "room.toml"
    path.write_bytes(text.encode())
    assert open_document(path).convert(Room) == read(text) == CRYPT


def test_a_text_that_looks_like_a_truth_stays_as_typed():
    assert read('name = "a = TRUE"\ndoor.locked = TRUE') == Room("a = TRUE", Door(locked=True))


def test_every_mistake_is_listed_with_its_line_and_what_would_be_right():
    assert mistakes(
        """nmae = "Crypt"
        locked = true
        size = [1, 2, 3]
        effects = [
            { kind = "harm", amount = "al" },  # [a comment]
            { kind = "heel" },
            "heal",
            { amount = 2 },
        ]
        [Door]
        Hit-Points = 0
        locked = "yes"
        [skills]
        swim = "1"
        """
    ) == [
        (1, "nmae", "There is no such key. Did you mean name?"),
        (2, "locked", "There is no such key. It belongs under [door]."),
        (3, "size", "This has 3 entries; give at most 2."),
        (5, "effects[1].amount", "'al' is not a choice. Did you mean all?"),
        (6, "effects[2].kind", "'heel' is not a choice. Did you mean heal?"),
        (7, "effects[3]", "This must be a table of keys, not 'heal'."),
        (8, "effects[4].kind", "This is missing. Give one of 'harm', 'heal'."),
        (11, "door.hit_points", "This must be a whole number from 1 to 99, not 0."),
        (12, "door.locked", "This must be true or false, not 'yes'."),
        (14, "skills.swim", "This must be a whole number, not '1'. Leave out the quotes."),
    ]


def test_one_mistake_is_one_line_that_names_the_file():
    with pytest.raises(Mistakes, match=r"^room.toml, line 2: door: This must be a table of keys, not 3\.$"):
        read('name = "a"\ndoor = 3')


def test_a_table_in_two_spellings_is_one_table():
    assert read('name = "a"\nDoor.locked = true\ndoor.hit_points = 2').door == Door(2, True)
    assert "given twice" in mistakes('name = "a"\nDoor.locked = true\ndoor.locked = false')[0][2]


def test_a_key_with_two_values_is_ambiguous():
    assert read('name = "a"\nName = "a"') == Room("a")
    assert mistakes('name = "a"\nName = "b"\ndoor = 1') == [
        (1, "name", "This is given twice, in two spellings. Keep one."),
        (3, "door", "This must be a table of keys, not 1."),
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("name = Crypt", 'needs quotes, as in "Crypt"'),
        ("name = Tom's", 'needs quotes, as in "Tom\'s"'),
        ("name = “Crypt”", "Curly quotes"),
        ('name = "Crypt', "no closing quote"),
        ("name =", "has no value"),
        ("locked = yes", "true or false"),
        ("hit points = 3", "'hit_points'"),
        ("size = 32 MHz", "no plain number"),
        ("first = 2", "given twice"),
        ('name = "C:\\Games"', "backslash"),
        ("name: Crypt", "key = value"),
        ("size = [1 2]", "missing comma"),
        ("size = [1,", "missing comma, bracket"),
        ('effects = [{ kind = "harm }]', "no closing quote"),
        ("[first]", "given twice"),
    ],
)
def test_a_mistake_in_the_syntax_is_explained(line, advice):
    [(number, _, message)] = mistakes(f"first = 1\n{line}\n")
    assert number == 2
    assert advice in message


def test_mistakes_on_several_lines_are_all_listed():
    assert [line for line, *_ in mistakes("name = Crypt\n[door]\nlocked = yes\n")] == [1, 3]


def test_lines_are_found_through_long_texts_and_repeated_tables():
    document = parse_document(
        'a = """x\n[b]\n""""\n[[b]]\n[[b]]\n[[b.c]]\n'
        '"d.e" = 1979-05-27 07:32:00.5\n[[b.c]]\nf.g = [[],\n[1.5]]',
        "x",
    )
    paths = [["b"], ["b", 1], ["b", 1, "c", 0, "d.e"], ["b", 1, "c", 1, "F", "g", 1, 0], ["b", 0, "z"], ["z"]]
    assert [document.line_of(path) for path in paths] == [4, 5, 7, 10, 4, None]


def test_a_key_for_the_top_is_sent_there():
    assert "belongs at the top" in mistakes('[door]\nname = "a"')[1][2]


def paths_in(value, path=()):
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, step)
        if isinstance(inner, dict | list):
            yield from paths_in(inner, (*path, step))


KEYS = st.sampled_from(["a", "b", "c.d", "#", "[e]"])
VALUES = st.recursive(
    st.sampled_from(["", "a = [\n#", 1.5, "{'"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, VALUES))
def test_every_key_and_item_of_any_file_has_a_line(data):
    text = tomlkit.dumps(data)
    lines = key_lines(text)
    assert set(lines) == set(paths_in(tomllib.loads(text)))
    assert all(
        path[-1] in text.split("\n")[line - 1] for path, line in lines.items() if isinstance(path[-1], str)
    )


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * (MOST_BYTES + 1), "256 KB"),
        ("a = " + "[" * 100_000, "20 deep"),
        ("a = " + "{a=" * 50_000, "20 deep"),
        ("a." * 100_000 + "a = 1", "20 deep"),
        ("[" + "'a' . " * 30_000 + "a]", "20 deep"),
        ("a = " + "9" * 10_000, "digits"),
    ],
    ids=range(6),
)
def test_absurd_files_are_refused(text, limit):
    assert limit in mistakes(text)[0][2]


def test_a_flood_of_mistakes_is_cut_short():
    assert len(mistakes("".join(f"key{number} = 1\n" for number in range(15_000)))) == 100


def test_unreadable_files_are_refused(tmp_path):
    (tmp_path / "wide.toml").write_text(CLEAN, "utf-16")
    for name, why in [("wide.toml", "UTF-8"), ("gone.toml", "No such file"), ("", "cannot be read")]:
        with pytest.raises(Mistakes, match=why):
            open_document(tmp_path / name)


@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.sampled_from([*"[]{}\"'=,.#\n\\ 0a", '"""'])), max_size=4
    )
)
def test_any_slip_of_the_hand_gives_a_room_or_mistakes(slips):
    text = CLEAN
    for at, typed in slips:
        text = text[:at] + typed + text[at + 1 :]
    try:
        room = read(text)
    except Mistakes as refusal:
        assert all(1 <= (mistake.line or 1) <= text.count("\n") + 1 for mistake in refusal.mistakes)
    else:
        assert room.name in tomllib.loads(text).values()


def test_the_start_does_not_import_what_only_editing_needs(home):
    home.mkdir()
    (home / "settings.toml").write_text("hardware = true\n[buttons]\nleft = 14\n")
    script = "import sys; from pi_app.cli.prop import *; load_settings(home()); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pi_app.documents" in modules
    assert "tomlkit" not in modules
