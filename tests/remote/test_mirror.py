"""What phones are shown, and when."""

import asyncio
import json
import socket
from unittest.mock import Mock

import pytest

from pi_app.controls import chapter
from pi_app.remote import limits, mirror
from pi_app.remote.views.story import STEPS_TO_A_PAGE
from tests.rig.phone import Refused
from tests.rig.wires import wait_for

CHAPTER = ("party Smith Tanner Cook", "mechanism Smith Tanner")


def story(page):
    return [event["text"] for step in page["steps"] for event in step["events"]]


def test_a_late_joiner_sees_what_everyone_else_does(prop, phone):
    phone.do(*CHAPTER, "roll m ww", "place right c", "roll w c")
    late = prop.phone()
    assert late.view == phone.view
    assert [(side["hp"], side["placed"]) for side in late.view["gate"]["sides"]] == [(14, "mw"), (13, "c")]
    assert "Tanner lags, 1 to 2, and loses 1 HP: 13 left." in story(late.view["story"])


def test_a_press_on_the_prop_shows_on_twenty_phones_from_one_snapshot(prop, monkeypatch):
    prop.type(*CHAPTER)
    phones = [prop.phone() for _ in range(20)]
    built, describe = [], mirror.gate.describe
    monkeypatch.setattr(mirror.gate, "describe", lambda *facts: built.append(1) or describe(*facts))
    prop.tap("left")
    for phone in phones:
        phone.until(lambda view: view["gate"]["sides"][0]["caption"] == "Waiting for Tanner")
    assert 0 < len(built) < 10


def test_a_press_does_no_work_for_phones_but_to_set_a_timer(prop, phone, monkeypatch):
    phone.do(*CHAPTER)
    built, describe = [], mirror.gate.describe
    monkeypatch.setattr(mirror.gate, "describe", lambda *facts: built.append(1) or describe(*facts))

    def press():
        tasks, count = asyncio.all_tasks(), len(built)
        prop.app.session.do("roll m w")
        return asyncio.all_tasks() - tasks, len(built) - count

    assert prop.on_loop(press) == (set(), 0)
    phone.until(lambda view: view["gate"]["attempts"] == 1)


def test_nothing_is_built_while_no_phone_is_connected(prop, monkeypatch):
    monkeypatch.setattr(mirror, "DELAY_SECONDS", 1000)

    def change():
        prop.app.session.do("party Smith Tanner")
        timers = [timer for timer in prop.app.loop._scheduled if not timer.cancelled()]
        return [timer for timer in timers if timer.when() > prop.app.loop.time() + 500]

    assert prop.on_loop(change) == []
    prop.phone()
    assert len(prop.on_loop(change)) == 1


