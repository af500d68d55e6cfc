import asyncio
from datetime import UTC, datetime

import httpx
import pytest

from tests.server.http.hosting import ACCEPT, call, rpc, status, tools
from tests.support.agent import value

one_release = pytest.mark.releases("0.31")


async def test_each_request_acts_as_its_own_token(memos, host):
    people = [memos, memos.other_user(), memos.other_user()]
    diaries = [person.add(f"diary of {person.user}") for person in people]
    async with host(token=memos.token) as http:
        await asyncio.gather(
            *(
                call(http, person.token, "edit_memo_content", memo=diary, mode="append", text=f"line-{n}")
                for n in range(3)
                for person, diary in zip(people, diaries, strict=True)
            )
        )
        refusal = await call(http, people[1].token, "get_memo", memo=diaries[0], fails=True)
    assert "diary of" not in refusal
    for person, diary in zip(people, diaries, strict=True):
        words = person.content(diary).split()
        assert sorted(words) == sorted(["diary", "of", person.user, "line-0", "line-1", "line-2"])


async def test_a_missing_or_bad_token_gets_a_challenge(memos, host):
    async with host() as http:
        missing, bad = await rpc(http, None), await rpc(http, "memos_pat_wrong")
    assert (missing.status_code, missing.headers["WWW-Authenticate"]) == (401, 'Bearer realm="memos"')
    assert bad.status_code == 401
    assert 'error="invalid_token"' in bad.headers["WWW-Authenticate"]
    assert "memos_pat_wrong" not in bad.text


@one_release
async def test_the_header_is_read_as_people_write_it(simulated, host):
    async with host() as http:
        for form in ("bearer {}", "Bearer   {} ", "Bearer Bearer {}", "{}"):
            assert await status(http, None, headers={"Authorization": form.format(simulated.token)}) == 200


@one_release
async def test_a_malformed_header_never_falls_back(simulated, host):
    async with host(token=simulated.token) as http:
        for header in (
            b"",
            b"Bearer",
            b"Bearer ",
            b"Basic YTpi",
            "Bearer é".encode(),
            b"Bearer " + b"a" * 5000,
        ):
            assert await status(http, None, headers={"Authorization": header}) == 401
        twice = [*ACCEPT.items(), *[("Authorization", f"Bearer {simulated.token}")] * 2]
        assert (await http.post("/mcp", json={}, headers=twice)).status_code == 401
        assert not simulated.requests
        assert await status(http, "memos_pat_wrong") == 401


async def test_on_loopback_a_request_without_a_token_uses_the_configured_one(memos, host):
    async with host(token=memos.token) as http:
        assert "mine" in await call(http, None, "get_memo", memo=memos.add("mine"))


@one_release
async def test_any_forwarding_header_ends_the_fallback(simulated, host):
    names = "Forwarded X-Forwarded-For X-Forwarded-Host X-Forwarded-Proto X-Real-IP Via CF-Connecting-IP"
    async with host(token=simulated.token) as http:
        for name in [*names.split(), "True-Client-IP", "Tailscale-User-Login"]:
            assert await status(http, None, headers={name: "127.0.0.1"}) == 401, name
            assert await status(http, simulated.token, headers={name: "127.0.0.1"}) == 200


@one_release
@pytest.mark.parametrize(
    "settings", [{"host": "0.0.0.0"}, {"host": "::"}, {"public_url": "http://127.0.0.1:8787"}], ids=str
)
async def test_a_server_that_others_can_reach_has_no_fallback(simulated, host, settings):
    async with host(token=simulated.token, **settings) as http:
        assert await status(http, None) == 401


@pytest.mark.parametrize(
    "fault",
    [
        "drop_before",
        "timeout_before",
        "500_before",
        "html_502",
        "429",
        httpx.Response(401, html="<p>Sign in"),
    ],
    ids=str,
)
async def test_memos_being_down_is_never_a_bad_token(memos, host, clock, fault):
    memo = memos.add("still here")
    async with host() as http:
        memos.inject(fault, times=None)
        down = await rpc(http, memos.token)
        assert (down.status_code, down.headers["Retry-After"]) == (503, "5")
        assert "WWW-Authenticate" not in down.headers
        assert httpx.URL(memos.url).host not in down.text
        assert (await http.get("/healthz")).status_code == 200

        memos.heal()
        assert "still here" in await call(http, memos.token, "get_memo", memo=memo)


@one_release
async def test_a_token_is_checked_once_a_minute(simulated, host, clock):
    async with host() as http:
        await tools(http, simulated.token)
        simulated.requests.clear()
        await tools(http, simulated.token)
        assert not simulated.requests

        simulated.sandbox.revoke(simulated.token)
        clock.advance(60)
        assert await status(http, simulated.token) == 401


async def test_the_zone_comes_from_the_request(memos, host):
    memo = memos.add("noon", created=datetime(2026, 1, 5, 12, tzinfo=UTC))
    async with host() as http:
        for zone, time in (("Asia/Tokyo", "21:00"), (" america/new york", "07:00"), ("", "12:00")):
            text = await call(http, memos.token, "get_memo", memo=memo, headers={"X-Timezone": zone})
            assert f"2026-01-05 {time}" in text


@one_release
async def test_a_bad_zone_is_a_clear_400(simulated, host):
    async with host() as http:
        for zone in ("Asia/Tokio", "../zones", "Asia", "x" * 9000):
            refused = await rpc(http, simulated.token, headers={"X-Timezone": zone})
            assert refused.status_code == 400
            assert refused.json()["error_description"].startswith("X-Timezone: ")
            assert len(refused.text) < 400
            assert ("Asia/Tokyo" in refused.text) == (zone == "Asia/Tokio")


async def test_local_files_are_out_of_reach(memos, host, tmp_path):
    (file := tmp_path / "private.txt").write_text("private", encoding="utf-8")
    async with host() as http:
        listed = await tools(http, memos.token)
        await call(http, memos.token, "upload_attachment", file_path=str(file), fails=True)
        await call(http, memos.token, "create_memo", content="x", file_paths=[str(file)], fails=True)
        await call(http, memos.token, "export_memos", path=str(tmp_path / "vault"), fails=True)
    assert not {"download_attachment", "export_memos"} & set(listed)
    arguments = {name for tool in listed.values() for name in tool["inputSchema"].get("properties", ())}
    assert not {"file_path", "file_paths", "url"} & arguments
    assert not memos.writes
    assert list(tmp_path.iterdir()) == [file]


async def test_text_is_stored_only_in_a_named_folder_and_undo_is_each_persons_own(memos, host, state_dir):
    memo, other = memos.add("before"), memos.other_user()
    edit = {"memo": memo, "mode": "append", "text": "after"}
    async with host() as http:
        assert value("change", await call(http, memos.token, "edit_memo_content", **edit)) is None
    kept = memos.content(memo)
    async with host(state_dir=state_dir) as http:
        change = value("change", await call(http, memos.token, "edit_memo_content", **edit))
        assert "before" not in await call(http, other.token, "undo_change", change=change, fails=True)
        await call(http, memos.token, "undo_change", change=change)
    assert memos.content(memo) == kept
