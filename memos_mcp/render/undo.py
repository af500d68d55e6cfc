"""Changes, and the result of undoing one."""

from memos_mcp.render.common import Reply, joined, lines, local, outcome_line, tally
from memos_mcp.state.journal import Change
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.undoing.undo import Undone
from memos_mcp.text.quoting import count

_LISTED = 25


def change_line(change: Change, session: Session) -> str:
    return joined(
        f"{change.id} {local(change.time, session)} {change.tool}",
        change.first_memo if change.memo_count < 2 else count(change.memo_count, "memo"),
        change.undoes and f"undoes {change.undoes}",
        change.undone_by and f"undone by {change.undone_by}",
    )


def undone(result: Undone, session: Session) -> Reply:
    outcomes = sorted(result.outcomes, key=lambda outcome: outcome.ok)
    hidden = len(outcomes) - _LISTED
    cut_short = any(outcome.status in ("failed", "not attempted", "unknown") for outcome in outcomes)
    text = lines(
        f"Undo of {result.change.id} ({result.change.tool}): {tally(outcomes)}.",
        *map(outcome_line, outcomes[:_LISTED]),
        f"{hidden:,} more are counted above but not listed." if hidden > 0 else None,
        f"Undoing {result.change.id} again takes up the rest." if cut_short else None,
    )
    return Reply(text, failed=not any(outcome.ok for outcome in outcomes))
