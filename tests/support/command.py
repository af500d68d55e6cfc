"""The `memos-mcp` command, run as a user runs it."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "memos_mcp"]


def run(*arguments, env=None, timeout=120):
    """Returns the finished process, with `output` holding both streams. No run may end in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
    )
    done.output = done.stdout + done.stderr
    assert "Traceback" not in done.output, done.output
    return done


def account_env(memos, state_dir, **served):
    """The variables that point the command at the `memos` fixture."""
    return {"MEMOS_URL": memos.serve(**served), "MEMOS_TOKEN": memos.token, "MEMOS_STATE_DIR": str(state_dir)}


def stdio_client(*arguments, env=None, era="auto"):
    """An MCP client, to be entered with `async with`, on a process of the command."""
    import mcp

    parameters = mcp.StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], *arguments], env=os.environ | (env or {})
    )
    return mcp.Client(parameters, mode=era)
