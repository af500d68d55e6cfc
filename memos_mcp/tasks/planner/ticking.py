"""Ticking and reopening tasks, named by id, number or text."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.tasks.batch import Outcome
from memos_mcp.tasks.params import BATCH
from memos_mcp.tasks.planner.desk import Desk, Job, Report
from memos_mcp.tasks.planner.list_lookup import Lists
from memos_mcp.tasks.planner.task_writes import task_id, task_outcome
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.task_edits import Draft
from memos_mcp.text.task_sheet import HASH_LENGTH, Sheet, Task
from memos_mcp.text.task_status import just_advanced, reopen, successor_of, tick
from memos_mcp.text.task_summary import facts


async def set_task_status(
    session: Session,
    *,
    memo: Annotated[str | None, "Id or list name"] = None,
    tasks: Annotated[list[str], "Task ids; with memo, also numbers or text", BATCH],
    done: bool = True,
) -> list[Outcome]:
    """Tick or reopen up to 25 tasks. Ticking a repeating task adds the next one."""
    desk, lists = Desk(session), Lists(session)
    numbers = frozenset(filter(None, map(_number, tasks)))
    ticking = _Ticking(desk, done, session.now().date(), numbers)

    async def prepare(ref: str) -> list[Job]:
        with suppress(Refused):
            owner, short = task_id(ref)
            # Beside a `memo`, text such as "fix#1234" is not an id.
            if not memo or len(short) == HASH_LENGTH:
                return [Job(f"{owner}#{short}", (owner,), partial(ticking.plan, owner, ref, short))]
        if not memo:
            raise Refused(
                "A number or text needs `memo`. Or send a task id from list_todos, like abc#1f2e3d."
            )
        owner = (await lists.find(memo)).id
        return [Job(quote(ref), (owner,), partial(ticking.plan, owner, ref, None))]

    return await desk.run(tasks, prepare, quote)


@frozen
class _Ticking:
    desk: Desk
    done: bool
    today: date
    # Every number that the call names.
    numbers: frozenset[int]

    async def plan(self, memo: str, ref: str, short: str | None, job: int) -> Report:
        page = self.desk.pages[memo]
        # Names are read against the memo as the caller saw it, whatever earlier items have added.
        sheet = page.original.sheet
        handle = (sheet.by_hash(short) if short else self._pick(sheet, ref)).number

        def edit(draft: Draft) -> Draft:
            task = draft.task(handle)
            return tick(draft, task, self.today, successor=~job) if self.done else reopen(draft, task)

        def report() -> Outcome:
            task = page.draft.task(handle)
            remarks = [f"{'now' if changed else 'already'} {'done' if self.done else 'open'}"]
            if following := page.draft.find(~job) or successor_of(page.sheet, task):
                dates = [
                    fact for fact in facts(page.sheet, following) if fact.startswith(("due", "scheduled"))
                ]
                remarks.append(" ".join([f"next: {memo}#{following.hash}", *dates]))
                if page.draft.find(~job) and page.sheet.tasks[following.number :]:
                    remarks.append("later numbers have moved")
            elif changed and self.done and task.line.repeat:
                remarks.append("no next one was added")
            if self.done and (left := sum(not item.done for item in page.sheet.checklist(task))):
                remarks.append(f"{count(left, 'checklist item')} still open")
            return task_outcome(page, task, "done" if changed else "unchanged", *remarks)

        changed = await self.desk.apply(job, page, edit)
        return report

    def _pick(self, sheet: Sheet, ref: str) -> Task:
        number = _number(ref)
        if number is not None and (1 <= number <= len(sheet.tasks) or len(ref.strip()) < 3):
            return self._by_number(sheet, number)
        if named := [task for task in sheet.tasks if task.hash == ref.strip().lower().removeprefix("#")]:
            return named[0]
        if not (matches := sheet.by_text(ref)):
            if number is not None:
                return sheet.by_number(number)
            raise Refused(f"No task of the memo has this text. {sheet.choices()}")
        if len({task.line.key for task in matches}) == 1:
            # The same call sent again must not tick the occurrence that it added.
            advanced = [task for task in matches if self.done and just_advanced(sheet, task, self.today)]
            matches = advanced[-1:] or [task for task in matches if task.done != self.done] or matches[-1:]
        if len(matches) > 1:
            raise Refused(f"{len(matches):,} tasks match, so give a number. {sheet.choices(matches)}")
        return matches[0]

    def _by_number(self, sheet: Sheet, number: int) -> Task:
        task = sheet.by_number(number)
        earlier = (sheet.by_number(other) for other in self.numbers if other < number)
        if self.done and not task.done and any(just_advanced(sheet, one, self.today) for one in earlier):
            raise Refused(
                "A repeating task of this call was ticked before, which moved the numbers below it. "
                f"Send an id instead. {sheet.choices()}"
            )
        return task


def _number(ref: str) -> int | None:
    found = re.fullmatch(r"#?([0-9]{1,5})[.)]?", unicodedata.normalize("NFKC", ref).strip())
    return int(found[1]) if found else None
