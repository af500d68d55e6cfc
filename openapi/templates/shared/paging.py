"""Every item of a list operation, page after page."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, ParamSpec, Protocol, TypeVar

from .errors import UnexpectedResponse

P = ParamSpec("P")
Page = TypeVar("Page")
Item = TypeVar("Item")
Item_co = TypeVar("Item_co", covariant=True)


class ListOperation(Protocol[P, Page, Item_co]):
    """The module of a list operation, such as `api.memo.list_memos`."""

    def sync(self, *args: P.args, **kwargs: P.kwargs) -> Page: ...

    async def asyncio(self, *args: P.args, **kwargs: P.kwargs) -> Page: ...

    def split_page(self, page: Page) -> tuple[Sequence[Item_co], str]: ...


def paginate(operation: ListOperation[P, Page, Item], /, *args: P.args, **kwargs: P.kwargs) -> Iterator[Item]:
    """Yield the operation's items, fetching each page when it is needed. The arguments are the operation's.

    Memos pages by offset, so writes in between skip or repeat items. For memos, `scan_memos` does not.
    """
    used: set[str] = set()
    while True:
        items, token = operation.split_page(operation.sync(*args, **kwargs))
        yield from items
        if not _turn_page(kwargs, token, used):
            return


async def apaginate(
    operation: ListOperation[P, Page, Item], /, *args: P.args, **kwargs: P.kwargs
) -> AsyncIterator[Item]:
    """`paginate` for `async for`."""
    used: set[str] = set()
    while True:
        items, token = operation.split_page(await operation.asyncio(*args, **kwargs))
        for item in items:
            yield item
        if not _turn_page(kwargs, token, used):
            return


def _turn_page(arguments: dict[str, Any], token: str, used: set[str]) -> bool:
    if token in used:
        raise endless_list()
    used.add(token)
    arguments["page_token"] = token
    return bool(token)


def endless_list() -> UnexpectedResponse:
    return UnexpectedResponse("The list does not advance. Check that no proxy caches it or drops its query.")
