"""Listing, uploading, saving and deleting attachments."""

import re
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

from memos_client.errors import FailedPrecondition, NotFound
from memos_mcp.api.models import Attachment
from memos_mcp.api.protocol import MemosApi
from memos_mcp.errors import Refused
from memos_mcp.tasks.files import sources
from memos_mcp.tasks.files.disk import Bounds, names_folder, replacing
from memos_mcp.tasks.files.transfer import receive_attachment
from memos_mcp.tasks.lookup import if_found
from memos_mcp.tasks.params import Local, Range
from memos_mcp.tasks.session import Session
from memos_mcp.text import cel
from memos_mcp.text.filenames import disk_name, type_of
from memos_mcp.text.quoting import quote
from memos_mcp.text.refs import attachment_id, memo_id

DEFAULT_LIMIT = 50
_PAGE = 1000
_FAMILIES = ("application", "audio", "font", "image", "text", "video")
_WORD_LIMIT = 500


@frozen(kw_only=True)
class Listing:
    files: Sequence[Attachment]
    # Of all that match, those of earlier pages too.
    total: int
    total_bytes: int
    more: bool
    description: str
    limit_given: bool


@frozen
class Uploaded:
    file: Attachment
    sent_bytes: int


@frozen
class Saved:
    file: Attachment
    path: Path
    size: int


@frozen(kw_only=True)
class Removed:
    file: Attachment
    beyond_undo: Sequence[str]
    # Whether its memo's text still points at it.
    mentioned: bool


async def list_attachments(
    session: Session,
    *,
    memo: str | None = None,
    query: Annotated[str | None, "Words in the file name"] = None,
    type: Annotated[str | None, "image, pdf, audio/mpeg"] = None,
    unattached: bool = False,
    limit: Annotated[int | None, Range(1, 1000)] = None,
    cursor: str | None = None,
) -> Listing:
    """List your files, or one memo's, newest first."""
    if memo and unattached:
        raise Refused("A memo's files are all attached. Give `memo` or `unattached`, not both.")
    if len(query or "") + len(type or "") > _WORD_LIMIT:
        raise Refused(f"`query` and `type` are longer than the limit of {_WORD_LIMIT} characters.")
    place = _place_of(cursor) if cursor else None
    words = cel.parse_query(query or "")
    if memo:
        holder = await session.api.get_memo(memo_id(memo))
        candidates, description = list(holder.attachments), f"on {holder.id}"
    else:
        clauses = [f"filename.contains({cel.literal(word)})" for word in words.wanted]
        candidates = await _own_files(session.api, cel.all_of(*clauses, "memo_id == null" * unattached))
        description = "on no memo" if unattached else "of yours"
    files = [file for file in candidates if words.matches(file.filename) and _is_type(file, type)]
    rest = sorted((file for file in files if not place or _place(file) < place), key=_place, reverse=True)
    size = limit or DEFAULT_LIMIT
    return Listing(
        files=rest[:size],
        total=len(files),
        total_bytes=sum(file.size for file in files),
        more=len(rest) > size,
        description=description
        + (f" named like {quote(query)}" if query else "")
        + (f" of type {quote(type)}" if type else ""),
        limit_given=limit is not None,
    )


def cursor_after(file: Attachment) -> str:
    """Memos' own page tokens are offsets, which skip files when the caller deletes as it goes."""
    return "{}_{}".format(*_place(file))


def _place(file: Attachment) -> tuple[int, str]:
    return int(file.create_time.timestamp()), file.id


def _place_of(cursor: str) -> tuple[int, str]:
    found = re.fullmatch(r"(-?[0-9]{1,12})_([A-Za-z0-9-]+)", cursor.strip(" \r\n`"))
    if not found:
        raise Refused("That cursor is not from list_attachments. Send it unchanged, or leave it out.")
    return int(found[1]), found[2]


