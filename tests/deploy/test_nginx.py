"""The shipped nginx configuration, run for real in front of two replicas."""

import asyncio
import base64
import re
import socket
from contextlib import ExitStack

import httpx
import httpx2
import pytest

from tests.server.oauth.flow import App, returned, submit
from tests.support.command import run
from tests.support.instances import free_port
from tests.support.loopback import serving
from tests.support.served import http_client, served, web
from tests.support.wire import is_write

pytestmark = [pytest.mark.external, pytest.mark.releases("0.30", "dev")]

USERS = 50
APPENDS = 3


@pytest.fixture
def replicas(memos, tmp_path):
    """Each has a state folder of its own, as on two hosts, so only nginx's hash keeps writes in order."""
    with ExitStack() as stack:

        def start(*, relay=False):
            url = memos.serve(relay=relay)
            return [
                stack.enter_context(served(env={"MEMOS_URL": url, "XDG_STATE_HOME": str(tmp_path / name)}))
                for name in "ab"
            ]

        yield start


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.content[0].text


async def post(proxy, token, tool, **arguments):
    """One call as one POST, with no client in between that might retry it."""
    message = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": tool, "arguments": arguments},
    }
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    async with web(headers=headers) as http:
        return await http.post(proxy.endpoint, json=message)


async def test_fifty_users_at_once_and_then_with_one_replica_stopped(memos, replicas, nginx):
    first, second = replicas()
    proxy = nginx(first.port, second.port)
    users = [memos.other_user() for _ in range(USERS)]
    diaries = [user.add(f"diary of person{number}x") for number, user in enumerate(users)]

    async def visit(number, stage):
        user, memo = users[number], diaries[number]
        async with http_client(proxy.endpoint, user.token, era=("auto", "legacy")[number % 2]) as client:
            await everyone_is_connected.wait()
            answers = await asyncio.gather(
                call(client, "search_memos", query="diary"),
                call(client, "get_memo", memo=memo),
                *(
                    call(
                        client, "edit_memo_content", memo=memo, mode="append", text=f"{stage}{line}-{number}"
                    )
                    for line in range(APPENDS)
                ),
            )
        assert all(memo in answer for answer in answers)
        assert set(re.findall(r"person(\d+)x", "".join(answers))) == {str(number)}

    def users_of(replica):
        return {user.user for user in users if re.search(rf"\b{user.user}\b", replica.log)}

    everyone_is_connected = asyncio.Barrier(USERS)
    await asyncio.gather(*(visit(number, "both") for number in range(USERS)))
    assert users_of(first) and users_of(second) and not users_of(first) & users_of(second)

    assert first.stop() == 0
    await asyncio.gather(*(visit(number, "one") for number in range(USERS)))
    assert len(users_of(second)) == USERS
    assert [(first.port, "502"), (second.port, "200")] in proxy.attempts()

    for number, (user, memo) in enumerate(zip(users, diaries, strict=True)):
        expected = [f"{stage}{line}-{number}" for stage in ("both", "one") for line in range(APPENDS)]
        assert sorted(user.content(memo).removeprefix(f"diary of person{number}x").split()) == expected
        assert user.token not in proxy.log + first.log + second.log


async def test_a_replica_that_dies_in_a_write_does_not_double_it(memos, replicas, nginx):
    pair = replicas(relay=True)
    proxy = nginx(*(replica.port for replica in pair))
    memo = memos.add("milk")
    await post(proxy, memos.token, "get_memo", memo=memo)
    port = int(proxy.wait_for(r'/mcp 200 .* replica="127.0.0.1:(\d+)"')[1])
    [victim] = [replica.process for replica in pair if replica.port == port]

    def die_once_it_is_written(request):
        response = memos.router.exchange(request, by_product=True)
        victim.kill()
        return response

    memos.inject(die_once_it_is_written, when=is_write)
    with pytest.raises(httpx2.RemoteProtocolError):
        await post(proxy, memos.token, "edit_memo_content", memo=memo, mode="append", text="eggs")

    assert "eggs" in (await post(proxy, memos.token, "get_memo", memo=memo)).text
    assert memos.content(memo).split() == ["milk", "eggs"]


