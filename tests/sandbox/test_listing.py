"""Filters, order and paging by raw REST."""

import pytest

from tests.support.memos import id_of

NOTES = {
    "plain": 'Die Straße is 100% done_ok \\ "quoted"\nsecond line',
    "work": "#work - see [docs](https://example.com)",
    "child": "#work/hiring `code`",
    "upper": "#Work #a-b",
    "open": "- [ ] milk",
    "done": "- [x] eggs",
}
ALL = " ".join(NOTES)
# Each filter and what it finds. A pair is the result with 0.30's tags, and then with later ones.
FINDS = {
    'content.contains("STRASSE")': "plain",
    'content.contains("0% d") && content.contains("e_o")': "plain",
    'content.contains("%k") || content.contains("m_lk")': "",
    r'content.contains("\\ \"quoted\"\n\u0073econd")': "plain",
    "content.startsWith('DIE') || content.endsWith('EGGS')": "plain done",
    'content.matches("^- .x") || content.matches("MILK")': "done",
    'content == "- [ ] milk"': "open",
    "size(content) == 10": "upper open done",
    '"work" in tags': ("work upper", "work child"),
    'tag in ["work"]': ("work child upper", "work child"),
    '"a_b" in tags': ("upper", ""),
    '!("work" in tags)': ("child", "plain upper open done"),
    '!(tag in ["work"])': ("", "plain upper open done"),
    '!(tags.exists(t, t == "work") || tags.exists(t, t.startsWith("work/")))': (
        "plain open done",
        "plain upper open done",
    ),
    'tags.exists(t, t.endsWith("ing")) || tags.exists(t, t.contains("-"))': "child upper",
    'tags.all(t, t == "work")': "work",
    'tags.exists_one(t, t == "Work")': "upper",
    'sets.contains(tags, ["Work", "a-b"])': "upper",
    'sets.intersects(tags, ["a-b", "work/hiring"])': "child upper",
    "size(tags) == 0": "plain open done",
    "has_link || has_code": "work child",
    "has_task_list && !has_incomplete_tasks": "done",
    "!has_task_list": "plain work child upper",
    "pinned": "work",
    "pinned == false": "plain child upper open done",
    'visibility in ["PUBLIC", "PROTECTED"]': "child",
    'created_ts >= timestamp("2026-03-02T00:00:00Z") && created_ts < timestamp(1772582400)': "work child",
    'created_ts > now - duration("24h")': "",
    'updated_ts < now - duration("1h30m")': ALL,
    "created_ts.getMonth() == 2 && created_ts.getDate() == 1 && created_ts.getDayOfWeek() == 0": "plain",
    'creator != "users/nobody"': ALL,
}
REFUSED = [
    'tag == "work"',
    "created_ts > 1700000000",
    "created_ts > now()",
    'created_ts > now - duration("1d")',
    'created_ts > timestamp("2026-01-01")',
    'create_time > timestamp("2026-01-01T00:00:00Z")',
    'content.contains("a") AND pinned',
    'content.contains("a"',
    r'content.contains("\ud83d\ude00")',
    'content.contains("a\nb")',
    'content.matches("(?=a)")',
    'tags.exists(t, t == "a" || t == "b")',
    'visibility.contains("P")',
    'state == "NORMAL"',
    "content",
]


@pytest.fixture
def notes(memos):
    for day, (name, content) in enumerate(NOTES.items(), 1):
        visibility = "PROTECTED" if name == "child" else None
        memos.add(content, id=name, created=f"2026-03-0{day}", pinned=name == "work", visibility=visibility)


def listed(memos, **query):
    return " ".join(id_of(memo) for memo in memos.json("GET", "/memos", **query)["memos"])


def test_filters(memos, notes):
    grammar = memos.has("new_markdown")
    expected = {source: ids if isinstance(ids, str) else ids[grammar] for source, ids in FINDS.items()}
    assert {source: listed(memos, filter=source, orderBy="create_time asc") for source in FINDS} == expected


def test_filters_that_are_refused(memos):
    statuses = {source: memos.request("GET", "/memos", filter=source).status_code for source in REFUSED}
    assert statuses == dict.fromkeys(REFUSED, 400)


@pytest.mark.parametrize(
    ("source", "feature"),
    [("has_location", "location_filter"), ("space == null", "spaces"), ("parent == null", "quotas")],
)
def test_later_releases_have_more_fields(memos, source, feature):
    assert memos.request("GET", "/memos", filter=source).status_code == (200 if memos.has(feature) else 400)


def test_comparing_the_task_flag_with_false_misses_memos_before_26(memos):
    memo = memos.add("no tasks")
    assert listed(memos, filter="has_task_list == false") == (memo if memos.release == "26.11" else "")


def test_order(memos, notes):
    memos.patch("child", updated="2026-04-01")
    assert listed(memos) == listed(memos, orderBy="name") == "done open upper child work plain"
    assert listed(memos, orderBy="update_time") == "child done open upper work plain"
    assert listed(memos, orderBy="create_time asc, pinned asc") == "work plain child upper open done"
    assert memos.request("GET", "/memos", orderBy="content").status_code == 400


def test_ties_go_newest_row_first_in_both_directions(memos):
    memos.add_many([{"content": "x", "id": name} for name in "abc"], created="2026-01-01")
    assert listed(memos) == listed(memos, orderBy="create_time asc") == "c b a"


def test_a_page_token_is_a_size_and_an_offset(memos, notes):
    token = memos.json("GET", "/memos", pageSize=2)["nextPageToken"]
    assert token == "CAIQAg=="
    memos.delete("done")
    assert listed(memos, pageToken=token, pageSize=5) == "child work"
    assert memos.json("GET", "/memos", pageSize=5)["nextPageToken"] == ""
    assert memos.request("GET", "/memos", pageToken="?").status_code == 400


def test_stats_count_memos_that_are_not_archived(memos, notes):
    memos.add("#work - [ ] gone", archived=True)
    stats = memos.json("GET", f"/users/{memos.user}:getStats")
    tags = stats["tagCounts" if memos.release == "26.11" else "tagCount"]
    assert tags == {"work": 2 if memos.has("new_markdown") else 1, "work/hiring": 1, "Work": 1, "a-b": 1}
    assert stats["memoTypeStats"] == {"linkCount": 1, "codeCount": 1, "todoCount": 2, "undoCount": 1}
    assert (stats["totalMemoCount"], stats["pinnedMemos"]) == (6, ["memos/work"])
    filtered = memos.json("GET", f"/users/{memos.user}:getStats", filter="pinned")
    assert filtered["totalMemoCount"] == (1 if memos.has("stats_filter") else 6)
