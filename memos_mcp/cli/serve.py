"""`memos-mcp` with no subcommand."""

from typing import TYPE_CHECKING, Annotated

import typer

from memos_mcp.cli.running import run, say
from memos_mcp.cli.settings import Settings

if TYPE_CHECKING:
    import httpx

    from memos_mcp.config import Config


def serve(
    settings: Settings,
    version: Annotated[bool, typer.Option("--version", metavar="", help="Print the version.")] = False,
) -> None:
    """An MCP server and a command line for Memos. With no command, it serves MCP."""
    if version:
        from importlib import metadata

        say(f"memos-toolkit {metadata.version('memos-toolkit')}")
    else:
        start(settings.config())


def start(config: "Config", *, transport: "httpx.AsyncBaseTransport | None" = None) -> None:
    from memos_mcp.errors import SetupError
    from memos_mcp.server.app import serve_stdio
    from memos_mcp.tasks.toolkit import NO_TOKEN

    if config.transport == "http":
        from memos_mcp.server.http.listener import serve_http

        run(config, serve_http, transport=transport)
    elif config.oauth:
        raise SetupError("--oauth signs people in over HTTP. Add --transport http, or leave it out.")
    elif not config.token:
        raise SetupError(NO_TOKEN)
    else:
        run(config, serve_stdio, transport=transport)
