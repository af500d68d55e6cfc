"""Detection, upgrades, tokens, and what is remembered between calls."""

import asyncio

import anyio
import httpx
import pytest

from memos_client.errors import MemosError, Unauthenticated, UnexpectedResponse
from memos_mcp.api.models import NewMemo
from memos_mcp.errors import Unsupported, Upgraded
from tests.api.support import collect, drain, path_ends

SUPPORTED = r"0\.30, 0\.31, and 26\.11\.2 or later"
NOT_FOUND = {"code": 5, "message": "Not Found", "details": []}


def server_of(version, prefix, *, knows_parent=True):
    """The little of a Memos that detection meets."""

    def answer(request):
        if request.url.path == f"{prefix}/instance/profile":
            return httpx.Response(200, json={"version": version})
        if request.url.path == "/api/memos" and knows_parent:
            return httpx.Response(200, json={"memos": []})
        if request.url.path == "/api/memos":
            return httpx.Response(400, json={"code": 3, "message": "invalid filter"})
        return httpx.Response(404, json=NOT_FOUND)

    return httpx.MockTransport(answer)


@pytest.mark.parametrize(
    ("version", "prefix"),
    [
        ("0.26.2", "/api/v1"),
        ("v0.29.1", "/api/v1"),
        ("26.10.0", "/api"),
        ("26.10-rc.1", "/api"),
        ("26.10", "/api"),
        ("26.11.1", "/api"),
        ("26.11", "/api"),
        ("dev", "/api"),
    ],
)
async def test_an_unsupported_release_is_named_with_the_supported_ones(gateway_to, version, prefix):
    gateway = gateway_to("https://memos.test", transport=server_of(version, prefix, knows_parent=False))
    with pytest.raises(Unsupported, match=f"Memos {version}, .*{SUPPORTED}"):
        await gateway.connect("token")


async def test_a_release_too_old_to_have_the_profile_route(gateway_to):
    gateway = gateway_to("https://memos.test", transport=server_of("0.25.3", "/elsewhere"))
    with pytest.raises(Unsupported, match=f"--url.*older than 0.30.*{SUPPORTED}"):
        await gateway.detect()


@pytest.mark.parametrize(
    "version", ["26.11.2", "26.11.10", "26.11.2-rc.1", "26.11", "26.12", "27.1.0", "dev"]
)
async def test_later_releases_and_source_builds_are_taken_for_what_they_can_do(gateway_to, version):
    release = await gateway_to("https://memos.test", transport=server_of(version, "/api")).detect()
    assert (release.version, release.deletes_comments) == (version, "thread")


@pytest.mark.sandbox(version="dev", public=False)
async def test_a_source_build_is_told_by_what_it_can_do(simulated, gateway):
    release = (await gateway.connect(simulated.token)).release
    assert (release.version, release.spaces) == ("dev", simulated.has("spaces"))
    assert release.old_markdown != simulated.has("new_markdown")
    assert simulated.writes == []


@pytest.mark.releases("26.11")
@pytest.mark.sandbox(version="26.11", public=False)
async def test_asking_a_private_source_build_again_does_not_blame_the_token(simulated, gateway, api):
    assert not await gateway.changed(api)


async def test_detection_sends_no_token_and_happens_once(memos, gateway):
    await asyncio.gather(*(gateway.connect(memos.token) for _ in range(20)))
    *detection, sign_in = memos.requests
    assert sign_in.url.path.endswith("/auth/me")
    assert len({request.url for request in detection}) == len(detection)
    assert not any("authorization" in request.headers for request in detection)


@pytest.mark.releases("0.31")
@pytest.mark.parametrize(
    "old_routes", [None, httpx.Response(404, json={"message": "Not Found"})], ids=[410, 404]
)
async def test_an_upgrade_that_moves_the_routes(simulated, gateway, api, old_routes):
    simulated.sandbox.upgrade("26.11")
    if old_routes:
        simulated.inject(old_routes, when=lambda request: "/v1/" in request.url.path, times=None)
    memo = NewMemo(id="after", content="x", visibility="private")
    with pytest.raises(Upgraded):
        await api.create_memo(memo)
    await (await gateway.connect(simulated.token)).create_memo(memo)
    assert len(simulated.all()) == 1


