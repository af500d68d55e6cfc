"""`memos-mcp call`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from memos_mcp.cli.running import fail, finish, run, say, told_if_interrupted
from memos_mcp.cli.settings import Settings

if TYPE_CHECKING:
    from memos_mcp.render.common import Reply
    from memos_mcp.tasks.session import Progress


def call(
    settings: Settings,
    tool: Annotated[str, typer.Argument(metavar="TOOL", help="A tool's name, such as search_memos.")],
    pairs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="For a list, repeat the key or give JSON."),
    ] = None,
) -> None:
    """Call any tool from a shell. The exit status is 1 on an error."""
    reply = call_once(settings, tool, key_values(pairs))
    finish(reply)
    if reply.image:
        say("(A shell cannot show the image; download_attachment saves it.)")


def key_values(pairs: list[str] | None) -> dict[str, object]:
    values: dict[str, list[str]] = {}
    for position, pair in enumerate(pairs or [], start=1):
        key, equals, value = pair.partition("=")
        if not equals:
            fail(f'Argument {position} is not KEY=VALUE. Quote a value that has spaces: content="Buy milk".')
        values.setdefault(key, []).append(value)
    return {key: given[0] if len(given) == 1 else given for key, given in values.items()}


def call_once(
    settings: Settings, tool: str, arguments: Mapping[str, object], *, progress: "Progress | None" = None
) -> "Reply":
    from memos_mcp.server.runner import call_tool

    with told_if_interrupted():
        return run(
            settings.config(),
            lambda toolkit: call_tool(toolkit, toolkit.owner, tool, arguments, progress=progress),
        )
