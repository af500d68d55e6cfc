"""Which memos a caller means: the filter arguments that searches, exports and lists share."""

import re
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime
from typing import Annotated, Literal

from attrs import evolve, frozen

from memos_mcp.api.models import Memo, Visibility
from memos_mcp.api.protocol import MemosApi
from memos_mcp.errors import Refused
from memos_mcp.tasks.lookup import find_space, find_view, need_spaces
from memos_mcp.tasks.session import Session
from memos_mcp.text import cel
from memos_mcp.text.quoting import quote
from memos_mcp.text.tags import is_under, tag_name
from memos_mcp.text.times import Anniversary

Feature = Literal["todos", "open_todos", "links", "code", "location", "no_tags"]
State = Literal["active", "archived", "all"]
Scope = Literal["mine", "all"]

# Memos takes 8,192 characters, and paging adds a few of its own.
FILTER_LIMIT = 8000

_FEATURES: dict[Feature, str] = {
    "todos": "has_task_list",
    "open_todos": "has_incomplete_tasks",
    "links": "has_link",
    "code": "has_code",
    "location": "has_location",
    "no_tags": "size(tags) == 0",
}
_STATES: dict[State, tuple[bool, ...]] = {"active": (False,), "archived": (True,), "all": (False, True)}


@frozen(kw_only=True)
class Filters:
    query: Annotated[str | None, 'All of: word "a phrase" -without'] = None
    tags: list[str] | None = None
    tag_mode: Literal["all", "any"] | None = None
    exclude_tags: list[str] | None = None
    period: Annotated[str | None, "today, last week, 2026-09, 7d, on this day"] = None
    since: str | None = None
    until: str | None = None
    date_field: Literal["created", "updated"] | None = None
    pinned: bool | None = None
    visibility: Visibility | None = None
    has: list[Feature] | None = None
    space: str | None = None
    view: Annotated[str | None, "Saved view"] = None
    filter: Annotated[str | None, "Raw CEL"] = None
    state: State | None = None
    scope: Annotated[Scope | None, "all adds other users"] = None


@frozen
class _Condition:
    """One demand on a memo. `check` settles what the server's `clause` leaves too wide."""

    words: str
    clause: str
    check: Callable[[Memo], bool] | None = None


@frozen(kw_only=True)
class Selection:
    api: MemosApi
    filter: str
    # The values of `archived` to list: no request covers both.
    states: tuple[bool, ...]
    checks: tuple[Callable[[Memo], bool], ...]
    query: cel.Query
    # In words, with the user's text quoted.
    description: str

    def accepts(self, memo: Memo) -> bool:
        """Whether a memo that the server listed for `filter` is really meant."""
        return all(check(memo) for check in self.checks)

    def narrow(self, clause: str) -> "Selection":
        return evolve(self, filter=cel.all_of(self.filter, clause))

    async def scan(self, *, oldest_first: bool = True) -> AsyncIterator[Memo]:
        """Every memo meant: the active ones in order, then the archived."""
        seen: set[str] = set()
        for archived in self.states:
            async for memo in self.api.scan_memos(self.filter, archived=archived, oldest_first=oldest_first):
                # One that is archived meanwhile comes twice.
                if memo.id not in seen and self.accepts(memo):
                    seen.add(memo.id)
                    yield memo


async def select(session: Session, filters: Filters) -> Selection:
    api = session.api
    _check_length(filters.query, filters.filter, *filters.tags or (), *filters.exclude_tags or ())
    query = cel.parse_query(filters.query or "")
    words, tags, times = [*_words(query)], [*_tags(api, filters)], await _times(session, filters)
    standing, named = [*_standing(api, filters)], await _named(api, filters)
    conditions = [*words, *tags, *times, *standing, *named]
    # Memos tries the clauses on each memo in this order, and looking into its text costs the most.
    cheapest_first = [*times, *standing, *tags, *words, *named]
    own = filters.scope == "mine" or not (filters.scope or filters.space)
    clause = cel.all_of(
        cel.created_by(api.account.username) if own else "", *(each.clause for each in cheapest_first)
    )
    _check_length(clause)
    state = filters.state or "active"
    subject = (
        f"{'your' if own else 'all readable'} {'active and archived' if state == 'all' else state} memos"
    )
    return Selection(
        api=api,
        filter=clause,
        states=_STATES[state],
        checks=tuple(condition.check for condition in conditions if condition.check),
        query=query,
        description=f"{subject} {', '.join(condition.words for condition in conditions)}".strip(),
    )


