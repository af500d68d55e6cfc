"""The `memos-mcp` command. Heavy modules are imported inside the commands, so `--help` is quick."""

import gc
import sys


def main() -> None:
    # Imports make many objects and no garbage. `running.run` turns collection back on.
    gc.disable()
    # httpx loads its own command line, and with it rich and pygments, unless that import fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    from memos_mcp.cli.app import app

    app(prog_name="memos-mcp")