@pytest.mark.releases("0.31")
async def test_a_sign_in_crosses_an_upgrade(simulated, gateway, api):
    simulated.sandbox.upgrade("26.11")
    assert (await gateway.verify(simulated.token, max_age=0)).username == simulated.user


@pytest.mark.releases("0.30")
@pytest.mark.parametrize("sign", ["a missing route", "being asked", "time"])
async def test_an_upgrade_that_keeps_the_prefix(simulated, gateway, api, clock, sign):
    assert not await gateway.changed(api)
    simulated.sandbox.upgrade("0.31")
    if sign == "a missing route":
        with pytest.raises(Upgraded):
            await api.list_views()
    elif sign == "being asked":
        assert await gateway.changed(api)
    else:
        clock.advance(seconds=61)
    assert (await gateway.connect(simulated.token)).release.spaces


async def test_a_bad_token_is_an_error_and_is_not_shown(gateway):
    with pytest.raises(Unauthenticated, match="MEMOS_TOKEN") as caught:
        await gateway.connect("memos_pat_wrong")
    assert "memos_pat_wrong" not in f"{caught.value} {caught.value!r}"


LISTINGS = {
    "page": lambda api, memo: api.list_memos("", size=5),
    "scan": lambda api, memo: collect(api.scan_memos("")),
    "comments": lambda api, memo: api.list_comments(memo),
    "stats": lambda api, memo: api.stats(),
}


@pytest.mark.sandbox(public=True)
@pytest.mark.parametrize("listing", LISTINGS)
async def test_a_revoked_token_never_lists_as_a_stranger(simulated, gateway, api, listing):
    memo = simulated.add("open", visibility="public")
    simulated.sandbox.revoke(simulated.token)
    with pytest.raises(Unauthenticated):
        await LISTINGS[listing](api, memo)
    with pytest.raises(Unauthenticated):
        await gateway.connect(simulated.token)


@pytest.mark.releases("0.31")
@pytest.mark.sandbox(public=True)
async def test_a_token_revoked_between_two_pages_fails_the_scan(simulated, api):
    simulated.add_many(["x"] * 1001)
    simulated.before(lambda _: simulated.sandbox.revoke(simulated.token), when=path_ends("/memos"), at=2)
    with pytest.raises(Unauthenticated):
        await collect(api.scan_memos(""))


async def test_a_revoked_token_on_a_file_route(simulated, api):
    file = await api.get_attachment(simulated.attach(None, "a.txt", "x"))
    simulated.sandbox.revoke(simulated.token)
    with pytest.raises(Unauthenticated):
        await drain(api.download(file))


@pytest.mark.releases("0.31")
async def test_the_token_is_checked_once_a_call_and_alongside_the_listing(simulated, api):
    listed = anyio.Event()
    simulated.before(lambda _: listed.wait(), when=path_ends("/auth/me"))
    simulated.before(lambda _: listed.set(), when=path_ends("/memos"))
    await api.get_memo(simulated.add("x"))
    with anyio.fail_after(30):
        await asyncio.gather(api.list_memos("", size=1), api.stats())
    await api.list_memos("", size=1)
    assert len(list(filter(path_ends("/auth/me"), simulated.requests))) == 1


@pytest.mark.releases("0.31")
async def test_verify_is_as_fresh_as_asked(simulated, gateway, api, clock):
    simulated.sandbox.revoke(simulated.token)
    clock.advance(seconds=30)
    assert (await gateway.verify(simulated.token, max_age=200)).username == simulated.user
    with pytest.raises(Unauthenticated):
        await gateway.verify(simulated.token, max_age=20)


@pytest.mark.releases("0.31")
@pytest.mark.parametrize("known", [False, True], ids=["first contact", "later"])
@pytest.mark.parametrize(
    "fault", ["drop_before", "500_before", "html_200", httpx.Response(401, json={"error": "sign in first"})]
)
async def test_only_memos_can_say_that_a_token_is_bad(memos, gateway, fault, known):
    if known:
        await gateway.detect()
    memos.inject(fault, times=None)
    with pytest.raises(MemosError) as caught:
        await gateway.verify(memos.token)
    assert not isinstance(caught.value, Unauthenticated)


