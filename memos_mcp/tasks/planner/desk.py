"""A batch of task edits: its memos are locked together, edited in memory, and written once each."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from attrs import Factory, define, frozen

from memos_mcp.api.models import NewMemo, Patch
from memos_mcp.errors import OutcomeUnknown, Refused
from memos_mcp.tasks.batch import Attempts, Failure, Outcome
from memos_mcp.tasks.notes.creating import default_visibility
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.writes import Deletion, HeldMemo, new_id
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.task_edits import Draft
from memos_mcp.text.task_sheet import Sheet, read_sheet

T = TypeVar("T")

# Returns the very draft it was given when there is nothing to change.
Edit = Callable[[Draft], Draft]
# Words a job's outcome. It is called only once the job's memos are written.
Report = Callable[[], Outcome]

_CHANGED_IDS_SHOWN = 10


@frozen
class Job:
    """An item, or one memo's share of it. `plan` gets the job's number once `memos` are locked and read."""

    subject: str
    memos: tuple[str, ...]
    plan: Callable[[int], Awaitable[Report]]


@frozen
class _Step:
    job: int
    edit: Edit
    # The text that this step removes must be stored there first.
    copied_to: "Page | None" = None
    retags: bool = False


@define(eq=False, kw_only=True)
class Page:
    """One memo on the desk. `draft` is how it is going to read and, once written, how it does."""

    id: str
    visibility: str
    original: Draft
    draft: Draft
    # None until a new memo is created.
    held: HeldMemo | None = None
    archive: bool = False
    delete: bool = False
    deletion: Deletion | None = None
    steps: list[_Step] = Factory(list)
    tried: bool = False
    # The jobs whose edits Memos is known to hold.
    stored: set[int] = Factory(set)

    @property
    def sheet(self) -> Sheet:
        return self.draft.sheet


class Desk:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.pages: dict[str, Page] = {}
        self._attempts = Attempts()
        self._failures: dict[int, Failure] = {}

    async def run(
        self,
        items: Sequence[T | Refused],
        prepare: Callable[[T], Awaitable[list[Job]]],
        subject: Callable[[T], str],
    ) -> list[Outcome]:
        """One outcome for each item, in order."""
        prepared = [
            Failure.of(item)
            if isinstance(item, Refused)
            else await self._attempts.run(partial(prepare, item))
            for item in items
        ]
        jobs = [job for shares in prepared if isinstance(shares, list) for job in shares]
        results = iter(await self._carry_out(jobs))
        outcomes = []
        for number, (item, shares) in enumerate(zip(items, prepared, strict=True), 1):
            name = f"item {number}" if isinstance(item, Refused) else subject(item)
            if isinstance(shares, Failure):
                outcomes.append(shares.about(name))
            else:
                outcomes.append(_merged(name, [next(results) for _ in shares]))
        return outcomes

    async def blank(self, content: str, *, visibility: str | None = None) -> Page:
        """A memo that is created only if a job comes to edit it."""
        draft = Draft.of(Sheet(content, self.session.dialect))
        visibility = visibility or await default_visibility(self.session)
        page = Page(id=new_id(), visibility=visibility, original=draft, draft=draft)
        self.pages[page.id] = page
        return page

    async def apply(self, job: int, page: Page, edit: Edit, *, retags: bool = False) -> bool:
        """Edit a page in memory. False if that changes nothing."""
        draft = await self._checked(page, edit)
        if draft is page.draft:
            # What earlier jobs made unnecessary holds only if they are written.
            with suppress(Refused):
                if page.held and edit(page.original) is page.original:
                    return False
        changed, page.draft = draft is not page.draft, draft
        page.steps.append(_Step(job, edit, retags=retags))
        return changed

    async def touch(self, job: int, page: Page) -> None:
        """Make a job depend on a page being created, archived or deleted."""
        if page.held:
            self.session.writes.checks.memo(page.held.memo)
        await self._checked(page, _as_it_is)
        page.steps.append(_Step(job, _as_it_is, retags=True))

    async def move(self, job: int, *, target: Page, add: Edit, source: Page, remove: Edit) -> None:
        """`remove` is written only once `add` has been."""
        account = self.session.api.account
        if source.held and source.held.memo.creator != account.username and not account.admin:
            # Memos would take the copy and then refuse the removal.
            raise Refused(f"{source.id} is someone else's memo, so no task can be moved out of it.")
        target.draft, source.draft = await self._checked(target, add), await self._checked(source, remove)
        target.steps.append(_Step(job, add))
        source.steps.append(_Step(job, remove, copied_to=target))
        self.session.writes.ledger.tie()

    async def _checked(self, page: Page, edit: Edit) -> Draft:
        """Refusing an edit here, not at the write, keeps it from spoiling the others."""
        if page.delete:
            raise Refused("An earlier item of this call deletes this list.")
        draft, checks = edit(page.draft), self.session.writes.checks
        if draft is not page.draft:
            if page.held:
                checks.memo(page.held.memo)
            try:
                await checks.content(draft.sheet.content)
            except Refused as error:
                limit = (await self.session.api.limits()).content
                full = limit and len(draft.sheet.content.encode()) > limit
                if full and any(task.done for task in page.original.sheet.tasks):
                    raise Refused(f"{error} The action clear_done of write_task_lists makes room.") from error
                raise
        return draft

    async def _carry_out(self, jobs: list[Job]) -> list[Outcome]:
        memos = list(dict.fromkeys(memo for job in jobs for memo in job.memos))
        async with self.session.writes.lock_memos(memos):
            unread: dict[str, Failure] = {}
            for memo in memos:
                if memo not in self.pages and (
                    failure := await self._attempts.run(partial(self._read, memo))
                ):
                    unread[memo] = failure
            plans: list[Report | Failure] = []
            for number, job in enumerate(jobs):
                failure = next((unread[memo] for memo in job.memos if memo in unread), None)
                plans.append(failure or await self._attempts.run(partial(job.plan, number)))
            await self._save()
        outcomes = []
        for number, (job, plan) in enumerate(zip(jobs, plans, strict=True)):
            result = self._failures.get(number, plan)
            outcomes.append(result.about(job.subject) if isinstance(result, Failure) else result())
        return outcomes

    async def _read(self, memo: str) -> None:
        held = await self.session.writes.read(memo)
        draft = Draft.of(read_sheet(held.memo.content, self.session.dialect))
        self.pages[memo] = Page(
            id=memo, visibility=held.memo.visibility, original=draft, draft=draft, held=held
        )

    async def _save(self) -> None:
        """Targets before sources. Only where moves run in a circle is a memo written twice."""
        pending = [page for page in self.pages.values() if page.steps]
        while pending:
            ready = [page for page in pending if all(s.copied_to.tried for s in page.steps if s.copied_to)]
            awaited = (s.copied_to for p in pending for s in p.steps if s.copied_to and not s.copied_to.tried)
            page = ready[0] if ready else next(awaited)
            await self._write_page(page, finish=bool(ready))
            if ready:
                pending.remove(page)
                self._note_changed_ids(page)
                self._note_lost_list(page)

    async def _write_page(self, page: Page, *, finish: bool) -> None:
        steps, draft = [], page.original
        for step in page.steps:
            # A second write keeps what the first one stored: it may be the only copy by now.
            dropped = step.job in self._failures and step.job not in page.stored
            if dropped or (step.copied_to and step.job not in step.copied_to.stored):
                continue
            try:
                draft = step.edit(draft)
                steps.append(step)
            except Refused as error:
                self._fail(step, Failure.of(error))
        page.tried = True
        if (
            failure := await self._attempts.run(partial(self._write, page, draft, steps, finish))
            if steps
            else None
        ):
            for step in steps:
                if step.job not in page.stored:
                    self._fail(step, failure)
            if not page.stored:
                page.draft = page.original
        else:
            page.draft = draft
            page.stored.update(step.job for step in steps)

    async def _write(self, page: Page, draft: Draft, steps: list[_Step], finish: bool) -> None:
        writes, content = self.session.writes, draft.sheet.content
        if page.held is None:
            # Nobody else knows the id yet, so it needs no lock.
            memo = await writes.create(NewMemo(id=page.id, content=content, visibility=page.visibility))
            page.held = HeldMemo(writes, memo)
        patch = Patch(content=content)
        if content != page.held.memo.content and not all(step.retags for step in steps):
            patch["update_time"] = None
        if page.archive:
            patch["archived"] = True
        await page.held.update(patch)
        if page.held.memo.content != content:
            raise OutcomeUnknown(f"Memos holds other text for {page.id} than was sent.")
        if page.delete and finish:
            page.deletion = await page.held.delete()

    def _fail(self, step: _Step, failure: Failure) -> None:
        if step.copied_to:
            doubt = "may still be" if failure.status == "unknown" else "is still"
            copied = f"The text was copied to {step.copied_to.id}, but {doubt} where it was too."
            detail = f"{copied} {failure.detail}".strip()
            failure = Failure("unknown" if failure.status == "unknown" else "failed", detail)
        self._failures[step.job] = failure

    def _note_changed_ids(self, page: Page) -> None:
        """Twins count top-down, so a write can change the id of a task that it did not touch."""
        pairs = ((task, page.draft.find(task.number)) for task in page.original.sheet.tasks)
        changed = [f"#{old.hash} is now #{new.hash}" for old, new in pairs if new and new.hash != old.hash]
        if changed and not page.deletion:
            more = len(changed) - _CHANGED_IDS_SHOWN
            rest = f", and {count(more, 'other')} (see list_todos)" if more > 0 else ""
            listed = ", ".join(changed[:_CHANGED_IDS_SHOWN])
            self.session.writes.ledger.notices.append(f"Task ids changed in {page.id}: {listed}{rest}.")

    def _note_lost_list(self, page: Page) -> None:
        before, notices = page.original.sheet, self.session.writes.ledger.notices
        if page.deletion:
            return
        if before.is_list and not page.sheet.is_list:
            state = (
                "has no task left, so only its id names it"
                if page.sheet.content.strip()
                else "has no text left"
            )
            notices.append(
                f"{page.id} {state}. Tag it #todo to keep it as a list, or remove it with delete_memo."
            )
        elif before.group and not page.sheet.group and not any(step.retags for step in page.steps):
            notices.append(f"{page.id} left the group {quote(before.group)}, whose tag stood in a task.")


def _as_it_is(draft: Draft) -> Draft:
    return draft


def _merged(subject: str, shares: list[Outcome]) -> Outcome:
    if len(shares) == 1:
        return shares[0]
    done = [share for share in shares if share.status == "done"]
    missed = [share for share in shares if not share.ok]
    details = [f"{count(len(done), 'list')} changed", *(share.detail for share in done[:10])]
    details += [f"{share.status}: {share.subject} {share.detail}".strip() for share in missed[:10]]
    if len(missed) > 10:
        details.append(f"{len(missed) - 10:,} more were not changed")
    status = missed[0].status if missed else "done" if done else "unchanged"
    return Outcome(subject, status, "; ".join(details))
