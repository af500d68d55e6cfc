"""Attachments and exports by raw REST."""

import base64
import io
import json
import zipfile

import pytest
from PIL import Image, ImageCms

from tests.support.memos import id_of


def picture(kind, **options):
    encoded = io.BytesIO()
    Image.new("RGB", (1200, 800), "teal").save(encoded, kind, **options)
    return encoded.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def test_the_creation_reply_lacks_the_memo_and_guesses_the_type(memos):
    memo = memos.add("a")
    file = memos.json(
        "POST", "/attachments", {"filename": "a.txt", "content": "aGk=", "memo": f"memos/{memo}"}
    )
    assert (file["type"], file["size"], "memo" in file) == ("text/plain", "2", False)
    assert ("motionMedia" in file) == (memos.release == "0.30")
    assert memos.json("GET", f"/{file['name']}")["memo"] == f"memos/{memo}"


def test_uploads_that_are_refused(memos):
    def status(attachment_id=None, **fields):
        body = {"filename": "a.txt", "content": "aGk="} | fields
        return memos.request("POST", "/attachments", body, attachmentId=attachment_id).status_code

    assert {status(filename=name) for name in ("", "a/b", "a\\b", ".env", "a.", " a")} == {400}
    assert (status(memo=""), status(memo="memos/missing"), status(content="?")) == (400, 404, 400)
    assert (status(filename="a" * 207), status(filename="a" * 208)) == (200, 500)
    assert (status("twice"), status("twice")) == (200, 500)


def test_setting_attachments_keeps_their_order_and_deletes_the_rest(memos):
    memo = memos.add("a")
    first, second, third = (memos.attach(memo, f"{name}.txt", name) for name in "abc")
    assert [id_of(file) for file in memos.patch(memo, attachments=[third, first])["attachments"]] == [
        third,
        first,
    ]
    assert memos.file(second) is None
    memos.delete(memo)
    assert memos.files() == []


def test_0_30_takes_a_file_away_from_another_memo(memos):
    owner, taker = memos.add("a"), memos.add("b")
    body = {"attachments": [{"name": f"attachments/{memos.attach(owner, 'a.txt', 'a')}"}]}
    response = memos.request("PATCH", f"/memos/{taker}/attachments", body)
    expected = (200, 0) if memos.release == "0.30" else (400, 1)
    assert (response.status_code, len(memos.get(owner)["attachments"])) == expected


def test_the_file_route(memos):
    file = memos.attach(None, "page.html", "<p>hi</p>")
    served = memos.request("GET", f"/file/attachments/{file}/any-name")
    assert (served.content, served.headers["Content-Type"]) == (b"<p>hi</p>", "application/octet-stream")
    assert memos.request("GET", f"/file/attachments/{file}").status_code == (
        404 if memos.release == "0.30" else 200
    )
    assert memos.request("GET", f"/file/attachments/{file}/x", token="").status_code == 401
    refused = memos.other_user().request("GET", f"/file/attachments/{file}/x")
    assert (refused.status_code, list(refused.json())) == (403, ["message"])


def test_a_thumbnail_may_be_the_original(memos):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pictures = {
        "plain.png": picture("PNG"),
        "photo.jpg": picture("JPEG"),
        "profiled.png": picture("PNG", icc_profile=profile),
        "still.gif": picture("GIF"),
    }
    seen = []
    for name, data in pictures.items():
        reply = memos.request(
            "GET", f"/file/attachments/{memos.attach(None, name, data)}/x", thumbnail="true"
        )
        with Image.open(io.BytesIO(reply.content)) as image:
            seen.append((image.format, image.width))
    assert seen == [("JPEG", 600), ("JPEG", 600), ("PNG", 1200), ("GIF", 1200)]


def test_a_jpeg_is_encoded_again_but_a_png_is_not(memos):
    jpeg, png = picture("JPEG", quality=50), picture("PNG")
    assert memos.file(memos.attach(None, "a.jpg", jpeg)) != jpeg
    assert memos.file(memos.attach(None, "a.png", png)) == png


def test_an_inline_image_must_be_attached_and_then_cannot_be_deleted(memos):
    memo = memos.add("a")
    own, loose = memos.attach(memo, "a.png", picture("PNG")), memos.attach(None, "b.png", picture("PNG"))

    def show(target):
        body = {"content": f"![](/file/attachments/{target})"}
        return memos.request("PATCH", f"/memos/{memo}", body, updateMask="content").json().get("code")

    codes = [show(f"{loose}/b.png"), show(f"{own}/a.png?thumbnail=true"), show(f"{own}/a.png")]
    codes.append(memos.request("DELETE", f"/attachments/{own}").json().get("code"))
    assert codes == ([9, 3, None, 9] if memos.has("checked_images") else [None] * 4)


def test_listing_attachments(memos):
    memos.attach(memos.add("a"), "Report.pdf", "a")
    memos.attach(None, "notes.txt", "b")
    other = memos.other_user()
    other.attach(other.add("c", visibility="PROTECTED"), "theirs.txt", "c")

    def names(source=None):
        return sorted(
            file["filename"] for file in memos.json("GET", "/attachments", filter=source)["attachments"]
        )

    assert names() == ["Report.pdf", "notes.txt"] + ["theirs.txt"] * (memos.release == "26.11")
    assert names('filename.contains("report")') == names('mime_type in ["application/pdf"]') == ["Report.pdf"]
    assert names("memo_id == null") == ["notes.txt"]
    full_page = memos.json("GET", "/attachments", pageSize=len(names()))
    assert full_page["nextPageToken"] == ("" if memos.release == "26.11" else "2")


def test_a_chunked_upload_is_sequential_and_its_last_call_can_be_repeated(memos):
    def send(**body):
        return memos.request("POST", "/attachments:upload", body)

    started = send(spec={"attachment": {"filename": "a.txt"}, "totalSize": "4"}, writeOffset="0")
    if not memos.has("chunked_upload"):
        assert started.status_code == 404
        return
    upload = started.json()["uploadId"]
    assert send(uploadId=upload, writeOffset="2", data=encoded(b"cd")).json()["code"] == 11
    assert send(uploadId=upload, writeOffset="0", data=encoded(b"ab")).json()["committedSize"] == "2"
    assert send(uploadId=upload).json()["committedSize"] == "2"
    replies = [
        send(uploadId=upload, writeOffset="2", data=encoded(b"cd"), finishWrite=True) for _ in range(2)
    ]
    assert replies[0].json() == replies[1].json()
    assert [memos.file(file) for file in memos.files()] == [b"abcd"]


@pytest.mark.releases("0.31", "26.11")
def test_the_export_holds_archived_memos_comments_and_attached_files(memos):
    memo = memos.add("text\r\n", id="kept", archived=False)
    memos.comment(memo, "comment", id="reply")
    memos.attach(memo, "a.txt", "a", id="file")
    memos.attach(None, "loose.txt", "b")
    memos.patch(memo, archived=True)
    if memos.release == "26.11":
        assert memos.request("GET", f"/file/users/{memos.user}/export").status_code == 403
        response = memos.admin().request("GET", f"/file/users/{memos.user}/export")
    else:
        response = memos.request("GET", f"/users/{memos.user}:exportMemos")
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    assert json.loads(archive.read("manifest.json"))["counts"] == {"memos": 2, "attachments": 1}
    assert (archive.read("memos/kept.md"), archive.read("attachments/file/a.txt")) == (b"text\r\n", b"a")
    assert json.loads(archive.read("memos/reply.json"))["parent"] == "kept"
