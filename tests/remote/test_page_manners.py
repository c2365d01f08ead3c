"""How the page treats taps, typing, focus and hostile text."""

import pytest
from playwright.sync_api import expect

from tests.remote.browsing import LAPTOP, Browsing
from tests.remote.gallery import tour
from tests.rig.adventure import with_file

CHAPTER = ("party Smith Tanner", "mechanism Smith Tanner")

# What is wrong with the view: too wide, or a control that is too small or has no name.
FAULTS = """() => {
  const front = document.querySelector("dialog[open]") ?? document.documentElement;
  const named = (control) => control.ariaLabel || (control.labels?.[0] ?? control).textContent.trim()
    || control.querySelector("[aria-label]");
  const small = (control) => (control.closest("label") ?? control).getBoundingClientRect().height < 44;
  const controls = [...front.querySelectorAll("button, input, textarea")].filter((c) => c.checkVisibility());
  return [
    ...(front.scrollWidth > 360 ? ["too wide"] : []),
    ...controls.filter((control) => !named(control) || small(control)).map((control) => control.outerHTML),
  ];
}"""


def test_every_view_fits_a_phone_and_every_control_has_a_name_and_room_for_a_thumb(prop, gm):
    faults = {name: gm.page.evaluate(FAULTS) for name in tour(prop, gm)}
    assert len(faults) > 30
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_tap_is_refused_if_the_game_moved_while_the_finger_was_down(prop, gm):
    prop.type(*CHAPTER, "hp Smith 9")
    gm.catch_up()
    gm.button("Undo").hover()
    gm.page.mouse.down()
    prop.type("roll m w")
    gm.catch_up()
    gm.page.mouse.up()
    gm.sees("The game moved on")
    assert prop.history[-1] == "roll m w"


def test_a_total_typed_for_one_roll_never_answers_the_next(prop, gm):
    prop.type("sample-heroes", "challenge pit", "spring Ada Bo")
    gm.press("Adventure", "Answer")
    gm.fill("Total rolled", 2)
    prop.type("answer 14")
    expect(gm.page.get_by_role("dialog")).to_be_hidden()
    gm.sees("Bo's Reaction Check")


def test_a_link_with_a_wrong_secret_does_not_unpair_the_phone(prop, gm):
    gm.page.goto("about:blank")
    gm.open(prop.home_page + "#wrong")


def test_a_heros_score_is_nudged_or_typed(prop, gm):
    prop.type("hero Ada 8 toughness 3")
    gm.press("Adventure", "Ada 8…", "Toughness: one more", "Usual score: none")
    gm.fill("Set to", 7)
    gm.press("Set", "Wounds: one more")
    assert prop.history[1:] == ["score Ada toughness 4", "score Ada usual 7", "wounds Ada +1"]


def test_leaving_a_sheet_goes_back_to_the_one_that_opened_it(prop, gm):
    gm.press("Choose a party", "Smith", "Cook", "Another die", "Close", "Another die")
    gm.page.keyboard.press("Escape")
    gm.sees("2 prisoners, with 18 HP each.")
    gm.press("Begin")
    assert prop.history == ["party Smith Cook"]


def test_a_double_tap_ends_one_round(prop, gm):
    prop.type("hero Ada 8", "challenge research")
    gm.press("Adventure")
    gm.button("End the round").dblclick(delay=80)
    gm.press("Ada's BP: one less")
    assert prop.history[2:] == ["round", "hp Ada -1"]


def test_quick_taps_on_a_stepper_all_count(prop, gm):
    prop.type(*CHAPTER)
    gm.catch_up()
    less = gm.button("Smith's HP: one less")
    less.evaluate("button => { for (let n = 0; n < 4; n++) button.click(); }")
    less.tap()
    less.tap()
    expect(gm.button("Smith's HP: 12")).to_be_visible()


def test_focus_and_half_typed_input_outlast_live_updates(prop, gm):
    prop.type("hero Ada 8")
    gm.press("Adventure", "Add a hero")
    gm.page.keyboard.type("Dun")
    prop.type("challenge pit", "hero Bo 6")
    gm.catch_up()
    gm.page.keyboard.type("stan")
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.type("12\n")
    gm.sees("Dunstan joins, with 12 BP.")
    gm.press("Story")
    gm.fill("Type a command", "hp Ad")
    prop.stop()
    gm.link_is("lost")
    prop.start(prop.port)
    gm.link_is("live")
    gm.page.keyboard.type("a 3\n")
    gm.settle()
    assert prop.game.adventure.hero("Ada").body == 3


def test_a_chapter_can_be_played_by_keyboard_on_a_laptop(browser, prop):
    gm = Browsing(browser, prop, LAPTOP)
    gm.open(prop.address)
    keys = gm.page.keyboard
    for key in ("Tab", "Enter", "Tab", "Tab", "Space", "Tab", "Space"):
        keys.press(key)
    gm.button("Begin").press("Enter")
    # Each time that the focused control goes, the focus moves on to the next step.
    expect(gm.button("Abbot & Cook…")).to_be_focused()
    keys.press("Enter")
    expect(gm.button("Roll")).to_be_focused()
    prop.type("roll ww m")
    expect(gm.button("Might")).to_be_focused()
    keys.press("Enter")
    expect(gm.page.get_by_role("status")).to_have_text("The sides are level at 1: nobody is hurt.")
    gm.close()


@pytest.mark.parametrize("text", ["<img src=x onerror=alert(1)>", "W" * 40])
def test_names_and_challenge_text_stay_text_and_fit(prop, gm, text):
    file = f'name = "{text}"\nabout = "{text}"\npoints = 3\n[actions]\ngo = 4'
    with_file(prop.app.session.library.folder, file, "odd.toml")
    prop.type(f'prisoner "{text}" 9 m m c c w w', "prisoner Bo 9 m m c c w w", f'mechanism "{text}" Bo')
    prop.type(f'hero "{text[:-1]}" 8', "challenge odd")
    for tab in ("Gate", "Adventure", "Library", "Story"):
        gm.press(tab)
        expect(gm.page.locator("main")).to_contain_text(text)
        expect(gm.page.locator("img")).to_have_count(0)
        assert gm.page.evaluate(FAULTS) == []


def test_the_settings_reach_the_prop(prop, gm):
    gm.press("Prop", "Own")
    gm.page.get_by_role("slider", name="Brightness").fill("25")
    gm.page.get_by_label("Calm mode").click()
    expect(gm.page.locator("body.calm")).to_be_visible()
    chosen = prop.table.preferences
    assert (chosen.dice, chosen.brightness, chosen.calm) == ("own", 25, True)


def test_another_site_in_the_gms_browser_can_neither_connect_nor_frame_the_page(prop, gm):
    # The same server under another name is another site, and its 404 page has no policy of its own.
    other = gm.context.new_page()
    other.goto(f"http://localhost:{prop.port}/elsewhere")
    connects = """port => new Promise((resolve) => Object.assign(new WebSocket(`ws://127.0.0.1:${port}/live`),
        {onopen: () => resolve(true), onerror: () => resolve(false)}))"""
    frames = """address => new Promise((onload) =>
        document.body.append(Object.assign(document.createElement("iframe"), {src: address, onload})))"""
    assert gm.page.evaluate(connects, prop.port)
    assert not other.evaluate(connects, prop.port)
    other.evaluate(frames, prop.home_page)
    assert other.frames[1].locator("#page").count() == 0
