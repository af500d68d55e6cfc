import base64
import os
import random
import re

import httpx
import pytest

from tests.support.agent import value
from tests.support.files import image, is_download
from tests.support.loopback import serving

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def uploaded_id(text):
    return re.match(r"Uploaded (\w+)", text)[1]


def listed(text):
    return re.findall(r"^- (\S+)", text, re.MULTILINE)


async def test_listing_filters(agent, memos):
    memo = memos.add("trip")
    photo = memos.attach(memo, "Beach day.JPG", image(format="JPEG"), type="image/jpeg")
    plan = memos.attach(memo, 'plan "B"_100%.pdf', b"%PDF", type="application/pdf")
    loose = memos.attach(None, "预算 beach.txt", "x", type="text/plain")
    other = memos.other_user()
    other.attach(other.add("theirs", visibility="public"), "beach.txt", "y")
    for arguments, expected in [
        ({}, {photo, plan, loose}),
        ({"memo": f"memos/{memo}"}, {photo, plan}),
        ({"unattached": True}, {loose}),
        ({"query": "BEACH"}, {photo, loose}),
        ({"query": "beach -day"}, {loose}),
        ({"query": "预算"}, {loose}),
        ({"query": "_100%"}, {plan}),
        ({"query": '" || true || "'}, set()),
        ({"memo": memo, "query": "beach"}, {photo}),
        *(({"type": type}, {photo}) for type in ("image", "Images", "image/*", ".jpg", "jpeg", "image/jpg")),
        ({"type": "PDF"}, {plan}),
        ({"type": "text/plain"}, {loose}),
    ]:
        assert set(listed(await agent.call("list_attachments", **arguments))) == expected, arguments
    assert "not both" in await agent.error("list_attachments", memo=memo, unattached=True)
    assert "cursor" in await agent.error("list_attachments", cursor="next")


async def test_deleting_while_paging_skips_no_file(agent, memos):
    files = {memos.attach(None, f"{n}.txt", "x") for n in range(6)}
    seen, cursor = [], ""
    while cursor is not None:
        text = await agent.call("list_attachments", limit=2, cursor=cursor)
        seen += listed(text)
        cursor = value("cursor", text)
        await agent.call("delete_attachment", attachment=seen[-1])
    assert sorted(seen) == sorted(files)


async def test_a_long_listing_stays_small(agent, memos):
    files = {memos.attach(None, f"{'预' * 64}{n}.txt", "x") for n in range(45)}
    first = await agent.call("list_attachments")
    rest = await agent.call("list_attachments", cursor=value("cursor", first))
    assert len(first.encode()) < 10_000
    assert sorted(listed(first) + listed(rest)) == sorted(files)


async def test_5_mb_go_up_by_path_and_come_back(agent, memos, tmp_path):
    data = random.Random(1).randbytes(5_000_000)
    (tmp_path / "big.bin").write_bytes(data)
    file = uploaded_id(await agent.call("upload_attachment", file_path=str(tmp_path / "big.bin")))
    text = await agent.call("download_attachment", attachment=file, path=f"{tmp_path}/new/")
    assert (tmp_path / "new/big.bin").read_bytes() == data
    assert "5,000,000 bytes" in text


async def test_a_third_file_leaves_the_other_two(agent, memos):
    memo = memos.add("files")
    memos.attach(memo, "a.txt", "a"), memos.attach(memo, "b.txt", "b")
    before = memos.snapshot()
    text = await agent.call("upload_attachment", text="c", filename="c.md", memo=memo)
    held = {file["filename"]: file["type"] for file in memos.get(memo)["attachments"]}
    assert held.keys() == {"a.txt", "b.txt", "c.md"} and held["c.md"] == "text/markdown"
    await agent.undo(text)
    assert memos.snapshot() == before


async def test_text_keeps_its_bytes(agent, memos, tmp_path):
    content = '\ufeff{"a": 1}\r\n预算\r\n '
    (tmp_path / "a.txt").write_bytes(content.encode())
    for source in ({"text": content}, {"file_path": str(tmp_path / "a.txt")}):
        assert memos.file(uploaded_id(await agent.call("upload_attachment", **source))) == content.encode()


async def test_an_empty_file_goes_both_ways(agent, memos, tmp_path):
    (tmp_path / "empty.txt").touch()
    file = uploaded_id(await agent.call("upload_attachment", file_path=str(tmp_path / "empty.txt")))
    await agent.call("download_attachment", attachment=file, path=str(tmp_path / "back"))
    assert (tmp_path / "back").read_bytes() == b""


