"""Creating, reading, changing and deleting one memo."""

import math

from attrs import evolve

from . import access, limits, links, shapes
from .store import VISIBILITIES, Json, Memo
from .wire import Call, Code, Refusal, Routes, bare_id, chosen_id, seconds

route = Routes()
PATHS = {
    *("content", "visibility", "space", "pinned", "state"),
    *("create_time", "update_time", "location", "attachments", "relations"),
}


def _visibility(call: Call) -> str | None:
    """An unknown name is dropped, not refused."""
    known = VISIBILITIES[:3] if call.store.v0_30 else VISIBILITIES
    return call.body["visibility"] if call.body.get("visibility") in known else None


def _location(body: Json) -> Json | None:
    if "location" not in body:
        return None
    defaults = {"placeholder": "", "latitude": 0, "longitude": 0}
    return {key: body["location"].get(key, default) for key, default in defaults.items()}


def _place(call: Call, memo: Memo) -> None:
    name = call.body.get("space")
    memo.space = access.space(call, bare_id(name, "spaces")) if name else None


def _check_audience(memo: Memo) -> None:
    if memo.visibility == "SPACE" and not memo.space:
        raise Refusal(Code.INVALID, "SPACE visibility requires a space")


def _create(call: Call, given_id: str | None, parent: Memo | None) -> Memo:
    store, body = call.store, call.body
    memo = store.draft_memo(call.user, body.get("content", ""), chosen_id(given_id))
    memo.parent, memo.location = parent, _location(body)
    memo.visibility = parent.visibility if parent and store.v0_30 else _visibility(call) or "PRIVATE"
    memo.created = seconds(body["createTime"]) if "createTime" in body else memo.created
    memo.updated = seconds(body["updateTime"]) if "updateTime" in body else memo.updated
    limits.check_content(store, memo.content)
    limits.check_memo_count(call)
    attachments, relations = body.get("attachments", []), body.get("relations", [])
    if store.v0_30:
        # No transaction: the memo stays even if its files or references are then refused.
        _insert(call, memo)
        links.set_files(call, memo, links.wanted_files(call, memo, attachments))
        links.set_references_as_0_30(call, memo, relations)
        return memo
    if parent and parent.archived:
        raise Refusal(Code.PRECONDITION, "an archived memo takes no comments")
    if parent and parent.space and call.user not in parent.space.members:
        raise access.denied(call)
    _place(call, memo)
    _check_audience(memo)
    files, targets = links.wanted_files(call, memo, attachments), links.wanted_references(call, relations)
    links.check_images(call, memo.content, files)
    _insert(call, memo)
    links.set_files(call, memo, files)
    memo.refer_to(targets)
    return memo


def _insert(call: Call, memo: Memo) -> None:
    if memo.id in call.store.memos:
        raise Refusal(Code.EXISTS, f"memo with ID {memo.id!r} already exists")
    call.store.memos[memo.id] = memo
    if memo.parent:
        memo.parent.comments.append(memo)


@route("POST /memos", budget="write_user")
def create_memo(call: Call) -> Json:
    name = call.body.get("parent") if call.store.v26 else None
    parent = access.readable_memo(call, bare_id(name, "memos")) if name else None
    return shapes.memo(call, _create(call, call.query.get("memoId"), parent))


@route("POST /memos/{}/comments", on=("0.30", "0.31"), budget="write_user")
def create_comment(call: Call, memo_id: str) -> Json:
    if not call.store.v0_30:
        parent = access.readable_memo(call, memo_id)
        return shapes.memo(call, _create(call, call.query.get("commentId"), parent))
    parent = access.any_memo(call, memo_id)
    if parent.visibility == "PRIVATE":
        access.require_owner(call, parent.creator)
    try:
        comment = _create(call, call.query.get("commentId"), parent)
    except Refusal:
        # 0.30 hides the reason, be it a repeated id or a text that is too long.
        raise Refusal(Code.INTERNAL, "failed to create memo") from None
    return {key: value for key, value in shapes.memo(call, comment).items() if key != "parent"}


