"""Records as each release writes them in JSON."""

from . import access
from .store import File, Json, Memo, Reaction, User
from .wire import Call, stamp


def user(call: Call, record: User) -> Json:
    return {
        "name": record.name,
        "role": "ADMIN" if record.admin else "USER",
        "username": record.username,
        "state": "NORMAL",
        "createTime": stamp(record.created),
        "updateTime": stamp(record.created),
    } | dict.fromkeys(("email", "displayName", "avatarUrl", "description", "password"), "")


def file(call: Call, record: File, *, with_memo: bool = True) -> Json:
    shape: Json = {
        "name": record.name,
        "createTime": stamp(record.created),
        "filename": record.filename,
        "content": "",
        "externalLink": record.external_link,
        "type": record.type,
        "size": str(len(record.data)),
    }
    if record.memo and with_memo:
        shape["memo"] = record.memo.name
    if call.store.v0_30:
        shape["motionMedia"] = None
    if call.store.v26:
        shape["creator"] = record.creator.name
    return shape


def reaction(call: Call, on: Memo, record: Reaction) -> Json:
    return {
        "name": f"{on.name}/reactions/{record.row}",
        "creator": record.creator.name,
        "reactionType": record.kind,
        "createTime": stamp(record.created),
    } | ({"contentId": on.name} if call.store.v0_30 else {})


def snippet(call: Call, record: Memo) -> str:
    length, mark = (160, "…") if call.store.v26 else (64, " ...")
    plain = record.reading.plain
    return plain if len(plain) <= length else plain[:length].rsplit(" ", 1)[0] + mark


def relations(call: Call, record: Memo, *, snippets: bool = True) -> list[Json]:
    """Both directions, less those whose other end the caller may not see."""
    pairs = [(record, target, "REFERENCE") for target in record.references]
    pairs += [(source, record, "REFERENCE") for source in record.referrers]
    if not call.store.v26:
        pairs += [(comment, record, "COMMENT") for comment in record.comments]
        pairs += [(record, record.parent, "COMMENT")] if record.parent else []

    def end(memo: Memo) -> Json:
        return {"name": memo.name, "snippet": snippet(call, memo) if snippets else ""}

    return [
        {"memo": end(source), "relatedMemo": end(target), "type": kind}
        for source, target, kind in pairs
        if access.in_audience(call, source) and access.in_audience(call, target)
    ]


def visible_comments(call: Call, record: Memo) -> list[Memo]:
    readable = [each for each in record.comments if access.in_audience(call, each)]
    return [each for each in readable if call.store.v0_30 or not each.archived]


def memo(call: Call, record: Memo, *, listed: bool = False) -> Json:
    reading = record.reading
    shape: Json = {
        "name": record.name,
        "state": "ARCHIVED" if record.archived else "NORMAL",
        "creator": record.creator.name,
        "createTime": stamp(record.created),
        "updateTime": stamp(record.updated),
        "content": record.content,
        "visibility": record.visibility,
        "tags": list(reading.tags),
        "pinned": record.pinned,
        "attachments": [file(call, each) for each in record.files],
        "relations": relations(call, record, snippets=not listed),
        "reactions": [reaction(call, record, each) for each in record.reactions],
        "property": {
            "hasLink": reading.has_link,
            "hasTaskList": reading.has_tasks,
            "hasCode": reading.has_code,
            "hasIncompleteTasks": reading.has_open_tasks,
            "title": reading.title,
        },
        "snippet": snippet(call, record),
    }
    if record.parent:
        shape["parent"] = record.parent.name
    if record.location is not None:
        shape["location"] = record.location
    if record.space and call.caller in record.space.members:
        shape["space"] = record.space.name
    if call.store.v26:
        shape["commentCount"] = len(visible_comments(call, record))
        shape["property"]["hasInlineImage"] = bool(reading.images)
    return shape
