"""Making, naming, grouping, clearing and removing lists."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Literal

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.tasks.batch import Outcome
from memos_mcp.tasks.params import Items, clears
from memos_mcp.tasks.planner.desk import Desk, Edit, Job, Page, Report
from memos_mcp.tasks.planner.list_lookup import CREATION_LOCK, Lists
from memos_mcp.tasks.session import Session
from memos_mcp.text import list_edits
from memos_mcp.text.list_edits import clean_group, clean_title, group_name, new_list
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.task_edits import DASH, Clip, Draft
from memos_mcp.text.task_line import only_tags
from memos_mcp.text.task_sheet import Sheet, Task, list_name
from memos_mcp.text.task_summary import place
from memos_mcp.text.terms import fold

# Each list of a group holds an open lock file, and macOS allows a process 256 files.
GROUP_LIMIT = 100

Action = Literal[
    "create", "rename", "move", "clear_done", "archive", "delete", "rename_group", "dissolve_group"
]

_ARGUMENTS: dict[Action, tuple[str, ...]] = {
    "create": ("title", "group"),
    "rename": ("list", "title"),
    "move": ("list", "group"),
    "clear_done": ("list",),
    "archive": ("list",),
    "delete": ("list",),
    "rename_group": ("group", "title"),
    "dissolve_group": ("group",),
}


@frozen(kw_only=True)
class ListChange:
    action: Action
    list: Annotated[str | None, "Name or memo id"] = None
    title: Annotated[str | None, "New name of the list or group"] = None
    group: Annotated[str | None, "none ungroups"] = None


async def write_task_lists(session: Session, *, changes: Items[ListChange]) -> list[Outcome]:
    """Manage task lists and their groups. move sets a list's group. clear_done files ticked tasks away in an
    archived memo. delete takes all the list's text along. dissolve_group keeps the lists."""
    planner = _Planner(Desk(session), Lists(session))
    async with session.writes.lock_name(CREATION_LOCK):
        return await planner.desk.run(changes, planner.prepare, _subject)


def _subject(change: ListChange) -> str:
    name = change.group if change.action.endswith("_group") else change.list or change.title
    return f"{change.action} {quote(name)}" if name else change.action


