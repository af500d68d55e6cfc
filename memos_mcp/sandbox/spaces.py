"""Spaces, and joining one by invitation."""

import uuid

from . import access
from .store import Json, Space
from .wire import Call, Code, Refusal, Routes, bare_id, chosen_id

route = Routes()
ON = ("0.31", "26.11")


def _shape(call: Call, space: Space) -> Json:
    return {
        "name": space.name,
        "title": space.title,
        "description": space.description,
        "currentUserRole": space.members[call.user],
        "memberCount": len(space.members),
    }


def _managed(call: Call, space_id: str) -> Space:
    space = access.space(call, space_id)
    if space.members[call.user] != "ADMIN":
        raise access.denied(call)
    return space


@route("POST /spaces", on=ON)
def create_space(call: Call) -> Json:
    space_id = chosen_id(call.query.get("spaceId") or str(uuid.uuid4()))
    if not (title := call.body.get("title", "").strip()):
        raise Refusal(Code.INVALID, "title is required")
    if space_id in call.store.spaces:
        raise Refusal(Code.EXISTS, "space already exists")
    space = Space(space_id, title, call.body.get("description", ""), {call.user: "ADMIN"})
    call.store.spaces[space_id] = space
    return _shape(call, space)


@route("GET /spaces", on=ON)
def list_spaces(call: Call) -> Json:
    page, token = call.page([space for space in call.store.spaces.values() if call.user in space.members])
    return {"spaces": [_shape(call, space) for space in page], "nextPageToken": token}


@route("GET /spaces/{}", on=ON)
def get_space(call: Call, space_id: str) -> Json:
    return _shape(call, access.space(call, space_id))


@route("DELETE /spaces/{}", on=ON)
def delete_space(call: Call, space_id: str) -> Json:
    """Every memo placed in it goes too, whoever wrote it."""
    space = _managed(call, space_id)
    for memo in [memo for memo in call.store.memos.values() if memo.space is space]:
        call.store.delete_memo(memo)
    del call.store.spaces[space_id]
    return {}


@route("POST /spaces/{}/invitations", on=ON)
def invite(call: Call, space_id: str) -> Json:
    space = _managed(call, space_id)
    user = access.any_user(call, bare_id(call.body.get("invitee", ""), "users"))
    space.invited[user] = role = call.body.get("role", "USER")
    return {"name": f"{space.name}/invitations/{user.username}", "invitee": user.name, "role": role}


@route("POST /spaces/{}/invitations/{}:accept", on=ON)
def accept(call: Call, space_id: str, username: str) -> Json:
    user, space = access.oneself(call, username), call.store.spaces.get(space_id)
    if not space or user not in space.invited:
        raise Refusal(Code.NOT_FOUND, "invitation not found")
    space.members[user] = role = space.invited.pop(user)
    return {"name": f"{space.name}/members/{username}", "user": user.name, "role": role}
