"""Tasks in time. Dates in a memo have no zone, so they are held against the user's own wall clock."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.tasks.planner.list_lookup import Listed
from memos_mcp.text.task_sheet import Sheet, Task

SECTIONS = ("Overdue", "Today", "Coming", "Undated", "Done")


@frozen
class Todo:
    memo: Memo
    sheet: Sheet
    task: Task

    @property
    def id(self) -> str:
        return f"{self.memo.id}#{self.task.hash}"


def todos_of(lists: Iterable[Listed]) -> Iterable[Todo]:
    return (Todo(one.memo, one.sheet, task) for one in lists for task in one.sheet.tasks)


def is_overdue(task: Task, now: datetime) -> bool:
    """A deadline without a time lasts to the end of its day. A missed slot is not overdue."""
    due = task.line.due
    if task.done or due is None:
        return False
    return (due.day, time.max if due.at is None else due.at) < (
        now.date(),
        now.time().replace(second=0, microsecond=0),
    )


def slot_days(task: Task) -> set[date]:
    slot = task.line.slot
    if slot is None or slot.day is None:
        return set()
    overnight = slot.bounds and slot.bounds[1] - datetime.combine(slot.day, time()) > timedelta(days=1)
    return {slot.day, slot.day + timedelta(days=1)} if overnight else {slot.day}


def placed(task: Task, now: datetime) -> tuple[int, datetime]:
    """The task's section of the agenda, and the moment by which it is sorted there."""
    due, slot = task.line.due, task.line.slot
    moments = [datetime.combine(due.day, time.max if due.at is None else due.at)] if due else []
    if is_overdue(task, now):
        return SECTIONS.index("Overdue"), moments[0]
    if slot and slot.day:
        moments.append(datetime.combine(slot.day, time.max if slot.start is None else slot.start))
    first = min(moments, default=datetime.combine(date.max, time()))
    # Work whose slot has passed still wants doing, so it stays in today's section.
    section = "Undated" if not moments else "Today" if first.date() <= now.date() else "Coming"
    return SECTIONS.index("Done" if task.done else section), first


def clashes(todos: Iterable[Todo]) -> dict[str, str]:
    """For each open task whose times overlap another's, the id of one such. All-day slots clash with none."""
    timed = []
    for one in todos:
        slot, parent = one.task.line.slot, one.sheet.parent(one.task)
        # A step that is planned within its task's slot is part of it.
        within_parent = parent and parent.line.slot and parent.line.slot.bounds
        if slot and slot.bounds and not one.task.done and not within_parent:
            timed.append((*slot.bounds, one.id))
    found: dict[str, str] = {}
    longest: tuple[datetime, datetime, str] | None = None
    for start, end, name in sorted(timed):
        if longest and (start < longest[1] or start == longest[0]):
            found[name] = longest[2]
            found.setdefault(longest[2], name)
        if longest is None or end >= longest[1]:
            longest = (start, end, name)
    return found
