"""From the generated models to ours. Each function is type-checked against both generations."""

from __future__ import annotations

from datetime import UTC, datetime

from memos_client.types import Unset
from memos_client.v0_31 import models as old
from memos_client.v26_11 import models as new
from memos_mcp.api.models import Account, Attachment, Location, Memo, Share, Stats, View

_EPOCH = datetime.fromtimestamp(0, UTC)


def bare(name: str | Unset) -> str:
    """`abc` from `memos/abc`."""
    return name.rpartition("/")[2] if name else ""


def account(user: old.User | new.User) -> Account:
    return Account(
        username=user.username or "", display_name=user.display_name or "", admin=user.role == "ADMIN"
    )


def memo(wire: old.Memo | new.Memo) -> Memo:
    links, backlinks = [], []
    for relation in wire.relations or ():
        if relation.type_ == "REFERENCE" and relation.memo and relation.related_memo:
            if relation.memo.name == wire.name:
                links.append(bare(relation.related_memo.name))
            else:
                backlinks.append(bare(relation.memo.name))
    found = wire.property_
    return Memo(
        id=bare(wire.name),
        creator=bare(wire.creator),
        content=wire.content or "",
        visibility=(wire.visibility or "private").lower(),
        pinned=bool(wire.pinned),
        archived=wire.state == "ARCHIVED",
        create_time=wire.create_time or _EPOCH,
        update_time=wire.update_time or _EPOCH,
        tags=tuple(wire.tags or ()),
        space=bare(wire.space) or None,
        parent=bare(wire.parent) or None,
        location=_location(wire.location) if wire.location else None,
        attachments=tuple(attachment(each, memo=bare(wire.name)) for each in wire.attachments or ()),
        links=tuple(links),
        backlinks=tuple(backlinks),
        comment_count=len(comment_names(wire)) if isinstance(wire, old.Memo) else wire.comment_count or 0,
        reactions=tuple(each.reaction_type or "" for each in wire.reactions or ()),
        has_tasks=bool(found and found.has_task_list),
        has_open_tasks=bool(found and found.has_incomplete_tasks),
    )


def attachment(wire: old.Attachment | new.Attachment, *, memo: str | None = None) -> Attachment:
    """`memo` is for the answers that leave it out."""
    return Attachment(
        id=bare(wire.name),
        filename=wire.filename or "",
        type=wire.type_ or "",
        size=int(wire.size or 0),
        create_time=wire.create_time or _EPOCH,
        memo=bare(wire.memo) or memo,
        external_link=wire.external_link or None,
    )


def share(wire: old.MemoShare | new.MemoShare) -> Share:
    return Share(token=bare(wire.name), expire_time=wire.expire_time or None)


def view(wire: old.MemoView | new.MemoView) -> View:
    return View(id=bare(wire.name), title=wire.title or "", filter=wire.filter_ or "")


def stats(
    wire: old.UserStats | new.UserStats, tags: old.UserStatsTagCount | new.UserStatsTagCounts | Unset
) -> Stats:
    kinds = wire.memo_type_stats
    return Stats(
        memos=wire.total_memo_count or 0,
        pinned=len(wire.pinned_memos or ()),
        with_open_tasks=(kinds and kinds.undo_count) or 0,
        tags={} if isinstance(tags, Unset) else tags.additional_properties,
        create_times=tuple(wire.memo_created_timestamps or ()),
    )


def comment_names(wire: old.Memo) -> list[str]:
    """Before 26.11.2, a comment is a relation that points at its memo."""
    return [
        each.memo.name or ""
        for each in wire.relations or ()
        if each.type_ == "COMMENT" and each.memo and each.memo.name != wire.name
    ]


def _location(wire: old.Location | new.Location) -> Location:
    return Location(
        placeholder=wire.placeholder or "", latitude=wire.latitude or 0.0, longitude=wire.longitude or 0.0
    )
