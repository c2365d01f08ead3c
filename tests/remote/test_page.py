"""Chromium at a phone's size, playing whole games beside the prop's own buttons."""

import re

from playwright.sync_api import expect

from pi_app.remote import outlook
from pi_app.transcript import replay
from tests.remote.browsing import Browsing


def test_it_pairs_from_the_code_and_keeps_the_secret_out_of_every_address(browser, prop):
    gm = Browsing(browser, prop)
    gm.page.goto(prop.home_page)
    gm.sees("Not paired")
    prop.pick("Pair a phone")
    gm.open(prop.table.view.screens[0].text)
    assert gm.page.url == prop.home_page
    assert not prop.table.overlays
    gm.page.reload()
    gm.link_is("live")
    # Playwright reports the address as it was typed, with the part that is never sent.
    sent = [address.partition("#")[0] for address in gm.requested]
    assert all(address.split("/")[2] == f"127.0.0.1:{prop.port}" for address in sent)
    assert not any(prop.secret in address for address in sent)
    prop.pick("Revoke phones", "Revoke")
    gm.sees("Not paired")
    expect(gm.page.get_by_role("button")).to_have_count(0)
    gm.close()


def test_a_whole_chapter_is_played_by_phone_and_buttons_together(prop, gm):
    gm.press("Choose a party", "Smith", "Tanner", "Cook", "Begin")
    gm.sees("These dice are alike")
    gm.press("Swap sides", "Tanner & Smith…")
    assert prop.history == ["party Smith Tanner Cook", "mechanism Tanner Smith"]

    gm.press("Own dice")
    gm.press("double Wisdom", within="Tanner rolled")
    gm.press("double Might", within="Smith rolled")
    gm.press("Cunning", within="Tanner places a wild")
    prop.tap("right")
    prop.hold("right")
    gm.sees("The sides are level at 1")
    assert prop.history[2:] == ["roll ww mm", "place left c", "place right c"]

    gm.press("Cunning", within="Tanner rolled")
    gm.press("Might", within="Smith rolled")
    gm.sees("Tanner lags, 1 to 2, and loses 1 HP: 13 left.")
    gm.press("Use an item", "Spare Tanner…")
    assert prop.game.member("Tanner").hp == 14

    gm.press("Let the prop roll")
    gm.catch_up()
    while (game := prop.game).status != "raised":
        if choosing := [card.who for card in game.cards if card.choosing]:
            gm.press("…", within=f"{choosing[0]} places a wild")
        else:
            prop.tap("left", "right")
        gm.catch_up()
        for side, card in zip(("left", "right"), prop.game.cards, strict=True):
            lane = gm.page.get_by_role("group", name=f"{side} side")
            expect(lane.get_by_role("heading")).to_have_text(
                f"{card.who}, {prop.game.member(card.who).hp} HP"
            )
            expect(lane.get_by_role("img", name="filled")).to_have_count(len(card.placed))
    gm.sees("1.8 HP expected")
    prop.tap("reset")
    gm.sees("Chapter 2")
    gm.press("Undo")
    gm.sees("1.8 HP expected")

    gm.press("Story")
    with gm.page.expect_download() as download:
        gm.press("Transcript")
    assert list(replay(download.value.path().read_text("utf-8"), {}))[-1].game == prop.game


def test_a_challenge_is_run_from_the_library_to_its_end(prop, gm):
    gm.press("Adventure", "Add a hero")
    gm.fill("Name", "Old Tom")
    gm.fill("BP", 9)
    gm.press("Add the hero", "Pick a challenge")
    gm.fill("Search the library", "HULL")
    expect(gm.page.locator("main .line")).to_have_count(1)
    gm.press("Sinking Ship…", "Open it")
    gm.page.get_by_label("Improvised").click()
    gm.settle()

    gm.press("Reduce escalation…")
    gm.fill("Score", 2)
    # DS 2 and a Drawback, on a d6.
    gm.sees("66.7% to succeed")
    gm.fill("Total rolled", 4)
    gm.press("Take the total")
    gm.sees("+1 CP at its end")
    gm.press("End the round", "Repair…")
    gm.fill("Score", 6)
    gm.sees("2d6 at AS 6")
    gm.press("Let the prop roll")
    gm.catch_up()
    assert prop.game.adventure.last.terms.label == "Repair"
    gm.press("Undo", "Repair…")
    gm.fill("Total rolled", 19)
    gm.press("Take the total")
    gm.sees("The ship limps to the shore.")
    assert prop.history == [
        'hero "Old Tom" 9',
        "challenge sinking-ship",
        "condition improvised on",
        'check "Old Tom" reduce-escalation 4 score 2',
        "round",
        'check "Old Tom" repair 19',
    ]


def test_a_trap_is_sprung_and_its_rolls_are_answered(prop, gm):
    prop.type("sample-heroes", "challenge pit")
    gm.press("Adventure")
    gm.sees("The players see neither this trap nor its CP.")
    gm.press("Spring the trap", "Cleo", "Spring it", "Answer")
    gm.fill("Total rolled", 1)
    gm.press("Take the total")
    gm.sees("Cleo's Death Check")
    gm.press("Waive it", "Bo 8…", "Heal, or make another roll", "Recovery", "Cleo…")
    gm.fill("Total rolled", 4)
    gm.press("Take the total")
    assert prop.history[2:] == ["spring Cleo", "answer 1 fumble", "skip", "recover Bo Cleo 4"]
    assert prop.game.adventure.hero("Cleo").body == 3


