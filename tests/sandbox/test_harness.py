"""The harness itself: its spec check can fail, and its faults do what their names say."""

import ssl

import anyio
import httpx
import pytest
import trustme

from tests.support.instances import Real, Simulated
from tests.support.memos import Memos
from tests.support.spec import spec_of
from tests.support.wire import FAULTS, is_write

MEMO = {"state": "NORMAL", "content": "", "visibility": "PRIVATE"}


def api_options(memos, url=None):
    prefix = "/api" if memos.release == "26.11" else "/api/v1"
    return {"base_url": (url or memos.url) + prefix, "headers": {"Authorization": f"Bearer {memos.token}"}}


def problems(release="0.31", path="/api/v1/memos", sent=None, got=MEMO):
    request = httpx.Request("POST", f"https://memos.example{path}", json=sent or {"content": "a"})
    return " ".join(spec_of(release).problems(request, httpx.Response(200, json=got)))


@pytest.mark.parametrize(
    ("exchange", "named"),
    [
        ({"sent": {"text": "a"}}, "'text'"),
        ({"sent": {"attachments": [{"name": "a"}, {"uid": "b"}]}}, "'uid'"),
        ({"sent": {"visibility": "public"}}, "'public'"),
        ({"sent": {"pinned": "true"}}, "boolean"),
        ({"sent": {"createTime": "2026-01-01T00:00:00"}}, "date-time"),
        ({"path": "/api/v1/memos?id=a"}, "['id']"),
        ({"path": "/api/v1/notes"}, "no such operation"),
        ({"got": MEMO | {"commentCount": 0}}, "'commentCount'"),
        ({"got": {"content": ""}}, "required"),
        (
            {"got": MEMO | {"attachments": [{"filename": "a", "type": "b", "motionMedia": None}]}},
            "motionMedia",
        ),
    ],
)
def test_the_spec_check_names_what_is_wrong(exchange, named):
    assert problems() == ""  # so that a cached verdict on a good exchange could hide the bad one
    assert named in problems(**exchange)


def test_each_release_is_checked_against_its_own_spec():
    with_null = MEMO | {"attachments": [{"filename": "a", "type": "b", "motionMedia": None}]}
    assert problems("0.30", got=with_null) == ""
    assert problems("26.11", "/api/memos", got=MEMO | {"commentCount": 0}) == ""


def test_a_violation_fails_the_test():
    with (
        pytest.raises(pytest.fail.Exception, match="colour"),
        Memos.on(Simulated("0.31")) as memos,
        httpx.Client(**api_options(memos)) as client,
    ):
        client.post("/memos", json={"content": "a", "colour": "red"})


def test_a_real_server_must_be_on_loopback():
    with pytest.raises(ValueError, match="loopback"):
        Real("https://memos.example")


def test_only_faults_named_after_let_the_write_land(memos):
    with httpx.Client(**api_options(memos)) as client:
        for kind in FAULTS:
            fault = memos.inject(kind)
            try:
                assert "content" not in client.post("/memos", json={"content": kind}).text
            except httpx.TransportError:
                assert kind.startswith(("drop", "timeout"))
            assert fault.fired == 1
    landed = {memo["content"] for memo in memos.all()}
    assert landed == {"drop_after", "timeout_after", "500_after", "html_502_after"}
    assert len(memos.writes) == len(memos.requests) == len(FAULTS)


def test_a_fault_picks_its_requests(memos):
    memos.inject("429", when=is_write, at=2, times=2)
    with httpx.Client(**api_options(memos)) as client:
        statuses = [
            (client.get("/memos").status_code, client.post("/memos", json={}).status_code) for _ in range(4)
        ]
    assert statuses == [(200, 200), (200, 429), (200, 429), (200, 200)]


async def test_unlocked_appends_race_and_lose_text(memos):
    memo = memos.add("")

    async def append(letter):
        content = (await client.get(f"/memos/{memo}")).json()["content"]
        await client.patch(f"/memos/{memo}?updateMask=content", json={"content": content + letter})

    async with httpx.AsyncClient(**api_options(memos)) as client, anyio.create_task_group() as group:
        for letter in "abc":
            group.start_soon(append, letter)
    assert len(memos.content(memo)) == 1


async def test_a_hook_runs_before_its_request_and_other_hosts_can_be_mocked(memos):
    memo = memos.add("old")
    memos.before(lambda request: memos.patch(memo, content="new"))
    memos.router.get("https://files.example/a").respond(text="elsewhere")
    async with httpx.AsyncClient(**api_options(memos)) as client:
        assert (await client.get("https://files.example/a")).text == "elsewhere"
        assert (await client.get(f"/memos/{memo}")).json()["content"] == "new"


def test_it_can_be_served_on_a_socket_with_tls(memos):
    authority = trustme.CA()
    server, trust = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(server)
    authority.configure_trust(trust)
    with httpx.Client(**api_options(memos, memos.serve(server)), verify=trust) as client:
        client.post("/memos", content=iter([b'{"content":', b'"streamed"}']))
        memos.inject("drop_before")
        with pytest.raises(httpx.RemoteProtocolError):
            client.get("/memos")
    assert [memo["content"] for memo in memos.all()] == ["streamed"]


def test_a_snapshot_sees_comments_links_and_bytes(memos):
    memo, target = memos.add("a"), memos.add("b", archived=True)
    states = [memos.snapshot()]
    for change in (
        lambda: memos.comment(memo, "comment", id="c1"),
        lambda: memos.comment("c1", "reply"),
        lambda: memos.link(target, memo),
        lambda: memos.attach(None, "a.txt", "bytes", id="f1"),
    ):
        change()
        assert memos.snapshot() not in states
        states.append(memos.snapshot())
    assert states[-1]["attachments/f1"]["bytes"] == b"bytes"


def test_a_killed_server_starts_again_on_its_data(memos_process):
    with Memos.on(Real(memos_process.url)) as memos, httpx.Client(**api_options(memos)) as client:
        memo = memos.add("kept")
        memos_process.kill()
        with pytest.raises(httpx.TransportError):
            client.get(f"/memos/{memo}")
        memos_process.start()
        assert memos.content(memo) == "kept"
