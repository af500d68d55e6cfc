"""The one path by which anything is written: lock, read fresh, check, journal, send only what changes."""

import secrets
import string
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from datetime import datetime
from functools import partial

from attrs import frozen

from memos_mcp.api.models import Attachment, Memo, NewMemo, Patch, Share, Upload
from memos_mcp.api.protocol import MemosApi
from memos_mcp.errors import OutcomeUnknown, Refused
from memos_mcp.state.journal import Step
from memos_mcp.state.locks import Locks
from memos_mcp.tasks.lookup import if_found
from memos_mcp.tasks.writing import records, salvage
from memos_mcp.tasks.writing.checks import Checks
from memos_mcp.tasks.writing.ledger import Ledger
from memos_mcp.text.markdown import Dialect


def new_id() -> str:
    """An id of our own for a memo or a file: a create that carries one cannot land twice."""
    # Shaped like Memos' own, so that it is recognised in the fragment of a comment's web link.
    rest = (secrets.choice(string.ascii_letters + string.digits) for _ in range(21))
    return secrets.choice(string.ascii_uppercase) + "".join(rest)


@frozen
class Deletion:
    fallout: salvage.Fallout
    beyond_undo: list[str]


class Writer:
    """The writes of one tool call, which together are one change."""

    def __init__(self, api: MemosApi, ledger: Ledger, locks: Locks, dialect: Dialect) -> None:
        self.api = api
        self.ledger = ledger
        self.checks = Checks(api, ledger, dialect)
        self._locks = locks

    @asynccontextmanager
    async def open(self, memo: str) -> AsyncIterator["HeldMemo"]:
        """Lock a memo and read it. Never nest this: `lock_memos` holds several."""
        async with self.lock_memos([memo]):
            yield await self.read(memo)

    def lock_memos(self, memos: Iterable[str]) -> AbstractAsyncContextManager[None]:
        return self._locks.hold("memo", *memos)

    async def read(self, memo: str) -> "HeldMemo":
        """Read a memo whose lock the caller holds."""
        return HeldMemo(self, await self.api.get_memo(memo))

    def lock_name(self, name: str) -> AbstractAsyncContextManager[None]:
        """Guard a look-then-create, such as making the Inbox. Take it before any memo's lock."""
        return self._locks.hold("name", f"{self.api.account.username} {name}")

    async def create(self, new: NewMemo) -> Memo:
        """Create a memo or a comment. To pin, archive or link it, open it afterwards."""
        tags = await self.checks.content(new.content)

        async def look() -> Memo | None:
            seen = await if_found(self.api.get_memo(new.id))
            if seen and seen.content != new.content:
                raise OutcomeUnknown("The memo is there, with other text.")
            return seen

        def after(memo: Memo) -> records.Record:
            return {"content": memo.content, "attachments": new.attachments}

        step = Step(
            kind="create", memo=new.id, after={"content": new.content, "attachments": new.attachments}
        )
        try:
            memo = await self.ledger.commit(
                step, send=lambda: self.api.create_memo(new), look=look, after=after
            )
        except OutcomeUnknown as error:
            raise OutcomeUnknown(f"{error} If it was created, its id is {new.id}.") from error
        if new.create_time and abs((memo.create_time - new.create_time).total_seconds()) >= 1:
            self.ledger.notices.append(
                f"Memos did not store create_time of {memo.id}. update_memo can set it."
            )
        self.checks.written(memo, tags)
        return memo

    async def upload(self, upload: Upload, *, memo: str | None = None, id: str | None = None) -> Attachment:
        """Store a file on no memo. `HeldMemo.attach` puts one on a memo."""
        attachment = id or new_id()
        return await self.ledger.commit(
            Step(kind="attach", memo=memo, after={"id": attachment, "filename": upload.filename}),
            send=lambda: self.api.upload(attachment, upload, memo=memo),
            look=lambda: if_found(self.api.get_attachment(attachment)),
        )

    async def delete_attachment(self, attachment: str) -> tuple[Attachment, list[str]]:
        """Delete a file, taking its memo's lock. Returns it, and in words what undo cannot bring back."""
        file = await self.api.get_attachment(attachment)
        async with self.lock_memos([file.memo] if file.memo else []):
            if file.memo:
                self.checks.memo(await self.api.get_memo(file.memo))
            async with self.copies([file]) as copies:
                before = {"file": records.file_record(file), "lost": copies.lost}
                await self.ledger.commit(
                    Step(kind="detach", memo=file.memo, before=before),
                    send=lambda: _done(self.api.delete_attachment(file.id)),
                    look=lambda: _gone(self.api.get_attachment(file.id)),
                    files=copies.files,
                )
        return file, copies.lost

    def copies(self, files: Iterable[Attachment]) -> AbstractAsyncContextManager[salvage.Copies]:
        return salvage.copy_files(self.api, files if self.ledger.journal else [])