async def test_nothing_of_one_user_reaches_another(memos, gateway):
    other = memos.other_user()
    memos.add("#mine")
    other.add("#theirs")
    user = {"user": {"username": memos.user}}
    memos.inject(httpx.Response(200, json=user, headers={"Set-Cookie": "id=1"}), when=path_ends("/auth/me"))
    mine, theirs = await gateway.connect(memos.token), await gateway.connect(other.token)
    assert [stats.tags for stats in await asyncio.gather(mine.stats(), theirs.stats())] == [
        {"mine": 1},
        {"theirs": 1},
    ]
    sent = [request for request in memos.requests if other.token in request.headers.get("authorization", "")]
    assert sent
    assert not any("cookie" in request.headers for request in sent)


@pytest.mark.releases("0.31")
async def test_a_renamed_account_is_not_searched_under_its_old_name(memos, gateway, api):
    memos.inject(httpx.Response(200, json={"user": {"username": "renamed"}}), when=path_ends("/auth/me"))
    with pytest.raises(Upgraded, match="renamed"):
        await api.list_memos("", size=1)
    assert (await gateway.connect(memos.token)).account.username == "renamed"


@pytest.mark.releases("0.31")
async def test_slow_stats_are_given_up_and_left_alone_for_a_while(simulated, api, clock):
    hang = simulated.before(lambda _: anyio.sleep_forever(), when=path_ends(":getStats"))
    assert await api.stats() is None
    assert await api.stats() is None
    clock.advance(seconds=601)
    assert (await api.stats()).memos == 0
    assert hang.fired


@pytest.mark.releases("0.31")
async def test_failing_stats_leave_the_caller_its_fallback(simulated, api):
    simulated.inject("500_before", when=path_ends(":getStats"), times=None)
    assert await api.stats() is None


@pytest.mark.releases("0.31")
async def test_costly_stats_are_kept_but_never_past_our_own_write(simulated, api):
    many = httpx.Response(200, json={"totalMemoCount": 9000})
    simulated.inject(many, when=path_ends(":getStats"))
    assert [(await api.stats()).memos for _ in range(2)] == [9000, 9000]
    await api.create_memo(NewMemo(id="one", content="x", visibility="private"))
    assert (await api.stats()).memos == 1

    simulated.inject(many, when=path_ends(":getStats"))
    simulated.before(lambda _: api.delete_memo("one"), when=path_ends(":getStats"))
    assert [(await api.stats()).memos for _ in range(2)] == [9000, 0]


@pytest.mark.sandbox(url="https://example.test/notes")
@pytest.mark.parametrize("ending", ["", "/", "/api", "/api/v1"])
async def test_a_sub_path_is_kept(simulated, gateway_to, ending):
    api = await gateway_to(simulated.url + ending).connect(simulated.token)
    file = await api.get_attachment(simulated.attach(None, "a.txt", "text"))
    assert (api.url, await drain(api.download(file))) == ("https://example.test/notes", b"text")
    assert all(request.url.path.startswith("/notes/") for request in simulated.requests)


PAGE = "<html><h1>Welcome to the portal</h1></html>"


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        ({"status_code": 200, "html": PAGE}, "a web page.*--url"),
        ({"status_code": 200, "json": {}}, "no version.*--url"),
        ({"status_code": 200, "json": {"portal": 1}}, "--url"),
        ({"status_code": 403, "html": PAGE}, "access proxy.*--header"),
        ({"status_code": 403, "json": {"message": "portal"}}, "access proxy.*--header"),
        ({"status_code": 400, "html": PAGE}, "start --url.* with https://"),
        ({"status_code": 502, "html": PAGE}, "down or restarting"),
        (
            {"status_code": 301, "headers": {"Location": "https://moved.test/portal?key=1"}},
            r"redirect to https://moved\.test.*--url",
        ),
    ],
)
async def test_what_is_not_memos_gets_a_short_hint(gateway_to, reply, advice):
    transport = httpx.MockTransport(lambda request: httpx.Response(**reply))
    with pytest.raises(UnexpectedResponse, match=advice) as caught:
        await gateway_to("http://memos.test", transport=transport).connect("token")
    assert "portal" not in str(caught.value)
    assert len(str(caught.value)) < 330
