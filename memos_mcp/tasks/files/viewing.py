"""Showing an attachment to a model."""

import re
from collections.abc import Callable
from functools import partial
from typing import IO, Annotated

import anyio.to_thread
from attrs import frozen

from memos_mcp.api.models import Attachment
from memos_mcp.errors import Refused
from memos_mcp.tasks.files import documents, pictures, transfer
from memos_mcp.tasks.params import Offset
from memos_mcp.tasks.session import Session
from memos_mcp.text.filenames import UNKNOWN_TYPE, type_of
from memos_mcp.text.refs import attachment_id

READ_BYTES = 64 * transfer.MIB

# Memos' thumbnails are JPEG, which blurs small print and blackens transparency, so small files go without.
_THUMBNAIL_FROM = 300_000
_TEXT_TYPES = r"text/.*|message/.*|.*[/+-](?:json|ndjson|xml|yaml|toml|javascript|sql|sh|tex|subrip)"

Content = pictures.Picture | documents.Text | documents.Pages


@frozen(kw_only=True)
class Viewed:
    file: Attachment
    full_size: bool
    # None for a kind of file that cannot be shown.
    content: Content | None = None
    # Why one that should be shown is not.
    problem: str | None = None


async def read_attachment(
    session: Session,
    *,
    attachment: Annotated[str, "Id or link"],
    full_size: Annotated[bool, "Else at most 600 px"] = False,
    offset: Offset = 0,
) -> Viewed:
    """See an attached image, or read a text or PDF file. Other types give their metadata."""
    file = await session.api.get_attachment(attachment_id(attachment))
    viewed = partial(Viewed, file=file, full_size=full_size)
    type = file.type.lower()
    if type in ("", UNKNOWN_TYPE):
        type = type_of(file.filename) or UNKNOWN_TYPE
    read: Callable[[IO[bytes]], Content]
    thumbnail = False
    if type == UNKNOWN_TYPE or re.fullmatch(_TEXT_TYPES, type):
        read = partial(documents.text_page, offset=offset)
    elif type == "application/pdf":
        read = partial(documents.pdf_pages, offset=offset)
    elif type.startswith("image/"):
        read = partial(pictures.picture, side=pictures.LARGEST_SIDE if full_size else pictures.SMALL_SIDE)
        thumbnail = not full_size and (file.size > _THUMBNAIL_FROM or type in ("image/heic", "image/heif"))
    elif type_of(file.filename) == "text/csv":
        # Browsers on Windows call it an Excel file.
        read = partial(documents.text_page, offset=offset)
    else:
        return viewed()

    try:
        with transfer.scratch_file() as copy:
            await transfer.receive_attachment(session.api, file, copy, limit=READ_BYTES, thumbnail=thumbnail)
            with transfer.deadline(2 * documents.PDF_SECONDS, "The file could not be read"):
                # A thread left behind stops at its next read, since the file is then closed.
                content: Content = await anyio.to_thread.run_sync(read, copy, abandon_on_cancel=True)
    except documents.PastTheEnd:
        raise
    except Refused as error:
        # A file of no known type was tried as text only on the chance.
        return viewed(problem=None if type == UNKNOWN_TYPE else str(error))
    return viewed(content=content)
