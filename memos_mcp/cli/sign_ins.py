"""`memos-mcp secret` and `memos-mcp grants`."""

from typing import TYPE_CHECKING, Annotated

import typer

from memos_mcp.cli import values
from memos_mcp.cli.running import run, say
from memos_mcp.cli.settings import Settings
from memos_mcp.errors import Refused
from memos_mcp.text.quoting import count, quote

if TYPE_CHECKING:
    from memos_mcp.state.grants import Listed
    from memos_mcp.tasks.toolkit import Toolkit


def secret(
    settings: Settings,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, outside the state folder.")],
) -> None:
    """Make the key that encrypts OAuth sign-ins. It never replaces a file."""
    from memos_mcp.server.oauth.key import make_key

    path = values.path(file)
    make_key(path, state_folder=settings.config(url="").state_folder)
    say(f"Wrote a new key to {path}. Give it with --secret-file, and back it up apart from the state folder.")


def grants(
    settings: Settings,
    revoke: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="End this sign-in at once. `all` ends every one, and allows a new key."
        ),
    ] = None,
) -> None:
    """List who has signed in with OAuth. Needs neither Memos nor the key."""
    from memos_mcp.state.clients import Clients
    from memos_mcp.state.grants import Grants

    async def work(toolkit: "Toolkit") -> None:
        database = toolkit.database
        if not database.path.exists():
            raise Refused(
                f"{database.path.parent} holds no state. Give the server's folder with --state-dir."
            )
        store = Grants(database, toolkit.clock)
        listed = await store.listing()
        if revoke is None:
            say("\n".join(map(_line, listed)) or f"No sign-ins are in {database.path.parent}.")
        elif (wanted := revoke.strip().casefold()) == "all":
            await Clients(database, toolkit.clock).erase()
            say(f"Ended {count(len(listed), 'sign-in')}, and forgot every client.")
        elif await store.revoke(wanted):
            say(f"Ended sign-in {wanted}. Its Memos token stays valid until it is deleted in Memos.")
        else:
            raise Refused(f"No sign-in has the id {quote(wanted, 12)}. List them with: memos-mcp grants")

    run(settings.config(url=""), work)


def _line(grant: "Listed") -> str:
    parts = (
        grant.id,
        grant.username,
        "read and write" if grant.writes else "read only",
        f"{quote(grant.client_name)} at {grant.returns_to}",
        f"since {grant.created.astimezone():%Y-%m-%d %H:%M}",
        f"renewed {grant.renewed.astimezone():%Y-%m-%d %H:%M}",
    )
    return " · ".join(parts)
