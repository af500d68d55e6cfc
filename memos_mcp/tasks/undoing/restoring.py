"""Bringing back a deleted memo or file from the journal."""

import tempfile
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import IO

import anyio

from memos_client.errors import MemosError, NotFound, PermissionDenied
from memos_mcp.api.models import Attachment, Memo, NewMemo, Patch, Upload
from memos_mcp.errors import Refused
from memos_mcp.state.journal import Step
from memos_mcp.tasks.batch import Outcome
from memos_mcp.tasks.lookup import if_found
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing import records, salvage
from memos_mcp.text.quoting import count, quote

_WIDENING = ("private", "protected", "public")


def note_lost(session: Session, lost: Sequence[str], *, by: str = "Undo") -> None:
    if lost:
        session.writes.ledger.notices.append(f"{by} cannot bring back: {', '.join(lost[:20])}.")


async def surviving(session: Session, links: Iterable[str]) -> tuple[str, ...]:
    """The targets that can still be linked to."""
    kept = []
    for target in links:
        try:
            kept.append((await session.api.get_memo(target)).id)
        except (NotFound, PermissionDenied):
            note_lost(session, [f"the link to {target}, which is gone"])
    return tuple(kept)


async def restore_memo(session: Session, step: Step) -> Outcome:
    """Makes only what is missing, so a second call finishes one that was cut short."""
    memo = records.read_memo(step.before["memo"])
    comments = [records.read_memo(record) for record in step.before["comments"]]
    ledger = session.writes.ledger
    written = ledger.written
    await _recreate(session, step, memo)
    restored = []
    for comment in comments:
        try:
            await _recreate(session, step, comment)
            restored.append(comment)
        except Refused as error:
            ledger.notices.append(f"Comment {comment.id} is not back under its memo. {error}")
    # Last, because an archived memo takes no comments and a link needs its target.
    for saved in (*restored, memo):
        await _finish(session, saved)
    note_lost(session, step.before["lost"])
    if ledger.written == written:
        return Outcome(memo.id, "unchanged", "it exists")
    return Outcome(
        memo.id, "done", "restored" + (f", with {count(len(restored), 'comment')}" if restored else "")
    )


async def restore_file(session: Session, step: Step) -> Outcome:
    file = records.read_file(step.before["file"])
    subject = f"file {file.id} {quote(file.filename)}"
    if await if_found(session.api.get_attachment(file.id)):
        return Outcome(subject, "unchanged", "it exists")
    async with _saved_file(session, step, file) as upload:
        if not upload:
            raise Refused(f"Undo cannot bring back {', '.join(step.before['lost'])}.")
        async with session.writes.lock_memos([file.memo] if file.memo else []):
            held = await if_found(session.writes.read(file.memo)) if file.memo else None
            back = await (
                held.attach(upload, id=file.id) if held else session.writes.upload(upload, id=file.id)
            )
    _note_recoded(session, file, back)
    return Outcome(subject, "done", f"restored on {back.memo or 'no memo'}")


async def _recreate(session: Session, step: Step, saved: Memo) -> None:
    api, writes = session.api, session.writes
    async with writes.lock_memos(filter(None, [saved.id, saved.parent])):
        held = await if_found(writes.read(saved.id))
        if held and held.memo.content != saved.content:
            raise Refused("A memo with its id exists, with other content.")
        if held and held.memo.parent == saved.parent:
            return
        parent = await if_found(api.get_memo(saved.parent)) if saved.parent else None
        if saved.parent and not (parent and _takes_back(session, parent, saved)):
            if held:
                return
            note_lost(
                session, [f"{saved.id} as a comment, since {saved.parent} is gone, archived or more open"]
            )
            parent = None
        if not held:
            await _create(session, step, saved, parent)
            return
        # Memos kept this comment as a memo of its own, and can only make a comment anew.
        await _check_nothing_would_go(session, step, held.memo, saved)
        with anyio.CancelScope(shield=True):
            await held.delete()
            try:
                await _create(session, step, saved, parent)
            except MemosError:
                writes.ledger.notices.append(
                    f"Comment {saved.id} was on its way back under its memo. "
                    "Until you undo again, its text may be only in the journal."
                )
                raise


def _would_expose(session: Session, parent: Memo, saved: Memo) -> bool:
    """0.30 gives a comment the visibility that its memo has at that moment, and keeps it."""
    if session.api.release.comment_visibility:
        return False
    return _WIDENING.index(parent.visibility) > _WIDENING.index(saved.visibility)


def _takes_back(session: Session, parent: Memo, saved: Memo) -> bool:
    can_narrow = parent.creator == session.api.account.username and not parent.parent
    return not parent.archived and (can_narrow or not _would_expose(session, parent, saved))