class HeldMemo:
    """A locked memo. `memo` is always what Memos last said it holds."""

    def __init__(self, writer: Writer, memo: Memo) -> None:
        self.memo = memo
        self._writer = writer
        self._api = writer.api
        self._checks = writer.checks
        self._ledger = writer.ledger

    async def edit(self, content: str) -> bool:
        """Replace the text and move the update time, as the web app does. False if nothing differs."""
        return content != self.memo.content and await self.update({"content": content, "update_time": None})

    async def update(self, patch: Patch) -> bool:
        """Write the fields that differ, leaving the update time unless it is among them. False if none do."""
        old = self.memo
        patch = records.differences(old, patch)
        if not patch:
            return False
        self._checks.memo(old)
        self._checks.placement(old, patch)
        tags = await self._checks.content(patch["content"]) if "content" in patch else None
        if "space" in patch and old.visibility == "space":
            # Memos moves such a memo only when told its audience too.
            patch.setdefault("visibility", "space")
        before = records.fields_of(old, patch)

        def missing(memo: Memo) -> list[str]:
            return [name for name in records.differences(memo, patch) if name != "update_time"]

        async def look() -> Memo | None:
            seen = await self._api.get_memo(old.id)
            if not records.differences(seen, before):
                return None
            if missing(seen):
                raise OutcomeUnknown("Someone else has written meanwhile.")
            return seen

        with self._api.rechecking(partial(self._check_unchanged, list(patch))):
            self.memo = await self._ledger.commit(
                Step(kind="update", memo=old.id, before=before, after=patch),
                send=lambda: self._api.update_memo(old.id, patch),
                look=look,
                after=lambda memo: records.fields_of(memo, patch),
            )
        if ignored := missing(self.memo):
            self._ledger.notices.append(f"Memos did not store {', '.join(ignored)} of {old.id} as sent.")
        if tags is not None:
            self._checks.written(self.memo, tags)
        return True

    async def attach(self, upload: Upload, *, id: str | None = None) -> Attachment:
        self._checks.memo(self.memo)
        return await self._writer.upload(upload, memo=self.memo.id, id=id)

    async def delete(self) -> Deletion:
        memo, me = self.memo, self._api.account.username
        fallout = await salvage.survey(self._api, memo)
        for affected in (memo, *fallout.thread):
            self._checks.memo(affected)
        mine = [comment for comment in fallout.thread if comment.creator == me]
        async with self._writer.copies(file for m in (memo, *mine) for file in m.attachments) as copies:
            lost = fallout.beyond_undo(me) + copies.lost
            before = {
                "memo": records.memo_record(memo),
                "comments": [records.memo_record(comment) for comment in mine],
                "lost": lost,
            }
            recheck = partial(self._check_unchanged, ["content", "attachments", "comment_count"])

            async def send() -> bool:
                # Copying files takes a while, and so does a lost answer.
                await recheck()
                return await _done(self._api.delete_memo(memo.id))

            with self._api.rechecking(recheck):
                await self._ledger.commit(
                    Step(kind="delete", memo=memo.id, before=before),
                    send=send,
                    look=lambda: _gone(self._api.get_memo(memo.id)),
                    files=copies.files,
                )
        return Deletion(fallout, lost)

    async def _check_unchanged(self, fields: list[str]) -> None:
        """After a wait: the web app does not take our lock, and the journal holds only what we read."""
        now = await self._api.get_memo(self.memo.id)
        if records.differences(now, records.fields_of(self.memo, fields)):
            raise Refused(f"{now.id} was changed elsewhere while this write waited. Make the call again.")

    async def share(self, expire_time: datetime | None) -> Share:
        memo = self.memo.id
        known = [records.share_digest(share) for share in await self._api.list_shares(memo)]

        async def look() -> Share | None:
            shares = await self._api.list_shares(memo)
            return next((share for share in shares if records.share_digest(share) not in known), None)

        return await self._ledger.commit(
            Step(kind="share", memo=memo, before={"shares": known}),
            send=lambda: self._api.create_share(memo, expire_time),
            look=look,
            after=lambda share: {"share": records.share_digest(share)},
            # Memos picks the token, so a second request would make a second link.
            sends=1,
        )

    async def revoke(self, share: Share) -> None:
        memo = self.memo.id

        async def look() -> bool | None:
            return all(other.token != share.token for other in await self._api.list_shares(memo)) or None

        await self._ledger.commit(
            Step(kind="unshare", memo=memo, before={"lost": ["a revoked share link"]}),
            send=lambda: _done(self._api.delete_share(memo, share.token)),
            look=look,
        )


async def _done(deleting: Awaitable[None]) -> bool:
    await deleting
    return True


async def _gone(reading: Awaitable[object]) -> bool | None:
    return await if_found(reading) is None or None
