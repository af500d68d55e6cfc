"""`memos-mcp history` and `memos-mcp undo`."""

from typing import TYPE_CHECKING, Annotated

import typer

from memos_mcp.cli.running import finish, run, say, told_if_interrupted
from memos_mcp.cli.settings import Settings
from memos_mcp.errors import Refused
from memos_mcp.text.quoting import count

if TYPE_CHECKING:
    from memos_mcp.tasks.toolkit import Toolkit

# Of each change in a listing. Naming a change shows all of its writes.
_STEPS_LISTED = 5


def history(
    settings: Settings,
    change: Annotated[str | None, typer.Argument(metavar="[CHANGE]", help="Show this one in full.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many changes to list.")] = 20,
    clear: Annotated[bool, typer.Option("--clear", metavar="", help="Erase this account's journal.")] = False,
    every_account: Annotated[
        bool,
        typer.Option("--all", metavar="", help="With --clear: erase every account's. Needs no connection."),
    ] = False,
) -> None:
    """List the changes that can be undone, newest first, with diffs."""
    from memos_mcp.render.history import change_with_diffs
    from memos_mcp.state.journal import erase
    from memos_mcp.tasks.undoing.undo import find_change, journal_of

    if (every_account and not clear) or (clear and change is not None):
        raise Refused("--clear takes no change id, and --all goes only with --clear.")

    async def show(toolkit: "Toolkit") -> None:
        session = await toolkit.session(toolkit.owner)
        journal = journal_of(session)
        changes = [await find_change(journal, change)] if change else await journal.recent(limit)
        for each in changes:
            steps = await journal.steps(each)
            say(change_with_diffs(each, steps, session, limit=len(steps) if change else _STEPS_LISTED) + "\n")
        if not changes:
            say("No changes are in the journal.")

    async def wipe(toolkit: "Toolkit") -> None:
        journal = None if every_account else journal_of(await toolkit.session(toolkit.owner))
        erased = await erase(toolkit.database, only=journal)
        say(f"Erased {count(erased.changes, 'change')} from {toolkit.database.path}.")
        if erased.others:
            say(f"Other accounts have {count(erased.others, 'change')} there. Add --all to erase those too.")
        if not erased.traceless:
            raise Refused("Another process is reading the database, so traces remain. Run this again.")

    # What is already in the journal can be read and erased even once undo is off.
    config = settings.config(no_undo=False, **({"url": ""} if every_account else {}))
    run(config, wipe if clear else show)


def undo(
    settings: Settings,
    change: Annotated[str | None, typer.Argument(metavar="[CHANGE]", help="The latest by default.")] = None,
) -> None:
    """Revert a change, and show the diff. An undo is a change too, so it can be undone."""
    from memos_mcp.render.history import change_with_diffs
    from memos_mcp.server.runner import call_tool
    from memos_mcp.tasks.undoing.undo import journal_of

    # An unset shell variable must not undo some other change.
    if change == "":
        raise Refused("The change id is empty. Give one, or leave it out to undo the latest.")

    async def work(toolkit: "Toolkit") -> None:
        session = await toolkit.session(toolkit.owner)
        journal = journal_of(session)
        latest = await journal.recent(1)
        if not (change or latest):
            raise Refused("No changes are in the journal, so there is nothing to undo.")
        reply = await call_tool(toolkit, toolkit.owner, "undo_change", {"change": change or latest[0].id})
        if made := reply.change and await journal.find(reply.change):
            say(change_with_diffs(made, await journal.steps(made), session, limit=_STEPS_LISTED) + "\n")
        finish(reply)

    with told_if_interrupted():
        run(settings.config(), work)
