"""Share links and reactions."""

from . import access, shapes
from .store import Json, Memo, Reaction, Share, random_id
from .wire import Call, Code, Refusal, Routes, seconds, stamp

route = Routes()


def _share(memo: Memo, share: Share) -> Json:
    shape = {"name": f"{memo.name}/shares/{share.token}", "createTime": stamp(share.created)}
    return shape | ({"expireTime": stamp(share.expires)} if share.expires else {})


def shared_memo(call: Call, token: str) -> Memo | None:
    for memo in call.store.memos.values():
        for share in memo.shares:
            if share.token == token and not memo.archived:
                return memo if share.expires is None or share.expires > call.store.now() else None
    return None


@route("POST /memos/{}/shares", budget="write_user")
def create_share(call: Call, memo_id: str) -> Json:
    memo, now = access.own_memo(call, memo_id), call.store.now()
    if not call.store.v0_30 and (memo.archived or memo.visibility == "SPACE"):
        raise Refusal(Code.PRECONDITION, "archived and SPACE memos cannot be shared")
    expires = seconds(call.body["expireTime"]) if "expireTime" in call.body else None
    if expires is not None and expires <= now:
        raise Refusal(Code.INVALID, "expire_time must be in the future")
    memo.shares.append(Share(random_id(), now, expires))
    return _share(memo, memo.shares[-1])


@route("GET /memos/{}/shares")
def list_shares(call: Call, memo_id: str) -> Json:
    memo = access.own_memo(call, memo_id)
    return {"memoShares": [_share(memo, share) for share in memo.shares]}


@route("DELETE /memos/{}/shares/{}")
def delete_share(call: Call, memo_id: str, token: str) -> Json:
    memo = access.own_memo(call, memo_id)
    if not any(share.token == token for share in memo.shares):
        raise Refusal(Code.NOT_FOUND, "memo share not found")
    memo.shares = [share for share in memo.shares if share.token != token]
    return {}


@route("GET /shares/{}/memo", access="open")
def get_shared_memo(call: Call, token: str) -> Json:
    if not (memo := shared_memo(call, token)):
        raise Refusal(Code.NOT_FOUND, "not found")
    return shapes.memo(call, memo) | {"relations": []}


@route("POST /memos/{}/reactions", budget="write_user")
def react(call: Call, memo_id: str) -> Json:
    given = call.body.get("reaction", {})
    if call.store.v0_30 and not given.get("contentId"):
        raise Refusal(Code.INVALID, "invalid memo name")
    memo, kind = access.readable_memo(call, memo_id), given.get("reactionType", "")
    if any((each.creator, each.kind) == (call.user, kind) for each in memo.reactions):
        raise Refusal(Code.INTERNAL, "failed to upsert reaction")
    memo.reactions.append(Reaction(next(call.store.rows), call.user, kind, call.store.now()))
    return shapes.reaction(call, memo, memo.reactions[-1])


@route("DELETE /memos/{}/reactions/{}")
def delete_reaction(call: Call, memo_id: str, row: str) -> Json:
    memo = access.any_memo(call, memo_id)
    if not (found := next((each for each in memo.reactions if str(each.row) == row), None)):
        raise access.denied(call)
    access.require_owner(call, found.creator)
    memo.reactions.remove(found)
    return {}
