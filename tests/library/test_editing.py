"""Making, adapting, saving, renaming and deleting a GM's own files."""

from itertools import count

import pytest

from pi_app.documents import Mistakes
from pi_app.errors import Refusal
from pi_app.library import editing
from pi_app.library.editing import adapted, delete, new, rename, replaces, save, typed
from tests.rig.adventure import BUILT_IN, with_file
from tests.rig.rules import challenges_in

COMMENTED = """# For Friday.
Points = 6  # Not too long.

[Actions]
cross = 7  # Mind the gap.
[actions.mend]
ds = 9
[[triggers]]
points = 12  # The ropes part.
do = [{ end = "failed" }]
"""


@pytest.fixture
def library(tmp_path):
    return challenges_in(tmp_path / "challenges")


def files(library):
    return {path.name: path.read_text() for path in library.folder.iterdir()}


def values(library, entry_id):
    return {each.key: each.value for each in library.kind.adjustable(library[entry_id])}


@pytest.mark.parametrize("entry_id", list(BUILT_IN))
def test_an_entry_adapted_with_its_own_values_is_the_same_entry(library, entry_id):
    saved = save(library, adapted(library, entry_id, values(library, entry_id)))
    assert saved == f"my-{entry_id}"
    assert library.kind.describe(library[saved]) == library.kind.describe(library[entry_id])


@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ({"points": 8}, "Points = 6", "Points = 8"),
        ({"points": 0}, "Points = 6", "Points = 0"),
        ({"actions.cross.ds": 5}, "cross = 7", "cross = 5"),
        ({"actions.mend.ds": 7}, "ds = 9", "ds = 7"),
        ({"triggers.0.points": 10}, "points = 12", "points = 10"),
        ({"armor": 1}, "long.\n", "long.\narmor = 1\n"),
        ({"name": 'Tom\'s "Bridge"'}, "long.\n", 'long.\nname = "Tom\'s \\"Bridge\\""\n'),
    ],
)
def test_adjusting_a_value_changes_nothing_else_in_the_file(library, changes, old, new):
    with_file(library.folder, COMMENTED)
    assert adapted(library, "own", changes).text == COMMENTED.replace(old, new)


@pytest.mark.parametrize("entry_id", list(BUILT_IN))
@pytest.mark.parametrize("whole", [True, False])
def test_every_number_of_a_copy_or_of_its_base_is_adjusted_in_place(library, entry_id, whole):
    text = "# Mine.\n" + (library.path(entry_id).read_text() if whole else f'base = "{entry_id}"\n')
    with_file(library.folder, text)
    before = values(library, "own")
    changes = {key: value + 1 for key, value in before.items() if isinstance(value, int)}
    save(library, adapted(library, "own", changes), replace=True)
    assert values(library, "own") == before | changes
    assert files(library)["own.toml"].startswith("\n".join(text.split("\n")[:2]))


@pytest.mark.parametrize("value", [1.5, "six", 10**30, -1])
def test_a_value_that_cannot_be_is_a_mistake_in_plain_words(library, value):
    with pytest.raises(Mistakes) as raised:
        save(library, adapted(library, "pit", {"points": value}))
    [mistake] = raised.value.mistakes
    assert (mistake.line, mistake.key) == (3, "points")
    assert mistake.message.startswith("This must be a whole number from 0 to 999, not ")


def test_adapting_again_never_replaces_an_earlier_adaptation(library):
    saved = [
        save(library, adapted(library, "pit", {"points": points}), replace=True) for points in (4, 5, 5, 6)
    ]
    assert saved == ["my-pit", "my-pit-2", "my-pit-2", "my-pit-3"]
    assert save(library, adapted(library, "my-pit-3", {"name": "Pit!"}), replace=True) == "my-pit-4"
    assert [entry.points for entry in library.values()][17:] == [5, 6, 6, 4]


def test_a_new_entry_plays_and_replaces_nothing(library):
    with_file(library.folder, "points = 2", "Lost.toml")
    draft = new(library, "Lost")
    assert not replaces(library, draft) and not list(
        library.kind.remarks(library.check(draft.text, "lost-2.toml"))
    )
    assert save(library, draft) == "lost-2"
    assert (library["lost"].points, library["lost-2"].name) == (2, "Lost")


