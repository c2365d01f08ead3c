"""Answers HTTP requests, and keeps out other sites, floods and idle connections."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Container, Mapping
from contextlib import suppress
from functools import lru_cache
from os.path import splitext
from zlib import crc32

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pi_app.phone import limits
from pi_app.phone.address import is_own_name
from pi_app.phone.assets import TYPES

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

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
        self, assets: Mapping[str, bytes], live: Handler, paired: Container[web.RequestHandler]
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
        self._assets, self._live, self._paired = assets, live, paired
        self.edition = crc32(b"".join(assets.values()))
        self._allowance = lru_cache(limits.MOST_ADDRESSES)(
            lambda address: limits.Allowance(*limits.REQUEST_RATE)
        )

    @property
    def transports(self) -> dict[web.RequestHandler, asyncio.Transport]:
        """The oldest first."""
        return {each: link for each in self.connections if (link := each.transport) and not link.is_closing()}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(transports := self.transports) > limits.MOST_CONNECTIONS:
            # The oldest stranger makes room, so that idle connections cannot lock the GM out.
            next(link for each, link in transports.items() if each not in self._paired).abort()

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
        if request.path not in self._assets:
            return _refused(404, "There is no such page.")
        headers = _HEADERS | {
            "ETag": f'"{self.edition}"',
            "Content-Security-Policy": _POLICY.format(host=host),
        }
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = f"{TYPES[splitext(request.path)[1]]}; charset=utf-8"
        return web.Response(body=self._assets[request.path], headers=headers)


def _refused(status: int, reason: str) -> web.Response:
    response = web.Response(status=status, text=reason, headers=_HEADERS)
    response.force_close()
    return response
