"""Search results."""

from memos_mcp.api.models import Memo
from memos_mcp.render.common import MOST_ROOM, ROOM, fitting, joined, lines, local, some
from memos_mcp.render.tags import similar
from memos_mcp.tasks.finding.search import Found
from memos_mcp.tasks.finding.tag_counts import leaves
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.wiki.wiki_pages import is_page
from memos_mcp.text.edits import revision
from memos_mcp.text.quoting import count, fence, quote
from memos_mcp.text.snippets import snippet
from memos_mcp.text.task_sheet import is_list_tag

# Bytes of a memo's text. Without a match to show, its opening has to tell what it is about.
_AROUND_MATCH = 110
_OPENING = 240


def found(result: Found, session: Session) -> str:
    if not result.memos:
        return _nothing(result)
    entries = (
        _in_full(memo, result, session) if result.full_content else brief(memo, session, result)
        for memo in result.memos
    )
    hits = fitting(entries, MOST_ROOM if result.limit_given else ROOM)
    more = None
    if result.more or len(hits) < len(result.memos):
        reason = "More match" if len(hits) == len(result.memos) else "More match than fit"
        more = f"{reason}. Repeat the call with cursor: {result.cursor_after(result.memos[: len(hits)])}"
    heading = f"{count(len(hits), 'hit')}{' more' if result.previous else ''} among {result.description}:"
    return lines(heading, result.ranking, *hits, more)


def brief(memo: Memo, session: Session, result: Found | None = None) -> str:
    words = result.words if result else ()
    text = snippet(memo.content, words, _AROUND_MATCH if words else _OPENING)
    unseen = [f"#{tag}" for tag in leaves(memo.tags) if f"#{tag}" not in text and len(tag) <= 60]
    facts = _facts(memo, session, by_update=bool(result and result.by_update))
    return f"- {facts} {quote(text, len(text))} {some(unseen, 3)}".rstrip()


def _in_full(memo: Memo, result: Found, session: Session) -> str:
    facts = f"- {_facts(memo, session, by_update=result.by_update)}"
    if len(memo.content.encode()) > MOST_ROOM:
        return f"{facts} is too long to show here ({len(memo.content.encode()):,} bytes): use get_memo."
    return lines(joined(facts, f"revision: {revision(memo.content)}"), fence(memo.content))


def _facts(memo: Memo, session: Session, *, by_update: bool) -> str:
    marks = [
        _kind(memo),
        memo.creator != session.api.account.username and f"by {memo.creator}",
        memo.visibility != "private" and memo.visibility,
        memo.pinned and "pinned",
        memo.archived and "archived",
        len(memo.attachments) == 1 and f"1 file: {memo.attachments[0].id}",
        len(memo.attachments) > 1 and count(len(memo.attachments), "file"),
        memo.comment_count and count(memo.comment_count, "comment"),
    ]
    listed = ", ".join(mark for mark in marks if isinstance(mark, str))
    time = f"updated {local(memo.update_time, session)}" if by_update else local(memo.create_time, session)
    return f"{memo.id} {time}" + (f" ({listed})" if listed else "")


def _kind(memo: Memo) -> str | None:
    if is_page(memo):
        return "wiki page"
    return "list" if memo.has_tasks or any(map(is_list_tag, memo.tags)) else None


def _nothing(result: Found) -> str:
    if result.previous:
        return f"No more hits among {result.description}."
    strict = len(result.words) > 1 and not result.ranking
    return lines(
        f"No hits among {result.description}.",
        result.ranking,
        "Comments were not searched: Memos cannot filter them.",
        similar(result.similar_tags),
        "Every word must occur; sort=relevance needs only one." if strict else None,
        "The note may use other words or another language: try a shorter word, or no query."
        if result.words
        else None,
    )