def stalled_phone(prop):
    """It stops reading, with the least room that the system allows."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", prop.port))
    return prop.phone(sock=connection, max_queue=1, close_timeout=0)


def test_a_stalled_phone_holds_up_nobody_and_then_skips_to_the_present(prop, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (1e6, 1000))
    stalled, phone = stalled_phone(prop), prop.phone()
    phone.do("hero Ada 8")
    changes = 200
    for number in range(changes):
        phone.do(f"note Ada {number}{'…' * 190}")
    views = 0
    while stalled.view["stamp"] != phone.view["stamp"]:
        stalled.read()
        views += 1
    assert stalled.view == phone.view
    assert views < changes / 2


def test_the_prop_stops_without_waiting_for_a_stalled_phone(prop, monkeypatch):
    monkeypatch.setattr("pi_app.remote.phone.FAREWELL_SECONDS", 1000)
    monkeypatch.setattr(limits, "MESSAGE_RATE", (1e6, 1000))
    stalled, phone = stalled_phone(prop), prop.phone()
    phone.do("hero Ada 8", *(f"note Ada {number}{'…' * 190}" for number in range(60)))
    prop.stop()
    assert not asyncio.all_tasks(prop.app.loop)
    assert stalled.view["stamp"] != phone.view["stamp"]


def test_a_phone_that_has_gone_silent_is_dropped(prop, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.05)
    tasks = len(asyncio.all_tasks(prop.app.loop))
    with socket.create_connection(("127.0.0.1", prop.port)) as connection:
        hello = json.dumps({"secret": prop.secret}).encode()
        connection.sendall(
            b"GET /live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + b"A" * 22 + b"==\r\n\r\n"
            + bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello
        )  # fmt: skip
        assert b"101" in connection.recv(100)
        wait_for(lambda: len(prop.on_loop(asyncio.all_tasks)) == tasks)


def test_a_roll_is_not_told_while_the_dice_still_tumble(prop, phone, monkeypatch):
    monkeypatch.setattr(chapter, "TUMBLE_SECONDS", 1000)
    phone.do(*CHAPTER)
    before = phone.view
    prop.tap("left", "right")
    assert prop.game.mechanism.attempts == 1
    for each in (phone, prop.phone()):
        each.until(lambda view: view["gate"]["sides"][0]["mood"] == "rolling")
        assert (each.view["story"], each.view["party"]) == (before["story"], before["party"])
        assert [(side["placed"], side["face"]) for side in each.view["gate"]["sides"]] == [("", "")] * 2
        assert each.view["prop"]["undo"] == "mechanism Smith Tanner"
    with pytest.raises(Refused, match="moved on"):
        phone.ask("do", stamp=phone.view["stamp"], command="undo")


def test_the_first_view_reads_no_more_of_a_long_game_and_the_rest_comes_in_pages(prop, monkeypatch):
    prop.type("party Smith Tanner", *(f"hp Smith {hp}" for hp in range(1, 100)))
    store, read = prop.app.session.journal.store, []
    step = store.step
    monkeypatch.setattr(store, "step", lambda step_id: read.append(step_id) or step(step_id))
    phone = prop.phone()
    assert len(read) <= STEPS_TO_A_PAGE
    page, told = phone.view["story"], []
    while page:
        told += story(page)
        page = page["earlier"] and phone.ask("story", step=page["earlier"])
    assert len(told) == 100
    assert told[0] == "The GM sets Smith from 98 to 99 HP." and told[-1].startswith("A new game begins")


def test_the_story_follows_undo_and_keeps_to_this_game(phone):
    phone.do("party Abbot Cook", "party Smith Tanner", "hp Smith 3", "undo", "hp Tanner 4")
    assert story(phone.view["story"]) == [
        "The GM sets Tanner from 18 to 4 HP.",
        "A new game begins: Smith and Tanner, with 18 HP each.",
    ]


def test_each_pair_has_its_risk_and_the_safest_is_marked(phone):
    phone.do("party Smith Tanner Cook", "hp Smith 3", "hp Tanner 5", "hp Cook 1")
    phone.until(lambda view: "risk" in view["party"]["pairs"]["choices"][0])
    first, *others = phone.view["party"]["pairs"]["choices"]
    assert first == {"names": ["Smith", "Tanner"], "risk": "16.0%", "loss": "1.8", "safest": True}
    assert [pair["safest"] for pair in others] == [False, False]


def test_a_wild_is_advised_only_with_hints_on(phone):
    phone.do(*CHAPTER, "roll mm w")
    assert [(side["place"], side["advice"]) for side in phone.view["gate"]["sides"]] == [
        (list("mcw"), ""),
        ([], ""),
    ]
    phone.ask("prefer", changes={"hints": True})
    # Smith's die has one Cunning face, and two each of the others.
    assert phone.until(lambda view: view["gate"]["sides"][0]["advice"]) == "c"


def test_faults_and_a_failed_save_reach_the_phone(prop, phone, monkeypatch):
    prop.app.report("rings", "Rings: no writer")
    assert phone.until(lambda view: view["prop"]["problems"]) == ["Rings: no writer"]
    with monkeypatch.context() as full_disk:
        full_disk.setattr("pi_app.storage.format.write", Mock(side_effect=OSError("No space left")))
        phone.do("party Smith Tanner")
        phone.until(lambda view: view["prop"]["unsaved"])
    phone.until(lambda view: not view["prop"]["unsaved"])
