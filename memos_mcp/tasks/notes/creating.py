"""New memos and comments."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from memos_mcp.api.models import Attachment, Memo, NewMemo, Patch, Visibility
from memos_mcp.errors import Refused
from memos_mcp.tasks.files.sources import file_upload
from memos_mcp.tasks.lookup import existing_memos, find_space
from memos_mcp.tasks.params import BATCH_LIMIT, Local, MemoRef, Range, clears
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.checks import need_text
from memos_mcp.tasks.writing.ledger import partly_done
from memos_mcp.tasks.writing.writes import new_id
from memos_mcp.text.refs import memo_id
from memos_mcp.text.tags import add_tags, clean_tag


@frozen
class Created:
    memo: Memo
    files: Sequence[Attachment] = ()


async def default_visibility(session: Session) -> str:
    """For a new memo of any kind."""
    return session.config.default_visibility or await session.api.preferred_visibility()


async def create_memo(
    session: Session,
    *,
    content: Annotated[str, "Markdown"],
    tags: list[str] | None = None,
    visibility: Annotated[Visibility | None, "Default: the user's own"] = None,
    pinned: bool = False,
    space: Annotated[str | None, "Id or title"] = None,
    create_time: Annotated[str | None, "To backdate: yesterday 20:00"] = None,
    file_paths: Annotated[list[str] | None, Local, Range(0, BATCH_LIMIT)] = None,
    link_to: Annotated[list[str] | None, "Memo ids", Range(0, BATCH_LIMIT)] = None,
) -> Created:
    """Save a new note. For a to-do, use create_tasks."""
    api, dialect = session.api, session.dialect
    if tags:
        content = add_tags(content, [clean_tag(tag, dialect) for tag in tags], dialect)
    if not file_paths:
        need_text(content)
    time = (await session.calendar()).instant(create_time) if create_time else None
    new = NewMemo(
        id=new_id(),
        content=content,
        visibility=visibility or await default_visibility(session),
        space=(await find_space(api, space)).id if space and not clears(space) else None,
        create_time=time,
        update_time=time,
    )
    session.writes.checks.audience(new.visibility, new.space)
    extras = Patch(pinned=pinned, links=await existing_memos(api, link_to or []))
    uploads = [await file_upload(session, path) for path in file_paths or []]

    # The text goes first and alone: 0.30 keeps half of a create that fails on a file or a link.
    memo = await session.writes.create(new)
    if not (pinned or link_to or uploads):
        return Created(memo)
    with partly_done(
        f"Memo {memo.id} was created, so do not create it again; its pin, links or files failed."
    ):
        async with session.writes.open(memo.id) as held:
            await held.update(extras)
            files = [await held.attach(upload) for upload in uploads]
    return Created(held.memo, files)


async def add_comment(
    session: Session,
    *,
    memo: MemoRef,
    content: str,
    visibility: Annotated[Visibility | None, "Default: the memo's"] = None,
) -> Memo:
    """Comment on a memo, leaving its text as it is."""
    need_text(content)
    async with session.writes.open(memo_id(memo)) as held:
        parent = held.memo
        if parent.archived:
            raise Refused(f"{parent.id} is archived. Restore it first: update_memo with archived=false.")
        if visibility and visibility != parent.visibility:
            session.writes.checks.comment_visibility()
            session.writes.checks.audience(visibility, parent.space)
        return await session.writes.create(
            NewMemo(
                id=new_id(),
                content=content,
                visibility=visibility or parent.visibility,
                parent=parent.id,
                space=parent.space,
            )
        )