@route("GET /memos/{}", access="public")
def get_memo(call: Call, memo_id: str) -> Json:
    return shapes.memo(call, access.readable_memo(call, memo_id))


def _edited(call: Call, memo: Memo, mask: list[str]) -> Memo:
    """A copy with the masked fields set. A masked field that the body lacks is cleared."""
    store, body, draft = call.store, call.body, evolve(memo)
    if not store.v0_30:
        if unknown := set(mask) - PATHS:
            raise Refusal(Code.INVALID, f"invalid update path: {min(unknown)}")
        if "visibility" in mask and not _visibility(call):
            raise Refusal(Code.INVALID, "visibility must be specified")
        if "create_time" in mask and "createTime" not in body:
            raise Refusal(Code.INVALID, "create_time must be specified")
    if "content" in mask:
        draft.content, draft.old_grammar = body.get("content", ""), store.v0_30
        limits.check_content(store, draft.content)
    if "visibility" in mask:
        inherited = memo.parent.visibility if memo.parent and store.v0_30 else None
        draft.visibility = inherited or _visibility(call) or "PRIVATE"
    if "space" in mask and not store.v0_30:
        _place(call, draft)
        if memo.visibility == "SPACE" and draft.space is not memo.space and "visibility" not in mask:
            raise Refusal(Code.INVALID, "moving a SPACE memo needs visibility in the same mask")
    if "pinned" in mask:
        draft.pinned = body.get("pinned", False)
    if "state" in mask:
        draft.archived = body.get("state") == "ARCHIVED"
    if "create_time" in mask:
        draft.created = seconds(body["createTime"]) if "createTime" in body else 0
    if "update_time" in mask:
        draft.updated = seconds(body["updateTime"]) if "updateTime" in body else store.now()
    if "location" in mask:
        draft.location = _location(body)
    _check_audience(draft)
    shared = any(share.expires is None or share.expires > store.now() for share in memo.shares)
    if draft.visibility == "SPACE" and shared:
        raise Refusal(Code.PRECONDITION, "revoke the memo's shares before making it SPACE")
    return draft


def _update(call: Call, memo_id: str, mask: list[str]) -> Memo:
    memo, body = access.own_memo(call, memo_id), call.body
    draft = _edited(call, memo, mask)
    files = links.wanted_files(call, memo, body.get("attachments", [])) if "attachments" in mask else None
    if "content" in mask or files is not None:
        links.check_images(call, draft.content, memo.files if files is None else files)
    if "relations" in mask and call.store.v0_30:
        links.set_references_as_0_30(call, memo, body.get("relations", []))
    elif "relations" in mask:
        memo.refer_to(links.wanted_references(call, body.get("relations", [])))
    if files is not None:
        links.set_files(call, memo, files)
    memo.content, memo.old_grammar, memo.location = draft.content, draft.old_grammar, draft.location
    memo.visibility, memo.space = draft.visibility, draft.space
    memo.pinned, memo.archived = draft.pinned, draft.archived
    memo.created, memo.updated = draft.created, draft.updated
    return memo


@route("PATCH /memos/{}")
def update_memo(call: Call, memo_id: str) -> Json:
    return shapes.memo(call, _update(call, memo_id, call.mask()))


@route("PATCH /memos/{}/(attachments|relations)")
def set_list(call: Call, memo_id: str, path: str) -> Json:
    _update(call, memo_id, [path]).updated = call.store.now()
    return {}


@route("GET /memos/{}/(attachments|relations|reactions)", access="public")
def get_list(call: Call, memo_id: str, key: str) -> Json:
    items, token = shapes.memo(call, access.readable_memo(call, memo_id))[key], ""
    if key == "relations" and call.store.v26:
        items, token = call.page(items)
    return {key: items, "nextPageToken": token}


@route("DELETE /memos/{}")
def delete_memo(call: Call, memo_id: str) -> Json:
    levels = {"0.30": 1, "0.31": 0, "26.11": math.inf}[call.store.release]
    call.store.delete_memo(access.own_memo(call, memo_id), comment_levels=levels)
    return {}
