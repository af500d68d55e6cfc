"""One call's writes: each is journalled, sent until its outcome is known, and counted."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar

import anyio
import anyio.lowlevel
from attrs import evolve

from memos_client.errors import MemosError
from memos_mcp.clock import Clock
from memos_mcp.errors import OutcomeUnknown, SetupError
from memos_mcp.state.journal import Change, Journal, Step

T = TypeVar("T")

SENDS = 3
_PAUSE_SECONDS = 0.25


@contextmanager
def partly_done(what: str) -> Iterator[None]:
    """Put what has been written already in front of an error, so that nobody writes it again."""
    try:
        yield
    except MemosError as error:
        raise MemosError(f"{what} {error}") from error


class Ledger:
    def __init__(self, journal: Journal | None, clock: Clock, *, tool: str) -> None:
        self.journal = journal
        self.change = Change(id=secrets.token_hex(5), tool=tool, time=clock.now())
        self.written = 0
        self.unknown = 0
        # What the caller should know beside the result.
        self.notices: list[str] = []
        self._clock = clock

    @property
    def touched(self) -> bool:
        """Whether anything was, or may have been, written."""
        return bool(self.written or self.unknown)

    @property
    def change_id(self) -> str | None:
        """The id to undo by, once there is something to undo."""
        return self.change.id if self.journal and self.touched else None

    def tie(self) -> None:
        """Say, before writing, that text moves between memos: undo then takes all of them or none."""
        self.change = evolve(self.change, tied=True)

    def undoing(self, change: Change) -> None:
        self.change = evolve(self.change, undoes=change.id, tied=change.tied)

    async def commit(
        self,
        step: Step,
        *,
        send: Callable[[], Awaitable[T]],
        look: Callable[[], Awaitable[T | None]],
        after: Callable[[T], Mapping[str, Any]] | None = None,
        files: Mapping[str, IO[bytes]] | None = None,
        sends: int = SENDS,
    ) -> T:
        """Carry out one write. Once begun it is seen through, even if the call is cancelled.

        `send` must be safe to repeat, unless `sends` is 1. When its answer is lost, `look` reads what
        Memos holds: the result if the write landed, None if not yet; it raises if it cannot tell.
        """
        await anyio.lowlevel.checkpoint()
        with anyio.CancelScope(shield=True):
            number = await self._record(step, files or {})
            try:
                result = await self._settle(send, look, sends)
            except MemosError as error:
                if isinstance(error, OutcomeUnknown):
                    self.unknown += 1
                elif self.journal:
                    # A step left unconfirmed is harmless: undo compares it with the memo first.
                    with suppress(SetupError):
                        await self.journal.discard(self.change.id, number)
                raise
            except Exception:
                self.unknown += 1
                raise
            self.written += 1
            if self.journal:
                with suppress(SetupError):
                    await self.journal.confirm(number, after(result) if after else step.after)
        return result

    async def _record(self, step: Step, files: Mapping[str, IO[bytes]]) -> int:
        try:
            return await self.journal.record(self.change, step, files) if self.journal else 0
        except SetupError as error:
            raise SetupError(
                f"The undo journal could not be written. {error} With --no-undo, writes go ahead without it."
            ) from error

    async def _settle(
        self, send: Callable[[], Awaitable[T]], look: Callable[[], Awaitable[T | None]], sends: int
    ) -> T:
        doubt: OutcomeUnknown | None = None
        for attempt in range(1, sends + 1):
            try:
                return await send()
            except OutcomeUnknown as error:
                doubt = error
            except MemosError:
                # After a lost answer, a refusal may only mean that the first try landed.
                if doubt is None:
                    raise
            await self._clock.sleep(_PAUSE_SECONDS * attempt)
            try:
                seen = await look()
            except MemosError:
                raise doubt from None
            if seen is not None:
                return seen
        raise OutcomeUnknown(f"{doubt} A check afterwards did not find the write, but it may still arrive.")
