"""The steps of a sign-in over plain HTTP, so that a test can get any one of them wrong."""

import base64
import hashlib
import html
import re

import httpx2

PUBLIC = "https://mcp.example"
CALLBACK = "https://app.example/callback"
VERIFIER = "v" * 50
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def returned(response):
    """The query that the browser is sent back with."""
    return dict(httpx2.URL(response.headers["Location"]).params)


def error_of(response):
    assert response.status_code == 400, response.text
    return response.json()["error"]


def _given(values):
    return {name: value for name, value in values.items() if value is not None}


async def register(http, *, headers=None, **metadata):
    usual = {"client_name": "Notes app", "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "none"}
    return await http.post("/register", json=usual | metadata, headers=headers)


async def submit(http, page, token, *, headers=None, **fields):
    """Fill in the consent page, and press Allow."""
    action = html.unescape(re.search('action="(.*?)"', page.text)[1])
    request = html.unescape(re.search('name="request" value="(.*?)"', page.text)[1])
    form = {"request": request, "token": token, "access": "write", "decision": "allow"} | fields
    return await http.post(page.url.join(action), data=_given(form), headers=headers)


class App:
    """A registered client. `http` is its connection and the person's browser in one."""

    def __init__(self, http, registration):
        self.http, self.registration = http, registration
        self.id = registration["client_id"]
        self.redirect_uri = registration["redirect_uris"][0]

    @classmethod
    async def on(cls, http, **metadata):
        response = await register(http, **metadata)
        assert response.status_code == 201, response.text
        return cls(http, response.json())

    def query(self, **changes):
        usual = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": self.redirect_uri,
            "state": "our state",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
            "resource": f"{str(self.http.base_url).rstrip('/')}/mcp",
        }
        return _given(usual | changes)

    async def authorize(self, **changes):
        return await self.http.get("/authorize", params=self.query(**changes))

    async def page(self, **changes):
        location = (await self.authorize(**changes)).headers["Location"]
        assert "/consent?" in location
        return await self.http.get(location)

    async def code(self, token, *, access="write", **changes):
        response = await submit(self.http, await self.page(**changes), token, access=access)
        assert response.status_code == 303, response.text
        return returned(response)["code"]

    async def post(self, path, **fields):
        identity = {"client_id": self.id, "client_secret": self.registration.get("client_secret")}
        return await self.http.post(path, data=_given(identity | fields))

    async def exchange(self, code, **changes):
        usual = {"code": code, "code_verifier": VERIFIER, "redirect_uri": self.redirect_uri}
        return await self.post("/token", grant_type="authorization_code", **usual | changes)

    async def refresh(self, tokens, **changes):
        return await self.post(
            "/token", grant_type="refresh_token", refresh_token=tokens["refresh_token"], **changes
        )

    async def sign_in(self, token, **options):
        response = await self.exchange(await self.code(token, **options))
        assert response.status_code == 200, response.text
        return response.json()
