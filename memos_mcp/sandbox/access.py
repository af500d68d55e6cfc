"""Finding a record by its id, and who may read or change it."""

from .store import File, Memo, Space, User
from .wire import Call, Code, Refusal


def denied(call: Call) -> Refusal:
    if call.caller:
        return Refusal(Code.DENIED, "permission denied")
    return Refusal(Code.UNAUTHENTICATED, "user not authenticated")


def in_audience(call: Call, memo: Memo) -> bool:
    """The rule for lists, which give an admin nothing extra."""
    if memo.creator is call.caller:
        return True
    if memo.visibility == "SPACE":
        return bool(memo.space and call.caller in memo.space.members)
    if memo.visibility == "PUBLIC":
        return bool(call.caller) or call.store.settings.public
    return memo.visibility == "PROTECTED" and bool(call.caller)


def may_read(call: Call, memo: Memo) -> bool:
    if call.store.v0_30:
        if memo.parent and not in_audience(call, memo.parent):
            return False
    elif call.caller and call.caller.admin:
        return True
    return memo.creator is call.caller or (not memo.archived and in_audience(call, memo))


def any_memo(call: Call, memo_id: str) -> Memo:
    if memo_id not in call.store.memos:
        raise Refusal(Code.NOT_FOUND, "memo not found")
    return call.store.memos[memo_id]


def readable_memo(call: Call, memo_id: str) -> Memo:
    memo = any_memo(call, memo_id)
    if not may_read(call, memo):
        raise Refusal(Code.NOT_FOUND, "memo not found") if memo.archived else denied(call)
    return memo


def own_memo(call: Call, memo_id: str) -> Memo:
    memo = any_memo(call, memo_id)
    require_owner(call, memo.creator)
    return memo


def any_file(call: Call, file_id: str) -> File:
    if file_id not in call.store.files:
        raise Refusal(Code.NOT_FOUND, "attachment not found")
    return call.store.files[file_id]


def readable_file(call: Call, file_id: str) -> File:
    file = any_file(call, file_id)
    if file.memo:
        readable_memo(call, file.memo.id)
    else:
        require_owner(call, file.creator)
    return file


def require_owner(call: Call, owner: User) -> None:
    if owner is not call.user and not call.user.admin:
        raise denied(call)


def space(call: Call, space_id: str) -> Space:
    found = call.store.spaces.get(space_id)
    if not found or call.user not in found.members:
        raise Refusal(Code.NOT_FOUND, "space not found")
    return found


def any_user(call: Call, username: str) -> User:
    if username not in call.store.users:
        raise Refusal(Code.NOT_FOUND, "user not found")
    return call.store.users[username]


def oneself(call: Call, username: str) -> User:
    if any_user(call, username) is not call.user:
        raise denied(call)
    return call.user