def test_saving_never_loses_a_file(library):
    for name in ("../Rope Bridge.toml", "rope-bridge"):
        assert save(library, typed(library, name, COMMENTED)) == "rope-bridge"
    other = typed(library, "rope-bridge", "points = 2")
    assert replaces(library, other)
    with pytest.raises(Refusal, match="already"):
        save(library, other)
    with pytest.raises(Mistakes):
        save(library, typed(library, "rope-bridge", "points = -1"), replace=True)
    save(library, other, replace=True)
    assert library["rope-bridge"].points == 2
    assert files(library) == {"rope-bridge.toml": "points = 2", "rope-bridge.toml.1.old": COMMENTED}


def test_a_full_folder_takes_no_new_file(library, monkeypatch):
    monkeypatch.setattr(editing, "MOST_FILES", 1)
    save(library, new(library, "One"))
    with pytest.raises(Refusal, match="Delete one first"):
        save(library, new(library, "Two"))
    assert rename(library, "one", "Three") == "three"


@pytest.fixture
def family(library):
    with_file(library.folder, "points = 7  # Mine.\n", "Old Bridge.toml")
    with_file(library.folder, 'BASE = "Old Bridge"  # As before.\n', "child.toml")
    with_file(library.folder, 'base = "old-bridge.toml"\ntimed = "x"\n', "faulty.toml")
    with_file(library.folder, 'base = "child"\n', "grandchild.toml")
    return library


def test_files_that_start_from_a_renamed_one_follow_it(family):
    assert rename(family, "old-bridge", "New Bridge") == "new-bridge"
    assert files(family) == {
        "Old Bridge.toml.1.old": "points = 7  # Mine.\n",
        "new-bridge.toml": 'points = 7  # Mine.\nname = "New Bridge"\n',
        "child.toml": 'BASE = "new-bridge"  # As before.\n',
        "faulty.toml": 'base = "new-bridge"\ntimed = "x"\n',
        "grandchild.toml": 'base = "child"\n',
    }
    assert (family["grandchild"].points, family["child"].name) == (7, "Child")
    assert rename(family, "new-bridge", "NEW bridge!") == "new-bridge"
    assert family["new-bridge"].name == "NEW bridge!"


@pytest.mark.parametrize("writes", range(3))
def test_a_rename_that_is_cut_short_breaks_nothing_and_can_be_finished(family, monkeypatch, writes):
    write_whole, written = editing.write_whole, count()

    def until_the_cut(*arguments):
        if next(written) == writes:
            raise Refusal("cut")
        write_whole(*arguments)

    monkeypatch.setattr(editing, "write_whole", until_the_cut)
    with pytest.raises(Refusal, match="cut"):
        rename(family, "old-bridge", "New")
    assert family["grandchild"].points == 7
    rename(family, "old-bridge", "New")
    assert list(family.based_on("new")) == ["child", "faulty"]


@pytest.mark.parametrize(
    ("change", "arguments", "why"),
    [
        (rename, ("old-bridge", "Child"), "You have a child already"),
        (rename, ("old-bridge", " "), "not an empty one"),
        (rename, ("pit", "Hole"), "built in"),
        (delete, ("pit",), "built in"),
        (delete, ("chld",), "Did you mean child"),
        (delete, ("old-bridge",), "the base of child and faulty"),
        (adapted, ("child", {"actions.gone.ds": 1}), "no 'actions.gone.ds' to adjust"),
        (adapted, ("faulty", {}), "line 2: timed"),
    ],
)
def test_what_is_refused_changes_nothing(family, change, arguments, why):
    before = files(family)
    with pytest.raises(Refusal, match=why):
        change(family, *arguments)
    assert files(family) == before


def test_a_deleted_file_is_kept_aside_even_if_it_cannot_be_read(library):
    for number, text in enumerate(["points = 1", "points = [", 'base = "own"'], 1):
        with_file(library.folder, text)
        kept = delete(library, "own")
        assert (kept, files(library)[kept]) == (f"own.toml.{number}.old", text)
    assert (len(library), library.problems()) == (17, {})
