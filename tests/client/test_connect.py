import subprocess
import sys
import weakref
from datetime import date
from importlib.resources import files

import httpx
import pytest

from memos_client.client import connect
from memos_client.errors import InvalidId, InvalidInput
from memos_client.urls import base_url, route
from memos_client.v0_31.api.memo import create_memo, list_memos
from memos_client.v0_31.models import Memo
from tests.support.loopback import serving

from .canned import TOKEN, answering


class Pool(httpx.MockTransport):
    def __init__(self):
        super().__init__(self.answer)
        self.requests, self.closed = [], False

    def answer(self, request):
        self.requests.append(request)
        return httpx.Response(200, json={"memos": []}, headers={"Set-Cookie": "session=first"})

    def close(self):
        self.closed = True

    async def aclose(self):
        self.closed = True


@pytest.mark.parametrize(
    ("given", "root"),
    [
        ("https://m.test/", "https://m.test"),
        (" HTTPS://M.test/API/v1/\r\n", "https://m.test"),
        ("http://m.test:5230/api", "http://m.test:5230"),
        ("https://m.test/Notes/api/v1", "https://m.test/Notes"),
        ("https://m.test/myapi", "https://m.test/myapi"),
        ("https://m.test/?filter=tag#top", "https://m.test"),
        ("http://api", "http://api"),
        ("http://[::1]:5230/", "http://[::1]:5230"),
    ],
)
def test_a_pasted_url_is_cleaned(given, root):
    assert base_url(given) == root


@pytest.mark.parametrize(
    "given",
    ["", "m.test", "localhost:5230", "ftp://m.test", "https://", "http://m.test:x", "http://[", "http://a b"],
)
def test_a_bad_url_is_refused(given):
    with pytest.raises(InvalidInput, match="Memos URL"):
        base_url(given)


@pytest.mark.parametrize(
    "arguments",
    [
        {"url": "https://me:s3cr3t@m.test", "token": "t"},
        {"url": "s3cr3t", "token": "https://m.test"},
        {"url": "https://m.test", "token": "s3cr3t\nmore"},
        {"url": "https://m.test", "token": "s3cr3t…"},
        {"url": "https://m.test", "token": " "},
        {"url": "https://m.test", "token": "t", "headers": {"X-Key": "s3cr3t\nmore"}},
    ],
)
def test_bad_credentials_are_refused_without_being_repeated(arguments):
    with pytest.raises(InvalidInput) as caught:
        connect(**arguments)
    assert "s3cr3t" not in str(caught.value)


@pytest.mark.parametrize("token", ["abc", " abc\r\n", "Bearer abc", "\ufeffabc"])
def test_a_pasted_token_is_cleaned(token):
    pool = Pool()
    list_memos.sync(client=connect("https://m.test", token, transport=pool))
    assert pool.requests[0].headers["authorization"] == "Bearer abc"


async def test_clients_on_one_pool_share_neither_token_nor_cookies_and_leave_it_open():
    pool = Pool()
    async with connect("https://m.test", "first", transport=pool, headers={"X-Key": "k"}) as client:
        await list_memos.asyncio(client=client)
    with connect("https://m.test", None, transport=pool) as client:
        list_memos.sync(client=client)
    first, second = pool.requests
    assert (first.headers["authorization"], first.headers["x-key"]) == ("Bearer first", "k")
    assert not {"authorization", "cookie", "x-key"} & set(second.headers)
    assert not pool.closed


def test_there_is_a_default_timeout():
    pool = Pool()
    list_memos.sync(client=connect("https://m.test", TOKEN, transport=pool))
    assert set(pool.requests[0].extensions["timeout"].values()) == {30}


def test_what_cannot_be_sent_is_refused():
    client = answering(200, json={})
    with pytest.raises(InvalidInput, match="this instance alone"):
        client.request("GET", "https://other.test/file")
    with pytest.raises(InvalidInput, match="surrogates"):
        create_memo.sync(client=client, body=Memo(content="\ud83d"))
    with pytest.raises(InvalidInput, match="too long"):
        list_memos.sync(client=client, filter_="x" * 70_000)
    with pytest.raises(InvalidInput, match="BaseTransport"):
        list_memos.sync(client=connect("https://m.test", TOKEN, transport=httpx.AsyncBaseTransport()))


