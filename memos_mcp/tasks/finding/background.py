"""Work that outlives the call that began it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import anyio

log = logging.getLogger(__name__)


class Background:
    """Jobs by name, one of each at a time.

    A task group would have to enclose the whole program, and wrap each of its errors in a group.
    """

    def __init__(self) -> None:
        self._jobs: dict[str, tuple[asyncio.Task[None], anyio.CancelScope]] = {}

    def start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        if name not in self._jobs:
            scope = anyio.CancelScope()
            self._jobs[name] = asyncio.create_task(self._run(name, work, scope)), scope

    async def wait(self, name: str, seconds: float | None) -> bool:
        """Whether the job ended in time. It goes on if not."""
        if name in self._jobs:
            await asyncio.wait([self._jobs[name][0]], timeout=seconds)
        return name not in self._jobs

    async def aclose(self) -> None:
        jobs = list(self._jobs.values())
        for _, scope in jobs:
            scope.cancel()
        with anyio.CancelScope(shield=True):
            await asyncio.gather(*(task for task, _ in jobs))

    async def _run(self, name: str, work: Callable[[], Awaitable[None]], scope: anyio.CancelScope) -> None:
        try:
            with scope:
                await work()
        except Exception as error:
            # Only the kind: a message may hold note text.
            log.warning("Background work stopped: %s", type(error).__name__)
        finally:
            del self._jobs[name]
