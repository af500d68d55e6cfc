"""The routes that answer with bytes: files and the ZIP export."""

import hashlib
import io
import json
import zipfile

import httpx

from . import access, images
from .sharing import shared_memo
from .store import File, Json, Memo, User
from .wire import Call, Code, Refusal, Routes, moment, stamp

route = Routes()
file_route = Routes()  # paths under /file, which is outside the API's prefix
ACTIVE_TYPES = ("html", "xml", "javascript")


@file_route("GET /attachments/{}/[^/]+", access="open")
@file_route("GET /attachments/{}", access="open", on=("0.31", "26.11"))
def get_file(call: Call, file_id: str) -> httpx.Response:
    file, token = access.any_file(call, file_id), call.query.get("shareToken")
    if not (token and file.memo and shared_memo(call, token) is file.memo):
        access.readable_file(call, file_id)
    if call.query.get("thumbnail") == "true" and (small := images.thumbnail(file.data, file.type)):
        return httpx.Response(200, content=small, headers={"Content-Type": "image/jpeg"})
    media_type = file.type
    if media_type.endswith(ACTIVE_TYPES) and not media_type.startswith("image/"):
        media_type = "application/octet-stream"
    elif media_type.startswith("text/"):
        media_type += "; charset=utf-8"
    return httpx.Response(200, content=file.data, headers={"Content-Type": media_type})


def _path(file: File) -> str:
    return f"attachments/{file.id}/{file.filename}"


def _record(memo: Memo) -> Json:
    optional = {
        "tags": memo.reading.tags,
        "location": memo.location,
        "space": memo.space and {"uid": memo.space.id, "title": memo.space.title},
        "parent": memo.parent and memo.parent.id,
        "relations": [{"type": "REFERENCE", "memo": target.id} for target in memo.references],
        "attachments": [
            {
                "uid": file.id,
                "filename": file.filename,
                "type": file.type,
                "size": len(file.data),
                "createTime": stamp(file.created),
                "path": _path(file),
                "sha256": hashlib.sha256(file.data).hexdigest(),
            }
            for file in memo.files
        ],
        "reactions": [
            {"reactionType": each.kind, "creator": each.creator.username, "createTime": stamp(each.created)}
            for each in memo.reactions
        ],
    }
    return {
        "uid": memo.id,
        "creator": memo.creator.username,
        "createTime": stamp(memo.created),
        "updateTime": stamp(memo.updated),
        "state": "ARCHIVED" if memo.archived else "NORMAL",
        "visibility": memo.visibility,
        "pinned": memo.pinned,
        "contentPath": f"memos/{memo.id}.md",
    } | {key: value for key, value in optional.items() if value}


def _archive(call: Call, user: User) -> httpx.Response:
    memos = [memo for memo in call.store.memos.values() if memo.creator is user]
    manifest = {
        "format": "memos-export",
        "formatVersion": "1.0",
        "generator": {"name": "memos", "version": call.store.version},
        "exportTime": stamp(call.store.now()),
        "scope": {"kind": "USER", "user": {"username": user.username, "displayName": ""}},
        "counts": {"memos": len(memos), "attachments": sum(len(memo.files) for memo in memos)},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        for memo in memos:
            archive.writestr(f"memos/{memo.id}.json", json.dumps(_record(memo)))
            archive.writestr(f"memos/{memo.id}.md", memo.content)
            for file in memo.files:
                archive.writestr(_path(file), file.data)
    headers = {"Content-Type": "application/vnd.usememos.export+zip"}
    return httpx.Response(200, content=packed.getvalue(), headers=headers)


@route("GET /users/{}:exportMemos", on=("0.31",), budget="archive_user")
def export_own(call: Call, username: str) -> httpx.Response:
    return _archive(call, access.oneself(call, username))


@route("GET /users/{}:exportMemos", on=("0.30",))
def export_missing(call: Call, username: str) -> Json:
    """0.30 takes the whole segment for a user's name."""
    raise Refusal(Code.NOT_FOUND, "user not found")


@file_route("GET /users/{}/export", access="open", on=("26.11",), budget="archive_user")
@file_route("HEAD /users/{}/export", access="open", on=("26.11",))
def export_as_admin(call: Call, username: str) -> httpx.Response:
    if not call.user.admin:
        raise access.denied(call)
    user = access.any_user(call, username)
    response = httpx.Response(200) if call.request.method == "HEAD" else _archive(call, user)
    filename = f"memos-export-{username}-{moment(call.store.now()):%Y%m%dT%H%M%SZ}.zip"
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response
