import httpx2
import pytest

from tests.server.http.hosting import status
from tests.server.oauth.flow import CALLBACK, PUBLIC, App, returned, submit

pytestmark = pytest.mark.releases("0.30", "dev")


async def test_the_page_names_client_and_host_and_cannot_be_framed(memos, app):
    page = await app.page()
    assert "<bdi>Notes app</bdi>" in page.text
    assert '"destination">app.example<' in page.text
    assert f'href="{memos.url}/setting#access-token"' in page.text
    assert page.headers["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"
    cookie = page.headers["Set-Cookie"]
    assert all(part in cookie for part in ("__Host-", "Secure", "HttpOnly", "SameSite=lax"))


async def test_allowing_answers_303_with_code_state_and_issuer(memos, app):
    state = 'a b&c=d#"é'
    response = await submit(app.http, await app.page(state=state), f' "Bearer {memos.token}"\r\n')
    query = returned(response)
    assert (response.status_code, response.headers["Location"].partition("?")[0]) == (303, CALLBACK)
    assert (set(query), query["state"], query["iss"]) == ({"code", "state", "iss"}, state, PUBLIC)
    assert await status(app.http, (await app.exchange(query["code"])).json()["access_token"]) == 200


async def test_cancelling_tells_the_client(memos, app):
    response = await submit(app.http, await app.page(), memos.token, decision="deny")
    assert response.status_code == 303
    assert returned(response) == {"error": "access_denied", "state": "our state", "iss": PUBLIC}
    assert not memos.requests


async def test_a_bad_token_is_not_echoed_and_the_form_keeps_the_choice(memos, app):
    page = await app.page()
    ours = (await app.sign_in(memos.token))["access_token"]
    for token, says in (
        ("memos_pat_hush", "did not accept"),
        (ours, "did not accept"),
        ("hush hush", "alone"),
    ):
        page = await submit(app.http, page, token, access="read")
        assert (page.status_code, says in page.text, token in page.text) == (400, True, False)
        assert 'value="read" checked' in page.text
    assert not any(ours in request.headers.get("Authorization", "") for request in memos.requests)
    assert (await submit(app.http, page, memos.token)).status_code == 303


async def test_memos_being_down_is_not_blamed_on_the_token(memos, app):
    memos.inject("html_502", times=None)
    page = await submit(app.http, await app.page(), memos.token)
    assert (page.status_code, "Memos may be down" in page.text) == (503, True)
    memos.heal()
    assert (await submit(app.http, page, memos.token)).status_code == 303


async def test_a_forged_post_is_refused(memos, app):
    http = app.http
    theirs = await app.page()
    http.cookies.clear()
    assert (await submit(http, theirs, memos.token)).status_code == 403

    ours = await app.page()
    link = httpx2.URL((await app.authorize()).headers["Location"]).params["request"]
    assert (await submit(http, theirs, memos.token)).status_code == 403
    assert (await submit(http, ours, memos.token, request=link)).status_code == 403
    for origin in ("https://other.example", "http://mcp.example", "null"):
        assert (await submit(http, ours, memos.token, headers={"Origin": origin})).status_code == 403
    for request in (None, "é", link[:-8] + "A" * 8):
        assert (await submit(http, ours, memos.token, request=request)).status_code == 400
    assert not memos.requests
    assert (await submit(http, ours, memos.token, headers={"Origin": PUBLIC})).status_code == 303


async def test_two_pages_may_be_open_and_each_lasts_half_an_hour(memos, app, clock):
    first, second = await app.page(), await app.page()
    clock.advance(minutes=29)
    assert (await submit(app.http, first, memos.token)).status_code == 303
    clock.advance(minutes=1)
    late = await submit(app.http, second, memos.token)
    assert (late.status_code, "expired" in late.text) == (400, True)


async def test_what_a_client_registered_stays_text(http):
    name = '<script>alert("x")</script>\u202e\n{{ 7*7 }}'
    page = await (await App.on(http, client_name=name, redirect_uris=['app:<b>"x'])).page()
    assert "<bdi>&lt;script&gt;alert(&#34;x&#34;)&lt;/script&gt; {{ 7*7 }}</bdi>" in page.text
    assert "app:&lt;b&gt;&#34;x" in page.text

    page = await (await App.on(http, client_name=" ", redirect_uris=["https://аpp.example/"])).page()
    assert "An app with no name" in page.text
    assert '"destination">xn--pp-6kc.example<' in page.text
