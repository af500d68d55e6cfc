"""The overview."""

import calendar
from collections.abc import Sequence

from memos_mcp.api.models import Space, View
from memos_mcp.errors import SetupError
from memos_mcp.render.common import joined, lines, some
from memos_mcp.render.search import brief
from memos_mcp.render.tags import counted
from memos_mcp.render.undo import change_line
from memos_mcp.tasks.finding.tag_counts import by_use
from memos_mcp.tasks.notes.overview import Overview, Period, Totals
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.task_sheet import Task
from memos_mcp.text.task_summary import moment

_LISTED = 15


def overview(result: Overview, session: Session) -> str:
    api, now, limits = session.api, result.now, result.limits
    return lines(
        f"Now: {now:%A %Y-%m-%d %H:%M} in {session.zone} (UTC{now:%z}); "
        f"weeks start on {calendar.day_name[result.week_start]}.",
        joined(
            f"Account: {api.account.username}",
            api.account.display_name and quote(api.account.display_name),
            "admin" if api.account.admin else None,
        ),
        joined(
            f"Memos {api.release.version} at {api.url}",
            f"memos up to {limits.content:,} bytes" if limits.content else None,
            f"files up to {limits.upload / 2**20:,.0f} MiB" if limits.upload else None,
        ),
        _totals(result.totals),
        _titled("Spaces", result.spaces),
        _titled("Saved views", result.views),
        _changes(result, session),
        _period(result.period, session) if result.period else None,
    )


def _totals(totals: Totals) -> str:
    least = "" if totals.complete else "at least "
    return lines(
        None
        if totals.complete
        else f"Memos' statistics did not come; these are of the latest {totals.memos:,}.",
        joined(
            f"{least}{count(totals.memos, 'active memo')}",
            f"{totals.pinned:,} pinned",
            f"{totals.with_open_tasks:,} with open tasks",
            f"writing streak {least}{count(totals.streak, 'day')}",
        ),
        f"Top tags: {counted(by_use(totals.tags), _LISTED)}" if totals.tags else None,
    )


def _titled(heading: str, items: Sequence[Space | View]) -> str | None:
    listed = some((f"{quote(item.title, 40)} ({item.id})" for item in items), _LISTED)
    return f"{heading}: {listed}" if items else None


def _changes(result: Overview, session: Session) -> str | None:
    if result.changes is None:
        return "Undo is off: no journal is kept."
    if isinstance(result.changes, SetupError):
        return f"Recent changes could not be read. {result.changes}"
    listed = [f"- {change_line(change, session)}" for change in result.changes]
    return lines("Recent changes, for undo_change:", *listed) if listed else None


def _period(period: Period, session: Session) -> str:
    left = period.memos - len(period.latest)
    return lines(
        f"\nPeriod: {count(period.memos, 'memo')} on {count(period.days, 'day')} among {period.description}.",
        f"Tags: {counted(by_use(period.tags), _LISTED)}" if period.tags else None,
        *(brief(memo, session) for memo in period.latest),
        f"{left:,} earlier are left out: use search_memos with this period." if left else None,
        f"{count(len(period.finished), 'task')} finished (only tasks with a date record the day)",
        *_tasks(period.finished),
        f"{count(len(period.due), 'open task')} due",
        *_tasks(period.due),
    )


def _tasks(tasks: list[tuple[str, Task]]) -> list[str]:
    listed = [f"- {memo}#{task.hash} {quote(task.title, 50)} {_when(task)}" for memo, task in tasks[:_LISTED]]
    left = len(tasks) - len(listed)
    return [*listed, f"{left:,} more are left out: use list_todos." if left else ""]


def _when(task: Task) -> str:
    due = task.line.due
    return moment(due.day, due.at) if due and not task.done else str(task.line.day("completion"))
