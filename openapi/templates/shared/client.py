"""The connection that every operation of every generation is sent through."""

import re
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Self

import httpx

from .errors import InvalidInput
from .responses import network_errors, raise_for_status
from .urls import base_url

Transport = httpx.BaseTransport | httpx.AsyncBaseTransport


class Client:
    """One user's connection to one Memos, for sync and async calls alike. Made by `connect`.

    `request`, `stream` and their async forms serve the routes that the spec leaves out. They take a path
    below the instance's root and httpx's options (`params`, `json`, `content`, `headers`, `timeout`), and
    raise the same errors as the operations.
    """

    def __init__(self, url: str, *, transport: Transport | None, **httpx_options: Any) -> None:
        self.url = url
        self._transport = transport
        self._options = {"transport": transport, **httpx_options}
        self._sync: httpx.Client | None = None
        self._async: httpx.AsyncClient | None = None
        self._loop: object = None

    def __repr__(self) -> str:
        return f"Client({self.url!r})"

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        with self.stream(method, path, **options) as response:
            response.read()
        return response

    async def arequest(self, method: str, path: str, **options: Any) -> httpx.Response:
        async with self.astream(method, path, **options) as response:
            await response.aread()
        return response

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        if self._sync is None:
            self._require_transport(httpx.BaseTransport)
            self._sync = httpx.Client(**self._options)
        request = self._build(self._sync, method, path, options)
        with network_errors():
            response = self._sync.send(request, stream=True)
            try:
                if not response.is_success:
                    response.read()
                raise_for_status(response)
                yield response
            finally:
                response.close()
                _untie(response)

    @asynccontextmanager
    async def astream(self, method: str, path: str, **options: Any) -> AsyncIterator[httpx.Response]:
        # Connections die with their event loop, and each `asyncio.run` has a new one.
        loop = _running_loop()
        if self._async is None or loop is not self._loop:
            self._require_transport(httpx.AsyncBaseTransport)
            self._async, self._loop = httpx.AsyncClient(**self._options), loop
        request = self._build(self._async, method, path, options)
        with network_errors():
            response = await self._async.send(request, stream=True)
            try:
                if not response.is_success:
                    await response.aread()
                raise_for_status(response)
                yield response
            finally:
                await response.aclose()
                _untie(response)

    def close(self) -> None:
        """Close the sync connections. A transport that was passed in is left for its owner to close."""
        connection, self._sync = self._sync, None
        if connection and self._transport is None:
            connection.close()

    async def aclose(self) -> None:
        """Close all connections, except those of a transport that was passed in."""
        self.close()
        connection, self._async = self._async, None
        if connection and self._transport is None and self._loop is _running_loop():
            await connection.aclose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def _require_transport(self, kind: type[Transport]) -> None:
        if self._transport is not None and not isinstance(self._transport, kind):
            raise InvalidInput(f"This call needs a transport that is an httpx.{kind.__name__}.")

    def _build(
        self, connection: httpx.Client | httpx.AsyncClient, method: str, path: str, options: dict[str, Any]
    ) -> httpx.Request:
        if not path.startswith("/"):
            raise InvalidInput("Give a path that starts with `/`: the token is for this instance alone.")
        try:
            return connection.build_request(method, self.url + path, **options)
        except UnicodeEncodeError as error:
            raise InvalidInput(f"The request holds text that cannot be sent: {error.reason}.") from None
        except (httpx.InvalidURL, TypeError, ValueError) as error:
            raise InvalidInput(f"The request cannot be sent: {error}") from error


def connect(
    url: str,
    token: str | None,
    *,
    timeout: float | httpx.Timeout | None = 30,
    transport: Transport | None = None,
    headers: Mapping[str, str] | None = None,
) -> Client:
    """A client for the Memos at `url`. Nothing is sent yet, and redirects are never followed.

    Args:
        url: The instance's address; a trailing `/`, `/api` or `/api/v1` does no harm.
        token: A personal access token, or None to call anonymously.
        timeout: Seconds to wait for a connection, and for each read or write on it.
        transport: A connection pool to share between clients, which is also where TLS, proxies and limits
            are set. Over one, a client is cheap enough to make per request. Cookies are never shared.
        headers: Sent with every request, for a proxy in front of Memos.
    """
    sent = {name: value.strip() for name, value in (headers or {}).items()}
    # Checked here because httpx's own complaint would quote the value.
    for name, value in sent.items():
        if not (value.isascii() and value.isprintable()):
            raise InvalidInput(f"The header {name!r} holds a line break or a character outside ASCII.")
    all_headers = httpx.Headers(sent)
    if token is not None:
        all_headers["Authorization"] = f"Bearer {_bare_token(token)}"
    return Client(base_url(url), transport=transport, headers=all_headers, timeout=timeout)


def _running_loop() -> object:
    """None under trio."""
    import asyncio  # not at the top, which would slow the start of sync scripts

    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _untie(response: httpx.Response) -> None:
    """A closed response and its stream point at each other, which keeps the body until a full collection."""
    response.stream = httpx.ByteStream(b"")


def _bare_token(token: str) -> str:
    found = re.fullmatch(r"\ufeff?\s*(?:(?i:bearer)\s+)?([!-~]+)\s*", token)
    if not found:
        raise InvalidInput(
            "The token is empty, or holds a space or a character outside ASCII. Copy it again."
        )
    return found[1]
