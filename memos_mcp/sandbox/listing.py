"""Listing and counting memos."""

from collections import Counter

from . import access, shapes
from .filters import memo_filter
from .store import Json, Memo
from .wire import Call, Code, Refusal, Routes, stamp

route = Routes()


def _select(call: Call, source: str, *, archived: bool = False) -> list[Memo]:
    matches, with_comments = memo_filter(call, source), call.store.v26
    return [
        memo
        for memo in call.store.memos.values()
        if memo.archived == archived
        and (with_comments or not memo.parent)
        and (memo.creator is call.caller or (not archived and access.in_audience(call, memo)))
        and matches(memo)
    ]


def _sort(memos: list[Memo], order: str) -> None:
    pinned_first, times = False, []
    for term in filter(None, map(str.split, order.split(","))):
        direction = term[1].lower() if len(term) > 1 else "desc"
        if term[0] not in ("pinned", "create_time", "update_time", "name") or direction not in (
            "asc",
            "desc",
        ):
            raise Refusal(Code.INVALID, f"invalid order_by: {' '.join(term)}")
        if term[0] == "pinned":
            pinned_first = True
        else:
            times.append((term[0] == "update_time", 1 if direction == "asc" else -1))
    by_update, sign = times[0] if times else (False, -1)
    memos.sort(
        key=lambda memo: (
            pinned_first and not memo.pinned,
            sign * (memo.updated if by_update else memo.created),
            -memo.row,
        )
    )


def _page(call: Call, memos: list[Memo], order: str) -> Json:
    _sort(memos, order)
    page, token = call.page(memos)
    return {"memos": [shapes.memo(call, memo, listed=True) for memo in page], "nextPageToken": token}


@route("GET /memos", access="public")
def list_memos(call: Call) -> Json:
    memos = _select(call, call.query.get("filter", ""), archived=call.query.get("state") == "ARCHIVED")
    return _page(call, memos, call.query.get("orderBy", ""))


@route("GET /memos/{}/comments", access="public", on=("0.30", "0.31"))
def list_comments(call: Call, memo_id: str) -> Json:
    return _page(call, shapes.visible_comments(call, access.readable_memo(call, memo_id)), "")


@route("GET /users/{}:getStats", access="public")
def get_stats(call: Call, username: str) -> Json:
    store, user = call.store, access.any_user(call, username)
    source = "" if store.v0_30 else call.query.get("filter", "")
    memos = [memo for memo in _select(call, source) if memo.creator is user]
    _sort(memos, "")
    readings = [memo.reading for memo in memos]
    stats = {
        "name": f"{user.name}/stats",
        "memoTypeStats": {
            "linkCount": sum(reading.has_link for reading in readings),
            "codeCount": sum(reading.has_code for reading in readings),
            "todoCount": sum(reading.has_tasks for reading in readings),
            "undoCount": sum(reading.has_open_tasks for reading in readings),
        },
        "tagCounts" if store.v26 else "tagCount": Counter(tag for each in readings for tag in each.tags),
        "memoCreatedTimestamps": [stamp(memo.created) for memo in memos],
        "memoUpdatedTimestamps": [stamp(memo.updated) for memo in memos],
        "pinnedMemos": [memo.name for memo in memos if memo.pinned],
        "totalMemoCount": len(memos),
    }
    if user is call.caller and not store.v0_30:
        stats["attachmentStorageBytes"] = str(store.stored_bytes(user))
    return stats
