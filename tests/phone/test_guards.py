"""What a visitor, another site, or a misbehaving phone cannot do."""

import http.client
import json
import socket
import threading
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from pi_app.phone import limits
from pi_app.phone.connection import CloseCode
from tests.rig.phone import PATIENCE, Phone, Refused
from tests.rig.wires import wait_for


def get(prop, path="/", method="GET", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", prop.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response


def live(prop, **options):
    return connect(f"ws://127.0.0.1:{prop.port}/live", proxy=None, open_timeout=PATIENCE, **options)


def told_before_closing(websocket):
    told = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            told.append(websocket.recv(PATIENCE))
    return told, closed.value.rcvd and closed.value.rcvd.code


def command(line):
    return {"type": "Take", "path": ["story", "command"], "values": [line]}


def is_dropped(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


@pytest.mark.parametrize(
    "guess", ["", "x" * 22, "é", lambda secret: secret[:-1], lambda secret: secret + "x"]
)
def test_without_the_secret_a_visitor_reads_nothing_and_changes_nothing(prop, phone, guess):
    phone.do("party Smith Tanner")
    with live(prop) as visitor:
        visitor.send(json.dumps({"secret": guess(prop.secret) if callable(guess) else guess}))
        assert told_before_closing(visitor) == ([], CloseCode.UNPAIRED)
    assert prop.history == ["party Smith Tanner"]


def test_a_command_in_place_of_the_secret_is_not_played(prop, phone):
    with live(prop) as visitor:
        visitor.send(json.dumps({"id": 1, "stamp": phone.stamp, "tap": command("new")}))
        assert told_before_closing(visitor) == ([], CloseCode.MALFORMED)
    assert prop.history == []


def test_a_visitor_who_says_nothing_is_shown_out(prop, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    with live(prop) as visitor:
        assert told_before_closing(visitor) == ([], CloseCode.MALFORMED)


def test_a_connection_that_never_finishes_its_request_is_dropped(prop, monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    prop.stop()
    prop.start(0)
    with socket.create_connection(("127.0.0.1", prop.port), PATIENCE) as dawdler:
        dawdler.sendall(b"GET / HT")
        assert is_dropped(dawdler)


def test_a_phone_cannot_pile_up_slow_requests(prop, phone):
    release = threading.Event()
    prop.on_loop(prop.app.off_loop, release.wait)
    phone.send(tap={"type": "Take", "path": ["story", "backup"]}, stamp=phone.stamp)
    count = {"type": "Count", "name": "story#pages", "by": 1, "start": 0, "least": 0, "most": 99}
    *_, last = (phone.send(tap=count) for _ in range(3 * limits.MOST_UNANSWERED))
    phone.socket.send("{}")
    phone.until(lambda: phone.pongs)
    prop.phone().do("party Smith Tanner")
    release.set()
    phone.until(lambda: phone.answered == last)
    assert "too much at once" in phone.text
    assert int(phone.place["values"]["story#pages"]) <= limits.MOST_UNANSWERED


def test_the_public_files_are_the_same_whatever_the_game(prop, phone):
    before = get(prop).body
    phone.do("prisoner Ysolde 9 m m c c w w")
    assert get(prop).body == before
    assert b"<title>Portcullis" in before and prop.secret.encode() not in before


@pytest.mark.parametrize(
    "path", ["/../server.py", "/%2e%2e/server.py", "/journal.sqlite3", "/castle/", "/fonts/"]
)
def test_nothing_but_the_page_is_served(prop, path):
    assert get(prop, path).status == 404


@pytest.mark.parametrize(
    "origin", ["http://other.example", "null", "http://127.0.0.1:1", "https://127.0.0.1:{port}"]
)
def test_another_site_cannot_connect(prop, origin):
    with pytest.raises(InvalidStatus) as refused, live(prop, origin=origin.format(port=prop.port)):
        pass
    assert refused.value.response.status_code == 403


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("rebound.example", 403),
        ("127.0.0.1.rebound.example", 403),
        ("localhost; script-src *", 403),
        ("", 403),
        ("localhost:8713", 200),
        ("[::1]:8713", 200),
        ("192.168.1.20:8713", 200),
        (f"{socket.gethostname().partition('.')[0]}.local", 200),
    ],
)
def test_a_name_rebound_to_the_prop_is_refused(prop, host, status):
    assert get(prop, Host=host, Origin=f"http://{host}").status == status


def test_the_page_cannot_be_framed_and_loads_only_its_own(prop):
    headers = get(prop).headers
    policy = headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    assert f"connect-src 'self' ws://127.0.0.1:{prop.port}" in policy
    assert headers["X-Frame-Options"] == "DENY"
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert "Access-Control-Allow-Origin" not in headers


def test_an_unchanged_file_is_not_sent_again(prop):
    assert get(prop, "/main.js", If_None_Match=get(prop, "/main.js").headers["ETag"]).status == 304


def test_requests_that_the_page_never_makes_are_refused(prop):
    assert get(prop, method="POST").status == 405
    assert get(prop, "/live").status == 400
    assert get(prop, Padding="x" * 8193).status == 431
    for request in ({"body": b"x"}, {f"H{n}": "x" * 1024 for n in range(limits.LONGEST_REQUEST // 1024)}):
        with pytest.raises(ConnectionError):
            get(prop, **request)


def test_a_file_arrives_whole_and_its_head_alone_on_request(prop):
    font, head = get(prop, "/fonts/Bold.ttf?again"), get(prop, "/fonts/Bold.ttf", "HEAD")
    assert len(font.body) == int(head.headers["Content-Length"]) > 2 * limits.SEND_BUFFER
    assert head.body == b""


def test_a_flood_of_requests_is_refused(prop, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_RATE", (0, 3))
    assert [get(prop).status for _ in range(5)] == [200, 200, 200, 429, 429]


def test_a_flood_of_messages_is_refused_and_other_phones_play_on(prop, phone, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (1e-9, 2))
    flooder = prop.phone()
    flooder.request()
    with pytest.raises(Refused, match="too much at once"):
        flooder.do("party Abbot Cook")
    phone.do("party Smith Tanner")
    assert prop.history == ["party Smith Tanner"]


def test_an_allowance_comes_back_with_time_but_never_beyond_its_burst(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowance = limits.Allowance(per_second=2, burst=3)

    def taken_after(seconds):
        now[0] += seconds
        return sum(allowance.take() for _ in range(10))

    assert [taken_after(seconds) for seconds in (0, 1, 1000)] == [3, 2, 3]


def test_a_message_past_the_limit_ends_that_connection_alone(prop, phone):
    other = prop.phone()
    with pytest.raises(ConnectionClosed):
        other.request(typed={"note": "x" * limits.LARGEST_MESSAGE})
    phone.request(typed={"note": "x" * (limits.LARGEST_MESSAGE - 100)})
    assert phone.answered == 1


def test_a_file_past_its_limit_is_refused_and_one_past_every_limit_ends_the_connection(phone, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", {"entry": 1024, "transcript": 2048, "backup": 4096})
    phone.press("Story")
    with pytest.raises(Refused, match="the prop takes 2 KB"):
        phone.upload("Import", "long.txt", b"#" * 2049)
    phone.socket.send(b"#" * 4097)
    assert told_before_closing(phone.socket)[1] == CloseCode.MALFORMED


def test_a_visitor_cannot_upload(prop):
    with live(prop) as visitor:
        visitor.send(b"party Smith Tanner")
        assert told_before_closing(visitor) == ([], CloseCode.MALFORMED)


@pytest.mark.parametrize(
    "message", ["", "[]", '{"ask": "ping"}', '{"id": -1}', '{"id": 1, "tap":' + "[" * 50_000]
)
def test_a_message_that_is_no_request_ends_the_connection(phone, message):
    phone.socket.send(message)
    assert told_before_closing(phone.socket)[1] == CloseCode.MALFORMED


def test_one_phone_too_many_is_told_so_and_gets_in_once_another_leaves(prop):
    phones = [prop.phone() for _ in range(limits.MOST_PHONES)]
    with pytest.raises(ConnectionClosed) as closed:
        Phone(prop.address)
    assert closed.value.rcvd.code == CloseCode.FULL
    phones[0].close()
    phones[1].request()
    assert prop.phone().stamp


def test_idle_connections_neither_lock_the_gm_out_nor_displace_a_phone(prop, phone):
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", prop.port), PATIENCE))
            for _ in range(limits.MOST_CONNECTIONS)
        ]
        assert is_dropped(idle[0])
        prop.phone().do("party Smith Tanner")
        phone.sees("Smith & Tanner")


def test_revoking_from_the_knob_cuts_phones_off_at_once_and_for_good(prop, phone):
    old = prop.address
    prop.pick("Revoke phones", "Yes")
    assert told_before_closing(phone.socket)[1] == CloseCode.UNPAIRED
    prop.stop()
    prop.start(prop.port)
    with pytest.raises(ConnectionClosed):
        Phone(old)
    assert prop.phone().stamp


def test_a_revoked_phone_that_ignores_the_goodbye_is_not_obeyed(prop, phone):
    phone.press("Prop", "Revoke phones…")
    # Both leave in one packet, so the command is already here when the phone is revoked.
    revoke = {"id": 8, "stamp": phone.stamp, "tap": phone.tap_of("Revoke phones")}
    phone.socket.protocol.send_text(json.dumps(revoke).encode())
    phone.send(stamp=phone.stamp, tap=command("party Smith Tanner"))
    assert told_before_closing(phone.socket)[1] == CloseCode.UNPAIRED
    assert prop.history == []


def test_the_secret_stays_out_of_logs_views_and_transcripts(prop, phone, capfd, caplog):
    capfd.readouterr()
    caplog.set_level("DEBUG")
    caplog.set_level("INFO", "websockets")
    phone.do("party Smith Tanner")
    phone.press("Prop", "Pair a phone…")
    get(prop, f"/{prop.secret}?{prop.secret}")
    with socket.create_connection(("127.0.0.1", prop.port), PATIENCE) as garbled:
        garbled.sendall(f"GET /{prop.secret} nonsense\r\n\r\n".encode())
        wait_for(lambda: is_dropped(garbled))
    assert phone.press("Story", "Transcript")[1] == b"party Smith Tanner\n"
    assert prop.secret not in json.dumps(phone.view) + caplog.text + "".join(capfd.readouterr())
