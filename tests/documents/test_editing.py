import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pi_app.documents import parse_document
from pi_app.documents.editing import with_values
from pi_app.settings import Settings

STYLES = [
    "",
    "[Screens]\nSPI-MODE = 3\n[table]\nhints = True\n[screens.right]\ndc = 14",
    "screens.spi_mode = 3\ntable.hints = true\nscreens.right.dc = 14\n",
    "screens = { spi_mode = 3, right = { dc = 14 } }\ntable = { hints = true }\n",
    "screens.spi_mode = 3\ntable.hints = true\nscreens.right.dc = 14",
    "table.hints = true\n[Screens]\nright.dc = 14\nspi_mode = 3\n",
    "[screens.right]\ndc = 14\n[table]\nhints = true\n",
]
CHANGES = {
    "hardware": True,
    "screens.left.rotation": 90,
    "screens.right.rotation": 180,
    "screens.spi_mode": 1,
    "rings.left.top_pixel": 3,
    "rings.first": "right",
}


def flat(table, prefix=""):
    for key, value in table.items():
        yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def values_in(text):
    return dict(flat(msgspec.to_builtins(parse_document(text, "settings.toml").convert(Settings))))


@pytest.mark.parametrize("style", STYLES, ids=range(len(STYLES)))
@given(keys=st.lists(st.sampled_from(list(CHANGES)), unique=True))
@example(keys=list(CHANGES))
def test_values_change_and_all_else_stays_in_any_style_of_file(style, keys):
    before, values = f"# mine\n{style}", {key: CHANGES[key] for key in keys}
    after = with_values(before, values)
    assert values_in(after) == values_in(before) | values
    assert "# mine\n" in after


def test_an_edit_reads_as_a_person_would_have_typed_it():
    values = {"hardware": True, "screens.driver": "gc9a01", "screens.mirror": True, "knob.reversed": True}
    assert with_values("# mine\n\n[Screens]\nDriver = 'st7789'  # square\n", values) == (
        "# mine\nhardware = true\n\n[Screens]\nDriver = 'gc9a01'  # square\nmirror = true\n"
        "\n[knob]\nreversed = true\n"
    )


def test_a_value_in_a_list_and_a_name_with_a_dot_are_reached():
    text = 'a = [{ b = 1 }, { b = 1 }]  # two\n"x.y" = 1\n'
    assert with_values(text, {("a", 1, "b"): 2, ("x.y",): 3}) == (
        'a = [{ b = 1 }, { b = 2 }]  # two\n"x.y" = 3\n'
    )
