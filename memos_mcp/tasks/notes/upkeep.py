"""Linking, sharing and deleting a memo."""

from datetime import timedelta
from typing import Annotated, Literal

from attrs import frozen

from memos_mcp.api.models import Memo, Share
from memos_mcp.errors import Refused
from memos_mcp.tasks.lookup import existing_memos
from memos_mcp.tasks.params import BATCH_LIMIT, MemoRef, Range
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.writes import Deletion
from memos_mcp.text.refs import memo_id

SHARE_DAYS = 30


@frozen
class Linked:
    memo: Memo
    changed: bool


@frozen
class Shared:
    memo: Memo
    # None after a revocation.
    share: Share | None
    revoked: int = 0


async def link_memos(
    session: Session,
    *,
    memo: MemoRef,
    targets: Annotated[list[str], "Memo ids", Range(0, BATCH_LIMIT)],
    mode: Literal["add", "remove", "set"] = "add",
) -> Linked:
    """Change which memos a memo links to."""
    source, named = memo_id(memo), tuple(map(memo_id, targets))
    if not named and mode != "set":
        raise Refused("`targets` is empty. Name the memos, or use mode=set to clear all links.")
    if source in named:
        raise Refused("A memo cannot link to itself. Take it out of `targets`.")
    async with session.writes.open(source) as held:
        if mode == "remove":
            links = tuple(link for link in held.memo.links if link not in named)
        else:
            kept = held.memo.links if mode == "add" else ()
            links = tuple(dict.fromkeys(kept + await existing_memos(session.api, named)))
        changed = await held.update({"links": links})
    return Linked(held.memo, changed)


async def share_memo(
    session: Session,
    *,
    memo: MemoRef,
    expires_in_days: Annotated[int | None, "Default 30", Range(1, 36_500)] = None,
    permanent: bool = False,
    revoke: Annotated[bool, "End all its share links"] = False,
) -> Shared:
    """Make a link by which anyone can read a memo and its files without signing in."""
    if sum([expires_in_days is not None, permanent, revoke]) > 1:
        raise Refused("Give only one of expires_in_days, permanent and revoke.")
    async with session.writes.open(memo_id(memo)) as held:
        if revoke:
            shares = await session.api.list_shares(held.memo.id)
            for share in shares:
                await held.revoke(share)
            return Shared(held.memo, None, len(shares))
        if held.memo.archived:
            raise Refused(f"{held.memo.id} is archived, so a link would not open. Restore it first.")
        expiry = None if permanent else session.clock.now() + timedelta(days=expires_in_days or SHARE_DAYS)
        return Shared(held.memo, await held.share(expiry))


async def delete_memo(session: Session, *, memo: MemoRef) -> Deletion:
    """Delete a memo or comment, with its files. Unless told to delete, archive it with update_memo."""
    async with session.writes.open(memo_id(memo)) as held:
        return await held.delete()
