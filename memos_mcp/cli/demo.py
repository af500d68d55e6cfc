"""`memos-mcp demo`."""

import json
import re
import sys
import tempfile
import textwrap
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from memos_mcp.cli.running import fail, run, say
from memos_mcp.cli.serve import start
from memos_mcp.cli.settings import Settings

if TYPE_CHECKING:
    from memos_mcp.tasks.toolkit import Toolkit

_NOTICE = "This Memos is simulated: its sample notes live in memory, and no real instance is touched."


def demo(
    settings: Settings,
    serve: Annotated[
        bool, typer.Option("--serve", metavar="", help="Serve the sample notes to your own client.")
    ] = False,
) -> None:
    """Watch a real MCP client drive this server, on a simulated Memos. Needs no set-up."""
    from datetime import datetime

    import httpx

    from memos_mcp.config import Config
    from memos_mcp.sandbox import Sandbox, sample

    sandbox = Sandbox()
    token = sample.fill(sandbox, datetime.now().astimezone())
    transport = httpx.MockTransport(sandbox)
    with tempfile.TemporaryDirectory(prefix="memos-demo-") as scratch:
        state = Path(scratch) / "state"
        if serve:
            say(f"{_NOTICE} Where a client needs a token, it is the word {token}.", sys.stderr)
            start(settings.config(url=sandbox.url, token=token, state_dir=state), transport=transport)
        else:
            config = Config(url=sandbox.url, token=token, state_dir=state)
            run(config, partial(_tour, vault=Path(scratch) / "vault"), transport=transport)


async def _tour(toolkit: "Toolkit", *, vault: Path) -> None:
    import mcp
    from mcp_types import TextContent

    from memos_mcp.server.app import build_server

    async with mcp.Client(build_server(toolkit)) as client:
        tools = (await client.list_tools()).tools
        say(f"{_NOTICE}\nA real MCP client is connected, and sees {len(tools)} tools.")

        async def step(goal: str, tool: str, /, **arguments: object) -> str:
            say(f"\n== {goal}\n> {tool} {json.dumps(arguments, ensure_ascii=False)}")
            result = await client.call_tool(tool, arguments)
            text = "\n".join(block.text for block in result.content if isinstance(block, TextContent))
            if result.is_error:
                fail(text)
            say(textwrap.indent(text, "  "))
            return text

        await step("Find a word in the last month", "search_memos", query="budget", period="30d")
        await step(
            "Add a line", "edit_memo_content", memo="budget-agreed", mode="append", text="Soil ordered."
        )
        await step("Read it back", "get_memo", memo="budget-agreed")
        await step("List what is open", "list_todos")
        await step("Tick a todo", "set_task_status", memo="shopping", tasks=["oat milk"])
        slides = {
            "title": "Write the slides",
            "list": "Launch",
            "checklist": ["Outline", "Charts"],
            "scheduled_start": "tomorrow 14:00",
            "scheduled_end": "tomorrow 16:00",
            "due": "3d",
        }
        await step("Plan a task, with a work slot and a deadline", "create_tasks", tasks=[slides])
        await step("See the agenda", "list_todos", layout="agenda")
        await step("Look up a decision in the wiki", "read_wiki_page", page="slates")
        await step("Preview merging two tags", "rename_tag", old="gardening", new="garden")
        await step("Merge them", "rename_tag", old="gardening", new="garden", apply=True)
        deleted = await step("Delete a memo", "delete_memo", memo="bread")
        await step("Bring it back", "undo_change", change=re.findall(r"change: (\w+)", deleted)[-1])
        await step("Export a vault, to a temporary folder", "export_memos", path=str(vault))
    say("\nAll of that was on a simulated Memos. For your own, start with: memos-mcp doctor --help")
