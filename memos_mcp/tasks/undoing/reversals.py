"""The opposite of each kind of write. Each looks at what Memos holds now, so running one twice is safe."""

from collections.abc import Sequence
from typing import Any, Protocol

from attrs import define, field

from memos_mcp.api.models import Memo
from memos_mcp.errors import Refused
from memos_mcp.state.journal import Step
from memos_mcp.tasks.batch import Outcome
from memos_mcp.tasks.lookup import if_found
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.undoing import restoring
from memos_mcp.tasks.writing import records, salvage
from memos_mcp.text.quoting import quote


class Reversal(Protocol):
    @property
    def subject(self) -> str: ...

    async def check(self, session: Session) -> None:
        """Raise what `run` would refuse with, without writing."""

    async def run(self, session: Session) -> Outcome: ...


@define
class Revert:
    """Puts back the fields that one or more updates of a memo replaced."""

    subject: str
    steps: list[Step] = field(factory=list)

    async def check(self, session: Session) -> None:
        self._earlier_fields(await session.api.get_memo(self.subject))

    async def run(self, session: Session) -> Outcome:
        async with session.writes.open(self.subject) as held:
            patch = records.read_patch(self._earlier_fields(held.memo))
            if "links" in patch:
                patch["links"] = await restoring.surviving(session, patch["links"])
            names = [name for name in records.differences(held.memo, patch) if name != "update_time"]
            if not names:
                return Outcome(self.subject, "unchanged", "it is as it was")
            await held.update(patch)
        return Outcome(self.subject, "done", f"{', '.join(names)} restored")

    def _earlier_fields(self, memo: Memo) -> records.Record:
        earlier: dict[str, Any] = {}
        for step in reversed(self.steps):
            earlier |= step.before
        ours = [records.read_patch(side) for step in self.steps for side in (step.before, step.after)]
        for name in earlier.keys() - {"update_time"}:
            if not any(
                records.holds(memo, *entry) for side in ours for entry in side.items() if entry[0] == name
            ):
                raise Refused(
                    f"Its {name} changed again afterwards. Undo the later change first, or edit it."
                )
        return earlier


@define
class Uncreate:
    """Deletes a memo that the change made. `steps` are the create and all that the change then did to it."""

    subject: str
    steps: list[Step]
    # All that the change made: its own comments go before their memo does.
    made: frozenset[str | None]

    async def check(self, session: Session) -> None:
        if memo := await if_found(session.api.get_memo(self.subject)):
            await self._check(session, memo, going=self.made)

    async def run(self, session: Session) -> Outcome:
        async with session.writes.lock_memos([self.subject]):
            held = await if_found(session.writes.read(self.subject))
            if not held:
                return Outcome(self.subject, "unchanged", "it does not exist")
            await self._check(session, held.memo, going=frozenset())
            restoring.note_lost(session, (await held.delete()).beyond_undo, by="Undoing this undo")
        return Outcome(self.subject, "done", "deleted")

    async def _check(self, session: Session, memo: Memo, *, going: frozenset[str | None]) -> None:
        files = {*self.steps[0].after["attachments"], *(step.after.get("id") for step in self.steps)}
        if all(step.after.get("content") != memo.content for step in self.steps):
            raise Refused("Its content changed again afterwards. To remove it anyway, use delete_memo.")
        if any(file.id not in files for file in memo.attachments):
            raise Refused("A file has been added to it since. To remove it anyway, use delete_memo.")
        fallout = await salvage.survey(session.api, memo)
        # Memos counts comments that it does not list, such as other people's archived ones.
        if memo.comment_count > sum(c.parent == memo.id and c.id in going for c in fallout.thread):
            raise Refused("It has been commented on since. To remove it anyway, use delete_memo.")
        if gained := fallout.beyond_undo(session.api.account.username):
            raise Refused(f"It has gained {', '.join(gained)} since. To remove it anyway, use delete_memo.")


@define
class Single:
    """The opposite of a step that depends on no other."""

    step: Step

    @property
    def subject(self) -> str:
        return self.step.memo or "a file on no memo"

    async def check(self, session: Session) -> None:
        """These restore what is missing or remove what the change added, so none can lose moved text."""

    async def run(self, session: Session) -> Outcome:
        match self.step.kind:
            case "delete":
                return await restoring.restore_memo(session, self.step)
            case "detach":
                return await restoring.restore_file(session, self.step)
            case "attach":
                return await self._detach(session)
            case "share":
                return await self._unshare(session)
            case _:
                raise Refused("A revoked share link cannot be restored. share_memo makes a new one.")

    async def _detach(self, session: Session) -> Outcome:
        name = f"file {self.step.after['id']} {quote(self.step.after['filename'])}"
        file = await if_found(session.api.get_attachment(self.step.after["id"]))
        if not file:
            return Outcome(self.subject, "unchanged", f"{name} does not exist")
        if file.memo != self.step.memo:
            raise Refused(f"The {name} has been put on {file.memo} since.")
        _, lost = await session.writes.delete_attachment(file.id)
        restoring.note_lost(session, lost, by="Undoing this undo")
        return Outcome(self.subject, "done", f"{name} deleted")

    async def _unshare(self, session: Session) -> Outcome:
        async with session.writes.open(self.subject) as held:
            shares = {
                records.share_digest(share): share for share in await session.api.list_shares(self.subject)
            }
            if self.step.confirmed:
                made = shares.keys() & {self.step.after["share"]}
            else:
                made = shares.keys() - set(self.step.before["shares"])
            if len(made) > 1:
                raise Refused(
                    "Several share links have appeared since. share_memo with revoke ends them all."
                )
            if not made:
                return Outcome(self.subject, "unchanged", "the share link does not exist")
            await held.revoke(shares[made.pop()])
        return Outcome(self.subject, "done", "share link revoked")


def plan(steps: Sequence[Step]) -> list[Reversal]:
    """Last write first, so that text which was moved is back before its copy goes. One reversal a memo."""
    reversals: list[Reversal] = []
    open_ones: dict[str | None, Revert | Uncreate] = {}
    made = frozenset(step.memo for step in steps if step.kind == "create")
    for step in steps:
        earlier = open_ones.get(step.memo)
        if isinstance(earlier, Uncreate) and step.kind != "delete":
            earlier.steps.append(step)
        elif step.kind == "update" and step.memo:
            revert = earlier or Revert(step.memo)
            revert.steps.append(step)
            if earlier:
                reversals.remove(earlier)
            reversals.append(open_ones.setdefault(step.memo, revert))
        elif step.kind == "create" and step.memo:
            open_ones[step.memo] = Uncreate(step.memo, [step], made)
            reversals.append(open_ones[step.memo])
        else:
            if step.kind == "delete":
                open_ones.pop(step.memo, None)
            reversals.append(Single(step))
    # Files uploaded for a memo before it was made go with that memo.
    bound = {file for step in steps if step.kind == "create" for file in step.after["attachments"]}
    return [r for r in reversed(reversals) if not (isinstance(r, Single) and r.step.after.get("id") in bound)]
