"""The results of the files toolset."""

from collections import Counter
from urllib.parse import quote as escaped

from memos_mcp.api.models import Attachment
from memos_mcp.render.common import (
    MOST_ROOM,
    ROOM,
    Image,
    Reply,
    beyond_undo,
    file_line,
    fitting,
    joined,
    lines,
    local,
    size,
    some,
)
from memos_mcp.tasks.files.attachments import Listing, Removed, Saved, Uploaded, cursor_after
from memos_mcp.tasks.files.disk import shown
from memos_mcp.tasks.files.documents import Pages, Text
from memos_mcp.tasks.files.export import Archived, Exported
from memos_mcp.tasks.files.pictures import SMALL_SIDE, Picture
from memos_mcp.tasks.files.vault import Fate
from memos_mcp.tasks.files.viewing import Viewed
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import count, fence

_NAMED = 15


def listed(result: Listing, session: Session) -> str:
    if not result.total:
        return f"No files {result.description}."
    entries = (f"- {_facts(file, session)}" for file in result.files)
    rows = fitting(entries, MOST_ROOM if result.limit_given else ROOM)
    more = result.more or len(rows) < len(result.files)
    part = f"; here are {len(rows):,}" if len(rows) < result.total else ""
    return lines(
        f"{count(result.total, 'file')} {result.description}, {size(result.total_bytes)} in all{part}:",
        *rows,
        f"More follow. Repeat the call with cursor: {cursor_after(result.files[len(rows) - 1])}"
        if more
        else None,
    )


def viewed(result: Viewed, session: Session) -> Reply:
    file, content = result.file, result.content
    heading = f"File {_facts(file, session)}"
    match content:
        case Picture():
            return Reply(lines(heading, _scale(content, result)), Image(content.data, content.type))
        case Text():
            return Reply(lines(heading, *_text(content)))
        case Pages():
            return Reply(lines(heading, *_pages(content)))
    link = f"{session.api.url}/file/attachments/{file.id}/{escaped(file.filename, safe='')}"
    advice = "download_attachment saves it, or open" if session.config.local_files else "Open"
    reason = result.problem or "Only images, text and PDF can be shown."
    return Reply(lines(heading, reason, f"{advice} {link}"), failed=bool(result.problem))


def uploaded(result: Uploaded, session: Session) -> str:
    file = result.file
    is_image = file.type.startswith("image/")
    altered = None
    if file.size != result.sent_bytes:
        cause = "Memos re-encoded the image" if is_image else "Memos changed the file"
        altered = f"{cause}: {result.sent_bytes:,} bytes were sent, and it holds {file.size:,}."
    return lines(
        joined(f"Uploaded {file_line(file)} {_holder(file)}", file.memo and session.web_link(file.memo)),
        altered,
    )


def saved(result: Saved, session: Session) -> str:
    return f"Saved {result.file.id} as {shown(result.path)} ({count(result.size, 'byte')})."


def removed(result: Removed, session: Session) -> str:
    file = result.file
    return lines(
        f"Deleted {file_line(file)}" + (f" from {file.memo}." if file.memo else "."),
        f"The text of {file.memo} still points at it." if result.mentioned else None,
        beyond_undo(result.beyond_undo),
    )


def exported(result: Exported | Archived, session: Session) -> Reply:
    if isinstance(result, Archived):
        return Reply(
            f"Saved Memos' own export as {shown(result.path)} ({size(result.size)}), and checked it: "
            f"{count(result.memos, 'memo')}, counting comments."
        )
    archived = (
        "Archived memos were not looked at; state=all adds any that match."
        if result.without_archived
        else None
    )
    if not (result.notes or result.failures):
        return Reply(lines(f"Nothing to export: none found among {result.description}.", archived))
    unnamed = len(result.failures) - _NAMED
    text = lines(
        f"Export of {result.description} to {shown(result.folder)}:",
        _tally(result.notes, "memo"),
        f"- {count(result.comments, 'comment')}, within those" if result.comments else None,
        _tally(result.files, "attachment"),
        "The manifest was damaged, and has been rebuilt from the folder."
        if result.manifest_rebuilt
        else None,
        f"Kept as they are, since they were edited or are not known to be ours (overwrite=true replaces "
        f"them): {some(map(shown, result.kept), _NAMED)}"
        if result.kept
        else None,
        f"{count(len(result.failures), 'item')} could not be exported:" if result.failures else None,
        *(f"- {failure}" for failure in result.failures[:_NAMED]),
        f"- and {unnamed:,} more" if unnamed > 0 else None,
        archived,
    )
    return Reply(text, failed=bool(result.failures))


def _facts(file: Attachment, session: Session) -> str:
    return f"{file_line(file)} {local(file.create_time, session)} {_holder(file)}"


def _holder(file: Attachment) -> str:
    return f"on {file.memo}" if file.memo else "on no memo"


def _scale(picture: Picture, result: Viewed) -> str:
    text = f"Shown at {picture.width}×{picture.height} px"
    if result.full_size:
        return f"{text}, reduced to what a result can hold." if picture.reduced else f"{text}."
    # A thumbnail that Memos made does not tell how large the original is.
    at_limit = max(picture.width, picture.height) == SMALL_SIDE
    return f"{text}; full_size=true shows more." if picture.reduced or at_limit else f"{text}."


def _text(page: Text) -> list[str | None]:
    end = page.offset + len(page.text)
    return [
        f"Characters {page.offset:,} to {end:,} of {page.length:,}:"
        if len(page.text) < page.length
        else None,
        fence(page.text),
        f"Left out: {count(page.length - end, 'more character')}. Go on with offset: {end}"
        if page.next_offset
        else None,
    ]


def _pages(pages: Pages) -> list[str | None]:
    blank = [str(number) for number, text in pages.texts.items() if not text]
    return [
        *(f"Page {number} of {pages.total}:\n{fence(text)}" for number, text in pages.texts.items() if text),
        f"No text on page {some(blank, _NAMED)} of {pages.total}: blank, or a scan." if blank else None,
        f"More follows. Go on with offset: {pages.next_offset}" if pages.next_offset else None,
    ]


def _tally(fates: Counter[Fate], noun: str) -> str | None:
    order: tuple[Fate, ...] = ("new", "updated", "unchanged", "kept")
    parts = [f"{fates[fate]:,} {fate}" for fate in order if fates[fate]]
    return f"- {count(fates.total(), noun)}: {', '.join(parts)}" if parts else None
