"""The reading half of `MemosApi`, as far as the generations agree.

Each generation hands in a `Wire`: its generated operations and models under common names. Since `W` is one
of the two and not a protocol, mypy checks every method against each, and points at what a regeneration broke.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Generic, TypeVar

import anyio
import httpx

from memos_client import errors
from memos_client.types import UNSET
from memos_client.urls import route
from memos_mcp.api import convert
from memos_mcp.api.connection import Connection
from memos_mcp.api.downloads import UNCOMPRESSED, whole, whole_zip
from memos_mcp.api.models import (
    Account,
    Attachment,
    Download,
    Limits,
    Memo,
    Order,
    Page,
    Release,
    Share,
    Space,
    Stats,
    View,
)
from memos_mcp.api.transports import DOWNLOAD
from memos_mcp.errors import Unsupported, Upgraded

if TYPE_CHECKING:
    from memos_mcp.api import v0_31, v26_11

T = TypeVar("T")
W = TypeVar("W", "v0_31.Wire", "v26_11.Wire")

MAX_PAGE = 1000
STATS_DEADLINE = 2.0
# The counts of fewer memos are not kept: asking again is quick, and shows edits made elsewhere.
STATS_WORTH_KEEPING = 5000

_ORDERS = {"newest": "create_time desc", "oldest": "create_time asc", "updated": "update_time desc"}


class Reads(ABC, Generic[W]):
    wire: W
    account: Account

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._client = connection.client
        self._memory = connection.memory
        self._read = connection.read
        self._token_checked = False
        self._checking = anyio.Lock()

    @property
    def url(self) -> str:
        return self._client.url

    @property
    def release(self) -> Release:
        return self._connection.release

    # What differs between the generations.

    @abstractmethod
    def _without_comments(self, filter: str) -> str: ...
    @abstractmethod
    async def _limits(self) -> Limits: ...
    @abstractmethod
    async def _stats(self) -> Stats: ...
    @abstractmethod
    async def _comments(self, memo: str, *, archived: bool) -> list[Memo]:
        """Newest first."""

    @abstractmethod
    def _export_path(self) -> str: ...

    # The account

    async def sign_in(self, *, max_age: float | None = None) -> None:
        """Learn whose token this is. Nothing else may be called before."""
        self.account = await self._memory.accounts.load(self._connection.key, self._me, max_age=max_age)

    async def _me(self) -> Account:
        reply = await self._read(self.wire.get_current_user(client=self._client))
        if not (reply.user and reply.user.username):
            raise errors.UnexpectedResponse(
                "Memos did not say whose token this is. Check any proxy before it."
            )
        self._token_checked = True
        return convert.account(reply.user)

    async def _check_token(self) -> None:
        async with self._checking:
            if not self._token_checked:
                account = await self._me()
                self._memory.accounts.put(self._connection.key, account)
                if account.username != self.account.username:
                    raise Upgraded("This account has just been renamed. Try again.")

    async def _as_user(self, listing: Callable[[], Awaitable[T]]) -> T:
        """A public instance lists for a bad token as for a stranger, so the token is checked alongside."""
        if self._token_checked:
            return await listing()
        check, result = await asyncio.gather(self._check_token(), listing(), return_exceptions=True)
        if isinstance(check, BaseException):
            raise check
        if isinstance(result, BaseException):
            raise result
        return result

    async def limits(self) -> Limits:
        return await self._memory.limits.load(self._connection.key, lambda: self._read(self._limits()))

    async def week_start(self) -> int:
        async def ask() -> int:
            reply = await self._read(self.wire.get_instance_setting("GENERAL", client=self._client))
            days_after_sunday = (reply.general_setting and reply.general_setting.week_start_day_offset) or 0
            return (days_after_sunday - 1) % 7

        return await self._memory.week_start.load(None, ask)

    async def preferred_visibility(self) -> str:
        # Never cached: someone who has just turned to private must not publish one more memo.
        reply = await self._read(
            self.wire.get_user_setting(self.account.username, "GENERAL", client=self._client)
        )
        chosen = reply.general_setting and reply.general_setting.memo_visibility
        return chosen.lower() if chosen and chosen in ("PROTECTED", "PUBLIC") else "private"

    async def list_spaces(self) -> list[Space]:
        self._need(self.release.spaces, "Spaces")
        spaces = await self._read(collect(self.wire.list_spaces(client=self._client)))
        return [Space(id=convert.bare(each.name), title=each.title or "") for each in spaces]

    async def list_views(self) -> list[View]:
        reply = await self._read(self.wire.list_memo_views(self.account.username, client=self._client))
        return [convert.view(each) for each in reply.memo_views or ()]

    async def stats(self) -> Stats | None:
        return await self._as_user(self._stats_in_time)

    async def _stats_in_time(self) -> Stats | None:
        user = self.account.username
        if self._memory.slow_stats.get(user):
            return None
        if slot := self._memory.stats.get(user):
            return slot[0]
        self._memory.stats.put(user, slot := [])
        # The caller has a scan to fall back on, which will meet any failure that is not the stats' own.
        with (
            anyio.move_on_after(STATS_DEADLINE) as deadline,
            suppress(errors.NetworkError, errors.ServerError),
        ):
            stats = await self._read(self._stats())
            if stats.memos >= STATS_WORTH_KEEPING:
                # What a revoked token was shown must not be kept for the user's other tokens.
                await self._check_token()
                slot.append(stats)
            return stats
        if deadline.cancelled_caught:
            self._memory.slow_stats.put(user, True)
        return None

    # Memos

    async def get_memo(self, memo: str) -> Memo:
        return convert.memo(await self._read(self.wire.get_memo(memo, client=self._client), f"memo {memo}"))

    async def list_memos(
        self, filter: str, *, archived: bool = False, order: Order = "newest", size: int
    ) -> Page[Memo]:
        return await self._as_user(lambda: self._read(self._page(filter, archived, order, size)))

    async def _page(self, filter: str, archived: bool, order: Order, size: int) -> Page[Memo]:
        states = self.wire.ListMemosState
        memos: list[Memo] = []
        token = ""
        while True:
            reply = await self.wire.list_memos(
                client=self._client,
                filter_=self._without_comments(filter) or UNSET,
                state=states.ARCHIVED if archived else states.NORMAL,
                order_by=_ORDERS[order],
                page_size=min(size, MAX_PAGE),
                page_token=token or UNSET,
            )
            found, token = reply.memos or [], reply.next_page_token or ""
            memos += [convert.memo(each) for each in found if not each.parent]
            if len(memos) >= size or not (found and token):
                return Page(memos[:size], more=bool(token) or len(memos) > size)

    async def scan_memos(
        self, filter: str, *, archived: bool = False, oldest_first: bool = True
    ) -> AsyncIterator[Memo]:
        states = self.wire.ListMemosState
        scan = self.wire.ascan_memos(
            client=self._client,
            filter_=self._without_comments(filter),
            state=states.ARCHIVED if archived else states.NORMAL,
            direction="asc" if oldest_first else "desc",
            page_size=MAX_PAGE,
        )
        seen = 0
        found = await self._as_user(lambda: self._read(anext(scan, None)))
        while found is not None:
            seen += 1
            if not found.parent:
                yield convert.memo(found)
            found = await self._read(anext(scan, None))
        if seen >= MAX_PAGE:
            # A token revoked between two pages would have ended the scan early, without a word.
            await self._me()

    async def list_comments(self, memo: str, *, archived: bool = False) -> list[Memo]:
        found = await self._as_user(
            lambda: self._read(self._comments(memo, archived=archived), f"memo {memo}")
        )
        wanted = [each for each in reversed(found) if archived or not each.archived]
        return sorted(wanted, key=lambda comment: comment.create_time)

    async def list_shares(self, memo: str) -> list[Share]:
        reply = await self._read(self.wire.list_memo_shares(memo, client=self._client), f"memo {memo}")
        return [convert.share(each) for each in reply.memo_shares or ()]

    # Files

    async def get_attachment(self, attachment: str) -> Attachment:
        request = self.wire.get_attachment(attachment, client=self._client)
        return convert.attachment(await self._read(request, f"attachment {attachment}"))

    async def list_attachments(self, filter: str, *, size: int, token: str | None = None) -> Page[Attachment]:
        reply = await self._read(
            self.wire.list_attachments(
                client=self._client, filter_=filter or UNSET, page_size=size, page_token=token or UNSET
            )
        )
        files = [convert.attachment(each) for each in reply.attachments or ()]
        return Page(files, more=bool(reply.next_page_token), next_token=reply.next_page_token or None)

    def fetch(self, url: str) -> AbstractAsyncContextManager[Download]:
        return self._connection.web.fetch(url)

    @asynccontextmanager
    async def download(
        self, attachment: Attachment, *, thumbnail: bool = False
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        if attachment.external_link:
            async with self.fetch(attachment.external_link) as file:
                yield file.chunks
            return
        # 0.30 wants a file name after the id, and no release reads it.
        path = route("/file/attachments/{attachment}/file", attachment.id) + ("?thumbnail=true" * thumbnail)
        async with self._stream(path, f"attachment {attachment.id}") as response:
            yield whole(response, size=0 if thumbnail else attachment.size)

    @asynccontextmanager
    async def download_export(self) -> AsyncIterator[AsyncIterator[bytes]]:
        self._need(self.release.zip_export, "ZIP export")
        async with self._stream(self._export_path(), "export") as response:
            yield whole_zip(response)

    @asynccontextmanager
    async def _stream(self, path: str, about: str) -> AsyncIterator[httpx.Response]:
        async with AsyncExitStack() as stack:
            request = self._client.astream("GET", path, headers=UNCOMPRESSED, extensions=DOWNLOAD)
            try:
                response = await self._read(stack.enter_async_context(request), about)
            except errors.UnexpectedResponse as error:
                # File routes refuse a token without a code, as a proxy would. The API can tell which it was.
                if error.status == 401:
                    await self._me()
                raise
            yield response

    def _need(self, present: bool, feature: str) -> None:
        if not present:
            raise Unsupported(f"Memos {self.release.version} has no {feature}: that needs 0.31 or later.")


async def collect(items: AsyncIterator[T]) -> list[T]:
    return [item async for item in items]
