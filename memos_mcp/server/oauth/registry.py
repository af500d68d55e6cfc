"""Clients, which register themselves."""

from mcp.server.auth.provider import RegistrationError
from mcp.shared.auth import InvalidRedirectUriError, InvalidScopeError, OAuthClientInformationFull
from pydantic import AnyUrl

from memos_mcp.server.oauth import redirects, scopes
from memos_mcp.server.oauth.key import Key
from memos_mcp.state.clients import Clients

_MAX_REDIRECTS = 10
_NAME_LENGTH = 60
_KEPT = {"client_id", "client_secret", "redirect_uris", "token_endpoint_auth_method"}


class Client(OAuthClientInformationFull):
    client_name: str

    def validate_scope(self, requested_scope: str | None) -> list[str]:
        """What it registered with is only its default: the person decides on every request."""
        asked = scopes.meant_for_us(requested_scope or self.scope)
        if not set(asked) <= set(scopes.OURS):
            raise InvalidScopeError(scopes.ADVICE)
        return asked

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        if redirect_uri is None:
            return super().validate_redirect_uri(None)
        if not any(redirects.matches(redirect_uri, known) for known in self.redirect_uris or ()):
            raise InvalidRedirectUriError("The app did not register the address that it wants to return to.")
        return redirect_uri


class Registry:
    def __init__(self, clients: Clients, key: Key) -> None:
        self._clients = clients
        self._key = key

    async def add(self, registered: OAuthClientInformationFull) -> None:
        uris = registered.redirect_uris or []
        if not (0 < len(uris) <= _MAX_REDIRECTS and all(map(redirects.is_allowed, uris))):
            raise RegistrationError(
                "invalid_redirect_uri",
                f"Give 1 to {_MAX_REDIRECTS} redirect URIs. Each must be https, http on loopback, or an "
                "app's own scheme, with no fragment or password, "
                f"in at most {redirects.MAX_LENGTH} characters.",
            )
        asked = scopes.meant_for_us(registered.scope)
        if not set(asked) <= set(scopes.OURS):
            raise RegistrationError("invalid_client_metadata", scopes.ADVICE)
        client = Client(
            **registered.model_dump(include=_KEPT),
            scope=" ".join(asked),
            client_name=_plain(registered.client_name),
        )
        # Sealed, because it holds the client's secret.
        sealed = self._key.seal("client", client.model_dump_json(exclude_none=True))
        await self._clients.add(client.client_id, name=client.client_name, sealed=sealed)

    async def find(self, client_id: str) -> Client | None:
        sealed = await self._clients.sealed(client_id)
        text = sealed and self._key.open("client", sealed)
        return Client.model_validate_json(text) if text else None


def _plain(name: str | None) -> str:
    """One short line, with nothing in it that turns or hides the text around it."""
    shown = "".join(filter(str.isprintable, " ".join((name or "").split()))).strip()
    return (shown[:_NAME_LENGTH] + "…" if len(shown) > _NAME_LENGTH else shown) or "An app with no name"
