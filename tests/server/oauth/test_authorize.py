"""From the first 401 to the consent page: metadata, registration and the request for access."""

import re

import pytest

from tests.server.http.hosting import rpc, status
from tests.server.oauth.flow import CALLBACK, PUBLIC, App, error_of, register, returned

pytestmark = [pytest.mark.releases("0.31"), pytest.mark.usefixtures("simulated")]


@pytest.mark.parametrize("path", ["", "/notes"])
async def test_a_challenge_leads_to_both_documents_and_on_to_a_token(memos, replica, path):
    base = PUBLIC + path
    async with replica(public_url=base, token=memos.token) as http:
        refused = await rpc(http, None)
        assert refused.status_code == 401
        named = re.search('resource_metadata="(.*?)"', refused.headers["WWW-Authenticate"])[1]
        resource = (await http.get(named)).json()
        assert resource == (await http.get(f"{PUBLIC}/.well-known/oauth-protected-resource{path}/mcp")).json()
        assert (resource["resource"], resource["authorization_servers"]) == (f"{base}/mcp", [base])

        server = (await http.get(f"{PUBLIC}/.well-known/oauth-authorization-server{path}")).json()
        assert (server["issuer"], server["token_endpoint"]) == (base, f"{base}/token")
        assert server["code_challenge_methods_supported"] == ["S256"]
        assert server["scopes_supported"] == resource["scopes_supported"] == ["memos:read", "memos:write"]

        tokens = await (await App.on(http)).sign_in(memos.token)
        assert tokens["resource"] == f"{base}/mcp"
        assert await status(http, tokens["access_token"]) == 200


@pytest.mark.parametrize(
    "uri",
    [
        "https://claude.ai/api/mcp/auth_callback",
        "https://app.example/callback?tenant=&a=1",
        "http://localhost:3000/callback",
        "http://127.0.0.1:3000",
        "http://[::1]:3000/",
        "cursor://anysphere.cursor-mcp/oauth/callback",
        "com.example.app:/callback",
    ],
)
async def test_redirect_uris_that_are_allowed(memos, http, uri):
    app = await App.on(http, redirect_uris=[uri])
    assert (await app.authorize(response_type="token")).headers["Location"].startswith(uri.partition("?")[0])
    assert await status(http, (await app.sign_in(memos.token))["access_token"]) == 200


async def test_redirect_uris_that_are_refused(http):
    for uri in (
        "javascript:alert(1)",
        " JavaScript://app.example/%0Aalert(1)",
        "java\tscript:alert(1)",
        "data:text/html,hello",
        "file:///tmp/callback",
        "blob:https://app.example/1",
        "http://app.example/callback",
        "http://localhost.app.example/callback",
        "http://localhost@app.example/callback",
        "https://claude.ai@app.example/callback",
        "https://app.example/callback#",
        "https://app.example/" + "a" * 1000,
    ):
        assert error_of(await register(http, redirect_uris=[CALLBACK, uri])) == "invalid_redirect_uri", uri
    for uris in (None, [], ["/callback"], [CALLBACK] * 11):
        assert (await register(http, redirect_uris=uris)).status_code == 400


async def test_a_loopback_client_may_change_its_port(memos, http):
    app = await App.on(http, redirect_uris=["http://127.0.0.1:3000/callback"])
    assert (await app.authorize(redirect_uri="http://127.0.0.1:4000/other")).status_code == 400
    app.redirect_uri = "http://127.0.0.1:4000/callback"
    assert await app.sign_in(memos.token)


@pytest.mark.parametrize("uri", [CALLBACK, "http://127.0.0.1:3000"])
async def test_the_only_redirect_uri_may_be_left_out_of_either_step(memos, http, uri):
    app = await App.on(http, redirect_uris=[uri])
    for first, second in ((None, uri), (uri, None), (uri, ""), (None, None)):
        code = await app.code(memos.token, redirect_uri=first)
        assert error_of(await app.exchange(code, redirect_uri=f"{uri}/other")) == "invalid_request"
        assert (await app.exchange(code, redirect_uri=second)).status_code == 200
    assert error_of(await app.exchange("unknown", redirect_uri=None)) == "invalid_grant"


