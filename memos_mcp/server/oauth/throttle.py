"""How often strangers may register, and try tokens on the consent page."""

import math
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.requests import Request

from memos_mcp.server.http.refusals import Refusal
from memos_mcp.state.attempts import Limit, attempt
from memos_mcp.tasks.toolkit import Toolkit
from memos_mcp.text.quoting import count

REGISTRATIONS = Limit(action="register", seconds=3600, each=30, overall=300)
CONSENTS = Limit(action="consent", seconds=600, each=20, overall=300)


async def throttle(toolkit: Toolkit, limit: Limit, request: Request) -> None:
    if wait := await attempt(toolkit.database, toolkit.clock, limit, source(request)):
        raise Refusal(
            429,
            "temporarily_unavailable",
            f"There have been too many attempts. Try again in {count(math.ceil(wait / 60), 'minute')}.",
            headers={"Retry-After": str(math.ceil(wait))},
        )


def source(request: Request) -> str:
    """Only a peer on a private network can be our proxy, and only the last address is its own word."""
    assert request.client
    address = _address(request.client.host)
    if not address.is_global:
        with suppress(ValueError):
            address = _address(",".join(request.headers.getlist("x-forwarded-for")).rpartition(",")[2])
    # One IPv6 subscriber has a whole /64.
    return str(ip_network(f"{address}/64", strict=False) if address.version == 6 else address)


def _address(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip().partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
