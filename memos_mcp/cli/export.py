"""`memos-mcp export`."""

from typing import Annotated

import typer

from memos_mcp.cli.call import call_once, key_values
from memos_mcp.cli.running import fail, finish
from memos_mcp.cli.settings import Settings


def export(
    settings: Settings,
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Where the vault goes.")],
    pairs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="Other arguments of export_memos, such as tags=work."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", metavar="", help="Replace files that you have edited.")
    ] = False,
) -> None:
    """Export memos as an Obsidian vault. A repeat writes only what changed, so it suits cron.

    The exit status is 1 if anything could not be exported.
    """
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    given = key_values(pairs)
    if not folder.strip() or "path" in given:
        fail("Name the folder once, as the first argument: memos-mcp export ~/Documents/notes")
    arguments = {"overwrite": overwrite, "path": folder} | given
    console = Console(stderr=True)
    columns = ("Exporting", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)

        async def progress(done: int, total: int | None) -> None:
            bar.update(task, completed=done, total=total)

        reply = call_once(settings, "export_memos", arguments, progress=progress)
    finish(reply)
