"""The two documents by which a client finds the sign-in."""

from mcp.server.auth.routes import cors_middleware
from starlette.responses import JSONResponse
from starlette.routing import Route

from memos_mcp.server.http.site import ENDPOINT, Address
from memos_mcp.server.oauth.scopes import OURS

_RESOURCE = "/.well-known/oauth-protected-resource"
_SERVER = "/.well-known/oauth-authorization-server"
# Some clients take the first method whether or not they hold a secret, so `none` goes last.
_CLIENT_METHODS = ("client_secret_post", "client_secret_basic", "none")


def challenge(base: Address) -> str:
    """Names the document under the public URL, where a proxy is sure to pass it on."""
    return f'resource_metadata="{base.url}{_RESOURCE}{ENDPOINT}", scope="{" ".join(OURS)}"'


def routes(base: Address) -> list[Route]:
    resource = {
        "resource": base.url + ENDPOINT,
        "resource_name": "Memos",
        "authorization_servers": [base.url],
        "scopes_supported": OURS,
        "bearer_methods_supported": ["header"],
    }
    server = {
        "issuer": base.url,
        "authorization_endpoint": f"{base.url}/authorize",
        "token_endpoint": f"{base.url}/token",
        "registration_endpoint": f"{base.url}/register",
        "revocation_endpoint": f"{base.url}/revoke",
        "scopes_supported": OURS,
        "response_types_supported": ["code"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": _CLIENT_METHODS,
        "revocation_endpoint_auth_methods_supported": _CLIENT_METHODS,
        "authorization_response_iss_parameter_supported": True,
    }
    # RFC 8414 and RFC 9728 put a sub-path after the well-known name.
    documents: dict[str, object] = {_SERVER + path: server for path in ("", base.path)}
    documents |= {_RESOURCE + path: resource for path in ("", ENDPOINT, base.path + ENDPOINT)}
    return [_route(path, document) for path, document in documents.items()]


def _route(path: str, document: object) -> Route:
    methods = ["GET", "OPTIONS"]
    return Route(path, cors_middleware(lambda _: JSONResponse(document), methods), methods=methods)
