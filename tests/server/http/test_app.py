import base64
import random

import pytest

from memos_mcp.errors import SetupError
from memos_mcp.server.http.endpoint import MAX_BODY_BYTES
from memos_mcp.server.http.site import Site
from tests.server.http.hosting import ACCEPT, call, rpc, status

pytestmark = pytest.mark.releases("0.31")

PUBLIC = "https://mcp.example"


async def test_both_spellings_of_the_endpoint_serve_and_keep_no_session(simulated, host):
    async with host() as http:
        for path in ("/mcp", "/mcp/"):
            response = await rpc(http, simulated.token, path=path)
            assert response.status_code == 200
            assert "mcp-session-id" not in response.headers
        assert (await http.get("/healthz")).text == "ok"
        lost = await http.get("/sse")
        assert (lost.status_code, "/mcp" in lost.text) == (404, True)


@pytest.mark.parametrize(
    ("settings", "served", "refused"),
    [
        (
            {},
            ["localhost", "LOCALHOST:9", "127.0.0.1:8787", "[::1]:8787"],
            ["other.example", "localhost.other.example", "127.0.0.1.other.example", "a@localhost", "[", ""],
        ),
        ({"public_url": "https://MCP.example:8443/notes"}, ["mcp.example", "localhost"], ["other.example"]),
        ({"public_url": "https://bücher.example"}, ["xn--bcher-kva.example"], ["bucher.example"]),
        ({"host": "0.0.0.0"}, ["replica-1:8787", "other.example"], []),
    ],
)
async def test_hosts(simulated, host, settings, served, refused):
    async with host(**settings) as http:
        for name in served:
            assert await status(http, simulated.token, headers={"Host": name}) == 200, name
        for name in refused:
            response = await rpc(http, simulated.token, headers={"Host": name})
            assert (response.status_code, "--public-url" in response.text) == (421, True), name


@pytest.mark.parametrize(
    ("settings", "served", "refused"),
    [
        ({}, ["http://localhost:6274", "http://127.0.0.1:8787"], ["http://localhost.other.example"]),
        ({"public_url": f"{PUBLIC}:443/notes"}, [PUBLIC], ["http://mcp.example", f"{PUBLIC}:8443"]),
        ({"host": "0.0.0.0"}, ["http://127.0.0.1:8787"], ["http://127.0.0.1:6274"]),
        ({"host": "0.0.0.0", "public_url": PUBLIC}, [PUBLIC], ["http://localhost:6274"]),
    ],
)
async def test_origins(simulated, host, settings, served, refused):
    async with host(token=simulated.token, **settings) as http:
        for origin in served:
            assert await status(http, simulated.token, headers={"Origin": origin}) == 200, origin
        for origin in [*refused, "https://other.example", "null", ""]:
            assert await status(http, simulated.token, headers={"Origin": origin}) == 403, origin
        asked = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
        assert "access-control-allow-origin" not in (await http.options("/mcp", headers=asked)).headers


@pytest.mark.parametrize("given", ["/notes", "/notes/mcp"])
async def test_a_proxy_may_keep_or_strip_the_sub_path(simulated, host, given):
    async with host(public_url=PUBLIC + given) as http:
        for path in ("/notes/mcp", "/notes/mcp/", "/mcp"):
            assert await status(http, simulated.token, path=PUBLIC + path) == 200
        assert (await http.get(f"{PUBLIC}/notes/healthz")).status_code == 200
        assert await status(http, simulated.token, path=f"{PUBLIC}/other/mcp") == 404


def test_a_public_url_that_cannot_be_is_refused():
    with pytest.raises(SetupError, match="--public-url"):
        Site.of("127.0.0.1", "https://mcp.example:99999")


@pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28"])
async def test_malformed_requests_get_a_4xx(simulated, host, version):
    headers = ACCEPT | {
        "Authorization": f"Bearer {simulated.token}",
        "Content-Type": "application/json",
        "MCP-Protocol-Version": version,
    }
    async with host() as http:
        for body in (b"", b"{", b"\xff\xfe", b"[]", b"7", b'{"id": 1}', b"[" * 100_000):
            assert (await http.post("/mcp", content=body, headers=headers)).status_code == 400, body[:9]
        as_text = await http.post("/mcp", content=b"{}", headers=headers | {"Content-Type": "text/plain"})
        assert as_text.status_code in (400, 415)
        for method in ("GET", "DELETE", "PUT"):
            assert (await http.request(method, "/mcp", headers=headers)).status_code == 405


async def test_an_oversized_request_is_refused_unread(simulated, host):
    sent = 0

    async def endless():
        nonlocal sent
        while True:
            sent += 2**20
            yield bytes(2**20)

    headers = ACCEPT | {"Authorization": f"Bearer {simulated.token}", "Content-Type": "application/json"}
    async with host() as http:
        declared = {"Content-Length": str(MAX_BODY_BYTES + 1)}
        refused = await http.post("/mcp", content=endless(), headers=headers | declared)
        assert (refused.status_code, "16 MiB" in refused.text, sent) == (413, True, 0)
        assert ((await http.post("/mcp", content=endless())).status_code, sent) == (401, 0)
        assert (await http.post("/mcp", content=endless(), headers=headers)).status_code == 413
        assert sent == MAX_BODY_BYTES + 2**20


@pytest.mark.releases("0.30")
async def test_a_file_of_12_mb_fits(memos, host):
    data = random.Random(1).randbytes(12_000_000)
    async with host() as http:
        await call(
            http, memos.token, "upload_attachment", base64=base64.b64encode(data).decode(), filename="big.bin"
        )
    assert memos.file(memos.files()[0]) == data