def typed_tags(given: Iterable[str]) -> list[str]:
    """The tags to look for, each given as `work`, `#work/`, `a, b` or `#a #b`."""
    names = []
    for text in given:
        parts = [part.strip().rstrip("/") for part in re.split("[#＃,，、]", text)]
        names += [tag_name(part) for part in parts if part] or [tag_name(text)]
    return list(dict.fromkeys(names))


def _check_length(*texts: str | None) -> None:
    if sum(len(text or "") for text in texts) > FILTER_LIMIT:
        raise Refused(
            f"The search is longer than Memos takes ({FILTER_LIMIT:,} characters of CEL). Shorten it."
        )


def _words(query: cel.Query) -> Iterable[_Condition]:
    if query.clause:
        terms = [f"with {quote(word)}" for word in query.wanted]
        terms += [f"without {quote(word)}" for word in query.unwanted]
        yield _Condition(", ".join(terms), query.clause)


def _tags(api: MemosApi, filters: Filters) -> Iterable[_Condition]:
    def carried(memo: Memo, names: list[str]) -> Iterable[bool]:
        return (any(is_under(tag, name) for tag in memo.tags) for name in names)

    if wanted := typed_tags(filters.tags or ()):
        word, combine, test = (
            ("or", cel.any_of, any) if filters.tag_mode == "any" else ("and", cel.all_of, all)
        )
        yield _Condition(
            "tagged " + f" {word} ".join(map(quote, wanted)),
            combine(*map(cel.has_tag, wanted)),
            lambda memo: test(carried(memo, wanted)),
        )
    if unwanted := typed_tags(filters.exclude_tags or ()):
        yield _Condition(
            "not tagged " + " or ".join(map(quote, unwanted)),
            # 0.30 matches tags loosely, so asked to leave out #work it would hide #Work too.
            "" if api.release.old_markdown else cel.negate(cel.any_of(*map(cel.has_tag, unwanted))),
            lambda memo: not any(carried(memo, unwanted)),
        )


async def _times(session: Session, filters: Filters) -> list[_Condition]:
    if not (filters.period or filters.since or filters.until):
        return []
    calendar = await session.calendar()
    field = filters.date_field or "created"
    starts = [calendar.since(filters.since)] if filters.since else []
    ends = [calendar.until(filters.until)] if filters.until else []
    conditions = []
    period = calendar.period(filters.period) if filters.period else None
    if isinstance(period, Anniversary):
        conditions.append(
            _Condition(
                f"{field} on {calendar.now:%m-%d} of earlier years",
                cel.around_day(f"{field}_ts", calendar.now.month, calendar.now.day),
                lambda memo: (memo.update_time if field == "updated" else memo.create_time) in period,
            )
        )
    elif period:
        starts.append(period.start)
        ends.append(period.end)
    start = max(starts, key=datetime.timestamp, default=None)
    end = min(ends, key=datetime.timestamp, default=None)
    if start or end:
        words = " and ".join(
            f"{word} {moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
            for word, moment in (("since", start), ("before", end))
            if moment
        )
        if start and end and start.timestamp() > end.timestamp():
            raise Refused(f"No time is {words}. `since` is the earlier bound and `until` the later one.")
        conditions.append(_Condition(f"{field} {words}", cel.between(f"{field}_ts", start, end)))
    return conditions


def _standing(api: MemosApi, filters: Filters) -> Iterable[_Condition]:
    if filters.pinned is not None:
        yield _Condition("pinned", "pinned") if filters.pinned else _Condition("not pinned", "!pinned")
    if filters.visibility:
        if filters.visibility == "space":
            need_spaces(api)
        yield _Condition(f"visibility {filters.visibility}", f'visibility == "{filters.visibility.upper()}"')
    for feature in dict.fromkeys(filters.has or ()):
        words, clause = f"with {feature.replace('_', ' ')}", _FEATURES[feature]
        if feature == "location" and not api.release.location_filter:
            yield _Condition(words, "", lambda memo: memo.location is not None)
        elif feature == "links" and api.release.old_markdown:
            # 0.30's flag misses bare addresses.
            yield _Condition(words, cel.any_of(clause, cel.contains("http://"), cel.contains("https://")))
        else:
            yield _Condition(words, clause)


async def _named(api: MemosApi, filters: Filters) -> list[_Condition]:
    conditions = []
    if filters.space:
        space = await find_space(api, filters.space)
        conditions.append(_Condition(f"in the Space {quote(space.title)}", cel.in_space(space.id)))
    if filters.view:
        view = await find_view(api, filters.view)
        conditions.append(_Condition(f"in the view {quote(view.title)}", cel.enclose(view.filter)))
    if filters.filter:
        conditions.append(_Condition(f"matching {quote(filters.filter)}", cel.enclose(filters.filter)))
    return conditions
