"""The journal for people: each change with its diffs."""

import difflib
from collections.abc import Iterator, Sequence

from memos_mcp.render.common import beyond_undo, lines
from memos_mcp.render.undo import change_line
from memos_mcp.state.journal import Change, Step
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import count, quote

# Matching lines takes quadratic time, so longer texts are shown as removed and added whole.
_MATCHED_LINES = 5000


def change_with_diffs(change: Change, steps: Sequence[Step], session: Session, *, limit: int) -> str:
    rest = len(steps) - limit
    return lines(
        change_line(change, session),
        *(f"  {line}" for step in steps[:limit] for line in _describe(step)),
        f"  {count(rest, 'more write')}: memos-mcp history {change.id}" if rest > 0 else None,
    )


def _describe(step: Step) -> Iterator[str]:
    before, after = step.before, step.after
    doubt = "" if step.confirmed else " (not seen to arrive)"
    match step.kind:
        case "create":
            yield f"created {step.memo}{doubt}"
            yield from _diff("", after["content"])
        case "update":
            yield f"changed {step.memo}{doubt}"
            for name in sorted(before.keys() - {"content", "update_time"}):
                yield f"  {name}: {before[name]} -> {after[name]}"
            yield from _diff(before.get("content", ""), after.get("content", ""))
        case "delete":
            yield f"deleted {step.memo}{doubt}"
            yield from _diff(before["memo"]["content"], "")
            for comment in before["comments"]:
                yield f"its comment {comment['id']}"
                yield from _diff(comment["content"], "")
        case "attach":
            yield f"uploaded {quote(after['filename'])} to {step.memo or 'no memo'}{doubt}"
        case "detach":
            yield f"deleted the file {quote(before['file']['filename'])} from {step.memo or 'no memo'}{doubt}"
        case "share":
            yield f"shared {step.memo}{doubt}"
        case "unshare":
            yield f"revoked a share link of {step.memo}{doubt}"
    if lost := beyond_undo(before.get("lost", [])):
        yield lost


def _diff(old: str, new: str) -> list[str]:
    a, b = old.splitlines(), new.splitlines()
    if len(a) + len(b) > _MATCHED_LINES:
        return [*(f"  -{line}" for line in a), *(f"  +{line}" for line in b)]
    return [f"  {line}" for line in difflib.unified_diff(a, b, n=1, lineterm="")][2:]
