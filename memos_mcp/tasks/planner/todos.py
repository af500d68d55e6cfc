"""Listing tasks: by memo, as an agenda, or as the lists that hold them."""

import base64
from collections.abc import Mapping
from contextlib import aclosing
from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar

from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.tasks.cursor import seal, unseal
from memos_mcp.tasks.finding.read_ahead import read_ahead
from memos_mcp.tasks.params import Range
from memos_mcp.tasks.planner.agenda import Todo, clashes, is_overdue, placed, todos_of
from memos_mcp.tasks.planner.list_lookup import Listed, Lists, readable
from memos_mcp.tasks.planner.todo_filters import TodoFilters, select_todos
from memos_mcp.tasks.session import Session
from memos_mcp.text.terms import fold

T = TypeVar("T")

Layout = Literal["by_memo", "agenda", "lists"]

_LAST_SECOND = 10**12


@frozen
class Row(Generic[T]):
    """`key` orders the rows. A cursor is a key, so ticking between pages skips and repeats nothing."""

    key: str
    item: T


@frozen(kw_only=True)
class Totals:
    open: int
    done: int
    checklist_items: int
    overdue: int
    memos: int


@frozen(kw_only=True)
class Listing:
    layout: Layout
    status: str
    now: datetime
    searched: str
    totals: Totals
    # From the cursor on. Only the layout's own kind is filled.
    todos: list[Row[Todo]]
    lists: list[Row[Listed]]
    limit: int | None
    clashes: Mapping[str, str]
    # The groups there are, when the one asked for holds nothing.
    groups: list[str] | None
    fingerprint: str

    def cursor(self, key: str) -> str:
        return seal(base64.urlsafe_b64encode(key.encode()).decode().rstrip("="), self.fingerprint)


async def list_todos(
    session: Session,
    *,
    filters: TodoFilters,
    layout: Layout = "by_memo",
    limit: Annotated[int | None, Range(1, 1000)] = None,
    cursor: str | None = None,
) -> Listing:
    """List the checkbox tasks in your memos, with ids. agenda: overdue, today, coming, undated, and clashing
    slots. lists: groups and lists with counts."""
    fingerprint = f"{layout} {filters}"
    after = base64.urlsafe_b64decode(unseal(cursor, fingerprint) + "==").decode() if cursor else ""
    # A list with nothing open is still a list, and must be seen so that it is not made again.
    status = filters.status or ("all" if layout == "lists" else "open")
    selection = await select_todos(session, filters, status=status, lists=layout == "lists")
    now = session.now()

    read, hits, todos = [], [], []
    async with aclosing(read_ahead(selection.memos)) as memos:
        async for memo in memos:
            if not (one := readable(session, memo)):
                continue
            read.append(one)
            if selection.holds(one.sheet):
                tasks = selection.matching(one.sheet, status)
                todos += [Todo(memo, one.sheet, task) for task in tasks]
                if tasks or (
                    layout == "lists" and status == "all" and not selection.tests and one.sheet.is_list
                ):
                    hits.append(one)

    todo_rows: list[Row[Todo]] = []
    list_rows: list[Row[Listed]] = []
    if layout == "by_memo":
        todo_rows = [Row(_memo_key(one), one) for one in todos]
    elif layout == "agenda":
        todo_rows = [Row(_agenda_key(one, now), one) for one in _agenda_entries(todos)]
    else:
        list_rows = [Row(_list_key(one), one) for one in hits]
    return Listing(
        layout=layout,
        status=status,
        now=now,
        searched=selection.description,
        totals=_totals(todos, len(hits), now),
        todos=_from(after, todo_rows),
        lists=_from(after, list_rows),
        limit=limit,
        clashes=clashes(todos_of(read)) if layout == "agenda" else {},
        groups=await Lists(session).groups() if selection.group and not hits else None,
        fingerprint=fingerprint,
    )


def _totals(todos: list[Todo], memos: int, now: datetime) -> Totals:
    tops = [one.task for one in todos if one.task.box.parent is None]
    done = sum(task.done for task in tops)
    return Totals(
        open=len(tops) - done,
        done=done,
        checklist_items=len(todos) - len(tops),
        overdue=sum(is_overdue(one.task, now) for one in todos),
        memos=memos,
    )


def _agenda_entries(todos: list[Todo]) -> list[Todo]:
    """A checklist item stands by itself only if it has a date, or its task is not there to stand for it."""
    present = {(one.memo.id, one.task.number) for one in todos}
    return [
        one
        for one in todos
        if one.task.line.due or one.task.line.slot or (one.memo.id, one.task.box.parent) not in present
    ]


def _newest_first(memo: Memo) -> str:
    return f"{_LAST_SECOND - int(memo.create_time.timestamp()):011x}{memo.id} "


def _memo_key(todo: Todo) -> str:
    return f"{_newest_first(todo.memo)}{todo.task.number:04x}"


def _agenda_key(todo: Todo, now: datetime) -> str:
    section, moment = placed(todo.task, now)
    rank = ("highest", "high", "medium", None, "low", "lowest").index(todo.task.line.priority)
    return f"{section}{moment.toordinal():06x}{moment:%H%M%S}{rank}{_memo_key(todo)}"


def _list_key(listed: Listed) -> str:
    """Groups by name, then the other memos that are tagged as lists, then those that only hold a checkbox."""
    group = fold(listed.sheet.group or "")
    rank = 0 if group else 1 if listed.tagged else 2
    return f"{rank}{group[:100]} {_newest_first(listed.memo)}"


def _from(after: str, rows: list[Row[T]]) -> list[Row[T]]:
    return sorted((row for row in rows if row.key > after), key=lambda row: row.key)