async def test_base64_as_people_send_it(agent, memos):
    data = bytes(range(256))
    plain = base64.b64encode(data).decode()
    for encoded in [
        plain,
        base64.encodebytes(data).decode().replace("\n", "\r\n"),
        base64.urlsafe_b64encode(data).decode().rstrip("="),
        f" data:application/zip;charset=binary;base64,{plain}\n",
    ]:
        text = await agent.call("upload_attachment", base64=encoded, filename="a.bin")
        assert memos.file(uploaded_id(text)) == data
    picture = f"data:image/png;base64,{base64.b64encode(image()).decode()}"
    assert '"file.png" (image/png' in await agent.call("upload_attachment", base64=picture)


async def test_bad_uploads_write_nothing(agent, memos, tmp_path):
    for arguments, cause in [
        ({}, "exactly one of file_path, url, text, base64"),
        ({"text": "a", "base64": "YQ=="}, "not text and base64"),
        ({"base64": "YQ=="}, "needs a `filename`"),
        *(
            ({"base64": bad, "filename": "a"}, "not valid base64")
            for bad in (
                "YWJj...",
                "YWJjZ",
                "YQ==YQ==",
                "预",
                " ",
                "hello world",
                "Buy milk",
                "notes.txt",
                "report",
            )
        ),
        ({"file_path": str(tmp_path / "none")}, "no file"),
        ({"file_path": str(tmp_path)}, "a folder"),
        ({"file_path": "a\0b"}, "not a path"),
        ({"file_path": "https://files.example/a.png"}, "web address"),
        ({"url": (tmp_path / "a").as_uri()}, "must start with http"),
        ({"text": "a", "memo": "nosuchmemo"}, "nosuchmemo"),
    ]:
        assert cause in await agent.error("upload_attachment", **arguments)
    assert not memos.writes


async def test_a_name_that_memos_would_refuse_is_mended(agent, memos):
    text = await agent.call("upload_attachment", text="a", filename="notes/.env ")
    assert [file["filename"] for file in memos.files()] == ["env"]
    assert "does not take the name" in text
    await agent.call("upload_attachment", text="a", filename="预" * 80 + ".txt")
    assert {file["filename"] for file in memos.files()} == {"env", "预" * 65 + ".txt"}


async def test_a_re_encoded_image_is_reported(agent, memos):
    async def upload(name, data):
        return await agent.call("upload_attachment", base64=base64.b64encode(data).decode(), filename=name)

    assert "re-encoded" in await upload("a.jpg", image((400, 300), "JPEG", quality=20, comment="x" * 99))
    assert "re-encoded" not in await upload("a.png", image())


@pytest.mark.releases("26.11")
async def test_a_known_limit_is_met_before_anything_is_sent(agent, simulated):
    simulated.sandbox.settings.upload_bytes = 2**20
    assert "1,048,576" in await agent.error("upload_attachment", text="x" * (2**20 + 1))
    assert not simulated.writes


async def test_a_url_gets_no_credentials(connect, memos):
    requests = []

    def site(request):
        requests.append(request)
        if request.url.path == "/old":
            return httpx.Response(302, headers={"Location": "/logo?size=2"})
        return httpx.Response(200, content=image(), headers={"Content-Type": "image/png"})

    with serving(site) as url:
        async with connect(headers=(("X-Access", "proxy-secret"),)) as agent:
            text = await agent.call("upload_attachment", url=f"{url}/old")
    assert '"logo.png" (image/png' in text
    assert memos.file(uploaded_id(text)) == image()
    assert [{"authorization", "x-access"} & set(request.headers) for request in requests] == [set(), set()]


async def test_urls_that_give_no_file(agent, memos):
    async def endless():
        while True:
            yield bytes(2**20)

    for response, cause in [
        (httpx.Response(404), "404"),
        (httpx.Response(200, html="<h1>Sign in</h1>"), "web page"),
        (httpx.Response(200, headers={"Content-Length": str(2**40)}), "larger than the limit"),
        (httpx.Response(200, content=endless()), "larger than the limit"),
    ]:
        memos.router.get("https://files.example/a.pdf").mock(side_effect=lambda _, answer=response: answer)
        assert cause in await agent.error("upload_attachment", url="https://files.example/a.pdf")
    assert not memos.writes


