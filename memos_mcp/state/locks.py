"""Mutual exclusion between tasks, and between processes that share a state folder."""

import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import anyio

from memos_mcp.errors import Refused
from memos_mcp.state.folder import owner_only, unusable

WAIT_SECONDS = 120
_POLL_SECONDS = 0.005


class Locks:
    """Names share 4,096 lock files per kind, so the folder stays bounded and shows no ids.

    Because two names may share a file, hold one lock of a kind at a time, or ask for all at once.
    The operating system frees a lock when its process dies.
    """

    def __init__(self, state_folder: Path) -> None:
        self._state_folder = state_folder
        # Tasks of this process queue here in order, so only the first polls the file.
        self._queues: defaultdict[str, anyio.Lock] = defaultdict(anyio.Lock)

    @asynccontextmanager
    async def hold(self, kind: str, *names: str) -> AsyncIterator[None]:
        files = {f"{kind}-{hashlib.sha256(name.encode()).hexdigest()[:3]}" for name in names}
        async with AsyncExitStack() as stack:
            # One order for everyone rules out deadlock.
            for file in sorted(files):
                with anyio.move_on_after(WAIT_SECONDS) as wait:
                    await stack.enter_async_context(self._queues[file])
                    await stack.enter_async_context(self._file_lock(file))
                if wait.cancelled_caught:
                    raise Refused(
                        f"Another write has held this {kind} for {WAIT_SECONDS} s. Try again later."
                    )
            yield

    @asynccontextmanager
    async def _file_lock(self, file: str) -> AsyncIterator[None]:
        import filelock

        try:
            folder = owner_only(owner_only(self._state_folder) / "locks")
            lock = filelock.FileLock(folder / file, mode=0o600, blocking=False)
            while True:
                try:
                    lock.acquire()
                    break
                except filelock.Timeout:
                    await anyio.sleep(_POLL_SECONDS)
        except OSError as error:
            raise unusable(self._state_folder, error) from error
        try:
            yield
        finally:
            lock.release()
