"""Files on their way to Memos, a piece at a time, so that none is ever held whole."""

import json
from base64 import b64encode
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from typing import TypeVar

from memos_client.errors import MemosError
from memos_mcp.api.models import Upload
from memos_mcp.api.transports import BACK_OFF
from memos_mcp.clock import Clock
from memos_mcp.errors import OutcomeUnknown, Refused
from memos_mcp.text.quoting import quote

T = TypeVar("T")

# A multiple of three, so that the pieces' base64 can be joined.
PIECE_BYTES = 3 * 2**17


def pieces(upload: Upload, size: int) -> Iterator[tuple[int, bytes]]:
    """Each piece with its offset; one empty piece for an empty file. The last comes only if the size held."""
    name = quote(upload.filename)
    try:
        with upload.open() as file:
            for offset in range(0, upload.size or 1, size):
                wanted, piece = min(size, upload.size - offset), b""
                while len(piece) < wanted and (more := file.read(wanted - len(piece))):
                    piece += more
                if len(piece) < wanted or (offset + wanted == upload.size and file.read(1)):
                    raise Refused(f"{name} changed while it was being sent. Send it again.")
                yield offset, piece
    except OSError as error:
        raise Refused(f"{name} could not be read to its end: {error.strerror}.") from error


class JsonBody:
    """A JSON object whose `content` is the file in base64. It can be sent more than once."""

    def __init__(self, fields: Mapping[str, object], upload: Upload) -> None:
        self._head = json.dumps(fields).encode()[:-1] + b', "content": "'
        self._tail = b'"}'
        self._upload = upload
        self.size = len(self._head) + (upload.size + 2) // 3 * 4 + len(self._tail)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        yield self._head
        for _, piece in pieces(self._upload, PIECE_BYTES):
            yield b64encode(piece)
        yield self._tail


async def insist(send: Callable[[], Awaitable[T]], clock: Clock) -> T:
    """Repeat a step of a chunked upload until it is answered. Memos takes the latest chunk twice as once."""
    delays, doubt = iter(BACK_OFF), None
    while True:
        try:
            return await send()
        except OutcomeUnknown as error:
            doubt, delay = error, next(delays, None)
            if delay is None:
                raise
        except MemosError as error:
            # A refusal of the repeat says nothing of the attempt before it.
            if doubt is not None:
                raise doubt from error
            raise
        await clock.sleep(delay)
