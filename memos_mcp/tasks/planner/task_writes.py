"""Creating, changing, moving and deleting tasks."""

from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from typing import Annotated

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.tasks.batch import Outcome, Status
from memos_mcp.tasks.params import BATCH, Items, Range
from memos_mcp.tasks.planner.desk import Desk, Job, Page, Report
from memos_mcp.tasks.planner.list_lookup import CREATION_LOCK, INBOX, Lists, is_inbox
from memos_mcp.tasks.planner.task_details import Details, checklist_items, revised
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.checks import in_profile
from memos_mcp.text.list_edits import new_list
from memos_mcp.text.pages import wiki_tags
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.refs import task_ref
from memos_mcp.text.task_edits import DASH, Clip, Draft, Misread
from memos_mcp.text.task_sheet import Task
from memos_mcp.text.task_summary import facts, place
from memos_mcp.text.terms import fold
from memos_mcp.text.times import Calendar

Checklist = Annotated[list[str] | None, Range(0, 50)]


@frozen(kw_only=True)
class NewTask:
    title: Annotated[str, "A short action"]
    # Above `list`, which hides the type of that name from here on.
    checklist: Checklist = None
    list: Annotated[str | None, "Name or memo id; default Inbox"] = None
    description: str | None = None
    details: Details


@frozen(kw_only=True)
class TaskChange:
    id: str
    title: str | None = None
    append_checklist: Checklist = None
    list: Annotated[str | None, "Move to: name or memo id"] = None
    description: Annotated[str | None, "Replaces"] = None
    details: Details


async def create_tasks(session: Session, *, tasks: Items[NewTask]) -> list[Outcome]:
    """Add up to 25 tasks to existing lists or the Inbox. Invent no dates or times. An open task of the same
    title in that list is reported, not doubled."""
    desk, calendar = Desk(session), await session.calendar()
    targets = _Targets(desk)

    async def prepare(item: NewTask) -> list[Job]:
        text = revised("", item.title, item.details, calendar)
        clip = Clip.new(text, item.description or "", checklist_items(item.checklist))
        memo = await targets.find(item.list or INBOX)
        return [Job(quote(item.title), (memo,), partial(_create, desk, memo, item, clip))]

    async with targets.guard(item.list or INBOX for item in tasks if isinstance(item, NewTask)):
        return await desk.run(tasks, prepare, lambda item: quote(item.title))


async def update_tasks(session: Session, *, tasks: Items[TaskChange]) -> list[Outcome]:
    """Edit, reschedule or move up to 25 tasks by id. Only what is given changes; none clears a date, priority
    or repeat. To tick, use set_task_status."""
    desk, calendar = Desk(session), await session.calendar()
    targets = _Targets(desk)
    changes = [item for item in tasks if isinstance(item, TaskChange)]
    # Tasks that this call names or has matched, so that none stands in for two.
    spoken_for: set[tuple[str, str]] = set()
    for item in changes:
        with suppress(Refused):
            spoken_for.add(task_id(item.id))

    async def prepare(item: TaskChange) -> list[Job]:
        memo, short = task_id(item.id)
        if item == TaskChange(id=item.id, details=Details()):
            raise Refused("Give a field to change, such as `title`, `due` or `list`.")
        target = await targets.find(item.list) if item.list else memo
        update = _Update(desk, item, calendar, memo, short)
        plan = update.in_place if target == memo else partial(update.move, target, spoken_for)
        return [Job(f"{memo}#{short}", (memo, target), plan)]

    async with targets.guard(item.list for item in changes if item.list):
        return await desk.run(tasks, prepare, lambda item: quote(item.id))


async def delete_tasks(session: Session, *, tasks: Annotated[list[str], "Task ids", BATCH]) -> list[Outcome]:
    """Delete up to 25 tasks, with their descriptions and checklists. To finish one, use set_task_status."""
    desk = Desk(session)

    async def prepare(ref: str) -> list[Job]:
        memo, short = task_id(ref)
        return [Job(f"{memo}#{short}", (memo,), partial(_delete, desk, memo, short))]

    return await desk.run(tasks, prepare, quote)


