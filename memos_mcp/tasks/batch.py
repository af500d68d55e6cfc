"""Work on many items, with an honest outcome for each."""

from collections.abc import Awaitable, Callable
from typing import Literal, TypeVar

from attrs import frozen

from memos_client.errors import (
    MemosError,
    NetworkError,
    NotFound,
    RateLimited,
    Unauthenticated,
    UnexpectedResponse,
)
from memos_mcp.errors import OutcomeUnknown, Refused, SetupError, Upgraded

T = TypeVar("T")

Status = Literal["done", "unchanged", "refused", "failed", "not attempted", "unknown"]

# The next item would fare no better.
_STOPPING = (
    NetworkError, OutcomeUnknown, RateLimited, SetupError, Unauthenticated, UnexpectedResponse, Upgraded,
)  # fmt: skip


@frozen
class Outcome:
    """`subject` and `detail` are shown as they are: users' text in them is already quoted."""

    subject: str
    status: Status
    detail: str = ""

    @property
    def ok(self) -> bool:
        return self.status in ("done", "unchanged")


@frozen
class Failure:
    status: Status
    detail: str

    @classmethod
    def of(cls, error: MemosError) -> "Failure":
        if isinstance(error, OutcomeUnknown):
            return cls("unknown", str(error))
        return cls("refused" if isinstance(error, Refused | NotFound) else "failed", str(error))

    def about(self, subject: str) -> Outcome:
        return Outcome(subject, self.status, self.detail)


class Attempts:
    """Runs pieces of work in turn. One's failure spoils no other, but all stop if Memos is out of reach."""

    def __init__(self) -> None:
        self.stopped = False

    async def run(self, work: Callable[[], Awaitable[T]]) -> T | Failure:
        if self.stopped:
            return Failure("not attempted", "")
        try:
            return await work()
        except MemosError as error:
            self.stopped = isinstance(error, _STOPPING)
            return Failure.of(error)

    async def outcome(self, subject: str, work: Callable[[], Awaitable[Outcome]]) -> Outcome:
        result = await self.run(work)
        return result.about(subject) if isinstance(result, Failure) else result
