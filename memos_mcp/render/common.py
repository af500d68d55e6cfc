"""What all results share. A renderer is `def name(result, session) -> str | Reply`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from attrs import frozen

from memos_mcp.api.models import Attachment, Memo, Share
from memos_mcp.tasks.batch import Outcome
from memos_mcp.tasks.finding.tag_counts import leaves
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import quote

# Bytes of a listing: as a rule, and at most, when the caller asked for a number of entries.
ROOM = 9_500
MOST_ROOM = 60_000


@frozen
class Image:
    data: bytes
    type: str


@frozen
class Reply:
    text: str
    image: Image | None = None
    failed: bool = False
    # The id to undo the call by. The runner sets it.
    change: str | None = None


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def fitting(entries: Iterable[str], room: int = ROOM) -> list[str]:
    """As many as fit, and always one."""
    shown: list[str] = []
    for entry in entries:
        room -= len(entry.encode()) + 1
        if shown and room < 0:
            break
        shown.append(entry)
    return shown


def joined(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def local(time: datetime, session: Session) -> str:
    return time.astimezone(session.zone).strftime("%Y-%m-%d %H:%M")


def size(number: int) -> str:
    if number < 1000:
        return f"{number} B"
    return f"{number / 1e3:.1f} KB" if number < 1e6 else f"{number / 1e6:.1f} MB"


def some(items: Iterable[str], limit: int) -> str:
    """The first few, and how many more there are."""
    listed = list(items)
    rest = f" and {len(listed) - limit:,} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + rest


def standing(memo: Memo) -> str:
    """Who reads a memo and where it is kept."""
    return joined(
        memo.visibility,
        "pinned" if memo.pinned else None,
        "archived" if memo.archived else None,
        memo.space and f"Space {memo.space}",
    )


def file_line(file: Attachment) -> str:
    return f"{file.id} {quote(file.filename)} ({quote(file.type, 60)[1:-1]}, {size(file.size)})"


def hashed(tag: str) -> str:
    """A tag holds no white space, so it cannot pass for words of ours."""
    return f"#{tag}" if len(tag) <= 200 else f"#{tag[:200]}…"


def tag_list(memo: Memo) -> str | None:
    """The tags as Memos read them, without the ancestors that only some releases add."""
    tags = list(map(hashed, leaves(memo.tags)))
    return f"Tags: {some(tags, 30)}" if tags else None


def share_line(share: Share, session: Session) -> str:
    until = f"until {local(share.expire_time, session)}" if share.expire_time else "with no expiry"
    return f"{session.api.url}/memos/shares/{share.token} {until}"


def beyond_undo(lost: Sequence[str]) -> str | None:
    return f"Undo cannot bring back: {some(lost, 20)}." if lost else None


def outcome_line(outcome: Outcome) -> str:
    return f"- {outcome.status}: {outcome.subject}" + (f" — {outcome.detail}" if outcome.detail else "")


def tally(results: Sequence[Outcome]) -> str:
    return ", ".join(f"{n:,} {status}" for status, n in Counter(result.status for result in results).items())


def outcomes(results: Sequence[Outcome], session: Session) -> Reply:
    """A batch. It counts as an error only when no item went well."""
    text = lines(f"{tally(results)}.", *map(outcome_line, results))
    return Reply(text, failed=not any(result.ok for result in results))
