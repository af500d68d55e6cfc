"""The page where a person gives a client access to their Memos account."""

import re
import secrets

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from memos_client.errors import MemosError, Unauthenticated
from memos_mcp.server.http.callers import bare_token, unchecked
from memos_mcp.server.http.refusals import Refusal
from memos_mcp.server.http.site import Address
from memos_mcp.server.oauth import redirects
from memos_mcp.server.oauth.key import Key
from memos_mcp.server.oauth.pages import dead_end, page
from memos_mcp.server.oauth.pending import Pending
from memos_mcp.server.oauth.provider import Provider
from memos_mcp.server.oauth.registry import Client
from memos_mcp.server.oauth.throttle import CONSENTS, throttle
from memos_mcp.tasks.toolkit import Toolkit

_EXPIRED = "This sign-in has expired, or its link is incomplete."
_FORGED = "This form was not sent from the page that this browser was shown, or cookies are blocked."
_NOT_A_TOKEN = "Paste an access token, alone. It is one long word that starts with memos_pat_."
_BAD_TOKEN = "Memos did not accept that token. Copy it again, or make a new one."


class Consent:
    def __init__(self, toolkit: Toolkit, provider: Provider, key: Key) -> None:
        self._toolkit = toolkit
        self._provider = provider
        self._key = key
        self._secure = provider.base.origin.startswith("https:")
        # With this prefix, a neighbouring host cannot plant the cookie.
        self._cookie = "__Host-memos_consent" if self._secure else "memos_consent"

    async def handle(self, request: Request) -> Response:
        posted = request.method == "POST"
        given = await request.form() if posted else request.query_params
        fields = {name: value for name, value in given.items() if isinstance(value, str)}
        now = self._toolkit.clock.now().timestamp()
        pending = Pending.open(self._key, fields.get("request", ""), now=now)
        client = pending and await self._provider.get_client(pending.client_id)
        if not (pending and client):
            return dead_end(_EXPIRED)
        if not posted:
            return self._ask(request, pending, client)
        if not self._is_from_our_form(request, pending):
            return dead_end(_FORGED, status=403)
        if fields.get("decision") != "allow":
            return self._return(pending, error="access_denied")
        writes = fields.get("access") == "write"
        try:
            return self._return(pending, code=await self._approve(request, pending, fields, writes=writes))
        except Refusal as refusal:
            return self._form(pending, client, writes=writes, refusal=refusal)

    def _ask(self, request: Request, pending: Pending, client: Client) -> Response:
        # Keeping the cookie lets two sign-ins be open at once.
        browser = request.cookies.get(self._cookie, "")
        if not re.fullmatch("[0-9a-f]{64}", browser):
            browser = secrets.token_hex(32)
        response = self._form(pending.model_copy(update={"browser": browser}), client, writes=True)
        response.set_cookie(self._cookie, browser, secure=self._secure, httponly=True, samesite="lax")
        return response

    def _is_from_our_form(self, request: Request, pending: Pending) -> bool:
        ours = self._provider.base.origin
        origin = Address.parse(request.headers.get("origin", ours))
        if not (origin and origin.url == ours and pending.browser):
            return False
        return secrets.compare_digest(
            pending.browser.encode(), request.cookies.get(self._cookie, "").encode()
        )

    async def _approve(
        self, request: Request, pending: Pending, fields: dict[str, str], *, writes: bool
    ) -> str:
        await throttle(self._toolkit, CONSENTS, request)
        token = bare_token(fields.get("token", "").strip().strip("\"'`"))
        if not token:
            raise Refusal(400, "invalid_request", _NOT_A_TOKEN)
        try:
            return await self._provider.approve(pending, token, writes=writes)
        except Unauthenticated:
            raise Refusal(400, "invalid_token", _BAD_TOKEN) from None
        except MemosError as error:
            raise unchecked(token, error) from None

    def _form(
        self, pending: Pending, client: Client, *, writes: bool, refusal: Refusal | None = None
    ) -> Response:
        return page(
            "consent.html",
            status=refusal.status if refusal else 200,
            headers=refusal.headers if refusal else None,
            problem=refusal,
            request=pending.seal(self._key),
            action=f"{self._provider.base.path}/consent",
            client=client.client_name,
            destination=redirects.destination(pending.redirect_uri),
            on_device=redirects.stays_on_device(pending.redirect_uri),
            may_write=pending.writes,
            writes=writes,
            memos=self._toolkit.config.url,
        )

    def _return(self, pending: Pending, **outcome: str) -> Response:
        uri = redirects.with_query(
            str(pending.redirect_uri), **outcome, state=pending.state, iss=self._provider.base.url
        )
        # 307 would post the form, Memos token and all, on to the client.
        return RedirectResponse(uri, 303, {"Cache-Control": "no-store"})
