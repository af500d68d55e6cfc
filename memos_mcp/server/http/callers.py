"""Who sent a request."""

import logging
import re
from collections.abc import Awaitable, Callable
from datetime import tzinfo

from attrs import evolve, frozen
from starlette.datastructures import Headers

from memos_client.errors import MemosError, Unauthenticated
from memos_mcp.errors import SetupError
from memos_mcp.server.http.refusals import Refusal, unavailable
from memos_mcp.server.http.site import Site
from memos_mcp.server.runner import explain
from memos_mcp.tasks.toolkit import Caller, Toolkit
from memos_mcp.text.zones import zone

log = logging.getLogger(__name__)

# Forwarded, X-Forwarded-For, X-Real-IP, CF-Connecting-IP and their kin.
_FORWARDING = re.compile(r".*forwarded.*|.*-ip|via|(cf|tailscale|x-envoy|x-original)-.*")
_BEARER = re.compile(r"(?:bearer\s+)*(?!bearer$)([!-~]{1,4096})", re.IGNORECASE)


def bare_token(text: str) -> str | None:
    """The token in a header or a form field, with or without `Bearer`."""
    found = _BEARER.fullmatch(text.strip())
    return found[1] if found else None


def unchecked(token: str, error: MemosError) -> Refusal:
    """Log why, and say only that it is not the token's fault: the cause names the operator's addresses."""
    log.warning("A token could not be checked: %s", explain(error, Caller(token=token)))
    return unavailable(
        "The token could not be checked just now: Memos may be down. Keep it, and try again shortly."
    )


@frozen(kw_only=True)
class SignIn:
    """What OAuth adds to plain Memos tokens."""

    # Turns a bearer token into its caller, checked with Memos, or raises `Unauthenticated`.
    resolve: Callable[[str], Awaitable[Caller]]
    # The parameters of `WWW-Authenticate` that lead a client to the sign-in.
    challenge: str


class Callers:
    def __init__(self, toolkit: Toolkit, site: Site, sign_in: SignIn | None) -> None:
        self._toolkit = toolkit
        self._sign_in = sign_in
        self.lends_token = bool(toolkit.config.token) and site.on_loopback and not site.public

    async def identify(self, headers: Headers) -> Caller:
        return evolve(await self._authenticate(headers), zone=_zone(headers))

    async def _authenticate(self, headers: Headers) -> Caller:
        given = headers.getlist("authorization")
        if not given:
            # Behind a proxy everyone looks local.
            if self.lends_token and not any(_FORWARDING.fullmatch(name) for name in headers):
                return self._toolkit.owner
            raise self._challenge("Send a Memos access token in the header `Authorization: Bearer <token>`.")
        token = bare_token(given[0])
        if not token or len(given) > 1:
            raise self._challenge("Send one header of the form `Authorization: Bearer <token>`.", bad=True)
        try:
            if self._sign_in:
                return await self._sign_in.resolve(token)
            await self._toolkit.gateway.verify(token)
        except Unauthenticated:
            remedy = "Sign in again, or send" if self._sign_in else "Send"
            raise self._challenge(
                f"The token is wrong, expired or revoked. {remedy} a new access token from Memos.", bad=True
            ) from None
        except MemosError as error:
            raise unchecked(token, error) from None
        return Caller(token=token)

    def _challenge(self, description: str, *, bad: bool = False) -> Refusal:
        parameters = [self._sign_in.challenge if self._sign_in else 'realm="memos"']
        if bad:
            parameters.append('error="invalid_token"')
        headers = {"WWW-Authenticate": f"Bearer {', '.join(parameters)}"}
        return Refusal(401, "invalid_token" if bad else "unauthorized", description, headers=headers)


def _zone(headers: Headers) -> tzinfo | None:
    name = headers.get("x-timezone", "").strip()
    try:
        return zone(name) if name else None
    except SetupError as error:
        raise Refusal(400, "invalid_request", f"X-Timezone: {error}") from None
