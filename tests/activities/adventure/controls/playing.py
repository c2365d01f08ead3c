"""What the tests of an adventure's controls share."""

from pi_app.scenes import HOLD_SECONDS

SETTLED = 120


def start(players, *lines):
    players.type("sample-heroes", *lines)
    players.wait(SETTLED)
    return players


def left(players):
    return players.view.screens[0]


def right(players):
    return players.view.screens[1]


def offered(players):
    return right(players).terms.who, right(players).terms.label


def press(players, side="left"):
    players.tap(side)
    players.wait(SETTLED)
    return players.history[-1]


def scenes_while(players, seconds):
    seen = []
    for _ in range(seconds * 10):
        if right(players) not in seen:
            seen.append(right(players))
        players.wait(0.1)
    return seen


def hold_knob(players):
    players.edge("knob", True)
    players.wait(HOLD_SECONDS + 0.05)
