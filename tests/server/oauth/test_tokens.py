import asyncio
import base64

import httpx
import pytest

from tests.server.http.hosting import call, rpc, status, tools
from tests.server.oauth.flow import PUBLIC, App, error_of, returned, submit

pytestmark = pytest.mark.releases("0.30", "dev")


async def works(app, tokens):
    return {200: True, 401: False}[await status(app.http, tokens["access_token"])]


async def renewed(app, tokens, **changes):
    response = await app.refresh(tokens, **changes)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.releases("0.30", "0.31", "26.11", "dev")
async def test_each_person_reaches_their_own_account_and_plain_tokens_still_work(memos, app):
    people = [memos, memos.other_user()]
    for person, tokens in [(person, await app.sign_in(person.token)) for person in people]:
        await call(app.http, tokens["access_token"], "create_memo", content=f"by {person.user}")
        assert [memo["content"] for memo in person.all()] == [f"by {person.user}"]
        assert await status(app.http, person.token) == 200
    assert await status(app.http, "memos_pat_wrong") == 401


async def test_the_read_scope_neither_lists_nor_runs_a_write(memos, app):
    memo = memos.add("keep")
    tokens = await app.sign_in(memos.token, access="read")
    repeated = await renewed(app, tokens, scope="memos:read memos:write")
    for each in (tokens, repeated, await renewed(app, repeated)):
        token = each["access_token"]
        listed = await tools(app.http, token)
        assert each["scope"] == "memos:read"
        assert all(tool["annotations"]["readOnlyHint"] for tool in listed.values())
        assert "keep" in await call(app.http, token, "get_memo", memo=memo)
        assert "switched off" in await call(app.http, token, "delete_memo", memo=memo, fails=True)
    assert not memos.writes


async def test_a_refresh_may_narrow_one_access_token(memos, app):
    narrow = await renewed(app, await app.sign_in(memos.token), scope="openid memos:read")
    assert "create_memo" not in await tools(app.http, narrow["access_token"])
    assert "create_memo" in await tools(app.http, (await renewed(app, narrow))["access_token"])


async def test_a_replayed_code_is_refused_and_ends_the_grant(memos, app):
    code = await app.code(memos.token)
    tokens = (await app.exchange(code)).json()
    assert error_of(await app.exchange(code, code_verifier="w" * 50)) == "invalid_grant"
    assert await works(app, tokens)
    assert error_of(await app.exchange(code)) == "invalid_grant"
    assert not await works(app, tokens)


async def test_a_code_lasts_a_minute(memos, app, clock):
    clock.set(clock.now())
    first, second = await app.code(memos.token), await app.code(memos.token)
    clock.advance(59)
    assert (await app.exchange(first)).status_code == 200
    clock.advance(1)
    assert error_of(await app.exchange(second)) == "invalid_grant"


async def test_a_code_needs_its_own_verifier_redirect_resource_and_client(memos, app):
    code = await app.code(memos.token)
    assert error_of(await app.exchange(code, code_verifier="w" * 50)) == "invalid_grant"
    assert error_of(await app.exchange(code, code_verifier=None)) == "invalid_request"
    assert error_of(await app.exchange(code, redirect_uri="https://other.example/")) == "invalid_request"
    assert error_of(await app.exchange(code, resource="https://other.example/mcp")) == "invalid_target"
    assert error_of(await (await App.on(app.http)).exchange(code)) == "invalid_grant"
    assert (await app.exchange(code, resource=f"{PUBLIC}/mcp")).json()["resource"] == f"{PUBLIC}/mcp"


@pytest.mark.parametrize("method", [None, "client_secret_post", "client_secret_basic"])
async def test_a_client_with_a_secret_must_show_it_in_the_form_or_a_header(memos, http, method):
    app = await App.on(http, token_endpoint_auth_method=method)
    secret, code = app.registration["client_secret"], await app.code(memos.token)
    for wrong in (None, "", "wröng"):
        assert (await app.exchange(code, client_secret=wrong)).status_code == 401
    tokens = (await app.exchange(code)).json()

    form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
    for wrong in ((app.id, ""), (app.id, "wröng"), ("other", secret)):
        assert (await http.post("/token", data=form, auth=wrong)).status_code == 401
    assert (await http.post("/token", data=form, headers={"Authorization": "Basic ?"})).status_code == 401
    encoded = (app.id.replace("-", "%2D"), secret)
    assert (await http.post("/token", data=form, auth=encoded)).status_code == 200
    await http.post("/revoke", data={"token": tokens["access_token"]}, auth=encoded)
    assert await status(http, tokens["access_token"]) == 401


async def test_no_credential_stands_in_for_another_or_reaches_memos(memos, app):
    code, tokens = await app.code(memos.token), await app.sign_in(memos.token)
    for secret in (code, tokens["refresh_token"]):
        assert await status(app.http, secret) == 401
    for secret in (code, tokens["access_token"], memos.token):
        assert error_of(await app.refresh({"refresh_token": secret})) == "invalid_grant"
    assert error_of(await app.exchange(tokens["refresh_token"])) == "invalid_grant"
    assert error_of(await (await App.on(app.http)).refresh(tokens)) == "invalid_grant"
    assert error_of(await app.refresh(tokens, resource="https://other.example/mcp")) == "invalid_target"
    assert await works(app, tokens)
    assert {request.headers.get("Authorization") for request in memos.requests} <= {
        None,
        f"Bearer {memos.token}",
    }


