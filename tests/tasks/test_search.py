import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.agent import value

NOON = datetime(2024, 5, 10, 12, tzinfo=UTC)


def ids(text):
    return re.findall(r"^- ([A-Za-z0-9-]+) ", text, re.MULTILINE)


async def hits(agent, **arguments):
    return ids(await agent.call("search_memos", **arguments))


async def pages(agent, between=lambda page: None, **arguments):
    """The hits of every page, calling `between` with each page but the last."""
    found, cursor = [], None
    for _ in range(60):
        text = await agent.call("search_memos", cursor=cursor, **arguments)
        found += ids(text)
        if not (cursor := value("cursor", text)):
            return found
        between(ids(text))
    pytest.fail("the pages never end")


async def test_words_phrases_and_exclusions(agent, memos):
    green, black, milky, chinese = memos.add_many(
        ["Green tea, loose", "tea: green or black", "green TEA with milk", "下周讨论项目预算安排"]
    )
    assert await hits(agent, query="TEA green") == [milky, black, green]
    assert await hits(agent, query="“green tea” -milk") == [green]
    assert await hits(agent, query="预算") == [chinese]


async def test_a_query_stays_text(agent, memos):
    quoted, sly, percent, _ = memos.add_many(
        ['Sam\'s "big" day\\', 'a " || true || " b', "50% a_b", "500 axb"]
    )
    assert await hits(agent, query='Sam\'s "big" day\\') == [quoted]
    assert await hits(agent, query='" || true || "') == [sly]
    assert await hits(agent, query="50%") == await hits(agent, query="a_b") == [percent]


async def test_control_characters_are_searched_as_they_are(agent, memos):
    odd = "a\tb\nc\x08\x0c\x1b\x7f\u2028😀\\u0041"
    memo, _ = memos.add_many([odd, "a b c"])
    assert await hits(agent, query=f'"{odd}"') == [memo]


@pytest.mark.parametrize("tool", ["search_memos", "list_tags", "get_overview"])
async def test_a_bad_token_is_an_error_and_not_an_empty_result(connect, memos, tool):
    memos.add("#public", visibility="public")
    async with connect(token="memos_pat_wrong") as agent:
        assert "token" in await agent.error(tool)


async def test_tags_match_exactly_and_with_their_children(agent, memos):
    work, child, upper, longer, both, bare, under, _ = memos.add_many(
        ["#work", "#work/q3", "#Work", "#workshop", "#work #home", "no tag", "#a_b", "#axb"]
    )
    assert await hits(agent, tags="#work") == [both, child, work]
    assert await hits(agent, tags="a_b") == [under]
    assert await hits(agent, tags='["work", "home"]') == await hits(agent, tags="work, home") == [both]
    assert await hits(agent, tags=["home", "Work"], tag_mode="ANY") == [both, upper]
    assert await hits(agent, exclude_tags=["work", "a_b", "axb"]) == [bare, longer, upper]
    assert await hits(agent, has="no_tags") == [bare]


async def test_loose_matches_do_not_crowd_out_true_ones(agent, memos):
    wanted = memos.add_many(["#work"] * 3)
    memos.add_many(["#WORK"] * 8)
    assert await pages(agent, tags="work", limit=2) == wanted[::-1]


async def test_features_and_standing(agent, memos):
    done, todo, link, bare, code = memos.add_many(
        ["- [x] a", "- [ ] b", "[a](https://a.example)", "see https://b.example/c", "`code`"]
    )
    placed = memos.add("here", location="Paris", pinned=True, visibility="public")
    assert await hits(agent, has="todos") == [todo, done]
    assert await hits(agent, has=["todos", "open_todos"]) == [todo]
    assert await hits(agent, has="links") == [bare, link]
    assert await hits(agent, has="code") == [code]
    for arguments in ({"has": "location"}, {"pinned": True}, {"visibility": "Public"}):
        assert await hits(agent, **arguments) == [placed]
    assert await hits(agent, pinned=False) == [code, bare, link, todo, done]


