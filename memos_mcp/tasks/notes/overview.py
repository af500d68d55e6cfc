"""What an agent should know before it starts: the date, the account, and the notes in outline."""

from collections import Counter, deque
from collections.abc import Iterable
from datetime import date, datetime, timedelta

import anyio.lowlevel
from attrs import frozen

from memos_mcp.api.models import Limits, Memo, Space, View
from memos_mcp.errors import SetupError
from memos_mcp.state.journal import Change
from memos_mcp.tasks.finding.filters import Filters, select
from memos_mcp.tasks.finding.tag_counts import count_from_stats
from memos_mcp.tasks.planner.list_lookup import readable
from memos_mcp.tasks.session import Session
from memos_mcp.text.tags import with_ancestors
from memos_mcp.text.task_sheet import Task
from memos_mcp.text.times import Anniversary, Span

_CHANGES = 5
_LATEST = 12
# One page: an account too large for Memos' stats is too large to read whole.
_SAMPLE = 1000


@frozen(kw_only=True)
class Totals:
    memos: int
    pinned: int
    with_open_tasks: int
    tags: Counter[str]
    streak: int
    # False when these are of the latest memos alone.
    complete: bool


@frozen(kw_only=True)
class Period:
    description: str
    memos: int
    days: int
    tags: Counter[str]
    latest: list[Memo]
    # Each with its memo's id.
    finished: list[tuple[str, Task]]
    due: list[tuple[str, Task]]


@frozen(kw_only=True)
class Overview:
    now: datetime
    week_start: int
    limits: Limits
    totals: Totals
    spaces: list[Space]
    views: list[View]
    # None when undo is off; the error when the journal cannot be read.
    changes: list[Change] | SetupError | None
    period: Period | None


async def get_overview(session: Session, *, period: str | None = None) -> Overview:
    """Start here: local date and time, account, limits, counts, top tags, Spaces, saved views and changes
    to undo. With period (such as last week): its memos, tags, and tasks finished and due.
    """
    api, calendar = session.api, await session.calendar()
    brief = await _period(session, period, calendar.period(period)) if period else None
    return Overview(
        now=calendar.now,
        week_start=calendar.week_start,
        limits=await api.limits(),
        totals=await _totals(session),
        spaces=await api.list_spaces() if api.release.spaces else [],
        views=await api.list_views(),
        changes=await _changes(session),
        period=brief,
    )


async def _totals(session: Session) -> Totals:
    own = await select(session, Filters())
    if stats := await session.api.stats():
        return Totals(
            memos=stats.memos,
            pinned=stats.pinned,
            with_open_tasks=stats.with_open_tasks,
            tags=await count_from_stats(stats, own),
            streak=_streak(session, stats.create_times),
            complete=True,
        )
    page = await session.api.list_memos(own.filter, size=_SAMPLE)
    return Totals(
        memos=len(page.items),
        pinned=sum(memo.pinned for memo in page.items),
        with_open_tasks=sum(memo.has_open_tasks for memo in page.items),
        tags=Counter(tag for memo in page.items for tag in with_ancestors(memo.tags)),
        streak=_streak(session, (memo.create_time for memo in page.items)),
        complete=not page.more,
    )


def _streak(session: Session, times: Iterable[datetime]) -> int:
    """Days in a row with a memo. Today does not break the row before it is over."""
    days, today = {time.astimezone(session.zone).date() for time in times}, session.now().date()
    last = today if today in days else today - timedelta(1)
    length = 0
    while last - timedelta(length) in days:
        length += 1
    return length


async def _changes(session: Session) -> list[Change] | SetupError | None:
    try:
        return await session.journal.recent(_CHANGES) if session.journal else None
    except SetupError as error:
        return error


async def _period(session: Session, text: str, period: Span | Anniversary) -> Period:
    selection = await select(session, Filters(period=text))
    days: Counter[date] = Counter()
    tags: Counter[str] = Counter()
    latest: deque[Memo] = deque(maxlen=_LATEST)
    async for memo in selection.scan():
        days[memo.create_time.astimezone(session.zone).date()] += 1
        tags.update(with_ancestors(memo.tags))
        latest.appendleft(memo)

    finished, due = [], []
    # Archived ones too, since clearing a list moves its finished tasks to one.
    lists = await select(session, Filters(has=["todos"], state="all"))
    async for memo in lists.scan():
        await anyio.lowlevel.checkpoint()
        listed = readable(session, memo)
        for task in listed.sheet.tasks if listed else ():
            if task.done and (day := task.line.day("completion")) and period.touches(day):
                finished.append((day, memo.id, task))
            elif not (task.done or memo.archived) and task.line.due and period.touches(task.line.due.day):
                due.append((task.line.due.day, memo.id, task))
    return Period(
        description=selection.description,
        memos=days.total(),
        days=len(days),
        tags=tags,
        latest=list(latest),
        finished=_by_day(finished),
        due=_by_day(due),
    )


def _by_day(found: list[tuple[date, str, Task]]) -> list[tuple[str, Task]]:
    return [(memo, task) for _, memo, task in sorted(found, key=lambda entry: entry[0])]