async def _own_files(api: MemosApi, filter: str) -> list[Attachment]:
    files: dict[str, Attachment] = {}
    token = None
    while True:
        page = await api.list_attachments(filter, size=_PAGE, token=token)
        files.update((file.id, file) for file in page.items)
        if not (token := page.next_token):
            return list(files.values())


def _is_type(file: Attachment, typed: str | None) -> bool:
    """By family (`image`, `images`, `image/*`), by media type, or by extension (`pdf`, `.jpg`)."""
    wanted, type = (typed or "").strip().casefold().strip("*./"), file.type.casefold()
    if (family := wanted.removesuffix("s")) in _FAMILIES:
        return type.startswith(f"{family}/")
    extension = wanted.rpartition("/")[2]
    return (
        wanted in ("", type, type.partition("/")[2])
        or type == type_of(f"file.{extension}")
        or file.filename.casefold().endswith(f".{wanted}")
    )


async def upload_attachment(
    session: Session,
    *,
    file_path: Annotated[str | None, Local] = None,
    url: Annotated[str | None, Local] = None,
    text: str | None = None,
    base64: str | None = None,
    filename: str | None = None,
    memo: Annotated[str | None, "Attach to it; its other files stay"] = None,
) -> Uploaded:
    """Upload a file to Memos. Give exactly one source of its bytes."""
    offered = {"file_path": file_path, "url": url} if session.config.local_files else {}
    offered |= {"text": text, "base64": base64}
    if len(given := [name for name, source in offered.items() if source]) != 1:
        extra = f", not {' and '.join(given)}" if given else ""
        raise Refused(f"Give exactly one of {', '.join(offered)}{extra}.")
    holder = memo_id(memo) if memo else None
    async with AsyncExitStack() as stack:
        if file_path:
            upload = await sources.file_upload(session, file_path, filename)
        elif url:
            upload = await stack.enter_async_context(sources.url_upload(session, url, filename))
        elif base64:
            upload = await sources.base64_upload(session, base64, filename)
        else:
            upload = await sources.text_upload(session, text or "", filename)
        if holder:
            held = await stack.enter_async_context(session.writes.open(holder))
            file = await held.attach(upload)
        else:
            file = await session.writes.upload(upload)
    # Memos' answer to an upload leaves the memo out.
    return Uploaded(evolve(file, memo=holder), upload.size)


async def download_attachment(
    session: Session,
    *,
    attachment: str,
    path: Annotated[str, "A file, or a folder to put it in"],
    overwrite: bool = False,
) -> Saved:
    """Save an attachment on this computer."""
    bounds = Bounds(session.config)
    target = bounds.resolve(path)
    file = await session.api.get_attachment(attachment_id(attachment))
    if names_folder(path, target):
        target /= disk_name(file.filename)
        bounds.check(target)
    with replacing(target, overwrite=overwrite) as copy:
        await receive_attachment(session.api, file, copy)
        return Saved(file, target, copy.tell())


async def delete_attachment(session: Session, *, attachment: str) -> Removed:
    """Delete a file from Memos. Its memo stays."""
    file = await session.api.get_attachment(attachment_id(attachment))
    content = (await session.api.get_memo(file.memo)).content if file.memo else ""
    mentioned = bool(re.search(rf"/attachments/{re.escape(file.id)}(?![A-Za-z0-9-])", content))
    try:
        file, lost = await session.writes.delete_attachment(file.id)
    except NotFound as error:
        # That is also how Memos refuses another person's file.
        if not await if_found(session.api.get_attachment(file.id)):
            raise
        raise Refused(f"{file.id} is someone else's file. Only its uploader can delete it.") from error
    except FailedPrecondition as error:
        if not mentioned:
            raise
        raise Refused(
            f"The text of {file.memo} shows this image, so Memos keeps it. "
            "Take the image out with edit_memo_content first."
        ) from error
    return Removed(file=file, beyond_undo=lost, mentioned=mentioned)
