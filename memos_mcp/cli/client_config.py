"""`memos-mcp config`."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from memos_mcp.cli.running import say
from memos_mcp.cli.settings import Settings
from memos_mcp.errors import Refused

# Where each client's entry goes.
_CLIENTS = {
    "claude-code": "Run this command",
    "claude-desktop": "Merge this into claude_desktop_config.json (Settings, Developer, Edit Config)",
    "codex": "Add this to ~/.codex/config.toml",
    "cursor": "Merge this into ~/.cursor/mcp.json",
    "vscode": "Merge this into mcp.json (run MCP: Open User Configuration)",
}


def config(
    settings: Settings,
    client: Annotated[str, typer.Argument(metavar="CLIENT", help=f"One of {', '.join(_CLIENTS)}.")],
) -> None:
    """Print a ready entry for an MCP client, with the settings given here. Secrets become placeholders."""
    name = next((name for name in _CLIENTS if _letters(name) == _letters(client)), None)
    if not name:
        raise Refused(f"That is not a client we know. Give one of {', '.join(_CLIENTS)}.")
    env = _variables(settings)
    # Desktop programs do not inherit a shell's PATH, so the command is given in full.
    script = shutil.which("memos-mcp", path=Path(sys.executable).parent)
    command, *arguments = [script] if script else [sys.executable, "-m", "memos_mcp"]
    say(f"{_CLIENTS[name]}, with your own values for the YOUR_ words:", sys.stderr)
    say(_entry(name, command, arguments, env))


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))


def _variables(settings: Settings) -> dict[str, str]:
    parsed = settings.parsed()
    env = {"MEMOS_URL": "https://YOUR_MEMOS_HOST"}
    if "token_file" not in parsed:
        env["MEMOS_TOKEN"] = "YOUR_TOKEN"
    for setting in settings.taken:
        match setting.name, parsed.get(setting.name):
            case ("token", _) | (_, None | False):
                continue
            case "embeddings_key", _:
                text = "YOUR_KEY"
            case "headers", headers:
                text = ", ".join(f"{name}: YOUR_VALUE" for name, _ in headers)
            case _, tuple(items) | frozenset(items):
                text = ",".join(sorted(map(str, items)))
            case _, value:
                text = "true" if value is True else str(value)
        env[setting.variable] = text
    return env


def _entry(client: str, command: str, arguments: list[str], env: dict[str, str]) -> str:
    if client == "claude-code":
        flags = [word for name, value in env.items() for word in ("--env", f"{name}={value}")]
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return join(["claude", "mcp", "add", "memos", "--scope", "user", *flags, "--", command, *arguments])
    if client == "codex":
        # These JSON strings and lists are valid TOML too.
        def table(values: dict[str, object]) -> str:
            return "\n".join(
                f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()
            )

        server = table({"command": command, "args": arguments})
        return f"[mcp_servers.memos]\n{server}\n\n[mcp_servers.memos.env]\n{table({**env})}"
    entry = {"command": command, "args": arguments, "env": env}
    if client == "vscode":
        return json.dumps({"servers": {"memos": {"type": "stdio", **entry}}}, indent=2)
    return json.dumps({"mcpServers": {"memos": entry}}, indent=2)
