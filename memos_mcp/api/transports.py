"""What happens to one request between a client and the pool: repeats that are safe, and file redirects."""

import socket
import ssl
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import httpx

from memos_client.errors import MemosError, NetworkError
from memos_client.responses import network_errors, raise_for_status
from memos_mcp.api.failures import cause_of, origin
from memos_mcp.clock import Clock

# Seconds before each further attempt.
BACK_OFF = (0.25, 0.5, 1.0)
# Memos' rate limits run by the minute. One request waits at most this long for them, in all.
MAX_WAIT = 120
MAX_REDIRECTS = 5

# Request options for a download: its body is left unread, and it may be redirected.
DOWNLOAD = {"download": True}

# A variable, because the generated operations pass no options down to the transport.
_recheck = ContextVar[Callable[[], Awaitable[None]] | None]("recheck", default=None)


@contextmanager
def rechecking(recheck: Callable[[], Awaitable[None]]) -> Iterator[None]:
    """Within this, a write that has had to wait is sent again only if `recheck` does not raise."""
    token = _recheck.set(recheck)
    try:
        yield
    finally:
        _recheck.reset(token)


class Retrying(httpx.AsyncBaseTransport):
    """Repeats a read that failed in passing, and a write only if it never left or was throttled."""

    def __init__(self, inner: httpx.AsyncBaseTransport, clock: Clock) -> None:
        self._inner = inner
        self._clock = clock

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        is_read = request.method == "GET"
        delays, waited, timed_out = iter(BACK_OFF), 0.0, False
        while True:
            try:
                with network_errors():
                    response = await self._send(request)
            except NetworkError as error:
                # Each time-out has already cost the whole allowance, so it gets one more attempt only.
                again = (is_read or not error.sent) and not _is_lasting(error)
                if isinstance(error.__cause__, httpx.TimeoutException):
                    again, timed_out = again and not timed_out, True
                delay = next(delays, None) if again else None
                if delay is None:
                    raise
            else:
                passing = is_read and response.status_code in (500, 502, 503, 504)
                asked = _retry_after(response) if passing or response.status_code == 429 else None
                if asked is None:
                    delay = next(delays, None) if passing else None
                else:
                    delay = max(asked, 1.0)
                    waited += delay
                if delay is None or not waited <= MAX_WAIT:
                    return response
            await self._clock.sleep(delay)
            if not is_read and (recheck := _recheck.get()):
                await recheck()

    async def _send(self, request: httpx.Request) -> httpx.Response:
        response = None
        try:
            response = await self._inner.handle_async_request(request)
            response.request = request
            # Read here, so that an answer which breaks off is retried too.
            if response.is_error or not request.extensions.get("download"):
                await response.aread()
            return response
        except BaseException as error:
            if isinstance(error, httpx.RequestError):
                error.request = request
            if response is not None:
                await response.aclose()
            raise


class Redirects(httpx.AsyncBaseTransport):
    """Follows a download's redirects. Once it leaves the origin it goes by `abroad`, and bare of headers.

    The address that answered in the end is the response's `url` extension.
    """

    def __init__(self, home: httpx.AsyncBaseTransport, *, abroad: httpx.AsyncBaseTransport) -> None:
        self._home = home
        self._abroad = abroad

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        transport = self._home
        if not request.extensions.get("download"):
            return await transport.handle_async_request(request)
        for hops_left in range(MAX_REDIRECTS, -1, -1):
            response = await transport.handle_async_request(request)
            target = _target(request, response)
            if target is None or not hops_left:
                break
            await response.aclose()
            headers = request.headers
            if origin(target) != origin(request.url):
                transport = self._abroad
                headers = httpx.Headers({name: headers[name] for name in ("user-agent", "accept-encoding")})
            request = httpx.Request("GET", target, headers=headers, extensions=request.extensions)
        # What we did not follow, httpx must not parse either: a malformed address would make it raise.
        response.headers.pop("location", None)
        response.extensions["url"] = request.url
        return response


def is_web_address(url: httpx.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.host) and 0 < (url.port or 1) < 65536


def _target(request: httpx.Request, response: httpx.Response) -> httpx.URL | None:
    if not response.has_redirect_location:
        return None
    try:
        target = request.url.join(response.headers["location"])
        return target if is_web_address(target) else None
    except (httpx.InvalidURL, ValueError):
        return None


def _is_lasting(error: NetworkError) -> bool:
    """A wrong name or certificate is as wrong a second later."""
    tls, lookup = cause_of(error, ssl.SSLError), cause_of(error, socket.gaierror)
    return getattr(tls, "reason", None) is not None or (
        lookup is not None and lookup.errno != socket.EAI_AGAIN
    )


def _retry_after(response: httpx.Response) -> float | None:
    try:
        raise_for_status(response)
    except MemosError as error:
        return error.retry_after
    return None