async def test_an_access_token_lasts_an_hour_and_an_idle_grant_90_days(memos, app, clock):
    clock.set(clock.now())
    tokens = await app.sign_in(memos.token)
    assert tokens["expires_in"] == 3600
    clock.advance(3599)
    assert await works(app, tokens)
    clock.advance(1)
    challenge = (await rpc(app.http, tokens["access_token"])).headers["WWW-Authenticate"]
    assert "resource_metadata=" in challenge
    assert 'error="invalid_token"' in challenge
    for _ in range(3):
        clock.advance(days=89)
        tokens = await renewed(app, tokens)
    assert await works(app, tokens)
    clock.advance(days=90)
    assert error_of(await app.refresh(tokens)) == "invalid_grant"


async def test_a_refresh_token_has_30_seconds_of_grace_and_then_ends_the_grant(memos, app, clock):
    clock.set(clock.now())
    first, bystander = await app.sign_in(memos.token), await app.sign_in(memos.token)
    second = await renewed(app, first)
    assert second["refresh_token"] != first["refresh_token"]
    clock.advance(30)
    twin = await renewed(app, first)
    assert await works(app, second)
    assert await works(app, twin)

    clock.advance(1)
    assert error_of(await app.refresh(first)) == "invalid_grant"
    for tokens in (first, second, twin):
        assert not await works(app, tokens)
        assert error_of(await app.refresh(tokens)) == "invalid_grant"
    assert await works(app, bystander)


@pytest.mark.parametrize("kept", [0, 1])
async def test_either_twin_goes_on_but_never_both(memos, app, clock, kept):
    first = await app.sign_in(memos.token)
    twins = [await renewed(app, first), await renewed(app, first)]
    clock.advance(hours=1)
    latest = await renewed(app, twins.pop(kept))
    clock.advance(31)
    assert error_of(await app.refresh(twins[0])) == "invalid_grant"
    assert not await works(app, latest)


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
async def test_revoking_either_token_ends_the_grant(memos, app, kind):
    tokens = await app.sign_in(memos.token)
    assert (await (await App.on(app.http)).post("/revoke", token=tokens[kind])).status_code == 200
    assert await works(app, tokens)
    assert (await app.post("/revoke", token=tokens[kind])).status_code == 200
    assert not await works(app, tokens)
    assert error_of(await app.refresh(tokens)) == "invalid_grant"


@pytest.mark.parametrize("noticed_by", ["call", "refresh"])
async def test_a_token_revoked_in_memos_ends_all_its_grants(memos, app, clock, noticed_by):
    first, second = await app.sign_in(memos.token), await app.sign_in(memos.token)
    bystander = await app.sign_in((other := memos.other_user()).token)
    if memos.real:
        [made] = memos.json("GET", f"/users/{memos.user}/personalAccessTokens")["personalAccessTokens"]
        memos.json("DELETE", f"/{made['name']}")
        # Cleaning up takes a token that works.
        memos.token = other.token
    else:
        memos.sandbox.revoke(memos.token)
    clock.advance(60)
    if noticed_by == "call":
        assert not await works(app, first)
    assert error_of(await app.refresh(first)) == "invalid_grant"

    memos.requests.clear()
    assert not await works(app, second)
    assert not memos.requests
    assert await works(app, bystander)


async def test_neither_an_outage_nor_one_stray_refusal_ends_a_grant(memos, app, clock):
    tokens = await app.sign_in(memos.token)
    clock.advance(60)
    memos.inject("drop_before", times=None)
    assert await status(app.http, tokens["access_token"]) == 503
    tokens = await renewed(app, tokens)

    memos.heal()
    refusal = httpx.Response(401, json={"code": 16, "message": "user not found", "details": []})
    stray = memos.inject(refusal, when=lambda request: request.url.path.endswith("/me"))
    assert await works(app, tokens)
    assert stray.fired


async def test_any_replica_takes_any_step_and_grants_outlive_them(memos, replica):
    async with replica() as one, replica() as two:
        app = await App.on(one)
        page = await app.page()
        two.cookies = one.cookies
        tokens = (await app.exchange(returned(await submit(two, page, memos.token))["code"])).json()
    async with replica() as restarted:
        app.http = restarted
        assert await works(app, tokens)
        assert await works(app, await renewed(app, tokens))


async def test_racing_replicas_spend_a_code_once_and_all_survive_a_refresh(memos, replica):
    async with replica() as one, replica() as two:
        app = await App.on(one)
        racers = [app, App(two, app.registration)] * 4
        code = await app.code(memos.token)
        answers = await asyncio.gather(*(racer.exchange(code) for racer in racers))
        assert sorted(answer.status_code for answer in answers) == [200] + [400] * 7

        tokens = await app.sign_in(memos.token)
        for each in await asyncio.gather(*(renewed(racer, tokens) for racer in racers)):
            assert await works(app, each)


@pytest.mark.parametrize(
    "other", [{"public_url": f"{PUBLIC}/other"}, {"url": "https://other.example"}], ids=str
)
async def test_a_grant_is_for_one_server_and_one_memos(memos, app, replica, other):
    tokens = await app.sign_in(memos.token)
    async with replica(**other) as elsewhere:
        assert await status(elsewhere, tokens["access_token"]) == 401
        assert error_of(await App(elsewhere, app.registration).refresh(tokens)) == "invalid_grant"
    assert await works(app, tokens)


async def test_the_state_folder_holds_no_secret_in_the_clear(memos, http, state_dir, key_file):
    app = await App.on(http, token_endpoint_auth_method="client_secret_post")
    code = await app.code(memos.token)
    tokens = (await app.exchange(code)).json()
    stored = b"".join(file.read_bytes() for file in state_dir.rglob("*") if file.is_file())
    assert app.id.encode() in stored
    secrets = [memos.token, code, tokens["access_token"], tokens["refresh_token"]]
    for secret in [*secrets, app.registration["client_secret"], key_file.read_text("ascii").strip()]:
        assert secret.encode() not in stored
        assert base64.b64encode(secret.encode())[:24] not in stored
