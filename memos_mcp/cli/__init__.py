"""The `memos-mcp` command. Heavy modules are imported inside the commands, so `--help` is quick."""

import gc
import sys
from itertools import pairwise


def main() -> None:
    # Imports make many objects and no garbage. `running.run` turns collection back on.
    gc.disable()
    # httpx loads its own command line, and with it rich and pygments, unless that import fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    from memos_mcp.cli.app import app

    # The parser's own errors repeat a stray argument, and MCP clients keep those in their logs.
    for before, argument in pairwise(sys.argv):
        if argument.strip().startswith("memos_pat_") and before != "--token":
            sys.exit("A token is in the wrong place. Give it as MEMOS_TOKEN, or after --token.")
    app(prog_name="memos-mcp")