async def test_a_sign_in_begun_on_one_replica_ends_on_the_other(memos, nginx, tmp_path):
    ports = free_port(), free_port()
    proxy = nginx(*ports)
    run("secret", tmp_path / "key")
    flags = ["--url", memos.serve(), "--oauth", "--public-url", proxy.url, "--secret-file", tmp_path / "key"]
    async with web(base_url=proxy.url) as browser:
        with served(*flags, port=ports[0]):
            app = await App.on(browser)
            page = await app.page(state="s" * 4000)
        with served(*flags, port=ports[1]):
            code = returned(await submit(browser, page, memos.token))["code"]
            tokens = (await app.exchange(code)).json()
            await post(proxy, tokens["access_token"], "create_memo", content="signed in")
    assert [memo["content"] for memo in memos.all()] == ["signed in"]
    assert len(str(page.url)) > 4096, "longer than nginx's default buffer"
    assert not [secret for secret in (memos.token, code, tokens["access_token"]) if secret in proxy.log]


@pytest.mark.parametrize("failure", ["hangs up", "502", "503"])
def test_a_request_that_a_replica_received_is_never_sent_to_another(nginx, failure):
    received = []

    def replica(request):
        if request.method == "GET":
            return httpx.Response(200)
        received.append(request.content)
        if failure == "hangs up":
            raise httpx.ReadError("gone")
        return httpx.Response(int(failure))

    with serving(replica) as one, serving(replica) as other:
        proxy = nginx(httpx.URL(one).port, httpx.URL(other).port)
        # In one piece: nginx does not keep a body that trickles in, and so could not replay it anyway.
        with socket.create_connection(("127.0.0.1", httpx.URL(proxy.url).port), timeout=60) as connection:
            connection.sendall(b"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\nonce")
            status = connection.recv(1024).split()[1].decode()
    assert (status, received) == ("503" if failure == "503" else "502", [b"once"])


async def test_the_largest_upload_passes_and_refusals_keep_their_status(memos, replicas, nginx):
    proxy = nginx(*(replica.port for replica in replicas()))
    data = bytes(range(250)) * 48_000
    upload = {"filename": "big.bin", "base64": base64.b64encode(data).decode()}

    assert (await post(proxy, "wrong", "upload_attachment", **upload)).status_code == 401
    assert (await post(proxy, memos.token, "create_memo", content="x" * 2**24)).status_code == 413
    answer = await post(proxy, memos.token, "upload_attachment", memo=memos.add("files"), **upload)
    assert [memos.file(file) == data for file in memos.files()] == [True], answer.text


async def test_replicas_get_the_whole_address_the_host_and_the_clients_ip(nginx):
    def echo(request):
        return httpx.Response(200, json={"target": request.url.raw_path.decode(), **request.headers})

    with serving(echo) as one, serving(echo) as other:
        proxy = nginx(httpx.URL(one).port, httpx.URL(other).port)
        # The client made up the first address; the proxy that ends TLS added the second.
        headers = {"Host": "mcp.example.com:8443", "X-Forwarded-For": "192.0.2.1, 198.51.100.7"}
        async with web(headers=headers) as http:
            seen = (await http.get(f"{proxy.url}/authorize?state=a%20b")).json()
    assert seen["target"] == "/authorize?state=a%20b"
    assert (seen["host"], seen["x-forwarded-for"]) == ("mcp.example.com:8443", "198.51.100.7")


async def test_no_secret_is_logged_even_when_requests_fail(nginx):
    headers = {
        "Authorization": "Bearer SECRET",
        "Referer": "https://example.com/?SECRET",
        "Cookie": "a=SECRET",
    }
    with serving(lambda _: httpx.Response(200)) as url, serving(lambda _: httpx.Response(200)) as other:
        proxy = nginx(httpx.URL(url).port, httpx.URL(other).port)
        async with web(headers=headers) as http:
            assert (await http.get(f"{proxy.url}/authorize?state=SECRET")).status_code == 200
    async with web(headers=headers) as http:
        assert (await http.post(f"{proxy.url}/mcp/SECRET?token=SECRET", content="SECRET")).status_code == 502
        assert (await http.post(f"{proxy.url}/SECRET?SECRET", content=bytes(2**24 + 1))).status_code == 413
        assert (await http.get(f"{proxy.url}/token?code=SECRET{'x' * 20_000}")).status_code == 414
    proxy.wait_for(" 414 ")
    assert all(line in proxy.log for line in ("GET /authorize 200", "POST /mcp 502", "POST - 413"))
    assert "SECRET" not in proxy.log
