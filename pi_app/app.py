"""Joins the parts to the table. One loop owns the state, and every other thread only queues work for it."""

import asyncio
import gc
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pi_app.controls.table import Table
from pi_app.devices import service
from pi_app.parts import Button, Part, Report, Rings, Screens, Speaker
from pi_app.saving import SavingWatch
from pi_app.scenes import Cue, View
from pi_app.session import Session
from pi_app.settings import Settings
from pi_app.show.rings import ring_frame

if TYPE_CHECKING:
    from pi_app.show.stage import Stage

T = TypeVar("T")

# At Python's default of 5 ms, one busy thread would hold a press up for twice that.
SWITCH_INTERVAL = 0.0001
# A stop waits this long for storage that has stalled, which is just within the service's own limit.
CLOSING_PATIENCE = 2.5


class Wiring(NamedTuple):
    """How to open each part. None: this build has no such part."""

    rings: Callable[[Report], Rings] | None = None
    screens: Callable[[Report], Screens] | None = None
    speaker: Callable[[Report], Speaker] | None = None
    # A gpiozero pin factory. With `buttons` and no factory, the Pi's own pins are used.
    pins: object = None
    buttons: bool = True


class App:
    def __init__(self, settings: Settings, folder: Path, wiring: Wiring, seed: str | None = None) -> None:
        self.settings, self._wiring = settings, wiring
        self.session = Session(folder)
        self.loop = asyncio.new_event_loop()
        # Called on the loop after the rings, with each view that the table publishes.
        self.view_listeners: list[Callable[[View], None]] = []
        # Set once the screens, the sound, the tower and the phone page have been started too.
        self.started = threading.Event()
        self.playable = False
        self._stopping = asyncio.Event()
        # None ends the worker.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._rings: Rings | None = None
        self._stage: Stage | None = None
        self._view: View | None = None
        self._frame = b""
        self._next_frame: asyncio.TimerHandle | None = None
        # Last, since its first view may already ask for odds.
        self.table = Table(self.session, settings, self.loop, self._in_background, seed)

    def run(self) -> None:
        """Plays until `stop`. Leaves the rings dark and the game saved."""
        sys.setswitchinterval(SWITCH_INTERVAL)
        try:
            self.loop.run_until_complete(self._play())
        finally:
            self._jobs.put(None)
            self.session.close(CLOSING_PATIENCE)
            self.loop.close()
            gc.unfreeze()
            if (store := self.session.journal.store).saved != store.changes:
                print(
                    f"portcullis: stopped before the last of the game reached {store.path}", file=sys.stderr
                )

    def post(self, action: Callable[..., object], *arguments: Any) -> None:
        """Run this on the loop. Like `stop`, `edge`, `turn` and `report`, it is safe on any thread."""
        try:
            self.loop.call_soon_threadsafe(action, *arguments)
        except RuntimeError:
            return  # The loop has closed.

    def stop(self) -> None:
        self.post(self._stopping.set)

    def edge(self, button: Button, pressed: bool) -> None:
        self.post(self.table.edge if self.playable else self.table.found_down, button, pressed)

    def turn(self, steps: int) -> None:
        self.post(self.table.turn, steps)

    def report(self, part: Part, problem: str | None) -> None:
        self.post(self.table.report, part, problem)

    def off_loop(self, job: Callable[[], T]) -> Awaitable[T]:
        """For slow work: imports, odds, long reads. One job runs at a time, and none delays a stop."""
        future: asyncio.Future[T] = self.loop.create_future()

        def settle(setter: Callable[[Any], None], outcome: object) -> None:
            if not future.done():
                setter(outcome)

        def work() -> None:
            try:
                self.post(settle, future.set_result, job())
            except Exception as error:
                self.post(settle, future.set_exception, error)

        self._jobs.put(work)
        return future

    async def _play(self) -> None:
        async with AsyncExitStack() as self._closers:
            self.table.on_view, self.table.on_cue = self._present, self._sound
            if self._wiring.rings:
                self._rings = self._wiring.rings(self.report)
                self._closers.callback(self._darken)
            self._present(self.table.view)
            if self._wiring.buttons:
                from pi_app.devices.buttons import Buttons

                self._closers.callback(Buttons(self.settings, self, self.report, self._wiring.pins).close)
            self.playable = True
            service.notify("READY=1")
            self._feed_watchdog()
            table = self.table
            saving = SavingWatch(
                self.session.journal.store,
                self.post,
                self.loop.call_later,
                partial(table.act, setattr, table.notices, "unsaved"),
                partial(table.act, table.notices.say),
            )
            self.view_listeners.append(lambda view: saving.look_soon())
            threading.Thread(target=self._work, name="worker", daemon=True).start()
            rest = asyncio.create_task(self._start_the_rest())
            await self._stopping.wait()
            service.notify("STOPPING=1")
            self._darken()
            rest.cancel()

    async def _start_the_rest(self) -> None:
        """What a game can begin without. Each is imported off the loop, and may fail alone."""
        starts: dict[Part, Callable[[], Awaitable[None]]] = {
            "screens": self._start_stage,
            "tower": self._start_tower,
            "phone": self._start_phone,
        }
        for part, start in starts.items():
            try:
                await start()
            except Exception as error:
                self.loop.call_exception_handler({"message": f"The {part} did not start", "exception": error})
                self.table.report(part, f"{part.title()}: did not start")
        if self.settings.hardware:
            from pi_app.controls.power import power_items

            self.table.extra_items.append(partial(power_items, self.table, service.power_off))
        # What lives for good is then never scanned again, which keeps each collection far under 1 ms.
        gc.freeze()
        gc.enable()
        self.started.set()

    async def _start_stage(self) -> None:
        wiring = self._wiring

        def open_stage() -> "Stage":
            from pi_app.show.stage import Stage

            screens = (
                self._closers.enter_context(closing(wiring.screens(self.report))) if wiring.screens else None
            )
            speaker = (
                self._closers.enter_context(closing(wiring.speaker(self.report))) if wiring.speaker else None
            )
            return Stage(screens, speaker, round=self.settings.screens.round)

        if wiring.screens or wiring.speaker:
            self._stage = await self.off_loop(open_stage)
            self._closers.callback(self._stage.close)
            self._stage.present(self.table.view)

    async def _start_tower(self) -> None:
        await self.off_loop(partial(__import__, "pi_app.tower"))
        from pi_app import tower

        self._closers.callback(tower.attach(self))

    async def _start_phone(self) -> None:
        if self.settings.phone.enabled:
            await self.off_loop(partial(__import__, "pi_app.remote"))
            from pi_app import remote

            self._closers.push_async_callback(await remote.attach(self))

    def _present(self, view: View) -> None:
        if view != self._view:
            self._view = view
            self._light(view)
            if self._stage:
                self._stage.present(view)
        for listener in self.view_listeners:
            listener(view)

    def _light(self, view: View) -> None:
        if not self._rings:
            return
        frame, next_at = ring_frame(view, self.loop.time())
        if frame != self._frame:
            self._frame = frame
            self._rings.show(frame)
        if self._next_frame:
            self._next_frame.cancel()
        self._next_frame = None if next_at is None else self.loop.call_at(next_at, self._light, view)

    def _darken(self) -> None:
        if rings := self._rings:
            self._rings = None
            rings.close()

    def _sound(self, cue: Cue) -> None:
        if self._stage and (volume := self.table.preferences.volume):
            self._stage.cue(cue, volume / 100)

    def _in_background(self, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        def work() -> None:
            answer = None
            try:
                answer = job()
            except Exception as error:
                self.post(
                    self.loop.call_exception_handler, {"message": "The odds failed", "exception": error}
                )
            self.post(done, answer)

        self._jobs.put(work)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _feed_watchdog(self) -> None:
        if interval := service.watchdog_interval():
            service.notify("WATCHDOG=1")
            self.loop.call_later(interval, self._feed_watchdog)
