"""The steps of a memo scan that writes cannot disturb, apart from any I/O."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any, Generic, Literal, Protocol, TypeVar

from .errors import InvalidInput, UnexpectedResponse
from .paging import endless_list
from .types import UNSET, Unset

Direction = Literal["desc", "asc"]


class Dated(Protocol):
    name: str | Unset
    create_time: datetime | Unset


M = TypeVar("M", bound=Dated)


class Keyset(Generic[M]):
    """Says which page to fetch next (`query`), and which of its memos are new (`feed`), until `done`.

    Each page starts at the creation second where the last one ended. That second is included, since it may
    hold more memos, and those already seen are dropped.

    A second that fills a whole page can only be crossed by offsets, and a deletion moves memos back past an
    offset. So each such page is overlapped: the pages before it are read again, last first, until one starts
    with a memo already seen. Page tokens stay opaque.
    """

    def __init__(self, *, filter_: str, direction: Direction, page_size: int) -> None:
        if direction not in ("desc", "asc") or page_size < 1:
            raise InvalidInput('A scan needs the direction "desc" or "asc", and a page size of 1 or more.')
        self.done = False
        self._filter = filter_.strip()
        self._direction = direction
        self._page_size = page_size
        self._bound: datetime | None = None
        self._seen: set[str | Unset] = set()  # only memos of the bound's second, which keeps memory flat
        self._tokens = [""]  # one for each page reached under this bound
        self._pages: list[Sequence[M]] = []  # the furthest page, then those read again before it
        self._next_token = ""

    def query(self) -> dict[str, Any]:
        """The arguments for `list_memos`."""
        filter_ = self._filter
        if self._bound:
            sign = "<=" if self._direction == "desc" else ">="
            bound = f'created_ts {sign} timestamp("{self._bound.isoformat().replace("+00:00", "Z")}")'
            # The bound goes first: Memos then tries the dearer clauses only on the memos that are left.
            filter_ = f"{bound} && ({filter_})" if filter_ else bound
        return {
            "filter_": filter_ or UNSET,
            "order_by": f"create_time {self._direction}",
            "page_size": self._page_size,
            "page_token": self._tokens[-1 - len(self._pages)] or UNSET,
        }

    def feed(self, page: Sequence[M], next_token: str) -> list[M]:
        """Take the answer to `query` and return the memos that are now due, in order."""
        if page and self._is_behind_bound(page[0]):
            raise endless_list()
        if not self._pages:
            self._next_token = next_token
        self._pages.append(page)
        joins_up = len(self._pages) == len(self._tokens) or (page and page[0].name in self._seen)
        if not joins_up:
            return []
        fresh = {
            memo.name: memo for part in self._pages[::-1] for memo in part if memo.name not in self._seen
        }
        self._pages = []
        memos = list(fresh.values())
        self._advance(memos)
        return memos

    def _advance(self, memos: list[M]) -> None:
        if not self._next_token:
            self.done = True
            return
        if memos and _second(memos[-1]) != self._bound:
            self._bound, self._seen, self._tokens = _second(memos[-1]), set(), [""]
        elif self._next_token in self._tokens:
            raise endless_list()
        else:
            self._tokens.append(self._next_token)
        self._seen.update(memo.name for memo in takewhile(self._is_on_bound, reversed(memos)))

    def _is_on_bound(self, memo: M) -> bool:
        return _second(memo) == self._bound

    def _is_behind_bound(self, memo: M) -> bool:
        if self._bound is None:
            return False
        return _second(memo) > self._bound if self._direction == "desc" else _second(memo) < self._bound


def _second(memo: Dated) -> datetime:
    if not memo.create_time:
        raise UnexpectedResponse("A listed memo has no creation time, so the scan cannot go on from it.")
    return memo.create_time.astimezone(UTC).replace(microsecond=0)
