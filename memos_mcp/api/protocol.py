"""The one interface through which tasks reach Memos."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from datetime import datetime
from typing import Protocol

from memos_mcp.api.models import (
    Account,
    Attachment,
    Download,
    Limits,
    Memo,
    NewMemo,
    Order,
    Page,
    Patch,
    Release,
    Share,
    Space,
    Stats,
    Upload,
    View,
)


class MemosApi(Protocol):
    """One account on one instance, for the length of one tool call. Filters are CEL; ids are bare.

    Failures are `MemosError`s, worded for the user. Reads retry by themselves. A write is sent again only
    when it certainly did not run (it never left, or was throttled); when it may have run, it raises
    `OutcomeUnknown` and the caller looks before trying again. Any other error means nothing was written.
    """

    @property
    def url(self) -> str: ...
    @property
    def release(self) -> Release: ...
    @property
    def account(self) -> Account: ...

    async def limits(self) -> Limits: ...
    async def week_start(self) -> int:
        """The instance's first day of the week, counted like `date.weekday()`."""

    async def preferred_visibility(self) -> str: ...
    async def list_spaces(self) -> list[Space]: ...
    async def list_views(self) -> list[View]: ...
    async def stats(self) -> Stats | None:
        """None when they failed or missed a short deadline: the server's stats take quadratic time."""

    async def get_memo(self, memo: str) -> Memo: ...
    async def list_memos(
        self, filter: str, *, archived: bool = False, order: Order = "newest", size: int
    ) -> Page[Memo]:
        """The first `size` matches, never a comment."""

    def scan_memos(
        self, filter: str, *, archived: bool = False, oldest_first: bool = True
    ) -> AsyncIterator[Memo]:
        """Every match once, never a comment, in keyset pages."""

    async def list_comments(self, memo: str, *, archived: bool = False) -> list[Memo]:
        """All direct comments that the caller can read, oldest first.

        `archived` adds the archived ones, on the releases that delete them with their memo.
        """

    async def list_shares(self, memo: str) -> list[Share]: ...

    async def get_attachment(self, attachment: str) -> Attachment: ...
    async def list_attachments(self, filter: str, *, size: int, token: str | None = None) -> Page[Attachment]:
        """The caller's own files."""

    def download(
        self, attachment: Attachment, *, thumbnail: bool = False
    ) -> AbstractAsyncContextManager[AsyncIterator[bytes]]:
        """The file's bytes as a stream. A stream that is cut short raises."""

    def download_export(self) -> AbstractAsyncContextManager[AsyncIterator[bytes]]:
        """Memos' own ZIP of the account."""

    def fetch(self, url: str) -> AbstractAsyncContextManager[Download]:
        """Any http(s) address, asked without our credentials."""

    # Writes. Only `tasks.writes` calls these.

    def rechecking(self, recheck: Callable[[], Awaitable[None]]) -> AbstractContextManager[None]:
        """Within this, a write that had to wait is sent only if `recheck` finds its basis still true."""

    async def create_memo(self, memo: NewMemo) -> Memo: ...
    async def update_memo(self, memo: str, patch: Patch) -> Memo: ...
    async def delete_memo(self, memo: str) -> None: ...
    async def create_share(self, memo: str, expire_time: datetime | None) -> Share: ...
    async def delete_share(self, memo: str, token: str) -> None: ...
    async def upload(self, attachment: str, upload: Upload, *, memo: str | None) -> Attachment:
        """Store a file under the id `attachment`; `memo` keeps its other files."""

    async def delete_attachment(self, attachment: str) -> None: ...
