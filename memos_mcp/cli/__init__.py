"""The `memos-mcp` command. Heavy modules are imported inside the commands, so `--help` is quick."""

import gc


def main() -> None:
    # Imports make many objects and no garbage. `running.run` turns collection back on.
    gc.disable()
    from memos_mcp.cli.app import app

    app(prog_name="memos-mcp")
