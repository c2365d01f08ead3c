"""Carries out what a paired phone asks."""

import asyncio
import re
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from pi_app.controls import encounter, throw
from pi_app.controls.chapter import Chapter
from pi_app.controls.item_menu import roll_again
from pi_app.controls.party_menu import begin_party, known_members, learn_die
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.remote import errands
from pi_app.remote import messages as ask
from pi_app.remote.checks import vetted
from pi_app.remote.mirror import Mirror
from pi_app.remote.views.prop import open_menu
from pi_app.rules.adventure import chart
from pi_app.rules.adventure.terms import terms_of
from pi_app.rules.game import Side
from pi_app.rules.words import Words, join
from pi_app.settings import Preferences

if TYPE_CHECKING:
    from pi_app.app import App

STALE = "The game moved on before that arrived, so nothing was done. Look again."
# How the rules end a refusal: with the line to type instead.
_WHAT_TO_TYPE = re.compile(r"(?:\. (?:Add|End|For|Make|Open|Or|Start|To|Write)\b[^.]*: .*|: [a-z].* TOTAL)$")


class Desk:
    def __init__(self, app: "App", mirror: Mirror) -> None:
        self._app, self._mirror = app, mirror
        self._table, self._session = app.table, app.session

    async def take(self, request: ask.Request) -> object:
        try:
            return await self._carry_out(request)
        except Refusal as refusal:
            is_tapped = isinstance(request, ask.Do) and not isinstance(request.command, str)
            if is_tapped or isinstance(request, ask.Roll | ask.Terms):
                raise Refusal(_WHAT_TO_TYPE.sub(".", str(refusal))) from None
            raise

    async def _carry_out(self, request: ask.Request) -> object:
        match request:
            case ask.Ping():
                return None
            case ask.Story():
                return await self._mirror.chronicle.leading_to(request.step)
            case ask.Errand():
                return await self._app.off_loop(
                    partial(errands.run, self._session, self._session.game, request)
                )
        if isinstance(request, ask.Tap) and request.stamp != self._mirror.stamp:
            raise Refusal(STALE)
        self._at_table(request)
        answer = self._session.own_dice[-1].name if isinstance(request, ask.Learn) else self._mirror.stamp
        await asyncio.shield(self._mirror.refresh())
        return answer

    def _at_table(self, request: ask.Request) -> None:
        """A refusal goes back to the phone. The table would show it on the public screens."""
        refusals: list[Refusal] = []

        def attempt() -> None:
            try:
                self._change(request)
            except Refusal as refusal:
                refusals.append(refusal)

        self._table.act(attempt)
        if refusals:
            raise refusals[0]

    def _change(self, request: ask.Request) -> None:
        match request:
            case ask.Do(command=command):
                self._session.do(command if isinstance(command, str) else join(*command))
            case ask.Throw(reroll=None):
                self._throw()
            case ask.Throw(reroll=Side() as side):
                roll_again(self._table, side)
            case ask.Roll():
                self._roll(request)
            case ask.Party():
                words = Words(request.names, "the names of two to four prisoners, and of any Companions")
                begin_party(self._table, [words.choice("die", self._known_names()) for _ in request.names])
            case ask.Reopen():
                self._session.reopen(request.game)
            case ask.Prefer():
                self._prefer(request.changes)
            case ask.Learn():
                name = Words([request.name], "a name").new_name(self._known_names())
                learn_die(self._table, name, request.faces, request.hp)
            case ask.Forget():
                self._session.forget_die(request.name)
            case ask.Pick():
                self._pick(request)

    def _known_names(self) -> list[str]:
        return [member.name for member in known_members(self._table)]

    def _throw(self) -> None:
        """As if both sides had pressed. Where they roll their own dice, the prop's stand in."""
        chapter = self._table.base
        if not isinstance(chapter, Chapter) or not (coming := chapter.throw):
            raise Refusal("The sides are not waiting to roll.")
        self._table.close_overlays()
        (throw.Throw(chapter) if self._table.preferences.dice == "own" else coming).all_ready()

    def _roll(self, request: ask.Roll) -> None:
        game, total = self._session.game, request.total
        attempt = vetted(game, request.attempt, self._session.library)
        if total is None:
            encounter.roll(self._table, attempt)
        else:
            fumble = request.fumble or chart.is_fumble(terms_of(game.adventure, attempt), total)
            self._session.do(attempt.line(total, fumble))

    def _prefer(self, changes: dict[str, object]) -> None:
        try:
            chosen = msgspec.convert(msgspec.structs.asdict(self._table.preferences) | changes, Preferences)
        except msgspec.ValidationError as error:
            raise Refusal(f"That is no setting of the prop: {error}.") from None
        self._table.prefer(**msgspec.structs.asdict(chosen))

    def _pick(self, request: ask.Pick) -> None:
        name, items = open_menu(self._table)
        actions = {item.label: item.action for item in items} | {"": self._table.close_overlays}
        if request.menu != name:
            raise Refusal(STALE)
        if request.label not in actions:
            raise Refusal(f"The menu has no {shown(request.label)}. {did_you_mean(request.label, actions)}")
        actions[request.label]()
