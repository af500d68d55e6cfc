"""Finding what a caller named."""

from collections.abc import Awaitable, Sequence
from typing import TypeVar

from memos_client.errors import NotFound
from memos_mcp.api.models import Space, View
from memos_mcp.api.protocol import MemosApi
from memos_mcp.errors import Refused, Unsupported
from memos_mcp.text.quoting import quote
from memos_mcp.text.refs import memo_id

T = TypeVar("T")
Titled = TypeVar("Titled", Space, View)


async def if_found(reading: Awaitable[T]) -> T | None:
    try:
        return await reading
    except NotFound:
        return None


async def existing_memos(api: MemosApi, refs: Sequence[str]) -> tuple[str, ...]:
    """Ids that are safe to link to. Given one that does not exist, 0.30 erases the memo's other links."""
    ids = dict.fromkeys(map(memo_id, refs))
    return tuple([(await api.get_memo(memo)).id for memo in ids])


def need_spaces(api: MemosApi) -> None:
    if not api.release.spaces:
        raise Unsupported(f"This Memos ({api.release.version}) has no Spaces; they came with 0.31.")


async def find_space(api: MemosApi, ref: str) -> Space:
    need_spaces(api)
    return _pick("Space", ref.strip().removeprefix("spaces/"), await api.list_spaces())


async def find_view(api: MemosApi, ref: str) -> View:
    return _pick("view", ref.strip(), await api.list_views())


def _pick(kind: str, ref: str, known: Sequence[Titled]) -> Titled:
    matches = (
        [item for item in known if item.id == ref]
        or [item for item in known if item.title == ref]
        or [item for item in known if item.title.strip().casefold() == ref.casefold()]
    )
    if len(matches) == 1:
        return matches[0]
    listed = ", ".join(f"{item.id} {quote(item.title)}" for item in (matches or known)[:20])
    if matches:
        raise Refused(f"Several {kind}s are called {quote(ref)}. Give an id: {listed}.")
    raise Refused(f"No {kind} is called {quote(ref)}. You have: {listed or 'none'}.")