class _Planner:
    def __init__(self, desk: Desk, lists: Lists) -> None:
        self.desk = desk
        self._lists = lists
        self._dialect = desk.session.dialect
        # Lists that earlier changes of this call create or rename, by new name, and the groups they get.
        self._names: dict[str, str] = {}
        self._groups: dict[str, str | None] = {}

    async def prepare(self, change: ListChange) -> list[Job]:
        action, subject = change.action, _subject(change)
        name, title, group = _arguments(change)
        if action == "create":
            return [await self._prepare_create(subject, title, group)]
        if action in ("rename_group", "dissolve_group"):
            return await self._prepare_group(subject, group, title)

        memo = self._names.get(fold(name)) or (await self._lists.find(name)).id
        plan: Callable[[str, int], Awaitable[Report]]
        if action == "rename":
            title = clean_title(title, self._dialect)
            self._names[fold(title)] = memo
            plan = partial(self._edit, partial(list_edits.rename, title=title), False)
        elif action == "move":
            self._groups[memo] = await self._group(group)
            plan = partial(self._edit, partial(list_edits.set_group, group=self._groups[memo]), True)
        else:
            plan = {"clear_done": self._clear_done, "archive": self._archive, "delete": self._delete}[action]
        return [Job(subject, (memo,), partial(plan, memo))]

    async def _group(self, typed: str) -> str | None:
        """A group that exists keeps its own letter case."""
        if not typed or clears(typed):
            return None
        group = clean_group(typed, self._dialect)
        known = [*await self._lists.groups(), *filter(None, self._groups.values())]
        return group if group in known else next((one for one in known if fold(one) == fold(group)), group)

    async def _prepare_create(self, subject: str, title: str, typed_group: str) -> Job:
        title, group = clean_title(title, self._dialect), await self._group(typed_group)
        content = new_list(title, group)
        named = [one for one in await self._lists.named(list_name(content)) if not one.sheet.opens_with_task]
        same = [one.memo.id for one in named if group in (None, one.sheet.group)]
        if (earlier := self._names.get(fold(title))) and group in (None, self._groups.get(earlier)):
            same.append(earlier)
        memo = same[0] if same else (await self.desk.blank(content)).id
        self._names[fold(title)] = memo
        if not same:
            self._groups[memo] = group

        async def plan(job: int) -> Report:
            page = self.desk.pages[memo]
            if page.held is None:
                await self.desk.touch(job, page)
            if same:
                return lambda: _outcome(page, False, "exists already")
            return lambda: _outcome(page, True, f"created, {page.visibility}")

        return Job(subject, (memo,), plan)

    async def _prepare_group(self, subject: str, typed: str, title: str) -> list[Job]:
        old = group_name(typed)
        if title and clears(title):
            raise Refused("No group can be called none. To ungroup its lists, use dissolve_group.")
        new = clean_group(title, self._dialect) if title else None
        memos = [one.memo.id for one in await self._lists.in_group(old)]
        memos += [memo for memo, group in self._groups.items() if fold(group or "") == fold(old)]
        if not memos:
            known = ", ".join(map(quote, (await self._lists.groups())[:20])) or "none"
            raise Refused(f"No list is in the group {quote(old)}. Your groups: {known}.")
        if len(memos) > GROUP_LIMIT:
            raise Refused(
                f"The group has {len(memos):,} lists, and this tool changes {GROUP_LIMIT} at most. "
                f"Use rename_tag on {quote('todo/' + old)}."
            )
        self._groups.update(dict.fromkeys(memos, new))
        edit = partial(list_edits.rename_group, old=old, new=new)
        return [
            Job(f"list {memo}", (memo,), partial(self._regroup, edit, memo)) for memo in dict.fromkeys(memos)
        ]

    async def _edit(self, edit: Edit, retags: bool, memo: str, job: int) -> Report:
        page = self.desk.pages[memo]
        was = place(page.sheet)
        changed = await self.desk.apply(job, page, edit, retags=retags)
        return lambda: _outcome(page, changed, f"was {was}" if changed else "")

    async def _regroup(self, edit: Edit, memo: str, job: int) -> Report:
        page = self.desk.pages[memo]
        changed = await self.desk.apply(job, page, edit, retags=True)
        return lambda: Outcome(f"list {memo}", "done" if changed else "unchanged", f"now {place(page.sheet)}")

    async def _archive(self, memo: str, job: int) -> Report:
        page = self._list(memo)
        if page.held and page.held.memo.archived:
            return lambda: _outcome(page, False, "archived already")
        await self.desk.touch(job, page)
        page.archive = True
        return lambda: _outcome(page, True, f"archived with {_tasks(page.sheet.tasks)}")

    async def _delete(self, memo: str, job: int) -> Report:
        page = self._list(memo)
        await self.desk.touch(job, page)
        page.delete = True

        def report() -> Outcome:
            assert page.deletion
            fallout, lost = page.deletion.fallout, page.deletion.beyond_undo
            numbers = {
                "other line": _other_lines(page.sheet),
                "file": sum(len(one.attachments) for one in fallout.deleted),
                "comment": len(fallout.deleted_comments),
            }
            went = [_tasks(page.sheet.tasks), *(count(n, noun) for noun, n in numbers.items() if n)]
            detail = f"deleted with {', '.join(went)}"
            if fallout.orphans:
                detail += f"; {count(len(fallout.orphans), 'comment')} stayed behind as memos"
            return _outcome(page, True, detail + (f"; undo cannot restore {', '.join(lost)}" if lost else ""))

        return report

    async def _clear_done(self, memo: str, job: int) -> Report:
        page, session = self._list(memo), self.desk.session
        sheet = page.sheet
        ticked = [task for task in sheet.tasks if task.done and task.box.parent is None]
        finished = [task for task in ticked if all(item.done for item in sheet.checklist(task))]
        held_back = len(ticked) - len(finished)
        remarks = [f"{count(held_back, 'ticked task')} stayed for open checklist items"] if held_back else []

        limit = (await session.api.limits()).content
        content, taken = _log(sheet, finished, f"# Done {session.now():%Y-%m-%d}", limit)
        if len(taken) < len(finished):
            remarks.append(f"{count(len(finished) - len(taken), 'task')} did not fit: send this again")
        if not taken:
            return lambda: _outcome(page, False, "; ".join(remarks) or "no finished tasks")

        handles = [page.draft.handles[task.number - 1] or 0 for task in taken]

        def remove(draft: Draft) -> Draft:
            cleared = draft.remove(*map(draft.task, handles))
            # The group's tag may have stood in a finished task, and a memo without boxes needs the list tag.
            return list_edits.set_group(cleared, draft.sheet.group)

        log = await self.desk.blank(content, visibility="private")
        log.archive = True
        await self.desk.move(job, target=log, add=lambda draft: draft, source=page, remove=remove)
        moved = f"{count(len(taken), 'finished task')} moved to the archived memo {log.id}"
        return lambda: _outcome(page, True, "; ".join([moved, *remarks]))

    def _list(self, memo: str) -> Page:
        page = self.desk.pages[memo]
        if not page.sheet.is_list:
            raise Refused(f"{memo} is not a list: it has no checkbox and no #todo tag.")
        return page


