"""Files on their way to us, as streams that raise when they are cut short."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.message import Message

import httpx

from memos_client.errors import NetworkError
from memos_mcp.api.failures import network, origin
from memos_mcp.api.models import Download
from memos_mcp.api.transports import DOWNLOAD, Redirects, is_web_address
from memos_mcp.errors import Refused

# Sizes mean what they say only if nothing is compressed on the way.
UNCOMPRESSED = {"Accept-Encoding": "identity"}

# A ZIP without a comment ends in a record of this length and signature.
_ZIP_END_BYTES, _ZIP_END = 22, b"PK\x05\x06"


class Web:
    """The rest of the web. Its pool lacks our client certificate, and it knows no token or header."""

    def __init__(self, pool: httpx.AsyncBaseTransport, *, timeout: float) -> None:
        self._transport = Redirects(pool, abroad=pool)
        self._timeout = timeout

    @asynccontextmanager
    async def fetch(self, url: str) -> AsyncIterator[Download]:
        # A client of its own, so that no cookie passes from one caller to the next.
        client = httpx.AsyncClient(transport=self._transport, timeout=self._timeout, headers=UNCOMPRESSED)
        request = client.build_request("GET", _web_address(url), extensions=DOWNLOAD)
        try:
            response = await client.send(request, stream=True)
        except httpx.RequestError as error:
            raise Refused(network(error, setting="the address")) from error
        try:
            source = response.extensions["url"]
            if not response.is_success:
                raise Refused(f"{origin(source)} answered HTTP {response.status_code} instead of the file.")
            yield Download(
                filename=_declared_name(response) or source.path.rpartition("/")[2],
                type=response.headers.get("content-type", "").partition(";")[0].strip().lower(),
                size=_declared_size(response),
                chunks=whole(response),
            )
        finally:
            await response.aclose()


async def whole(response: httpx.Response, *, size: int = 0) -> AsyncIterator[bytes]:
    """The body, which must be as long as it was declared and at least `size`."""
    expected, received = max(size, _declared_size(response) or 0), 0
    try:
        async for chunk in response.aiter_bytes():
            received += len(chunk)
            yield chunk
    except httpx.RequestError as error:
        raise _cut_short(received, expected) from error
    if received < expected:
        raise _cut_short(received, expected)


async def whole_zip(response: httpx.Response) -> AsyncIterator[bytes]:
    """An export that fails late still ends as a success, so only its last record shows that it is whole."""
    tail, received = b"", 0
    async for chunk in whole(response):
        tail = (tail + chunk[-_ZIP_END_BYTES:])[-_ZIP_END_BYTES:]
        received += len(chunk)
        yield chunk
    if not tail.startswith(_ZIP_END):
        raise _cut_short(received, 0)


def _web_address(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url.strip())
        if is_web_address(address):
            return address
    except (httpx.InvalidURL, ValueError):
        pass
    raise Refused("Only a full http:// or https:// address can be fetched.")


def _declared_name(response: httpx.Response) -> str | None:
    headers = Message()
    headers["Content-Disposition"] = response.headers.get("content-disposition", "")
    try:
        return headers.get_filename()
    except (TypeError, ValueError):
        return None


def _declared_size(response: httpx.Response) -> int | None:
    length = response.headers.get("content-length", "")
    plain = response.headers.get("content-encoding", "identity") == "identity"
    return int(length) if plain and length.isdecimal() else None


def _cut_short(received: int, expected: int) -> NetworkError:
    of = f" of {expected:,}" if expected else ""
    return NetworkError(f"The download was cut short after {received:,}{of} bytes. Try again.")
