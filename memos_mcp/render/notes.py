"""The results of writes to one memo. Each describes the memo as Memos returned it."""

from memos_mcp.api.models import Memo
from memos_mcp.render.common import (
    beyond_undo,
    file_line,
    joined,
    lines,
    local,
    share_line,
    some,
    standing,
    tag_list,
)
from memos_mcp.tasks.notes.creating import Created
from memos_mcp.tasks.notes.editing import Edited, Updated
from memos_mcp.tasks.notes.upkeep import Linked, Shared
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.writes import Deletion
from memos_mcp.text.edits import revision
from memos_mcp.text.markdown import title
from memos_mcp.text.quoting import count, quote


def created(result: Created, session: Session) -> str:
    memo = result.memo
    return lines(
        _about("Created", memo, session),
        joined(local(memo.create_time, session), standing(memo), f"revision: {revision(memo.content)}"),
        tag_list(memo),
        _links(memo) if memo.links else None,
        *(f"Attached {file_line(file)}" for file in result.files),
    )


def commented(comment: Memo, session: Session) -> str:
    link = session.web_link(comment.parent or comment.id)
    return joined(f"Added comment {comment.id} to {comment.parent}", standing(comment), link)


def updated(result: Updated, session: Session) -> str:
    memo, changed = result.memo, result.changed
    return lines(
        _about(f"Changed {', '.join(changed)} of" if changed else "Unchanged:", memo, session),
        joined(
            standing(memo),
            f"created {local(memo.create_time, session)}" if "create_time" in changed else None,
            f"revision: {revision(memo.content)}" if "content" in changed else None,
        ),
        tag_list(memo) if "content" in changed else None,
    )


def edited(result: Edited, session: Session) -> str:
    # No revision here: it would let the caller replace text that it has never read.
    places = count(result.places, "place")
    verb = {
        "append": "Appended to",
        "prepend": "Prepended to",
        "replace": f"Replaced text in {places} in",
        "delete": f"Deleted text in {places} in",
    }[result.mode]
    return lines(
        _about(verb if result.places else "Unchanged:", result.memo, session),
        f"There it now reads {_around_change(result.previous, result.memo.content)}"
        if result.places
        else None,
        tag_list(result.memo),
    )


def _around_change(old: str, new: str, margin: int = 30) -> str:
    start = _same_start(old, new)
    end = len(new) - _same_start(old[start:][::-1], new[start:][::-1])
    if end - start > 2 * margin:
        middle = f"{new[start : start + margin]} … {new[end - margin : end]}"
    else:
        middle = new[start:end]
    before = "…" * (start > margin) + new[max(start - margin, 0) : start]
    return quote(before + middle + new[end : end + margin] + "…" * (end + margin < len(new)), 5 * margin)


def _same_start(a: str, b: str) -> int:
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def linked(result: Linked, session: Session) -> str:
    verb = "Changed the links of" if result.changed else "Unchanged:"
    return lines(_about(verb, result.memo, session), _links(result.memo))


def shared(result: Shared, session: Session) -> str:
    memo = result.memo
    if result.share:
        link = share_line(result.share, session)
        return lines(_about("Shared", memo, session), f"Anyone can read it at {link}")
    if not result.revoked:
        return lines(_about("Unchanged:", memo, session), "It has no share links.")
    return lines(
        _about(f"Revoked {count(result.revoked, 'share link')} of", memo, session),
        beyond_undo(["a revoked share link"]),
    )


def deleted(result: Deletion, session: Session) -> str:
    fallout = result.fallout
    memo = fallout.memo
    # The memo no longer hides them.
    orphans = [c.id if c.visibility == "private" else f"{c.id} ({c.visibility})" for c in fallout.orphans]
    numbers = {
        "file": sum(len(gone.attachments) for gone in fallout.deleted),
        "comment": len(fallout.deleted_comments),
        "link": len(memo.links) + len(memo.backlinks),
        "share link": fallout.shares,
        "reaction": len(memo.reactions),
    }
    went = ", ".join(count(number, noun) for noun, number in numbers.items() if number)
    return lines(
        f"Deleted {memo.id} {quote(title(memo.content), 60)}" + (f", with {went}." if went else "."),
        f"Memos keeps these comments, now as memos of their own: {some(orphans, 20)}" if orphans else None,
        beyond_undo(result.beyond_undo) if session.journal else "Undo is off, so this is permanent.",
    )


def _about(verb: str, memo: Memo, session: Session) -> str:
    return joined(f"{verb} {memo.id} {quote(title(memo.content), 40)}", session.web_link(memo.id))


def _links(memo: Memo) -> str:
    return f"Links to: {some(memo.links, 50) or 'nothing'}"