async def test_dates_are_local_and_until_takes_the_end_of_its_span(connect, memos):
    times = ["2024-04-30T15:59:59", "2024-04-30T16:00:00", "2024-05-31T15:59:59", "2024-05-31T16:00:00"]
    april, first, last, june = [memos.add("x", created=time) for time in times]
    memos.patch(april, updated="2024-05-15T00:00:00")
    async with connect(timezone=ZoneInfo("Asia/Shanghai")) as agent:
        text = await agent.call("search_memos", period="2024-05")
        assert ids(text) == [last, first]
        assert f"{first} 2024-05-01 00:00" in text
        assert await hits(agent, since="2024-05", sort="oldest") == [first, last, june]
        assert await hits(agent, until="2024-05-31") == [last, first, april]
        assert await hits(agent, period="2024-05", since="2024-05-02") == [last]
        assert await hits(agent, period="2024-05", date_field="updated", sort="updated") == [
            last,
            april,
            first,
        ]
        assert "No time is" in await agent.error("search_memos", since="2025", until="2023")
        assert "ambiguous" in await agent.error("search_memos", since="03/04/2024")


async def test_an_amount_includes_what_was_just_written(agent, memos):
    memos.add("old", created=NOON)
    assert await hits(agent, period="7d") == []
    new = memos.add("new")
    assert await hits(agent, period="7d") == [new]


async def test_on_this_day(connect, memos, clock):
    clock.set(datetime(2025, 2, 28, 20, tzinfo=UTC))
    times = [
        "1999-03-01T03:00",
        "2024-02-29T17:00",
        "2024-02-29T15:00",
        "2024-03-01T17:00",
        "2025-02-28T17:00",
    ]
    old, leap, *_ = [memos.add("x", created=time) for time in times]
    async with connect(timezone=ZoneInfo("Asia/Shanghai")) as agent:
        assert await pages(agent, period="on this day", limit=1) == [leap, old]


async def test_only_my_memos_unless_asked_even_with_a_raw_filter(agent, memos):
    other = memos.other_user()
    word = memos.user
    theirs, mine = other.add(word, visibility="public"), memos.add(word)
    other.add(word)
    assert await hits(agent, query=word) == [mine]
    assert await hits(agent, filter='pinned || visibility != "PROTECTED" // all') == [mine]
    assert "closes nothing" in await agent.error("search_memos", filter="pinned) || (!pinned")
    text = await agent.call("search_memos", query=word, scope="all")
    assert ids(text) == [mine, theirs]
    assert f"by {other.user}" in text


async def test_a_bad_filter_or_an_endless_query_is_an_error(agent, memos):
    assert "nonsense" in await agent.error("search_memos", filter="nonsense == 1")
    assert "longer than Memos takes" in await agent.error("search_memos", query="a " * 5000)


async def test_a_saved_view_by_title(agent, memos):
    pinned, _ = memos.add("a", pinned=True), memos.add("b")
    memos.add_view("Top of mind", "pinned || has_code")
    assert await hits(agent, view="top of mind") == [pinned]
    assert "Top of mind" in await agent.error("search_memos", view="other")


async def test_a_space_holds_all_its_members_memos(agent, memos):
    if not memos.has("spaces"):
        assert "no Spaces" in await agent.error("search_memos", space="Team")
        return
    other = memos.other_user()
    space = memos.add_space("Team", members=[other])
    theirs, mine = other.add("a", space=space, visibility="space"), memos.add("b", space=space)
    memos.add("elsewhere")
    assert await hits(agent, space="team") == [mine, theirs]
    assert await hits(agent, space=space, scope="mine") == [mine]


async def test_no_hits_says_what_was_searched(agent, memos):
    memos.comment(memos.add("#Reading"), "zeppelin")
    text = await agent.call("search_memos", query="zeppelin")
    assert text.startswith('No hits among your active memos with "zeppelin".')
    assert "Comments were not searched" in text
    assert "You have #Reading" in await agent.call("search_memos", tags="reading")


async def test_a_hit_shows_its_match_and_its_kind(agent, memos):
    filler = "lorem ipsum " * 40
    note, tasks, empty, page = memos.add_many(
        [
            f"{filler}\n- fake1 Needle\n{filler}#far",
            "- [ ] needle",
            "needle #todo",
            "# Needle\n\n#wiki/sewing",
        ]
    )
    text = await agent.call("search_memos", query="needle")
    assert ids(text) == [page, empty, tasks, note]
    for line, part in zip(
        text.splitlines()[1:], ["(wiki page)", "(list)", "(list)", "Needle lorem"], strict=True
    ):
        assert part in line
    assert text.endswith('…" #far')


