"""Streams: whole or an error, small in memory, and never a credential to another origin."""

import json
import tracemalloc

import httpx
import pytest

from memos_client.errors import NetworkError, UnexpectedResponse
from memos_mcp.api.models import Upload
from memos_mcp.errors import Refused
from tests.api.support import collect, drain, path_ends

pytestmark = pytest.mark.releases("0.31")

HEADERS = (("CF-Access-Client-Id", "the-id"), ("CF-Access-Client-Secret", "the-secret"))
BARE = {"host", "user-agent", "accept", "accept-encoding", "connection"}


def redirect(target):
    return httpx.Response(307, headers={"Location": target})


@pytest.fixture
async def guarded(memos, gateway_to):
    """An account behind an access proxy."""
    return await gateway_to(memos.url, headers=HEADERS).connect(memos.token)


async def test_extra_headers_go_to_memos_and_nothing_follows_a_redirect_abroad(memos, guarded):
    file = await guarded.get_attachment(memos.attach(None, "a.txt", "text"))
    memos.inject(redirect("moved"), when=path_ends("/file"))
    memos.inject(redirect("https://bucket.test/key?signature=1"), when=path_ends("/moved"))
    bucket = memos.router.get("https://bucket.test/key?signature=1").respond(content=b"text")
    assert await drain(guarded.download(file)) == b"text"
    assert all(request.headers[name] == value for request in memos.requests for name, value in HEADERS)
    assert memos.token in memos.requests[-1].headers["authorization"]
    assert set(bucket.calls.last.request.headers) <= BARE


async def test_an_api_redirect_is_not_followed(memos, api):
    elsewhere = memos.router.route(host="elsewhere.test").respond(json={})
    memos.inject(redirect("https://elsewhere.test/api/v1/memos/any"))
    with pytest.raises(UnexpectedResponse, match=r"redirect to https://elsewhere\.test"):
        await api.delete_memo("any")
    assert not elsewhere.called


async def test_an_external_link_is_fetched_bare(simulated, guarded):
    site = simulated.router.get("https://site.test/a.png").respond(content=b"picture")
    file = simulated.sandbox.add_external_file(
        simulated.add("x"), "a.png", "image/png", "https://site.test/a.png"
    )
    assert await drain(guarded.download(await guarded.get_attachment(file))) == b"picture"
    assert set(site.calls.last.request.headers) <= BARE


async def test_fetch_sends_no_credentials_even_to_memos(memos, guarded):
    file = memos.attach(None, "a.txt", "private")
    with pytest.raises(Refused, match="HTTP 401"):
        async with guarded.fetch(f"{memos.url}/file/attachments/{file}/a.txt"):
            pass
    assert set(memos.requests[-1].headers) <= BARE


@pytest.mark.parametrize(
    ("disposition", "filename"),
    [
        ("", "my plan.txt"),
        ("attachment; filename*1*", "my plan.txt"),
        ("attachment; filename*=UTF-8''%E9%A2%84%E7%AE%97.txt", "预算.txt"),
    ],
)
async def test_fetch_tells_name_type_and_size(memos, gateway, disposition, filename):
    headers = {"Content-Type": "Text/Plain; charset=utf-8", "Content-Disposition": disposition}
    memos.router.get("https://site.test/short").mock(redirect("https://cdn.test/my%20plan.txt"))
    memos.router.get("https://cdn.test/my%20plan.txt").respond(content=b"text", headers=headers)
    async with gateway.fetch(" https://site.test/short ") as file:
        assert (file.filename, file.type, file.size) == (filename, "text/plain", 4)
        assert await collect(file.chunks) == [b"text"]


@pytest.mark.parametrize(
    "url",
    [
        "file:///notes.txt",
        "site.test/a",
        "https://",
        "https://site.test:99999/",
        "https://site.test/to-file",
        "https://site.test/loop",
        "https://site.test/to-nowhere",
        "https://me:hunter2@site.test/missing?key=hunter2",
    ],
)
async def test_fetch_refuses(memos, gateway, url):
    memos.router.get(host="site.test", path="/to-file").mock(redirect("file:///notes.txt"))
    memos.router.get(host="site.test", path="/to-nowhere").mock(redirect("https://xn--"))
    memos.router.get(host="site.test", path="/loop").mock(redirect("/loop"))
    memos.router.get(host="site.test", path="/missing").respond(404)
    with pytest.raises(Refused) as caught:
        async with gateway.fetch(url):
            pass
    assert "hunter2" not in str(caught.value)


async def test_a_short_file_or_a_page_in_its_place_is_an_error(memos, api):
    file = await api.get_attachment(memos.attach(None, "a.txt", "0123456789"))
    memos.inject(httpx.Response(200, content=b"01234"))
    with pytest.raises(NetworkError, match="cut short after 5 of 10 bytes"):
        await drain(api.download(file))
    memos.inject("html_200")
    with pytest.raises(UnexpectedResponse, match="a web page"):
        await drain(api.download(file))


async def test_a_zip_without_its_end_is_an_error(simulated, api):
    archive = await drain(api.download_export())
    simulated.inject(httpx.Response(200, content=archive[:-1]))
    with pytest.raises(NetworkError, match="cut short"):
        await drain(api.download_export())


class Forgetful(httpx.AsyncBaseTransport):
    """A Memos that keeps no byte, so that the memory in use is ours."""

    def __init__(self, version, size):
        self.version, self.size, self.received = version, size, 0

    async def _file(self):
        for _ in range(self.size // 2**16):
            yield bytes(2**16)

    async def handle_async_request(self, request):
        file = {"name": "attachments/big", "size": str(self.size)}
        async for chunk in request.stream:
            self.received += len(chunk)
        if request.url.path.startswith("/file/"):
            return httpx.Response(200, content=self._file())
        body = {
            "/api/v1/instance/profile": {"version": self.version},
            "/api/v1/auth/me": {"user": {"username": "alice"}},
            "/api/v1/attachments": file,
            "/api/v1/attachments:upload": {"uploadId": "1", "maxChunkSize": 2**21, "attachment": file},
        }.get(request.url.path)
        return httpx.Response(200 if body else 404, content=json.dumps(body))


@pytest.mark.parametrize("version", ["0.30.0", "0.31.0"])
async def test_25_mb_go_up_and_down_in_a_few(gateway_to, tmp_path, version):
    path, size = tmp_path / "big.bin", 25 * 2**20
    path.write_bytes(bytes(size))
    server = Forgetful(version, size)
    api = await gateway_to("http://memos.test", transport=server).connect("token")
    tracemalloc.start()
    try:
        file = await api.upload(
            "big", Upload(filename="big.bin", type="", size=size, open=lambda: path.open("rb")), memo=None
        )
        async with api.download(file) as chunks:
            assert sum([len(chunk) async for chunk in chunks]) == size
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert server.received > size * 4 / 3
    assert peak < 5 * 2**20
