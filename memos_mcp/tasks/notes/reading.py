"""One memo in full."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from memos_mcp.api.models import Memo, Share
from memos_mcp.errors import Refused
from memos_mcp.tasks.params import Offset
from memos_mcp.tasks.planner.agenda import Todo
from memos_mcp.tasks.planner.list_lookup import readable
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import head
from memos_mcp.text.refs import task_ref
from memos_mcp.text.task_sheet import Sheet, read_sheet

# A memo of Memos' default size fits on one page.
PAGE_BYTES = 8192
COMMENT_BYTES = 600
_COMMENT_OVERHEAD = 70


@frozen(kw_only=True)
class Reading:
    """One page. Offsets count the characters of the text and, past its end, the comments."""

    memo: Memo
    offset: int
    text: str
    comments: Sequence[Memo]
    comment_total: int
    shares: Sequence[Share]
    next_offset: int | None
    # On the first page of a memo that has tasks.
    sheet: Sheet | None


async def get_memo(
    session: Session, *, memo: Annotated[str, "Id or link, or a task id"], offset: Offset = 0
) -> Reading | Todo:
    """Read a memo's exact text and revision, with its tasks, files, links, comments and shares."""
    api = session.api
    owner, task = task_ref(memo)
    found = await api.get_memo(owner)
    if task:
        sheet = read_sheet(found.content, session.dialect)
        return Todo(found, sheet, sheet.by_hash(task))
    comments = await api.list_comments(found.id) if found.comment_count else []
    length = len(found.content)
    end = length + len(comments)
    if offset and offset >= end:
        raise Refused(f"`offset` {offset:,} is past the end ({end:,}). Read again without it.")

    text = head(found.content[offset:], PAGE_BYTES)
    position = offset + len(text)
    shown: list[Memo] = []
    # Even a full page of text leaves room for the first comments.
    room = PAGE_BYTES + 2 * COMMENT_BYTES - len(text.encode())
    while length <= position < end and room > 0:
        shown.append(comments[position - length])
        room -= min(len(shown[-1].content.encode()), COMMENT_BYTES) + _COMMENT_OVERHEAD
        position += 1

    shares = await api.list_shares(found.id) if not offset and found.creator == api.account.username else []
    listed = readable(session, found) if found.has_tasks and not offset else None
    return Reading(
        memo=found,
        offset=offset,
        text=text,
        comments=shown,
        comment_total=len(comments),
        shares=[share for share in shares if not share.expire_time or share.expire_time > session.now()],
        next_offset=position if position < end else None,
        sheet=listed.sheet if listed else None,
    )
