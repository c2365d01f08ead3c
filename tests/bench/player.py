"""A guest inside the app: plays real games on the pins, and notes what each press sent on its way."""

import json
import random
import sys
import time
from bisect import bisect
from itertools import pairwise

from pi_app.activities.castle.controls import Between
from pi_app.activities.fight.controls import Calling, Rolling
from pi_app.activities.mechanism.controls import Attempts
from pi_app.scenes import HOLD_SECONDS
from pi_app.sides import SIDES
from pi_app.storage import format
from pi_app.table.table import AFTER_MENU_SECONDS


class Player:
    def __init__(self, app, pins):
        self.app, self.pins, self.rng = app, pins, random.Random(1)
        self.presses, self.handled, self.frames, self.draws = [], [], [], []
        self.lights = []
        self._watch()

    def _watch(self):
        app, edge, show, draw = self.app, self.app.table.edge, self.app._rings.show, self.app._stage._draw

        light, app._light = app._light, lambda view: timed_light(view)

        def timed_edge(*what):
            self.handled.append(time.monotonic())
            edge(*what)

        def timed_show(frame):
            self.frames.append((time.monotonic(), frame))
            show(frame)

        def timed_light(view):
            now = time.monotonic()
            light(view)
            self.lights.append((now, app._next_frame and app._next_frame.when()))

        def timed_draw(view, now):
            due = draw(view, now)
            self.draws.append((now, time.monotonic(), due))
            return due

        app.table.edge, app._rings.show, app._stage._draw = timed_edge, timed_show, timed_draw

    def pause(self):
        time.sleep(self.rng.uniform(0.05, 0.09))

    def edge(self, drive, button, kind):
        self.presses.append((kind, time.monotonic()))
        drive(button)
        self.pause()

    def tap(self, button, on_press="", on_release=""):
        """Each edge is timed under the name given, if it changes the rings."""
        self.edge(self.pins.press, button, on_press)
        self.edge(self.pins.release, button, on_release)

    def hold(self, button, on_press):
        self.edge(self.pins.press, button, on_press)
        time.sleep(HOLD_SECONDS)
        self.edge(self.pins.release, button, "")

    def begin(self):
        """A fight that the table calls, one that the prop rolls, and the mechanism, in turn."""
        kind = self.app.session.game.castle.begun % 3
        if kind == 0:
            self.tap("left", "start")
        else:
            # The attack is entered in a menu, which the rings do not show.
            self.app.post(self.app.session.do, f"fight {'m m c c w w ' * (kind - 1)}attack 1")
            time.sleep(0.5)

    def call(self):
        if self.app.table.modes.now.card:
            self.tap("left")
        elif self.app.session.game.fight.rounds < 3:
            self.tap(self.rng.choice(SIDES).word, "call", "call")
        else:
            self.hold("right", "call")

    def play(self, seconds):
        table, end = self.app.table, time.monotonic() + seconds
        while time.monotonic() < end:
            mechanism = self.app.session.game.mechanism
            cards = list(zip(SIDES, mechanism.cards if mechanism else (), strict=False))
            choosing = [side.word for side, card in cards if card.choosing]
            rolling = [side.word for side, card in cards if not card.full]
            if table.dice_falling:
                self.pause()
            elif isinstance(table.modes.now, Between):
                self.begin()
            elif isinstance(table.modes.now, Calling):
                self.call()
            elif isinstance(table.modes.now, Rolling):
                self.tap("left", "swing")
                time.sleep(1)
            elif not isinstance(table.modes.now, Attempts):
                time.sleep(AFTER_MENU_SECONDS)
                self.tap("reset", on_release="reset")
            elif choosing:
                for _ in range(3):
                    self.tap(choosing[0], "wild", "wild")
                self.hold(choosing[0], "wild")
            else:
                for button in rolling:
                    self.tap(button, "roll" if button == rolling[-1] else "ready")

    def findings(self):
        frame_times, draw_times = [moment for moment, _ in self.frames], [draw[0] for draw in self.draws]
        presses = []
        for (kind, pressed), handled in zip(self.presses, self.handled, strict=True):
            if kind:
                # The writer may skip a frame for a newer one, which shows the press as well.
                first = bisect(frame_times, handled)
                sent = self.frames[first][0]
                drawn = self.draws[bisect(draw_times, sent)][1]
                presses.append(
                    (kind, pressed, sent, [frame.hex() for _, frame in self.frames[first : first + 5]], drawn)
                )
        screen_gaps = gaps_in_motion([(began, due) for began, _, due in self.draws], 30)
        return {"presses": presses, "screen_gaps": screen_gaps, "ring_gaps": gaps_in_motion(self.lights, 60)}


def gaps_in_motion(frames, rate):
    """From each frame that asked for the next at once, to that next one, however late it came."""
    return [after - now for (now, due), (after, _) in pairwise(frames) if due and due - now < 1.1 / rate]


def visit(app, pins):
    """Each line on standard input is a number of seconds to play, then how long each write stalls."""
    app.started.wait()
    write, player = format.write, None
    for line in sys.stdin:
        seconds, stall = map(float, line.split())
        format.write = lambda *what, stall=stall: time.sleep(stall) or write(*what)
        player = player or Player(app, pins)
        player.play(seconds)
        time.sleep(0.3)
        print(json.dumps(player.findings()), flush=True)
        for notes in (player.presses, player.handled, player.frames, player.draws, player.lights):
            notes.clear()
