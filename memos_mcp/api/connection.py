"""One caller's line to Memos for one tool call. Every failure of a request is judged and worded here."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from attrs import field, frozen

from memos_client import errors
from memos_client.client import Client
from memos_mcp.api.cache import Memory
from memos_mcp.api.downloads import Web
from memos_mcp.api.failures import may_have_run, proxys_refusal, reword
from memos_mcp.api.models import Release
from memos_mcp.clock import Clock
from memos_mcp.errors import OutcomeUnknown, Upgraded

T = TypeVar("T")


@frozen(kw_only=True)
class Connection:
    client: Client
    web: Web
    release: Release
    clock: Clock
    memory: Memory
    # A hash of the token.
    key: bytes = field(repr=False)
    # Detects the release again, and says whether it is now another.
    changed: Callable[[], Awaitable[bool]]

    async def read(self, request: Awaitable[T], about: str | None = None) -> T:
        """`about` names what is asked for, such as "memo abc"."""
        try:
            return await request
        except errors.MemosError as error:
            await self._judge(error, about)
            raise

    async def write(self, request: Awaitable[T], about: str | None = None) -> T:
        try:
            return await request
        except errors.MemosError as error:
            await self._judge(error, about)
            if may_have_run(error):
                raise OutcomeUnknown(error.message, status=error.status) from error
            raise

    async def _judge(self, error: errors.MemosError, about: str | None) -> None:
        if isinstance(error, errors.Unauthenticated):
            self.memory.accounts.drop(self.key)
            if foreign := proxys_refusal(error, url=self.client.url):
                raise foreign from error
        if _is_unknown_route(error) and await self.changed():
            raise Upgraded("Memos has just changed to another release. Try again.") from error
        reword(error, url=self.client.url, about=about)


def _is_unknown_route(error: errors.MemosError) -> bool:
    """Memos names what it could not find ("memo not found"), unless that is the route itself."""
    if not isinstance(error, errors.ApiError):
        return False
    return error.status == 410 or (error.status == 404 and (not error.code or error.message == "Not Found"))