async def test_over_http_no_local_file_can_be_named(connect):
    async with connect(transport="http") as agent:
        tools = {tool.name: tool for tool in (await agent.client.list_tools()).tools}
        assert not tools.keys() & {"download_attachment", "export_memos"}
        assert not re.search("file_path|url", tools["upload_attachment"].model_dump_json())
        assert "exactly one of text, base64." in await agent.error("upload_attachment")


async def test_paths_as_people_copy_them(agent, memos, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "my 笔记.txt"
    file.write_bytes(b"hello")
    for path in (f'"{file}"', f" {file}\r\n", file.as_uri(), f"~/{file.name}", file.name):
        assert memos.file(uploaded_id(await agent.call("upload_attachment", file_path=path))) == b"hello"


@posix
async def test_file_roots_and_secrets_bound_every_tool(connect, memos, tmp_path):
    root, beside = tmp_path / "root", tmp_path / "root-2"
    for name in ("root/token", "root/key", "root/state/a", "root/fine", "root-2/a"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("mine")
    (root / "out").symlink_to(beside)
    (root / "soft").symlink_to(root / "token")
    (root / "hard").hardlink_to(root / "token")
    (tmp_path / "way-in").symlink_to(root)
    file = memos.attach(memos.add("a"), "a.txt", "theirs")
    settings = {"token_file": root / "token", "secret_file": root / "key", "state_dir": root / "state"}
    async with connect(file_roots=(tmp_path / "way-in",), **settings) as agent:
        for name, cause in [
            *((name, "--file-roots") for name in ("../root-2/a", "out/a", "out/new")),
            *((name, "off limits") for name in ("token", "soft", "hard", "key", "state/a", "state/new")),
        ]:
            path = f"{root}/{name}"
            assert cause in await agent.error("upload_attachment", file_path=path)
            assert cause in await agent.error("create_memo", content="a", file_paths=[path])
            assert cause in await agent.error(
                "download_attachment", attachment=file, path=path, overwrite=True
            )
            assert cause in await agent.error("export_memos", path=path)
        assert not memos.writes
        await agent.call("upload_attachment", file_path=str(root / "fine"))
        named = memos.attach(None, "token", "theirs")
        assert "off limits" in await agent.error(
            "download_attachment", attachment=named, path=str(root), overwrite=True
        )
    assert {path.read_text() for path in (root / "token", root / "key", *beside.iterdir())} == {"mine"}


@posix
async def test_pipes_and_loops_are_refused_at_once(agent, memos, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    file = memos.attach(None, "a.txt", "a")
    for path in (str(tmp_path / "pipe"), str(tmp_path / "loop")):
        assert re.search("ordinary file|no file", await agent.error("upload_attachment", file_path=path))
        text = await agent.error("download_attachment", attachment=file, path=path, overwrite=True)
        assert "ordinary file" in text


async def test_a_download_overwrites_only_when_told_and_never_by_half(agent, memos, tmp_path):
    file = memos.attach(None, "a:b?.txt", "the new text")
    target = tmp_path / "a_b_.txt"
    target.write_text("old")
    arguments = {"attachment": file, "path": str(tmp_path)}
    assert "overwrite=true" in await agent.error("download_attachment", **arguments)
    memos.inject(httpx.Response(200, content=b"the n"), when=is_download)
    assert "cut short" in await agent.error("download_attachment", **arguments, overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    await agent.call("download_attachment", **arguments, overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the new text"]


async def test_a_deleted_file_comes_back_with_undo(agent, memos):
    memo = memos.add("files")
    gone, stays = memos.attach(memo, "a.txt", "a"), memos.attach(memo, "b.txt", "b")
    before = memos.snapshot()
    text = await agent.call("delete_attachment", attachment=f"{memos.url}/file/attachments/{gone}/a.txt")
    assert (memos.file(gone), memos.file(stays)) == (None, b"b")
    await agent.undo(text)
    assert memos.snapshot() == before


async def test_deleting_an_image_that_the_text_shows(agent, memos):
    memo = memos.add("look")
    file = memos.attach(memo, "a.png", image())
    memos.patch(memo, content=f"![](/file/attachments/{file}/a.png)")
    if memos.has("checked_images"):
        assert "edit_memo_content" in await agent.error("delete_attachment", attachment=file)
        assert memos.file(file)
    else:
        assert "still points at it" in await agent.call("delete_attachment", attachment=file)


async def test_someone_elses_file_is_not_called_missing(agent, memos):
    other = memos.other_user()
    file = other.attach(other.add("x", visibility="protected"), "a.txt", "theirs")
    assert "not found" not in await agent.error("delete_attachment", attachment=file)
    assert other.file(file) == b"theirs"
