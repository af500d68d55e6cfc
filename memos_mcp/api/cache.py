"""What we remember between tool calls: little, and not for long."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

import anyio
from cachetools import TTLCache

from memos_mcp.api.models import Account, Limits, Stats
from memos_mcp.clock import Clock

T = TypeVar("T")

MAX_ENTRIES = 4096


class Cache(Generic[T]):
    """Values that expire on `clock`. Callers who miss the same key at once share one load."""

    def __init__(self, clock: Clock, *, seconds: float, size: int = MAX_ENTRIES) -> None:
        self._now: Callable[[], float] = lambda: clock.now().timestamp()
        self._entries: TTLCache[Hashable, tuple[float, T]] = TTLCache(size, seconds, timer=self._now)
        self._loading: dict[Hashable, anyio.Event] = {}

    def get(self, key: Hashable, *, max_age: float | None = None) -> T | None:
        entry = self._entries.get(key)
        if entry is None or (max_age is not None and self._now() - entry[0] >= max_age):
            return None
        return entry[1]

    def put(self, key: Hashable, value: T) -> None:
        self._entries[key] = (self._now(), value)

    def drop(self, key: Hashable) -> None:
        self._entries.pop(key, None)

    async def load(
        self, key: Hashable, ask: Callable[[], Awaitable[T]], *, max_age: float | None = None
    ) -> T:
        value = self.get(key, max_age=max_age)
        if value is None and key in self._loading:
            # A failure is not shared: it may be the fault of the other caller's token.
            await self._loading[key].wait()
            value = self.get(key, max_age=max_age)
        if value is not None:
            return value
        done = self._loading.setdefault(key, anyio.Event())
        try:
            value = await ask()
            self.put(key, value)
            return value
        finally:
            done.set()
            if self._loading.get(key) is done:
                del self._loading[key]


class Memory:
    """What is known of one instance. Keys are a hash of the token, or for stats the user's name."""

    def __init__(self, clock: Clock) -> None:
        self.accounts = Cache[Account](clock, seconds=300)
        self.limits = Cache[Limits](clock, seconds=60)
        self.week_start = Cache[int](clock, seconds=300, size=1)
        # A slot, empty or filled. A write drops the slot, so counts that were on their way land nowhere.
        self.stats = Cache[list[Stats]](clock, seconds=15, size=64)
        self.slow_stats = Cache[bool](clock, seconds=600)