def _arguments(change: ListChange) -> tuple[str, str, str]:
    """`list`, `title` and `group`, each empty unless the action takes it."""
    given = {"list": change.list or "", "title": change.title or "", "group": change.group or ""}
    if change.action == "create" and fold(given["title"]) in ("", fold(given["list"])):
        given["list"], given["title"] = "", given["title"] or given["list"]
    taken = _ARGUMENTS[change.action]
    for name, value in given.items():
        if value.strip() and name not in taken:
            raise Refused(f"{change.action} takes `{'` and `'.join(taken)}`, not `{name}`.")
        if not value.strip() and name in taken and (change.action, name) != ("create", "group"):
            raise Refused(f"{change.action} needs `{name}`.")
    return given["list"].strip(), given["title"].strip(), given["group"].strip()


def _log(sheet: Sheet, finished: list[Task], heading: str, limit: int | None) -> tuple[str, list[Task]]:
    """The text of a memo for as many of the finished tasks as one memo holds, and which those are."""
    content = f"{heading}\n" if sheet.opens_with_task else f"{heading}: {sheet.name}\n"
    size, taken = len(content.encode()), []
    for task in finished:
        lines = "\n" + "\n".join(Clip.of(sheet, task).at(DASH))
        if not limit or size + len(lines.encode()) <= limit:
            content, size = content + lines, size + len(lines.encode())
            taken.append(task)
    return content, taken


def _tasks(tasks: list[Task]) -> str:
    tops = [task for task in tasks if task.box.parent is None]
    words = f"{count(len(tops), 'task')} ({sum(not task.done for task in tops):,} open)"
    return f"{words}, {count(len(tasks) - len(tops), 'checklist item')}" if len(tasks) > len(tops) else words


def _other_lines(sheet: Sheet) -> int:
    """Lines of text that are no task's first line, nor the list's name or tags."""
    written = [line for line in sheet.content.split("\n") if not only_tags(line)]
    return max(0, len(written) - len(sheet.tasks) - (not sheet.opens_with_task))


def _outcome(page: Page, changed: bool, detail: str) -> Outcome:
    return Outcome(f"{page.id} {place(page.sheet)}", "done" if changed else "unchanged", detail)
