"""The result of get_memo."""

from memos_mcp.api.models import Memo
from memos_mcp.render.common import file_line, joined, lines, local, share_line, some, standing, tag_list
from memos_mcp.render.todos import memo_tasks, task_in_full
from memos_mcp.tasks.notes.reading import COMMENT_BYTES, Reading
from memos_mcp.tasks.planner.agenda import Todo
from memos_mcp.tasks.session import Session
from memos_mcp.text.edits import revision
from memos_mcp.text.quoting import count, fence, head, quote

_LISTED = 50


def memo(reading: Reading | Todo, session: Session) -> str:
    if isinstance(reading, Todo):
        return task_in_full(reading, session)
    memo, offset = reading.memo, reading.offset
    length = len(memo.content)
    partial = reading.text and len(reading.text) < length
    return lines(
        joined(f"Memo {memo.id}", session.web_link(memo.id), f"revision: {revision(memo.content)}"),
        None if offset else _details(reading, session),
        f"Characters {offset:,} to {offset + len(reading.text):,} of {length:,}:" if partial else None,
        fence(reading.text) if reading.text or not offset else None,
        memo_tasks(memo, reading.sheet) if reading.sheet else None,
        f"Comments ({len(reading.comments)} of {reading.comment_total}):" if reading.comments else None,
        *(_comment(comment, session) for comment in reading.comments),
        None if reading.next_offset is None else _rest(reading, reading.next_offset),
    )


def _details(reading: Reading, session: Session) -> str:
    memo, place = reading.memo, reading.memo.location
    return lines(
        joined(
            f"created {local(memo.create_time, session)}",
            f"updated {local(memo.update_time, session)}",
            standing(memo),
            f"by {memo.creator}" if memo.creator != session.api.account.username else None,
            memo.parent and f"comment on {memo.parent}",
            count(len(memo.reactions), "reaction") if memo.reactions else None,
        ),
        tag_list(memo),
        f"Location: {quote(place.placeholder)} {place.latitude}, {place.longitude}" if place else None,
        f"Files: {some(map(file_line, memo.attachments), _LISTED)}" if memo.attachments else None,
        f"Links to: {some(memo.links, _LISTED)}" if memo.links else None,
        f"Linked from: {some(memo.backlinks, _LISTED)}" if memo.backlinks else None,
        *(f"Shared: {share_line(share, session)}" for share in reading.shares[:_LISTED]),
    )


def _comment(comment: Memo, session: Session) -> str:
    shown = len(head(comment.content, COMMENT_BYTES))
    more = joined(
        "cut" if shown < len(comment.content) else None,
        count(len(comment.attachments), "file") if comment.attachments else None,
        count(comment.comment_count, "comment") if comment.comment_count else None,
    )
    line = f"- {comment.id} {comment.creator} {local(comment.create_time, session)}"
    return f"{line} {quote(comment.content, shown)}" + (f" ({more}: see get_memo)" if more else "")


def _rest(reading: Reading, next_offset: int) -> str:
    left = len(reading.memo.content) - next_offset
    rest = count(left, "more character") if left > 0 else count(reading.comment_total + left, "more comment")
    return f"Left out: {rest}. Go on with offset: {next_offset}"
