"""`/mcp`: the checks that come before the protocol."""

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from memos_mcp.server.app import Context, build_server
from memos_mcp.server.http.callers import Callers
from memos_mcp.server.http.refusals import Refusal
from memos_mcp.server.http.site import Site
from memos_mcp.tasks.toolkit import Caller, Toolkit

# Base64 makes a file a third larger, so this carries one of 12 MB.
MAX_BODY_BYTES = 16 * 2**20

_CALLER = "memos_mcp.caller"


class Endpoint:
    """An ASGI app. It serves while `manager.run()` is entered."""

    def __init__(self, toolkit: Toolkit, site: Site, callers: Callers) -> None:
        self._site = site
        self._callers = callers
        # Answers are event streams, since plain JSON ones would drop progress.
        self.manager = StreamableHTTPSessionManager(
            build_server(toolkit, _caller), stateless=True, max_request_body_size=MAX_BODY_BYTES
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not all(self._site.serves_origin(origin, host) for origin in headers.getlist("origin")):
            raise Refusal(403, "forbidden", "Web pages of another origin may not call this server.")
        # The SDK holds a body of undeclared length to the same limit, but does not name it.
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            raise Refusal(
                413,
                "invalid_request",
                f"A request may hold {MAX_BODY_BYTES // 2**20} MiB, which is a file of 12 MB in base64. "
                "Upload a larger file in Memos itself.",
            )
        scope[_CALLER] = await self._callers.identify(headers)
        await self.manager.handle_request(scope, receive, send)


def _caller(ctx: Context) -> Caller:
    assert isinstance(ctx.request, Request)
    caller: Caller = ctx.request.scope[_CALLER]
    return caller