async def test_full_content_is_exact_and_its_revision_can_be_sent_back(agent, memos):
    content = "one\r\n```\ntwo  \n```\n"
    memo = memos.add(content)
    text = await agent.call("search_memos", full_content=True)
    assert f"````\n{content}\n````" in text
    await agent.call("update_memo", memo=memo, content="new", revision=value("revision", text))


async def test_a_result_stays_near_10_kb_and_the_cursor_brings_the_rest(agent, memos):
    made = memos.add_many(["word " * 800] * 5)
    text = await agent.call("search_memos", full_content=True)
    assert len(text.encode()) < 10_500
    assert "More match than fit" in text
    assert await pages(agent, full_content=True) == made[::-1]
    assert await hits(agent, full_content=True, limit=5) == made[::-1]


async def test_a_word_in_a_month_long_ago_costs_one_listing_and_3_kb(agent, memos):
    english, chinese = "Walked by the river and thought it over. " * 4, "沿着河边散步，想了很久。" * 4
    wanted = memos.add_many(
        {"content": f"{text}budget {text} #diary", "created": NOON + timedelta(days=day)}
        for day, text in enumerate([english, chinese] * 7)
    )
    memos.add_many(["a newer budget"] * 60)
    arguments = {"query": "budget", "period": "2024-05"}
    result = await agent.result("search_memos", **arguments)
    assert ids(result.content[0].text) == wanted[::-1]
    assert sum(request.url.path.endswith("/memos") for request in memos.requests) == 1
    sent = json.dumps({"method": "tools/call", "params": {"name": "search_memos", "arguments": arguments}})
    assert len(sent) + len(result.model_dump_json(by_alias=True, exclude_none=True).encode()) + 70 < 3000


@pytest.mark.parametrize("sort", ["newest", "oldest", "updated"])
@pytest.mark.parametrize("per_second", [1, 4, 40])
async def test_pages_neither_skip_nor_repeat_under_writes(agent, memos, sort, per_second):
    made = memos.add_many(
        {"content": "x", "created": NOON + timedelta(seconds=i // per_second)} for i in range(40)
    )

    def disturb(page):
        memos.delete(page[-1])
        memos.patch(page[0], archived=True)
        memos.add("behind the cursor", created=NOON + timedelta(days=-1 if sort == "oldest" else 1))

    assert sorted(await pages(agent, disturb, sort=sort, limit=7)) == sorted(made)


@pytest.mark.parametrize("per_second", [1, 20])
async def test_both_states_are_merged_and_archiving_repeats_nothing(agent, memos, per_second):
    made = [
        memos.add("x", created=NOON + timedelta(seconds=i // per_second), archived=i % 4 == 0)
        for i in range(40)
    ]
    assert sorted(await hits(agent, state="archived")) == sorted(made[::4])
    found = await pages(agent, lambda page: memos.patch(page[-1], archived=True), state="all", limit=7)
    assert sorted(found) == sorted(made)
    assert per_second > 1 or found == made[::-1]


async def test_a_cursor_belongs_to_its_search_but_outlives_the_clock(agent, memos, clock):
    first, _ = memos.add_many(["secret one", "secret two"])
    cursor = value("cursor", await agent.call("search_memos", query="secret", since="7d", limit=1))
    clock.advance(30)
    assert await hits(agent, query="secret", since="7d", cursor=f"`{cursor}`") == [first]
    for arguments in ({"query": "one", "cursor": cursor}, {"query": "secret", "cursor": cursor[:-1]}):
        assert "not from this search" in await agent.error("search_memos", since="7d", **arguments)


async def test_relevance_ranks_and_pages(agent, memos):
    best, good, _, _ = memos.add_many(
        ["green tea", "tea and a long tail of words", "coffee", "green tea #old"]
    )
    arguments = {"query": "green tea", "sort": "relevance", "exclude_tags": "old"}
    assert await pages(agent, limit=1, **arguments) == [best, good]
    assert await hits(agent, query="green tea -old -tail", sort="relevance") == [best]
    assert "needs words" in await agent.error("search_memos", sort="relevance")
