"""Answers HTTP requests, and keeps out other sites, floods and idle connections."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pi_app.phone import limits
from pi_app.phone.address import is_own_name
from pi_app.phone.assets import Asset

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-fA-F:.]+)\]|(?P<name>[\w.-]+))(?::[0-9]{1,5})?", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "Portcullis",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed request would be quoted in the log, with whatever it held."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


class Site(web.Server):
    def __init__(
        self, assets: Mapping[str, Asset], live: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
    ) -> None:
        super().__init__(
            self._answer,
            access_log=None,
            logger=_log,
            keepalive_timeout=limits.GREETING_SECONDS,
            lingering_time=0,
            max_line_size=limits.LONGEST_HEADER,
            max_field_size=limits.LONGEST_HEADER,
            max_headers=limits.MOST_HEADERS,
            auto_decompress=False,
        )
        self._assets, self._live = assets, live
        # The oldest first.
        self._open: dict[web.RequestHandler, asyncio.Transport] = {}
        self._paired: set[web.RequestHandler] = set()
        self._allowances: dict[str | None, limits.Allowance] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._open[handler] = transport
        if len(self._open) > limits.MOST_CONNECTIONS:
            # The oldest stranger makes room, so that idle connections cannot lock the GM out.
            self._open.pop(next(each for each in self._open if each not in self._paired)).abort()

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self._open.pop(handler, None)
        self._paired.discard(handler)

    def keep(self, request: web.BaseRequest) -> None:
        """This connection has shown the secret."""
        if request.protocol in self._open:
            self._paired.add(request.protocol)

    def drop_all(self) -> None:
        for transport in list(self._open.values()):
            transport.abort()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        named = _HOST.fullmatch(host)
        if not self._allowance(request.remote).take():
            return _refused(429, "Too many requests. Wait a moment.")
        if not named or not is_own_name(named["v6"] or named["name"]):
            return _refused(403, "Open the prop by the address in its pairing code.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _refused(403, "Other sites may not use the prop.")
        if request.method not in ("GET", "HEAD"):
            return _refused(405, "The prop takes only GET.")
        if request.body_exists:
            return _refused(413, "A request may have no body.")
        if request.path == "/live":
            with suppress(web.HTTPBadRequest):
                return await self._live(request)
            return _refused(400, "This is a WebSocket.")
        if not (asset := self._assets.get(request.path)):
            return _refused(404, "There is no such page.")
        headers = _HEADERS | {"ETag": asset.etag, "Content-Security-Policy": _POLICY.format(host=host)}
        if request.headers.get("If-None-Match") == asset.etag:
            return web.Response(status=304, headers=headers)
        return web.Response(body=asset.content, headers=headers | {"Content-Type": asset.content_type})

    def _allowance(self, address: str | None) -> limits.Allowance:
        if address not in self._allowances:
            if len(self._allowances) == limits.MOST_ADDRESSES:
                del self._allowances[next(iter(self._allowances))]
            self._allowances[address] = limits.Allowance(*limits.REQUEST_RATE)
        return self._allowances[address]


def _refused(status: int, reason: str) -> web.Response:
    response = web.Response(status=status, text=reason, headers=_HEADERS)
    response.force_close()
    return response