def test_an_entry_is_adapted_saved_and_opened(prop, gm, home):
    prop.type("hero Ada 8 usual 6")
    gm.press("Library", "Sinking Ship…", "Adapt it")
    odds = gm.page.locator(".figures[aria-busy=false]")
    before = odds.text_content()
    save, footer = gm.button("Save").bounding_box(), gm.page.locator("footer").bounding_box()
    assert save["y"] + save["height"] <= footer["y"]
    gm.fill("Name", "Leaky Raft")
    gm.fill("CP", 0)
    gm.sees("1 mistake")
    expect(gm.button("Save")).to_be_disabled()
    gm.fill("CP", 2)
    gm.press("Adjust CP: one more", "Adjust Repair DS: one less")
    gm.sees("No mistakes. It will be saved as leaky-raft.")
    gm.sees("For Ada, as they are now.")
    expect(odds).not_to_have_text(before)
    gm.press("Save", "Open it")
    entry = prop.game.adventure.selected.definition
    assert (entry.name, entry.points, entry.actions["repair"].ds, entry.fails_at) == ("Leaky Raft", 3, 11, 12)
    assert [path.name for path in (home / "challenges").iterdir()] == ["leaky-raft.toml"]


def upload(gm, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    gm.page.get_by_label("Upload a challenge file").set_input_files(file)


def test_an_uploaded_file_is_mended_on_the_page(prop, gm):
    gm.press("Library")
    upload(gm, "wide.toml", "points = 4".encode("utf-16"))
    gm.sees("wide.toml is not UTF-8 text")
    upload(gm, "huge.toml", b"#" * 300_000)
    gm.sees("That is too large")
    upload(
        gm,
        "Rope Bridge.toml",
        '\ufeffname = "Pont à corde"\r\npoints = "six"\r\n[actions]\r\ncross = 7\r\n'.encode(),
    )
    gm.press("Line 2, points…")
    gm.page.keyboard.type("points = 6")
    gm.sees("It will be saved as rope-bridge.")
    gm.press("Save")
    entry = prop.app.session.library["rope-bridge"]
    assert (entry.name, entry.points) == ("Pont à corde", 6)


def test_it_shows_that_the_prop_is_gone_and_catches_up_after_a_restart(prop, gm):
    prop.type("party Smith Tanner", "mechanism Smith Tanner", "roll m w")
    gm.catch_up()
    prop.stop()
    gm.sees("Disconnected")
    gm.press("Smith's HP: one less")
    gm.sees("nothing was done")
    prop.start(prop.port)
    prop.type("hp Tanner 7")
    expect(gm.button("Tanner's HP: 7")).to_be_visible()
    gm.press("Smith's HP: one less")
    assert prop.history[3:] == ["hp Tanner 7", "hp Smith -1"]


def test_a_page_that_wakes_on_a_dead_connection_finds_the_present_state(browser, prop):
    gm, sockets = Browsing(browser, prop), []

    def connected(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in sockets and socket.send(message))

    gm.page.route_web_socket("**/live", connected)
    gm.page.clock.install()
    gm.open(prop.address)
    # The phone sleeps: its connection still looks open, but nothing comes through it.
    sockets.clear()
    prop.type("party Abbot Cook")
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    gm.page.clock.run_for(1000)
    gm.sees("Abbot & Cook")
    gm.close()


def test_a_face_that_a_player_has_entered_stands_when_the_gm_enters_the_other(prop, gm):
    prop.type("party Smith Tanner", "mechanism Smith Tanner")
    gm.press("Prop", "Own", "Gate")
    prop.tap("right")
    prop.hold("right")
    expect(gm.button("Wisdom", within="Tanner rolled")).to_have_attribute("aria-pressed", "true")
    gm.press("Cunning", within="Smith rolled")
    assert prop.history[2:] == ["roll c w"]


def test_a_busy_encounter_offers_each_challenge_and_only_what_a_hero_can_do(prop, gm):
    prop.type("sample-heroes", "challenge sinking-ship", "challenge guard-station", "hp Bo 0", "skip")
    gm.press("Adventure")
    expect(gm.button("Sinking Ship 6 CP")).to_be_in_viewport()
    gm.press("Sinking Ship 6 CP", "Bo incapacitated")
    expect(gm.button("Repair…")).to_have_count(0)
    gm.press("Recovery…")
    gm.fill("Total rolled", 4)
    gm.press("Take the total")
    assert prop.history[-2:] == ["select sinking-ship", "recover Bo Bo 4"]
    prop.type("check Ada repair 14")
    gm.press("Story")
    gm.sees("Sinking Ship goes from 6 to 4 CP")
    expect(gm.page.locator(".told.loss")).to_have_text(["−8 Bo loses 8 BP (the GM's word): 0 left."])


def test_the_page_asks_until_each_heros_odds_are_worked_out(prop, gm, monkeypatch):
    monkeypatch.setattr(outlook, "SLICE_SECONDS", 0.005)
    prop.type("hero Ada 8 usual 7", "hero Bo 8 usual 5")
    gm.press("Library", "Fireblood…")
    expect(gm.page.locator(".outlook .figures[aria-busy=false]")).to_have_count(2)
    gm.sees("On Bo")
    expect(gm.page.locator(".outlook")).not_to_contain_text(re.compile("[~…]"))