def task_id(ref: str) -> tuple[str, str]:
    with suppress(Refused):
        memo, short = task_ref(ref)
        if short:
            return memo, short
    raise Refused(f"{quote(ref)} is not a task id, which reads like abc#1f2e3d. Take one from list_todos.")


def task_outcome(page: Page, task: Task, status: Status, *remarks: str) -> Outcome:
    """A task as its memo now holds it."""
    where = "" if page.sheet.opens_with_task and not page.sheet.group else f"in {place(page.sheet)}"
    if page.held and page.held.memo.archived:
        where += " (archived, so list_todos leaves it out)"
    detail = " · ".join(filter(None, [*facts(page.sheet, task), where.strip(), *remarks]))
    return Outcome(f"{page.id}#{task.hash} {quote(task.title)}", status, detail)


class _Targets:
    """The lists that tasks go to. Only the Inbox is made unasked."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._lists = Lists(desk.session)
        self._inbox: str | None = None

    def guard(self, names: Iterable[str]) -> AbstractAsyncContextManager[None]:
        return (
            self._desk.session.writes.lock_name(CREATION_LOCK) if any(map(is_inbox, names)) else nullcontext()
        )

    async def find(self, name: str) -> str:
        if not is_inbox(name):
            return (await self._lists.find(name)).id
        if self._inbox is None:
            self._inbox = (await self._lists.inbox() or await self._desk.blank(new_list(INBOX, None))).id
        return self._inbox


async def _create(desk: Desk, memo: str, item: NewTask, clip: Clip, job: int) -> Report:
    page, handle = desk.pages[memo], ~job
    made = page.held is None and not page.steps

    def twin(draft: Draft) -> Task | None:
        tops = (task for task in draft.sheet.tasks if not task.done and task.box.parent is None)
        return next((task for task in tops if fold(task.title) == fold(item.title)), None)

    def add(draft: Draft) -> Draft:
        if twin(draft):
            return draft
        return _verified(draft, draft.add(clip, handle), handle, item.description)

    def report() -> Outcome:
        if task := page.draft.find(handle):
            return task_outcome(
                page, task, "done", "added", f"the list is new ({page.visibility})" if made else ""
            )
        existing = twin(page.draft)
        assert existing
        return task_outcome(page, existing, "unchanged", "already open; change it with update_tasks")

    await desk.apply(job, page, add)
    return report


@frozen
class _Update:
    desk: Desk
    item: TaskChange
    calendar: Calendar
    memo: str
    short: str

    @property
    def handle(self) -> int:
        return self.desk.pages[self.memo].original.sheet.by_hash(self.short).number

    def edit(self, before: Draft) -> Draft:
        item, handle = self.item, self.handle
        task = before.task(handle)
        draft = before.rewrite(
            [(task, task.done, revised(task.box.text, item.title, item.details, self.calendar))]
        )
        if item.description and item.description.strip():
            draft = draft.describe(draft.task(handle), item.description)
        there = self._open_steps(draft)
        new = [step for step in checklist_items(item.append_checklist) if fold(step) not in there]
        return _verified(before, draft.extend_checklist(draft.task(handle), new), handle, item.description)

    def _open_steps(self, draft: Draft) -> set[str]:
        task = draft.task(self.handle)
        steps = (step for step in draft.sheet.checklist(task) if step.box.parent == task.number)
        return {fold(step.title) for step in steps if not step.done}

    def _not_doubled(self, draft: Draft) -> str:
        there = self._open_steps(draft)
        doubles = sum(fold(step) in there for step in checklist_items(self.item.append_checklist))
        return f"{count(doubles, 'checklist item')} already open, not doubled" if doubles else ""

    async def in_place(self, job: int) -> Report:
        page = self.desk.pages[self.memo]
        doubles = self._not_doubled(page.draft)
        changed = await self.desk.apply(job, page, self.edit)
        seen = page.draft

        def report() -> Outcome:
            if task := page.draft.find(self.handle):
                return task_outcome(
                    page, task, "done" if changed else "unchanged", "edited" if changed else "", doubles
                )
            return Outcome(
                f"{self.memo}#{self.short} {quote(seen.task(self.handle).title)}", "done", "then moved"
            )

        return report

    async def move(self, memo: str, spoken_for: set[tuple[str, str]], job: int) -> Report:
        source, target = self.desk.pages[self.memo], self.desk.pages[memo]
        copied = Clip.of(source.sheet, source.draft.task(self.handle))
        edited, doubles = self.edit(source.draft), self._not_doubled(source.draft)
        clip = Clip.of(edited.sheet, edited.task(self.handle))
        # A move that was cut short left this very text there, and sending it again must not double it.
        left = (task for task in target.original.sheet.tasks if (memo, task.hash) not in spoken_for)
        there = next((t for t in left if not t.box.parent and _same(target.original, t, clip)), None)
        handle = there.number if there else ~job

        def add(draft: Draft) -> Draft:
            if there and _same(draft, draft.task(handle), clip):
                return draft
            return _verified(draft, draft.add(clip, ~job), ~job, None)

        def remove(draft: Draft) -> Draft:
            if not _same(draft, task := draft.task(self.handle), copied):
                raise Refused("Another item of this call failed, so the task now differs from its copy.")
            return draft.remove(task)

        def report() -> Outcome:
            task = target.draft.find(~job) or target.draft.task(handle)
            wider = target.visibility not in ("private", source.visibility)
            audience = f"this list is {target.visibility}" if wider else ""
            merged = "" if target.draft.find(~job) else "the same task was there already"
            return task_outcome(
                target, task, "done", f"moved from {self.memo}#{self.short}", merged, doubles, audience
            )

        await self.desk.move(job, target=target, add=add, source=source, remove=remove)
        if there:
            spoken_for.add((memo, there.hash))
        return report


async def _delete(desk: Desk, memo: str, short: str, job: int) -> Report:
    page = desk.pages[memo]
    sheet = page.original.sheet
    task = sheet.by_hash(short)

    def remove(draft: Draft) -> Draft:
        return draft.remove(found) if (found := draft.find(task.number)) else draft

    changed = await desk.apply(job, page, remove)
    along = ["its description"] if sheet.description(task) else []
    if checklist := sheet.checklist(task):
        along.append(f"{count(len(checklist), 'checklist item')} ({sum(not i.done for i in checklist)} open)")
    detail = "deleted" + (f", with {' and '.join(along)}" if along else "")
    subject = f"{memo}#{short} {quote(task.title)}"
    outcome = (
        Outcome(subject, "done", detail)
        if changed
        else Outcome(subject, "unchanged", "went with an earlier item")
    )
    return lambda: outcome


def _same(draft: Draft, task: Task, clip: Clip) -> bool:
    return Clip.of(draft.sheet, task).at(DASH) == clip.at(DASH)


def _verified(before: Draft, after: Draft, handle: int, description: str | None) -> Draft:
    """What a task's text must not do to the list around it."""
    if after.sheet.group not in (None, before.sheet.group):
        raise Misread(
            f"A tag in this task would put the whole list in the group {quote(after.sheet.group or '')}. "
            "Leave the tag out of its title and description, or put it in `backticks`."
        )
    was, now = (wiki_tags(tag.name for tag in draft.sheet.tags)[:1] for draft in (before, after))
    if now and now != was and not in_profile(now):  # the profile has a refusal of its own
        raise Misread(
            f"The tag {quote('#' + now[0])} would file the whole list as a wiki page. "
            "Leave it out of the task's title and description, or put it in `backticks`."
        )
    wanted = (description or "").split()
    if wanted and after.sheet.description(after.task(handle)).split() != wanted:
        raise Misread("A last line of tags alone would be read as the list's own. Put a word in it.")
    return after
