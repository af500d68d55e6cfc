"""Overlapping our work on a scan with Memos' own."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator

import anyio.lowlevel

from memos_mcp.api.models import Memo

_PAGE = 1000


async def read_ahead(memos: AsyncIterator[Memo]) -> AsyncGenerator[Memo, None]:
    """The same memos, with Memos already at work on the next page while this one is used."""

    async def take() -> list[Memo]:
        batch = []
        async for memo in memos:
            batch.append(memo)
            if len(batch) == _PAGE:
                break
        return batch

    coming = asyncio.create_task(take())
    try:
        while batch := await coming:
            coming = asyncio.create_task(take())
            for number, memo in enumerate(batch):
                # Lets that request leave, and a cancellation arrive.
                if not number % 10:
                    await anyio.lowlevel.checkpoint()
                yield memo
    finally:
        coming.cancel()
        await asyncio.gather(coming, return_exceptions=True)
