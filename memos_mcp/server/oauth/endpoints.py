"""The SDK's OAuth endpoints, with the checks that it leaves out."""

import json
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from mcp.server.auth.handlers.authorize import AuthorizationHandler
from mcp.server.auth.handlers.register import RegistrationHandler
from mcp.server.auth.handlers.revoke import RevocationHandler
from mcp.server.auth.handlers.token import TokenHandler
from mcp.server.auth.routes import cors_middleware
from mcp.server.auth.settings import ClientRegistrationOptions
from mcp.server.transport_security import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, request_response
from starlette.types import Message

from memos_mcp.server.http.refusals import Refusal
from memos_mcp.server.oauth import scopes
from memos_mcp.server.oauth.authenticator import Authenticator
from memos_mcp.server.oauth.consent import Consent
from memos_mcp.server.oauth.pages import dead_end
from memos_mcp.server.oauth.provider import Provider
from memos_mcp.server.oauth.redirects import with_query
from memos_mcp.server.oauth.throttle import REGISTRATIONS, throttle
from memos_mcp.tasks.toolkit import Toolkit

MAX_BODY_BYTES = 64 * 1024

Handler = Callable[[Request], Awaitable[Response]]


def routes(toolkit: Toolkit, provider: Provider, consent: Consent) -> list[Route]:
    clients = Authenticator(provider)
    options = ClientRegistrationOptions(enabled=True, default_scopes=list(scopes.OURS))

    async def register(request: Request) -> Response:
        await throttle(toolkit, REGISTRATIONS, request)
        response = await RegistrationHandler(provider, options).handle(request)
        response.headers["Cache-Control"] = "no-store"
        return response

    async def authorize(request: Request) -> Response:
        response = await AuthorizationHandler(provider).handle(request)
        location = response.headers.get("location")
        if not location:
            # There is no safe place to return to, so it is a person who reads this.
            return dead_end(json.loads(bytes(response.body))["error_description"][:200])
        if not location.startswith(f"{provider.base.url}/consent?"):
            response.headers["location"] = with_query(location, iss=provider.base.url)
        return response

    async def token(request: Request) -> Response:
        if not all(provider.serves(str(named)) for named in (await request.form()).getlist("resource")):
            raise Refusal(400, "invalid_target", f"The only resource here is {provider.resource}.")
        response: Response = await TokenHandler(provider, clients).handle(await _eased(request, provider))
        return response

    return [
        _for_clients("/register", register),
        _for_people("/authorize", authorize),
        _for_people("/consent", consent.handle),
        _for_clients("/token", token),
        _for_clients("/revoke", RevocationHandler(provider, clients).handle),
    ]


async def _eased(request: Request, provider: Provider) -> Request:
    """The SDK refuses foreign scopes, and a missing `redirect_uri`, for which PKCE stands in (OAuth 2.1)."""
    fields = {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
    fields["scope"] = " ".join(scopes.meant_for_us(fields.get("scope")))
    if not fields.get("redirect_uri"):
        fields.pop("redirect_uri", None)
        if uri := await provider.sent_to(fields.get("code", "")):
            fields["redirect_uri"] = uri

    async def receive() -> Message:
        return {"type": "http.request", "body": urlencode(fields).encode()}

    headers = request.headers.mutablecopy()
    headers["content-type"] = "application/x-www-form-urlencoded"
    return Request({**request.scope, "headers": headers.raw}, receive)


def _for_clients(path: str, handler: Handler) -> Route:
    """A client may run in a web page. These routes read no cookie, so any origin may call them."""
    methods = ["POST", "OPTIONS"]
    app = cors_middleware(handler, methods)
    return Route(path, RequestBodyLimitMiddleware(app, MAX_BODY_BYTES), methods=methods)


def _for_people(path: str, handler: Handler) -> Route:
    app = request_response(handler)
    return Route(path, RequestBodyLimitMiddleware(app, MAX_BODY_BYTES), methods=["GET", "POST"])
