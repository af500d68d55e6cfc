"""Which tasks a caller means: the server narrows the memos, and each task is then judged by itself."""

from collections.abc import AsyncIterator, Callable
from datetime import date
from typing import Annotated, Literal

from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.tasks.finding.filters import Filters, select, typed_tags
from memos_mcp.tasks.planner.agenda import is_overdue, slot_days
from memos_mcp.tasks.planner.list_lookup import ANY_LIST, TAGGED, Lists
from memos_mcp.tasks.session import Session
from memos_mcp.text import cel
from memos_mcp.text.list_edits import group_name, in_group
from memos_mcp.text.quoting import quote
from memos_mcp.text.tags import is_under
from memos_mcp.text.task_sheet import Sheet, Task
from memos_mcp.text.terms import fold

_Test = Callable[[Sheet, Task], bool]


@frozen(kw_only=True)
class TodoFilters:
    status: Annotated[Literal["open", "done", "all"] | None, "Default open"] = None
    query: Annotated[str | None, "Words in the task"] = None
    tags: list[str] | None = None
    memo: Annotated[str | None, "Id or list name"] = None
    group: str | None = None
    space: str | None = None
    created: Annotated[str | None, "When the memo was: last week"] = None
    due: Annotated[str | None, "overdue, today, this week, 7d"] = None
    scheduled: str | None = None


@frozen(kw_only=True)
class TodoSelection:
    memos: AsyncIterator[Memo]
    group: str | None
    # All but the status.
    tests: list[_Test]
    # In words, with the user's text quoted.
    description: str

    def holds(self, sheet: Sheet) -> bool:
        return self.group is None or in_group(sheet, self.group)

    def matching(self, sheet: Sheet, status: str) -> list[Task]:
        tasks = [task for task in sheet.tasks if status == "all" or task.done == (status == "done")]
        for test in self.tests:
            tasks = [task for task in tasks if test(sheet, task)]
        return tasks


async def select_todos(session: Session, filters: TodoFilters, *, status: str, lists: bool) -> TodoSelection:
    """With `lists`, memos that are lists by their tag alone are wanted too."""
    selection = await select(session, Filters(tags=filters.tags, space=filters.space, period=filters.created))
    query = (await select(session, Filters(query=filters.query))).query if filters.query else None
    group = group_name(filters.group) if filters.group else None
    selection = selection.narrow(
        cel.all_of(
            "has_incomplete_tasks" if status == "open" else ANY_LIST if lists else "has_task_list",
            TAGGED if group else "",
            # A word that is unwanted in a task may well stand elsewhere in its memo.
            *map(cel.contains, query.wanted if query else ()),
        )
    )

    tests: list[_Test] = []
    words = [f"in the group {quote(group)}"] if group else []
    if query:
        tests.append(lambda sheet, task: query.matches(f"{task.box.text}\n{sheet.description(task)}"))
        words.append(f"matching {quote(filters.query or '')}")
    if tags := typed_tags(filters.tags or ()):
        tests.append(lambda sheet, task: all(any(is_under(t, n) for t in sheet.tags_on(task)) for n in tags))
    if filters.due and fold(filters.due) == "overdue":
        now = session.now()
        tests.append(lambda _, task: is_overdue(task, now))
        words.append("overdue")
    elif filters.due:
        first, last = await _days(session, "due", filters.due, words)
        tests.append(lambda _, task: task.line.due is not None and first <= task.line.due.day <= last)
    if filters.scheduled:
        start, end = await _days(session, "scheduled", filters.scheduled, words)
        tests.append(lambda _, task: any(start <= day <= end for day in slot_days(task)))

    only = await Lists(session).find(filters.memo) if filters.memo else None

    async def memos() -> AsyncIterator[Memo]:
        if only and not (filters.space or filters.created):
            yield only
            return
        async for memo in selection.scan():
            if only is None or memo.id == only.id:
                yield memo

    where = f"memo {only.id}" if only else selection.description
    return TodoSelection(memos=memos(), group=group, tests=tests, description=", ".join([where, *words]))


async def _days(session: Session, name: str, text: str, words: list[str]) -> tuple[date, date]:
    span = (await session.calendar()).span(text, ahead=True)
    first, last = span.first_day, span.last_day
    words.append(f"{name} {first}" + (f" to {last}" if last != first else ""))
    return first, last
