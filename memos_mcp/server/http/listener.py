"""The socket, and the life of the process that listens on it."""

import asyncio
import errno
import logging
import os
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp
from uvicorn.server import HANDLED_SIGNALS

from memos_mcp.errors import SetupError
from memos_mcp.server.http.app import open_app
from memos_mcp.server.http.logs import withhold_details
from memos_mcp.server.http.site import ENDPOINT, Site
from memos_mcp.tasks.toolkit import Toolkit
from memos_mcp.text.quoting import quote

log = logging.getLogger(__name__)

GRACE_SECONDS = 25
# Longer than the minute for which proxies keep a connection, so that they never reuse one as we close it.
_KEEP_ALIVE_SECONDS = 75


async def serve_http(toolkit: Toolkit) -> None:
    """Serve until SIGTERM or Ctrl-C, then let the calls that are under way finish."""
    config = toolkit.config
    for handler in logging.getLogger().handlers:
        handler.addFilter(withhold_details)
    # A wrong certificate file should stop start-up, not fail each caller.
    _ = toolkit.gateway
    with listen(config.host, config.port) as listener:
        host, port = listener.getsockname()[:2]
        site = Site.of(host, config.public_url)
        async with open_app(toolkit, site) as app:
            server = Server(app)
            with _stopped_by_signals(server):
                log.info(
                    "Serving MCP at http://%s:%d%s", f"[{host}]" if ":" in host else host, port, ENDPOINT
                )
                if site.public:
                    log.info("Clients connect to %s%s", site.public.url, ENDPOINT)
                await server.serve([listener])
                # Calls that outlasted the grace were cancelled, but each still ends the write it has sent.
                await asyncio.gather(*server.server_state.tasks, return_exceptions=True)
    log.info("Stopped.")


def listen(host: str, port: int) -> socket.socket:
    address = "127.0.0.1" if host.casefold() == "localhost" else host.strip("[]")
    try:
        family, *_, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(place, family=family)
    except (socket.gaierror, UnicodeError):
        raise SetupError(f"--host: {quote(host)} is not an address. Give one such as 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = (
                f"Port {port} is in use on {host}. Stop what listens there, or pick another with --port."
            )
        else:
            cause = os.strerror(error.errno or 0)
            problem = f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        raise SetupError(problem) from None
    # Connections inherit this. asyncio leaves it off on a socket made this way, which costs 40 ms an answer.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            # It would show query strings, which carry the sign-in's secrets.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """With uvicorn's own handlers, a signal cuts event streams short and then kills the process."""
        yield


@contextmanager
def _stopped_by_signals(server: Server) -> Iterator[None]:
    def stop(*_: object) -> None:
        server.should_exit = True
        for number in HANDLED_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(log.info, "Finishing the calls under way. A second signal stops at once.")

    loop = asyncio.get_running_loop()
    before = {number: signal.signal(number, stop) for number in HANDLED_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
