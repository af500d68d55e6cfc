"""The decisions behind the SDK's OAuth endpoints."""

import logging
import math
import re
from contextlib import suppress

from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    AuthorizeError,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    TokenError,
)
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyUrl

from memos_client.errors import MemosError, Unauthenticated
from memos_mcp.server.http.site import ENDPOINT, Address
from memos_mcp.server.oauth import redirects
from memos_mcp.server.oauth.key import Key
from memos_mcp.server.oauth.pending import PENDING_SECONDS, Pending
from memos_mcp.server.oauth.registry import Client, Registry
from memos_mcp.server.oauth.scopes import OURS, asks_to_write, granted
from memos_mcp.state.clients import Clients
from memos_mcp.state.grants import ACCESS_SECONDS, PREFIX, Credential, Grant, Grants, Kind
from memos_mcp.tasks.toolkit import Caller, Toolkit

log = logging.getLogger(__name__)

_MAX_STATE = 4096


class _Issued(OAuthToken):
    resource: str


class Provider(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    """Expiry is the store's to judge, on our clock, so the SDK is told of none."""

    def __init__(self, toolkit: Toolkit, base: Address, key: Key) -> None:
        self.base = base
        self.resource = base.url + ENDPOINT
        self._toolkit = toolkit
        self._key = key
        self._registry = Registry(Clients(toolkit.database, toolkit.clock), key)
        self._grants = Grants(toolkit.database, toolkit.clock)
        self._audience = f"{self.resource} {toolkit.config.url}"

    def serves(self, resource: str | None) -> bool:
        """Some clients name the server and not its endpoint, and older ones name nothing."""
        named = Address.parse(resource or self.resource)
        return named is not None and named.url in (self.resource, self.base.url)

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        await self._registry.add(client_info)

    async def get_client(self, client_id: str) -> Client | None:
        return await self._registry.find(client_id)

    async def authorize(self, client: OAuthClientInformationFull, params: AuthorizationParams) -> str:
        if not self.serves(params.resource):
            raise AuthorizeError("invalid_target", f"The only resource here is {self.resource}.")
        if not re.fullmatch(r"[A-Za-z0-9_-]{43}", params.code_challenge):
            raise AuthorizeError("invalid_request", "code_challenge must be a SHA-256 in unpadded base64url.")
        if len((params.state or "").encode()) > _MAX_STATE:
            raise AuthorizeError("invalid_request", f"state may hold {_MAX_STATE} bytes.")
        pending = Pending(
            client_id=client.client_id,
            redirect_uri=params.redirect_uri,
            state=params.state,
            code_challenge=params.code_challenge,
            writes=asks_to_write(params.scopes or ()) and not self._toolkit.config.read_only,
            expires=self._toolkit.clock.now().timestamp() + PENDING_SECONDS,
        )
        return redirects.with_query(f"{self.base.url}/consent", request=pending.seal(self._key))

    async def approve(self, pending: Pending, memos_token: str, *, writes: bool) -> str:
        """Check the person's token with Memos, and return the code for the client."""
        if memos_token.startswith(PREFIX):
            raise Unauthenticated("That token is one of ours.")
        account = await self._toolkit.gateway.verify(memos_token, max_age=0)
        grant = Grant(
            client_id=pending.client_id,
            audience=self._audience,
            username=account.username,
            returns_to=redirects.destination(pending.redirect_uri),
            writes=writes and pending.writes,
            sealed_token=self._key.seal("token", memos_token),
        )
        request = pending.model_copy(update={"state": None, "browser": None}).model_dump_json()
        code = await self._grants.open(grant, memos_token=memos_token, request=request)
        log.info("sign-in user=%s %s", account.username, " ".join(granted(writes=grant.writes)))
        return code

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> AuthorizationCode | None:
        found = await self._find("code", authorization_code)
        if not (found and found.request):
            return None
        pending = Pending.model_validate_json(found.request)
        return AuthorizationCode(
            code=authorization_code,
            scopes=granted(writes=found.writes),
            expires_at=math.inf,
            client_id=found.client_id,
            code_challenge=pending.code_challenge,
            # The SDK compares this as text with the client's, to which it has added a bare host's slash.
            redirect_uri=AnyUrl(str(pending.redirect_uri)),
            redirect_uri_provided_explicitly=True,
        )

    async def sent_to(self, code: str) -> str | None:
        found = await self._find("code", code)
        return (
            str(Pending.model_validate_json(found.request).redirect_uri) if found and found.request else None
        )

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        return await self._exchange(authorization_code.code)

    async def load_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: str
    ) -> RefreshToken | None:
        found = await self._find("refresh", refresh_token)
        if not found:
            return None
        # A client repeats what it first asked for, though the person chose less. The store gives no more.
        return RefreshToken(token=refresh_token, client_id=found.client_id, scopes=list(OURS))

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        # A token revoked in Memos ends the grant here, and the exchange then fails. An outage ends nothing.
        with suppress(MemosError):
            await self._caller(await self._find("refresh", refresh_token.token))
        return await self._exchange(refresh_token.token, read_only=not asks_to_write(scopes))

    async def load_access_token(self, token: str) -> AccessToken | None:
        found = await self._find("access", token)
        if not found:
            return None
        return AccessToken(token=token, client_id=found.client_id, scopes=granted(writes=found.writes))

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        if found := await self._find("access" if isinstance(token, AccessToken) else "refresh", token.token):
            await self._grants.revoke(found.grant_id)

    async def resolve(self, token: str) -> Caller:
        """The caller behind one of our access tokens, or behind a plain Memos token."""
        if token.startswith(PREFIX):
            return await self._caller(await self._find("access", token))
        await self._toolkit.gateway.verify(token)
        return Caller(token=token)

    async def _find(self, kind: Kind, secret: str) -> Credential | None:
        return await self._grants.find(kind, secret, audience=self._audience)

    async def _caller(self, found: Credential | None) -> Caller:
        memos_token = found and self._key.open("token", found.sealed_token)
        if not (found and memos_token):
            raise Unauthenticated("No such sign-in.")
        # Memos also refuses a token when its database fails it, so one refusal is not enough to end a grant.
        for _ in range(2):
            with suppress(Unauthenticated):
                await self._toolkit.gateway.verify(memos_token)
                return Caller(token=memos_token, read_only=not found.writes)
        ended = await self._grants.revoke_all_of(memos_token)
        log.info("Memos no longer accepts a token. Sign-ins ended with it: %d", ended)
        raise Unauthenticated("The Memos token of this sign-in was revoked.")

    async def _exchange(self, secret: str, *, read_only: bool = False) -> OAuthToken:
        tokens = await self._grants.exchange(secret, read_only=read_only)
        if not tokens:
            raise TokenError(
                "invalid_grant", "This was used before, or its sign-in has ended. Sign in again."
            )
        return _Issued(
            access_token=tokens.access,
            refresh_token=tokens.refresh,
            expires_in=ACCESS_SECONDS,
            scope=" ".join(granted(writes=tokens.writes)),
            resource=self.resource,
        )
