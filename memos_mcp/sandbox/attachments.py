"""Attachments: uploading whole or in chunks, listing, renaming and deleting."""

import mimetypes

from . import access, images, limits, links, shapes
from .filters import file_filter
from .store import File, Json, Upload, random_id
from .wire import Call, Code, Refusal, Routes, bare_id, blob, chosen_id, integer

route = Routes()
MAX_OPEN_UPLOADS = 8
IDLE_SECONDS = 30 * 60
MAX_NAME_BYTES = 255 - 48  # on disk, Memos puts a time and a UUID before the name


def _filename(given: Json) -> str:
    filename: str = given.get("filename", "")
    if not filename:
        raise Refusal(Code.INVALID, "filename is required")
    if "/" in filename or "\\" in filename or filename != filename.strip(". "):
        raise Refusal(Code.INVALID, "filename contains invalid characters or format")
    return filename


def _draft(call: Call, given: Json, given_id: str | None, size: int) -> File:
    filename, now = _filename(given), call.store.now()
    media_type = given.get("type") or mimetypes.guess_type(filename)[0] or "application/octet-stream"
    media_type = media_type.partition(";")[0].strip().lower()
    if "/" not in media_type:
        raise Refusal(Code.INVALID, "invalid MIME type format")
    limits.check_upload(call, size)
    if "memo" in given:
        access.own_memo(call, bare_id(given["memo"], "memos"))
    return File(next(call.store.rows), chosen_id(given_id), call.user, filename, media_type, b"", now, now)


def _create(call: Call, given: Json, given_id: str | None, data: bytes) -> File:
    file = _draft(call, given, given_id, len(data))
    if len(file.filename.encode()) > MAX_NAME_BYTES:
        raise Refusal(Code.INTERNAL, "failed to save attachment blob: file name too long")
    if file.id in call.store.files:
        raise Refusal(Code.INTERNAL, "failed to create attachment: UNIQUE constraint failed: attachment.uid")
    file.data = images.as_stored(data, file.type)
    call.store.files[file.id] = file
    if "memo" in given:
        file.move_to(access.any_memo(call, bare_id(given["memo"], "memos")))
        assert file.memo
        file.memo.files.sort(key=lambda each: -each.updated)
    return file


@route("POST /attachments", budget="upload_user")
def create_attachment(call: Call) -> Json:
    file = _create(call, call.body, call.query.get("attachmentId"), blob(call.body.get("content", "")))
    return shapes.file(call, file, with_memo=False)


def _start_upload(call: Call, spec: Json) -> str:
    uploads, size = call.store.uploads, integer(spec.get("totalSize", 0))
    _draft(call, spec.get("attachment", {}), spec.get("attachmentId"), size)
    if sum(each.owner is call.user and not each.result for each in uploads.values()) >= MAX_OPEN_UPLOADS:
        raise Refusal(Code.EXHAUSTED, "too many active uploads")
    upload_id = random_id()
    uploads[upload_id] = Upload(call.user, spec, size, call.store.now())
    return upload_id


def _append(upload: Upload, offset: int, data: bytes) -> None:
    if data and offset == upload.last_offset and upload.data[offset:] == data:
        return  # the last chunk, sent again
    if offset != len(upload.data):
        raise Refusal(Code.OUT_OF_RANGE, f"write_offset must be {len(upload.data)}")
    if offset + len(data) > upload.size:
        raise Refusal(Code.INVALID, "data exceeds total_size")
    if data:
        upload.last_offset = offset
        upload.data += data


@route("POST /attachments:upload", on=("0.31", "26.11"), budget="upload_user")
def upload_chunk(call: Call) -> Json:
    store, body, data = call.store, call.body, blob(call.body.get("data", ""))
    if ("spec" in body) == ("uploadId" in body):
        raise Refusal(Code.INVALID, "give either spec or upload_id")
    if len(data) > store.settings.chunk_bytes:
        raise Refusal(Code.EXHAUSTED, "chunk is too large")
    store.uploads = {key: up for key, up in store.uploads.items() if store.now() - up.touched < IDLE_SECONDS}
    upload_id = _start_upload(call, body["spec"]) if "spec" in body else body["uploadId"]
    upload = store.uploads.get(upload_id)
    if not upload or upload.owner is not call.user:
        raise Refusal(Code.NOT_FOUND, "upload not found or expired")
    upload.touched = store.now()
    if data or body.get("finishWrite"):
        _append(upload, integer(body.get("writeOffset", 0)), data)
    if body.get("finishWrite") and not upload.result:
        if len(upload.data) != upload.size:
            raise Refusal(Code.PRECONDITION, "upload is incomplete")
        spec = upload.spec
        upload.result = _create(call, spec["attachment"], spec.get("attachmentId"), bytes(upload.data))
    return {
        "uploadId": upload_id,
        "committedSize": str(len(upload.data)),
        "maxChunkSize": store.settings.chunk_bytes,
    } | ({"attachment": shapes.file(call, upload.result, with_memo=False)} if upload.result else {})


@route("GET /attachments")
def list_attachments(call: Call) -> Json:
    store, matches = call.store, file_filter(call, call.query.get("filter", ""))
    files = [
        file
        for file in store.files.values()
        if (access.may_read(call, file.memo) if store.v26 and file.memo else file.creator is call.user)
        and matches(file)
    ]
    files.sort(key=lambda file: -file.updated)
    if store.v26:
        page, token = call.page(files)
    else:
        # The token is a bare offset, and a full last page still has one.
        size, offset = call.page_size(), integer(call.query.get("pageToken") or 0)
        page = files[offset : offset + size]
        token = str(offset + size) if len(page) == size else ""
    return {"attachments": [shapes.file(call, file) for file in page], "nextPageToken": token}


@route("GET /attachments/{}", access="public")
def get_attachment(call: Call, file_id: str) -> Json:
    return shapes.file(call, access.readable_file(call, file_id))


@route("PATCH /attachments/{}")
def rename_attachment(call: Call, file_id: str) -> Json:
    file = access.any_file(call, file_id)
    access.require_owner(call, file.creator)
    if "filename" in call.mask():
        file.filename = _filename(call.body)
    file.updated = call.store.now()
    return shapes.file(call, file)


def _deletable(call: Call, file_id: str) -> File:
    file = access.any_file(call, file_id)
    if file.creator is not call.user and not call.user.admin:
        raise Refusal(Code.NOT_FOUND, "attachment not found")
    if file.memo and file.id in links.shown_files(call, file.memo.content):
        raise Refusal(Code.PRECONDITION, "attachment is referenced by the memo's content")
    return file


@route("DELETE /attachments/{}")
def delete_attachment(call: Call, file_id: str) -> Json:
    call.store.delete_file(_deletable(call, file_id))
    return {}


@route("POST /attachments:batchDelete")
def delete_attachments(call: Call) -> Json:
    names = call.body.get("names", [])
    if not 1 <= len(names) <= 100:
        raise Refusal(Code.INVALID, "give 1 to 100 names")
    for file in {_deletable(call, bare_id(name, "attachments")) for name in names}:
        call.store.delete_file(file)
    return {}
