"""Receiving a stream of bytes, within limits."""

import hashlib
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import IO

import anyio

from memos_mcp.api.models import Attachment
from memos_mcp.api.protocol import MemosApi
from memos_mcp.errors import Refused
from memos_mcp.tasks.files.disk import explained

MIB = 2**20
DOWNLOAD_BYTES = 4096 * MIB
# For a whole file from a host other than Memos, which might send a byte at a time for ever.
FOREIGN_SECONDS = 300


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refused(f"The file is larger than the limit of {limit / MIB:,g} MiB.")


@contextmanager
def scratch_file() -> Iterator[IO[bytes]]:
    with explained("use the temporary folder", tempfile.gettempdir()), tempfile.TemporaryFile() as file:
        yield file


@contextmanager
def deadline(seconds: float | None, problem: str) -> Iterator[None]:
    with anyio.move_on_after(seconds) as scope:
        yield
    if scope.cancelled_caught:
        raise Refused(f"{problem} within the limit of {seconds} s.")


async def receive(chunks: AsyncIterator[bytes], file: IO[bytes], limit: int) -> str:
    """Returns the SHA-256 of what was written."""
    digest = hashlib.sha256()
    async for chunk in chunks:
        check_size(file.tell() + len(chunk), limit)
        file.write(chunk)
        digest.update(chunk)
    return digest.hexdigest()


async def receive_attachment(
    api: MemosApi,
    attachment: Attachment,
    file: IO[bytes],
    *,
    limit: int = DOWNLOAD_BYTES,
    thumbnail: bool = False,
) -> str:
    check_size(attachment.size, limit)
    with deadline(FOREIGN_SECONDS if attachment.external_link else None, "The file did not arrive"):
        async with api.download(attachment, thumbnail=thumbnail) as chunks:
            return await receive(chunks, file, limit)
