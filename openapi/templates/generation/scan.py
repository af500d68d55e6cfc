"""Every memo that matches a filter, exactly once, even while memos are being written."""

from collections.abc import AsyncIterator, Iterator

from ..client import Client
from ..keyset import Direction, Keyset
from ..types import UNSET, Unset
from .api.memo import list_memos
from .models import ListMemosState, Memo


def scan_memos(
    *,
    client: Client,
    filter_: str = "",
    state: ListMemosState | Unset = UNSET,
    direction: Direction = "desc",
    page_size: int = 1000,
) -> Iterator[Memo]:
    """Yield memos by creation time, newest first unless `direction` is "asc". Pages are fetched as needed.

    Memos may be edited, deleted or created meanwhile: one that matches throughout, and keeps its creation
    time, is yielded once. Memos caps `page_size` at 1000.
    """
    keyset = Keyset[Memo](filter_=filter_, direction=direction, page_size=page_size)
    while not keyset.done:
        page = list_memos.sync(client=client, state=state, **keyset.query())
        yield from keyset.feed(*list_memos.split_page(page))


async def ascan_memos(
    *,
    client: Client,
    filter_: str = "",
    state: ListMemosState | Unset = UNSET,
    direction: Direction = "desc",
    page_size: int = 1000,
) -> AsyncIterator[Memo]:
    """`scan_memos` for `async for`."""
    keyset = Keyset[Memo](filter_=filter_, direction=direction, page_size=page_size)
    while not keyset.done:
        page = await list_memos.asyncio(client=client, state=state, **keyset.query())
        for memo in keyset.feed(*list_memos.split_page(page)):
            yield memo
