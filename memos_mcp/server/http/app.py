"""The routes, assembled."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from memos_mcp.errors import SetupError
from memos_mcp.server.http.callers import Callers
from memos_mcp.server.http.endpoint import Endpoint
from memos_mcp.server.http.refusals import Refusal, answer, unavailable
from memos_mcp.server.http.site import ENDPOINT, Site
from memos_mcp.tasks.toolkit import Toolkit

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_app(toolkit: Toolkit, site: Site) -> AsyncIterator[ASGIApp]:
    """Leaving waits for the writes that are under way."""
    sign_in = None
    routes: list[Route] = []
    if toolkit.config.oauth:
        from memos_mcp.server.oauth.app import open_sign_in

        sign_in, routes = await open_sign_in(toolkit, site)
    callers = Callers(toolkit, site, sign_in)
    if callers.lends_token:
        log.info("Requests from this computer that bring no token use the configured one.")
    elif toolkit.config.token:
        log.warning("Others can reach this server, so requests never fall back to the configured token.")
    endpoint = Endpoint(toolkit, site, callers)
    routes += [Route(ENDPOINT, endpoint), Route(f"{ENDPOINT}/", endpoint), Route("/healthz", _health)]
    # A proxy may pass the public sub-path on, or take it off.
    if site.public and site.public.path:
        routes += [
            Route(site.public.path + each.path, each.endpoint, methods=each.methods) for each in routes
        ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(_own_hosts_only, site)],
        exception_handlers={Refusal: answer, SetupError: _broken, ClientDisconnect: _gone, 404: _not_found},
    )
    app.router.redirect_slashes = False
    async with endpoint.manager.run():
        yield app


def _own_hosts_only(app: ASGIApp, site: Site) -> ASGIApp:
    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if site.serves_host(request.headers.get("host", "")):
            await app(scope, receive, send)
            return
        remedy = "This server does not answer to that host name. Behind a proxy, start it with --public-url."
        response = await answer(request, Refusal(421, "invalid_request", remedy))
        await response(scope, receive, send)

    return check


async def _health(_: Request) -> Response:
    """Says nothing of Memos: restarting us would not mend it."""
    return PlainTextResponse("ok")


async def _not_found(request: Request, _: Exception) -> Response:
    return await answer(request, Refusal(404, "not_found", f"Nothing is here. MCP is served at {ENDPOINT}."))


async def _broken(request: Request, error: Exception) -> Response:
    log.error("%s", error)
    return await answer(
        request, unavailable("This server cannot serve that just now. Its log has the cause.")
    )


async def _gone(_: Request, __: Exception) -> Response:
    return Response(status_code=400)
