"""Which client is calling `/token` or `/revoke`."""

import secrets
from base64 import b64decode
from urllib.parse import unquote

from mcp.server.auth.middleware.client_auth import AuthenticationError, ClientAuthenticator
from mcp.shared.auth import OAuthClientInformationFull
from starlette.requests import Request


class Authenticator(ClientAuthenticator):
    """Takes a secret from the form or a Basic header: clients do not keep to the way that they registered."""

    async def authenticate_request(self, request: Request) -> OAuthClientInformationFull:
        form = await request.form()
        client_id, secret = _basic(request.headers.get("authorization", ""))
        client = await self.provider.get_client(client_id or str(form.get("client_id", "")))
        if not client:
            raise AuthenticationError("client_id is missing or unknown. Register again.")
        secret = secret or str(form.get("client_secret", ""))
        if client.client_secret and not secrets.compare_digest(
            client.client_secret.encode(), secret.encode()
        ):
            raise AuthenticationError(
                "client_secret is missing or wrong. Send the one from the registration."
            )
        return client


def _basic(header: str) -> tuple[str, str]:
    scheme, _, encoded = header.partition(" ")
    if scheme.casefold() != "basic":
        return "", ""
    try:
        client_id, secret = b64decode(encoded).decode().split(":", 1)
    except ValueError:
        raise AuthenticationError("The Basic header must hold client_id:client_secret in base64.") from None
    return unquote(client_id), unquote(secret)