def test_no_token_in_the_repr():
    assert repr(connect("https://m.test/", TOKEN)) == "Client('https://m.test')"


@pytest.mark.parametrize("view", ["v1", " v1 ", "views/v1", "users/ann/views/v1"])
@pytest.mark.parametrize("user", ["ann", "users/ann"])
def test_an_id_may_be_bare_or_a_name(user, view):
    assert route("/api/users/{user}/views/{view}", user, view) == "/api/users/ann/views/v1"


@pytest.mark.parametrize(
    "given",
    [
        *["", " ", ".", "..", "memos/", "memos/..", "/a", "a/", "a/comments", "users/a", "mos/a"],
        *["a:verb", "a?x=1", "a#b", "a%2Fb", "a\\b", "a b", "a\nb", "a" * 256, None, 5],
    ],
    ids=lambda given: repr(given)[:12],
)
def test_a_malformed_id_is_refused(given):
    with pytest.raises(InvalidId, match="memos/ID"):
        route("/api/memos/{memo}", given)


def test_a_name_under_another_parent_is_refused_and_a_share_token_is_not_repeated():
    with pytest.raises(InvalidId) as caught:
        route("/api/memos/{memo}/shares/{share}", "a", "memos/b/shares/s3cr3t")
    assert "s3cr3t" not in str(caught.value)


@pytest.mark.parametrize(
    ("statement", "absent"),
    [
        ("import memos_client.urls, memos_client.v0_31.errors, memos_client.v26_11", {"httpx", "attrs"}),
        (
            "from memos_client.v0_31.api.memo import get_memo; from memos_client.v0_31 import connect",
            {"mcp", "memos_mcp", "memos_client.v0_31.models.user", "memos_client.v26_11"},
        ),
    ],
)
def test_imports_stay_light(statement, absent):
    command = [sys.executable, "-c", f"{statement}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout.split()
    assert absent & set(loaded) == set()


def test_the_package_is_marked_as_typed():
    assert files("memos_client").joinpath("py.typed").is_file()


def test_one_client_serves_several_event_loops():
    # In a process of its own: the connections that a closed loop leaves behind warn when they are collected.
    script = """
import asyncio, sys
from memos_client.v0_31 import connect
from memos_client.v0_31.api.memo import list_memos
client = connect(sys.argv[1], None)
for _ in range(3):
    print(asyncio.run(list_memos.asyncio(client=client)).memos)
asyncio.run(client.aclose())
"""
    with serving(lambda _: httpx.Response(200, json={"memos": []})) as url:
        done = subprocess.run(
            [sys.executable, "-c", script, url], capture_output=True, text=True, check=False
        )
    assert (done.returncode, done.stdout.split()) == (0, ["[]"] * 3), done.stderr


@pytest.mark.parametrize("memo", [Memo(content=b"bytes"), Memo(create_time=date(2026, 1, 1))])
def test_a_value_that_json_cannot_hold_is_invalid_input(memo):
    pool = Pool()
    with pytest.raises(InvalidInput, match="not JSON serializable"):
        create_memo.sync(client=connect("http://memos.test", TOKEN, transport=pool), body=memo)
    assert pool.requests == []


async def test_an_answer_is_freed_without_the_garbage_collector():
    class Body(httpx.SyncByteStream, httpx.AsyncByteStream):
        def __iter__(self):
            yield b"{}"

        async def __aiter__(self):
            yield b"{}"

    transport = httpx.MockTransport(lambda _: httpx.Response(200, stream=Body()))
    client = connect("https://notes.example", "token", transport=transport)
    answers = [weakref.ref(client.request("GET", "/x")), weakref.ref(await client.arequest("GET", "/x"))]
    assert [answer() for answer in answers] == [None, None]