@asynccontextmanager
async def _narrowed(session: Session, parent: Memo | None, saved: Memo) -> AsyncIterator[None]:
    """For as long as it takes to make a comment that fewer people may read than its memo."""
    if not (parent and _would_expose(session, parent, saved)):
        yield
        return
    held, notices = await session.writes.read(parent.id), session.writes.ledger.notices
    left = f"{parent.id} may have been left {saved.visibility}; it was {parent.visibility}."
    with anyio.CancelScope(shield=True):
        notices.append(left)
        await held.update({"visibility": saved.visibility})
        try:
            yield
        finally:
            await held.update({"visibility": parent.visibility})
            notices.remove(left)


async def _create(session: Session, step: Step, saved: Memo, parent: Memo | None) -> None:
    space = saved.space if saved.space in await _space_ids(session, saved) else None
    # A comment was hidden by its memo, whatever its own visibility says.
    unsheltered = (saved.parent and not parent) or (saved.visibility == "space" and not space)
    async with _narrowed(session, parent, saved):
        await session.writes.create(
            NewMemo(
                id=saved.id,
                content=saved.content,
                visibility="private" if unsheltered else saved.visibility,
                parent=parent.id if parent else None,
                space=space,
                location=saved.location,
                # Before the memo, since text that shows a file is refused without that file.
                attachments=await _upload_files(session, step, saved),
                create_time=saved.create_time,
                update_time=saved.update_time,
            )
        )
    if unsheltered:
        session.writes.ledger.notices.append(f"{saved.id} came back private.")


async def _check_nothing_would_go(session: Session, step: Step, now: Memo, saved: Memo) -> None:
    fallout = await salvage.survey(session.api, now)
    journalled = {record["id"] for record in step.before["comments"]}
    if (
        fallout.beyond_undo(session.api.account.username)
        or any(reply.id not in journalled for reply in fallout.thread)
        or any(file.size > salvage.FILE_BYTES or file.external_link for file in now.attachments)
        or not records.holds(now, "attachments", saved.attachments)
        or records.differences(now, records.fields_of(saved, ("visibility", "space", "pinned", "archived")))
        or not {*now.links, *now.backlinks} <= {*saved.links, *saved.backlinks}
    ):
        raise Refused("It stays a memo of its own: making it anew would lose something that it has now.")


async def _space_ids(session: Session, saved: Memo) -> list[str]:
    spaces = [space.id for space in await session.api.list_spaces()] if saved.space else []
    if saved.space and saved.space not in spaces:
        note_lost(session, [f"the place of {saved.id} in Space {saved.space}, which you are no longer in"])
    return spaces


async def _upload_files(session: Session, step: Step, saved: Memo) -> tuple[str, ...]:
    uploaded = []
    for file in saved.attachments:
        if await if_found(session.api.get_attachment(file.id)):
            uploaded.append(file.id)
            continue
        async with _saved_file(session, step, file) as upload:
            if upload:
                _note_recoded(session, file, await session.writes.upload(upload, id=file.id))
                uploaded.append(file.id)
    return tuple(uploaded)


async def _finish(session: Session, saved: Memo) -> None:
    """What a create request cannot set."""
    links = await surviving(session, saved.links)
    async with session.writes.open(saved.id) as held:
        now = held.memo
        await held.update(
            Patch(
                pinned=now.pinned or saved.pinned,
                archived=now.archived or saved.archived,
                links=tuple(dict.fromkeys(now.links + links)),
            )
        )
    for source in saved.backlinks:
        try:
            async with session.writes.open(source) as held:
                if held.memo.creator != session.api.account.username:
                    raise Refused("It is someone else's memo.")
                await held.update({"links": tuple(dict.fromkeys((*held.memo.links, saved.id)))})
        except (NotFound, PermissionDenied, Refused):
            note_lost(session, [f"the link from {source}, which is gone or not ours to change"])


def _note_recoded(session: Session, saved: Attachment, back: Attachment) -> None:
    if back.size != saved.size:
        session.writes.ledger.notices.append(f"Memos re-encoded {quote(saved.filename)} as it came back.")


@asynccontextmanager
async def _saved_file(session: Session, step: Step, file: Attachment) -> AsyncIterator[Upload | None]:
    with tempfile.TemporaryFile() as copy:

        def rewound() -> AbstractContextManager[IO[bytes]]:
            copy.seek(0)
            return nullcontext(copy)

        saved = session.journal and await session.journal.copy_file(step, file.id, copy)
        yield (
            Upload(filename=file.filename, type=file.type, size=copy.tell(), open=rewound) if saved else None
        )
