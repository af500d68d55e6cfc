"""The passing of time, as one object that a caller can replace."""

from datetime import UTC, datetime

import anyio


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep(self, seconds: float) -> None:
        await anyio.sleep(seconds)
