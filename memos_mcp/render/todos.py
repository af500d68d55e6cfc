"""The result of list_todos, and tasks as other tools show them."""

from collections.abc import Iterator
from itertools import islice

from memos_mcp.api.models import Memo
from memos_mcp.render.common import MOST_ROOM, ROOM, fitting, joined, lines, some
from memos_mcp.tasks.planner.agenda import SECTIONS, Todo, is_overdue, placed
from memos_mcp.tasks.planner.todos import Listing
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import count, fence, quote
from memos_mcp.text.task_sheet import Sheet, Task
from memos_mcp.text.task_summary import facts, moment, place

_TITLE = 120
_NAME = 32
_MEMO_TASK_BYTES = 2500


def listing(result: Listing, session: Session) -> str:
    if not result.totals.memos:
        return _nothing(result)
    entries = {"by_memo": _by_memo, "agenda": _agenda, "lists": _lists}[result.layout](result)
    shown = fitting(islice(entries, result.limit), MOST_ROOM if result.limit else ROOM)
    keys = [row.key for row in result.todos or result.lists]
    left = len(keys) - len(shown)
    return lines(
        _totals(result),
        *shown,
        f"Left out: {left:,} more. Go on with cursor: {result.cursor(keys[len(shown) - 1])}"
        if left
        else None,
        None if keys else "Nothing is left after that cursor.",
    )


def memo_tasks(memo: Memo, sheet: Sheet) -> str | None:
    """For get_memo, which has shown the text: each task's number and id, and enough title to know it by."""
    if not sheet.tasks:
        return None
    rows = (_numbered(Todo(memo, sheet, task), title=40, box=True) for task in sheet.tasks)
    shown = fitting(rows, _MEMO_TASK_BYTES)
    left = len(sheet.tasks) - len(shown)
    return lines(
        f"Tasks ({sum(not task.done for task in sheet.tasks):,} open of {len(sheet.tasks):,}):",
        *shown,
        f"Left out: {count(left, 'more task')}. See list_todos with this memo." if left else None,
    )


def task_in_full(todo: Todo, session: Session) -> str:
    sheet, task, memo = todo.sheet, todo.task, todo.memo.id
    parent, description = sheet.parent(task), sheet.description(task)
    checklist = sheet.checklist(task)
    rows = (_numbered(Todo(todo.memo, sheet, item), title=500, box=True) for item in checklist)
    shown = fitting(rows)
    return lines(
        joined(f"Task {todo.id}", f"number {task.number} in {place(sheet)}", session.web_link(memo)),
        f"{_box(task)} {quote(task.title, ROOM)}",
        joined(
            "overdue" if is_overdue(task, session.now()) else None,
            *facts(sheet, task),
            f"in the checklist of {memo}#{parent.hash} {quote(parent.title)}" if parent else None,
            "its memo is archived" if todo.memo.archived else None,
        ),
        f"Description:\n{fence(description[:ROOM])}" if description else None,
        "Checklist:" if checklist else None,
        *shown,
        f"Left out: the rest. Read memo {memo}."
        if len(shown) < len(checklist) or len(description) > ROOM
        else None,
    )


def _nothing(result: Listing) -> str:
    kind = (
        "lists"
        if result.layout == "lists"
        else "tasks"
        if result.status == "all"
        else f"{result.status} tasks"
    )
    groups = None if result.groups is None else f"Groups: {some(map(quote, result.groups), 30) or 'none'}."
    return lines(f"No {kind} in {result.searched}.", groups)


def _totals(result: Listing) -> str:
    totals = result.totals
    tasks = {
        "open": count(totals.open, "open task"),
        "done": count(totals.done, "done task"),
        "all": f"{count(totals.open + totals.done, 'task')} ({totals.open:,} open, {totals.done:,} done)",
    }[result.status]
    items = f" and {count(totals.checklist_items, 'checklist item')}" if totals.checklist_items else ""
    where = count(totals.memos, "list" if result.layout == "lists" else "memo")
    overdue = f", {totals.overdue:,} overdue" if totals.overdue else ""
    now = f" Now: {result.now:%A %Y-%m-%d %H:%M}." if result.layout == "agenda" else ""
    return f"{tasks}{items} in {where}{overdue}.{now}"


def _by_memo(result: Listing) -> Iterator[str]:
    memo, depths = None, dict[int | None, int]()
    for row in result.todos:
        todo, heading = row.item, None
        sheet, task = todo.sheet, todo.task
        if todo.memo is not memo:
            memo, depths = todo.memo, {None: -1}
            named = not sheet.opens_with_task
            heading = f"## {place(sheet, _NAME) if named or sheet.group else 'untitled'}"
        parent = sheet.parent(task)
        depths[task.number] = depths.get(task.box.parent, -1) + 1
        yield lines(
            heading,
            "  " * depths[task.number]
            + joined(
                _numbered(todo, title=_TITLE, box=result.status != "open"),
                "overdue" if is_overdue(task, result.now) else None,
                f"under {quote(parent.title, _NAME)}" if parent and parent.number not in depths else None,
            ),
        )


def _agenda(result: Listing) -> Iterator[str]:
    current = None
    for row in result.todos:
        todo = row.item
        section, _ = placed(todo.task, result.now)
        parent, clash = todo.sheet.parent(todo.task), result.clashes.get(todo.id)
        yield lines(
            f"## {SECTIONS[section]}" if section != current else None,
            joined(
                f"- {_entry(todo, _TITLE)}",
                clash and f"CLASHES with {clash}",
                f"under {quote(parent.title, _NAME)}" if parent else None,
                None if todo.sheet.opens_with_task else f"in {place(todo.sheet, _NAME)}",
            ),
        )
        current = section


def _lists(result: Listing) -> Iterator[str]:
    current = None
    for row in result.lists:
        memo, sheet = row.item.memo, row.item.sheet
        heading = f"## Group {quote(sheet.group)}" if sheet.group else "## No group"
        tops = [task for task in sheet.tasks if task.box.parent is None]
        done = sum(task.done for task in tops)
        deadlines = [task.line.due for task in sheet.tasks if task.line.due and not task.done]
        due = min((moment(one.day, one.at) for one in deadlines), default=None)
        overdue = sum(is_overdue(task, result.now) for task in sheet.tasks)
        yield lines(
            heading if heading.casefold() != current else None,
            joined(
                f"- {memo.id} {quote(sheet.name, 60)} {len(tops) - done:,} open, {done:,} done",
                f"{overdue:,} overdue" if overdue else None,
                due and f"next due {due}",
            ),
        )
        current = heading.casefold()


def _numbered(todo: Todo, *, title: int, box: bool) -> str:
    return f"{todo.task.number}. {f'{_box(todo.task)} ' if box else ''}{_entry(todo, title)}"


def _entry(todo: Todo, title: int) -> str:
    sheet, task = todo.sheet, todo.task
    described = "has description" if sheet.description(task) else None
    return joined(f"{quote(task.title, title)} {todo.id}", *facts(sheet, task), described)


def _box(task: Task) -> str:
    return "[x]" if task.done else "[ ]"