async def test_a_foreign_redirect_or_client_gets_a_page_and_no_redirect(app):
    foreign = ["https://other.example/callback", f"{CALLBACK}/more", f"{CALLBACK}?next=1", f"{CALLBACK}#x"]
    foreign += ["https://app.example:8443/callback", "http://app.example/callback", "not a uri"]
    for change in [*({"redirect_uri": uri} for uri in foreign), {"client_id": "<b>who</b>"}]:
        response = await app.authorize(**change)
        assert (response.status_code, "Location" in response.headers) == (400, False), change
        assert "Cannot sign in" in response.text
        assert "<b>" not in response.text


async def test_a_bad_request_goes_back_to_the_client(app):
    for change, error in (
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
        ({"resource": f"{PUBLIC}/other"}, "invalid_target"),
        ({"code_challenge": None}, "invalid_request"),
        ({"code_challenge": ""}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"scope": "memos:admin"}, "invalid_scope"),
    ):
        response = await app.authorize(**change)
        query = returned(response)
        assert response.headers["Location"].startswith(CALLBACK)
        assert (query["error"], query["state"], query["iss"]) == (error, "our state", PUBLIC)
    assert returned(await app.authorize(state="s" * 5000))["error"] == "invalid_request"


async def test_the_resource_may_be_spelt_loosely_or_left_out(app):
    for resource in (f"{PUBLIC}/mcp/", "HTTPS://MCP.example:443/mcp", f"{PUBLIC}/", "", None):
        assert (await app.page(resource=resource)).status_code == 200


@pytest.mark.parametrize(
    ("registered", "asked", "granted"),
    [
        (None, None, "memos:read memos:write"),
        ("openid email", "openid email", "memos:read memos:write"),
        (None, "openid email memos:read", "memos:read"),
        ("claudeai", None, "memos:read memos:write"),
        ("mcp memos:read", None, "memos:read"),
        (None, "mcp:tools memos:read", "memos:read"),
        ("memos:read", None, "memos:read"),
        ("memos:read", "memos:write offline_access", "memos:read memos:write"),
    ],
)
async def test_scopes(memos, http, registered, asked, granted):
    app = await App.on(http, scope=registered)
    tokens = await app.sign_in(memos.token, scope=asked)
    assert tokens["scope"] == granted
    assert (await app.refresh(tokens, scope=asked or registered)).json()["scope"] == granted


async def test_a_misspelt_scope_of_ours_is_refused(memos, app):
    assert error_of(await register(app.http, scope="memos:reed")) == "invalid_client_metadata"
    assert error_of(await app.refresh(await app.sign_in(memos.token), scope="Memos:Read")) == "invalid_scope"


async def test_a_read_only_server_grants_no_writes(memos, replica):
    async with replica(read_only=True) as http:
        assert (await (await App.on(http)).sign_in(memos.token))["scope"] == "memos:read"


async def test_an_unused_registration_expires_and_a_used_one_stays(memos, http, clock):
    unused, used = await App.on(http), await App.on(http)
    await used.sign_in(memos.token)
    clock.advance(hours=23)
    assert (await unused.authorize()).status_code == 302
    clock.advance(hours=1)
    assert (await unused.authorize()).status_code == 400
    clock.advance(days=100)
    await App.on(http)
    assert await used.sign_in(memos.token)


async def test_malformed_and_oversized_requests_get_a_4xx(app):
    form, parts = "application/x-www-form-urlencoded", "multipart/form-data"
    bodies = [
        (form, b""),
        (form, b"\xff=%ff&client_id=%00"),
        ("application/json", b"[" * 9000),
        (parts, b"x"),
    ]
    for path in ("/register", "/authorize", "/consent", "/token", "/revoke"):
        for kind, body in [*bodies, (f"{parts}; boundary=b", b"--b\r\nbroken")]:
            response = await app.http.post(path, content=body, headers={"Content-Type": kind})
            assert response.status_code in (400, 401), (path, body[:20])
        upload = await app.http.post(path, files={"request": b"x", "client_id": b"x", "resource": b"x"})
        assert upload.status_code in (400, 401)
        assert (await app.http.post(path, content=bytes(70_000))).status_code == 413
