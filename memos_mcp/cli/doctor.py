"""`memos-mcp doctor`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from memos_client.errors import MemosError
from memos_mcp.cli.running import fail, run, say
from memos_mcp.cli.settings import Settings

if TYPE_CHECKING:
    from memos_mcp.tasks.toolkit import Toolkit


def doctor(settings: Settings) -> None:
    """Check the URL, TLS, Memos' version, the token, the time zone and the state folder. Writes no memo."""
    try:
        healthy = run(settings.config(), _examine)
    except MemosError as error:
        say(f"FAIL  Settings: {error}")
        healthy = False
    if not healthy:
        fail("Mend what failed, then run this again.")
    say("All is well.")


async def _examine(toolkit: "Toolkit") -> bool:
    from memos_mcp.text.zones import system_zone

    config = toolkit.config

    async def server() -> str:
        release = await toolkit.gateway.detect()
        return f"{config.url} is Memos {release.version}, which is supported"

    async def tls() -> str:
        if config.url.startswith("https:"):
            return "the certificate is trusted"
        return "not in use. That is fine on this computer; across a network, use https://"

    async def token() -> str:
        account = (await toolkit.connect(toolkit.owner)).account
        warning = ". It is an admin's, and so can change anyone's memos" if account.admin else ""
        return f"signed in as {account.username}{warning}"

    async def zone() -> str:
        zone = config.timezone or system_zone()
        return f"{zone}, where it is {toolkit.clock.now().astimezone(zone):%Y-%m-%d %H:%M}"

    async def state() -> str:
        async with toolkit.locks.hold("name", "doctor"):
            if not config.no_undo:
                await toolkit.database.write(lambda db: None)
        return f"{config.state_folder} can be written; undo is {'off' if config.no_undo else 'on'}"

    results = [await _check("URL and version", server)]
    if results[0]:
        results += [await _check("TLS", tls), await _check("Token", token)]
    else:
        say("skip  Token: not checked until Memos answers")
    return all([*results, await _check("Time zone", zone), await _check("State folder", state)])


async def _check(name: str, check: Callable[[], Awaitable[str]]) -> bool:
    try:
        say(f"ok    {name}: {await check()}.")
    except MemosError as error:
        say(f"FAIL  {name}: {error}")
        return False
    return True
