"""Finding memos, a page at a time."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import Annotated, Literal

from attrs import evolve, frozen

from memos_mcp.api.models import Memo, Order
from memos_mcp.errors import Refused
from memos_mcp.tasks.cursor import Cursor
from memos_mcp.tasks.finding import ranking
from memos_mcp.tasks.finding.filters import Filters, Selection, select, typed_tags
from memos_mcp.tasks.finding.tag_counts import near_misses
from memos_mcp.tasks.params import Range
from memos_mcp.tasks.session import Session
from memos_mcp.text import cel
from memos_mcp.text.quoting import quote

Sort = Literal["newest", "oldest", "updated", "relevance"]

_DEFAULT_LIMIT = 20


@frozen(kw_only=True)
class Found:
    memos: list[Memo]
    more: bool
    description: str
    words: tuple[str, ...]
    # Which of a memo's times the search was about.
    by_update: bool
    full_content: bool
    # Whether the caller chose how many to get, and so expects a longer answer.
    limit_given: bool
    ranking: str | None
    # Tags in use that resemble those asked for, when nothing was found.
    similar_tags: list[str]
    sort: Sort
    search: str
    previous: Cursor | None

    def cursor_after(self, shown: Sequence[Memo]) -> str:
        second = _second(shown[-1], self.sort)
        tied = [memo for memo in shown if _second(memo, self.sort) == second]
        return Cursor.after(tied, second, self.previous).encode(self.search)


async def search_memos(
    session: Session,
    *,
    filters: Filters,
    sort: Annotated[Sort, "relevance ranks memos that have any query word"] = "newest",
    full_content: bool = False,
    limit: Annotated[int | None, Range(1, 1000)] = None,
    cursor: str | None = None,
) -> Found:
    """Find your memos by words (substrings, any case), tags (children too) and dates; no filter lists the
    latest. Shows the text around each match. Comments are not searched.
    """
    size = limit or _DEFAULT_LIMIT
    # Of the arguments as typed, since the CEL for `7d` changes from one second to the next.
    search = f"{session.api.account.username} {sort} {filters}"
    place = Cursor.decode(cursor, search) if cursor else None
    selection = await select(session, filters)
    note, words, description = None, selection.query.wanted, selection.description
    if sort == "relevance":
        if not words:
            raise Refused(
                "sort=relevance needs words in `query` to rank by. Add some, or choose another sort."
            )
        unworded = await select(session, evolve(filters, query=None))
        description = f"{unworded.description}, for any words of {quote(filters.query or '')}"
        ranked = await ranking.rank(session, unworded, selection.query)
        memos, note, words = place.unseen(ranked.memos) if place else ranked.memos, ranked.note, ranked.words
    else:
        memos = await _in_order(selection, sort, place, size + 1)
    missed = typed_tags(filters.tags or ()) if not (memos or place) else []
    return Found(
        memos=memos[:size],
        more=len(memos) > size,
        description=description,
        words=words,
        by_update=sort == "updated" or (sort == "relevance" and filters.date_field == "updated"),
        full_content=full_content,
        limit_given=limit is not None,
        ranking=note,
        similar_tags=await near_misses(session.api, missed),
        sort=sort,
        search=search,
        previous=place,
    )


async def _in_order(selection: Selection, order: Order, place: Cursor | None, wanted: int) -> list[Memo]:
    """At least the first `wanted` memos after `place`, if there are so many."""
    memos = [
        memo
        for archived in selection.states
        for memo in await _leading(selection, archived, order, place, wanted)
    ]
    # A memo that is archived between the two requests comes twice.
    distinct = {memo.id: memo for memo in memos}.values()
    return sorted(distinct, key=lambda memo: _second(memo, order), reverse=order != "oldest")


async def _leading(
    selection: Selection, archived: bool, order: Order, place: Cursor | None, wanted: int
) -> list[Memo]:
    if place:
        selection = selection.narrow(_onwards(place, order, past_it=place.archived and not archived))
    needed = wanted + (place.shown if place else 0)
    size = needed
    while True:
        page = await selection.api.list_memos(selection.filter, archived=archived, order=order, size=size)
        memos = list({memo.id: memo for memo in page.items if selection.accepts(memo)}.values())
        if len(memos) >= needed or not page.more:
            break
        # Too many failed our own check. Starting over, unlike an offset, skips nothing under writes.
        size *= 8
    if not place:
        return memos
    tied = list(takewhile(lambda memo: _second(memo, order) == place.second, memos))
    return place.unseen(tied) + memos[len(tied) :]


def _onwards(place: Cursor, order: Order, *, past_it: bool) -> str:
    field = "updated_ts" if order == "updated" else "created_ts"
    # `fromtimestamp` refuses times before 1970 on Windows.
    reached = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=place.second)
    if order == "oldest":
        return cel.between(field, reached + timedelta(seconds=past_it), None)
    return cel.between(field, None, reached + timedelta(seconds=not past_it))


def _second(memo: Memo, sort: Sort) -> int:
    if sort == "relevance":
        # A ranking has no times to go by: to the cursor it is one long tie.
        return 0
    return int((memo.update_time if sort == "updated" else memo.create_time).timestamp())
