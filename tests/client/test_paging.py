import re
from datetime import UTC, datetime, timedelta
from itertools import islice

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memos_client.errors import InvalidInput, UnexpectedResponse
from memos_client.v0_31 import paginate, scan_memos
from memos_client.v0_31.api.memo import list_memos

from .canned import answering, served_by

START = datetime(2026, 1, 1, tzinfo=UTC)


def contents(memos):
    return [memo.content for memo in memos]


def add_days(memos, days):
    return memos.add_many(
        {"content": f"{n}", "created": START + timedelta(day)} for n, day in enumerate(days)
    )


@pytest.fixture
def mine(memos):
    return f'creator == "users/{memos.user}"'


async def test_paginate_keeps_the_arguments_on_every_page(memos, generation, client, operation, mine):
    add_days(memos, range(7))
    arguments = {"client": client, "page_size": 2, "filter_": f'{mine} && content != "3"'}
    listing = operation("memo.list_memos")
    assert contents(generation.paginate(listing, **arguments)) == list("654210")
    async with client:
        assert [memo.content async for memo in generation.apaginate(listing, **arguments)] == list("654210")


def test_paginate_takes_ids_and_lists_that_have_one_page(memos, generation, client, operation):
    memo = memos.add("x")
    token = memos.share(memo)
    [share] = generation.paginate(operation("memo.list_memo_shares"), memo, client=client)
    assert share.name.endswith(token)


def test_pages_are_fetched_as_needed(memos, generation, client, operation, mine):
    add_days(memos, range(6))
    list(islice(generation.paginate(operation("memo.list_memos"), client=client, page_size=2), 2))
    list(islice(generation.scan_memos(client=client, page_size=2, filter_=mine), 2))
    assert len(memos.requests) == 2


@pytest.mark.parametrize("direction", ["asc", "desc"])
async def test_a_scan_keeps_the_servers_order(memos, generation, client, operation, mine, direction):
    add_days(memos, [-30_000] * 4 + [0, 1, 1, 1, 1, 1, 1, 1, 2, 3])
    either = f'{mine} && content == "0" || {mine} && content != "5"'
    listed = operation("memo.list_memos").sync(
        client=client, filter_=either, order_by=f"create_time {direction}"
    )
    async with client:
        scan = generation.ascan_memos(client=client, filter_=either, direction=direction, page_size=3)
        assert [memo.content async for memo in scan] == contents(listed.memos)
    assert len(listed.memos) == 13


def test_a_scan_misses_nothing_while_each_memo_is_deleted(memos, generation, client, mine):
    ids = add_days(memos, [0] * 11 + [1, 2, 3, 4])
    seen = []
    for memo in generation.scan_memos(client=client, page_size=3, filter_=mine):
        seen.append(memo.name.removeprefix("memos/"))
        memos.delete(memo.name)
    assert seen == ids[::-1]


def test_a_scan_of_the_archive(memos, generation, client):
    memos.add("active")
    memos.add_many(["a", "b", "c"], archived=True)
    assert contents(generation.scan_memos(client=client, state="ARCHIVED", page_size=1)) == ["c", "b", "a"]


class Table:
    """Pages by offset as Memos does, over rows of (second, number), and loses some before each request."""

    def __init__(self, seconds, losses=()):
        self.rows = [(START + timedelta(seconds=second), n) for n, second in enumerate(seconds)]
        self.losses, self.requests = iter(losses), 0

    def __call__(self, request):
        self.requests += 1
        for position in next(self.losses, ()):
            del self.rows[position : position + 1]
        query = request.url.params
        sign = 1 if query["orderBy"].endswith("asc") else -1
        rows = sorted(self.rows, key=lambda row: (sign * row[0].timestamp(), -row[1]))
        if bound := re.fullmatch(r'created_ts (<=|>=) timestamp\("(.*)"\)', query.get("filter", "")):
            edge = datetime.fromisoformat(bound[2])
            rows = [row for row in rows if (row[0] <= edge if bound[1] == "<=" else row[0] >= edge)]
        start = int(query.get("pageToken", 0))
        end = start + int(query["pageSize"])
        page = [{"name": f"memos/{n}", "createTime": time.isoformat()} for time, n in rows[start:end]]
        return httpx.Response(200, json={"memos": page, "nextPageToken": str(end) if rows[end:] else ""})


@settings(max_examples=80)
@given(
    seconds=st.lists(st.sampled_from([0, 1, 1, 1, 1, 2, 3]), min_size=10, max_size=40),
    losses=st.lists(st.lists(st.integers(0, 40), max_size=6), max_size=12),
    page_size=st.integers(1, 5),
    direction=st.sampled_from(["asc", "desc"]),
)
def test_a_scan_yields_each_survivor_once_whatever_others_delete(seconds, losses, page_size, direction):
    table = Table(seconds, losses)
    names = [
        memo.name for memo in scan_memos(client=served_by(table), page_size=page_size, direction=direction)
    ]
    assert len(names) == len(set(names))
    assert {f"memos/{n}" for _, n in table.rows} <= set(names)


@pytest.mark.parametrize(("seconds", "requests"), [(range(2500), 3), ([0] * 2500, 6)], ids=["spread", "one"])
def test_a_scan_takes_few_requests(seconds, requests):
    table = Table(seconds)
    assert len(list(scan_memos(client=served_by(table)))) == 2500
    assert table.requests == requests


@pytest.mark.parametrize("days", [["01", "01"], ["02", "01"]])
def test_a_list_that_never_advances_is_an_error(days):
    page = [{"name": f"memos/{n}", "createTime": f"2026-01-{day}T00:00:00Z"} for n, day in enumerate(days)]
    client = answering(200, json={"memos": page, "nextPageToken": "again"})
    for endless in (paginate(list_memos, client=client), scan_memos(client=client)):
        with pytest.raises(UnexpectedResponse, match="does not advance"):
            list(islice(endless, 100))


@pytest.mark.parametrize("options", [{"page_size": 0}, {"direction": "up"}])
def test_bad_scan_options_are_refused(options):
    with pytest.raises(InvalidInput):
        next(scan_memos(client=answering(200, json={}), **options))
