"""Which Memos is at an address, found by reading alone."""

import re
from collections.abc import Awaitable
from typing import Literal, TypeVar

from attrs import evolve, frozen

from memos_client import errors
from memos_client.client import Client
from memos_client.v0_31.api.instance import get_instance_profile as old_profile
from memos_client.v0_31.api.space import list_spaces
from memos_client.v26_11.api.instance import get_instance_profile as new_profile
from memos_client.v26_11.api.memo import list_memos
from memos_mcp.api.failures import URL
from memos_mcp.api.models import Release
from memos_mcp.errors import Unsupported

T = TypeVar("T")

SUPPORTED = "The supported releases are 0.30, 0.31, and 26.11.2 or later."


@frozen
class Server:
    generation: Literal["v0_31", "v26_11"]
    release: Release


V0_30 = Release(
    version="0.30",
    spaces=False,
    zip_export=False,
    location_filter=False,
    old_markdown=True,
    comment_visibility=False,
    deletes_comments="direct",
)
# Source builds from after the new Markdown rules and before Spaces.
BEFORE_SPACES = evolve(V0_30, location_filter=True, old_markdown=False)
V0_31 = evolve(BEFORE_SPACES, spaces=True, zip_export=True, comment_visibility=True, deletes_comments="none")
V26_11 = evolve(V0_31, deletes_comments="thread")


async def detect(anonymous: Client, signed_in: Client) -> Server:
    """The token goes only to what has shown itself to be Memos, and only if the version says too little."""
    if new := await _unless_missing(new_profile.asyncio(client=anonymous)):
        version = _version(new.version)
        return Server("v26_11", evolve(await _calendar_release(version, signed_in), version=version))
    if old := await _unless_missing(old_profile.asyncio(client=anonymous)):
        version = _version(old.version)
        release = await _numbered_release(version, anonymous, has_access_mode=bool(old.access_mode))
        return Server("v0_31", evolve(release, version=version))
    raise Unsupported(
        f"No Memos API that we know is at {anonymous.url}. Either {URL} is wrong, or this Memos is older "
        f"than 0.30. {SUPPORTED}"
    )


async def _calendar_release(version: str, client: Client) -> Release:
    numbers = _numbers(version)
    if numbers >= (26, 11, 2) and "-" not in version:
        return V26_11
    if numbers and numbers != (26, 11) and numbers < (26, 11, 2):
        raise _unsupported(version)
    try:
        # A source build or a candidate. Comments became memos with a parent in 26.11.2.
        await list_memos.asyncio(client=client, filter_="parent == null", page_size=1)
    except errors.InvalidArgument:
        raise _unsupported(version) from None
    return V26_11


async def _numbered_release(version: str, client: Client, *, has_access_mode: bool) -> Release:
    numbers = _numbers(version)
    if numbers and numbers < (0, 30):
        raise _unsupported(version)
    if numbers[:2] == (0, 30):
        return V0_30
    if numbers[:2] == (0, 31) and "-" not in version:
        return V0_31
    if not has_access_mode:
        return V0_30
    try:
        await list_spaces.asyncio(client=client, page_size=1)
    except errors.NotFound:
        return BEFORE_SPACES
    except errors.Unauthenticated:
        pass  # only a route that exists asks for a token
    return V0_31


async def _unless_missing(request: Awaitable[T]) -> T | None:
    try:
        return await request
    except errors.MemosError as error:
        if error.status in (404, 410):
            return None
        raise


def _version(reported: object) -> str:
    if not isinstance(reported, str) or not re.fullmatch(r"[\w.+-]{1,64}", reported):
        raise errors.UnexpectedResponse(f"What answered gave no version of Memos. Check {URL}.")
    return reported


def _numbers(version: str) -> tuple[int, ...]:
    found = re.match(r"v?([0-9]+(?:\.[0-9]+){1,2})", version)
    return tuple(map(int, found[1].split("."))) if found else ()


def _unsupported(version: str) -> Unsupported:
    return Unsupported(f"This server is Memos {version}, which is not supported. {SUPPORTED} Upgrade Memos.")
