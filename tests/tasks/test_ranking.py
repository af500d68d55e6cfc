import re

import pytest

from tests.support.agent import value


def hits(text):
    return re.findall(r"(?m)^- (\S+) ", text)


async def ranked(agent, query, **filters):
    return hits(await agent.call("search_memos", query=query, sort="relevance", **filters))


async def test_rare_words_and_more_words_rank_first(agent, memos):
    both, rare, *common = memos.add_many(
        ["budget meeting", "budgets again", "a new meeting", "meetings, two"]
    )
    memos.add("what is the weather")
    text = await agent.call("search_memos", query="What is the Budget meeting?", sort="relevance")
    assert hits(text)[:2] == [both, rare] and set(hits(text)[2:]) == set(common)
    assert "Ranked by words (BM25) over the 4 memos" in text


@pytest.mark.parametrize("query", ["预算", "项目的预算是怎么安排的？", "ｑ３预算", "“项目预算”"])
async def test_chinese_needs_no_spaces(agent, memos, query):
    memo, *_ = memos.add_many(["下周讨论项目预算安排", "这个项目结束了", "天气预报", "今天是晴天"])
    found = await ranked(agent, query)
    assert found[0] == memo and len(found) <= 2


async def test_a_word_of_one_character_is_found(agent, memos):
    memo = memos.add("该买猫粮了")
    assert await ranked(agent, "我的猫呢") == [memo]


async def test_filters_and_minus_words_hold(agent, memos):
    kept, _, _ = memos.add_many(["plan #work", "plan draft #work", "plan #home"])
    archived = memos.add("old plan for the year #work", archived=True)
    memos.other_user().add("plan #work", visibility="public")
    assert await ranked(agent, "plan -draft", tags="work") == [kept]
    assert await ranked(agent, "plan -draft", tags="work", state="all") == [kept, archived]


async def test_signs_stay_text(agent, memos):
    cpp, sly, _ = memos.add_many(["C++ notes", 'odd ")||true||(" text\\', "cabbage"])
    assert await ranked(agent, "C++") == [cpp]
    assert await ranked(agent, '")||true||(" \\') == [sly]


async def test_the_longest_query_runs_and_a_longer_is_refused(agent, memos):
    memo = memos.add("word99")
    query = " ".join(f"word{n}" for n in range(100))
    assert await ranked(agent, query) == [memo]
    assert "1 to 100 words" in await agent.error("search_memos", query=f"{query} more", sort="relevance")


async def test_pages_follow_the_ranking(agent, memos):
    ids = memos.add_many([f"plan {'and more ' * n}" for n in range(5)])
    first = await agent.call("search_memos", query="plan", sort="relevance", limit=3)
    assert hits(first) + await ranked(agent, "plan", cursor=value("cursor", first)) == ids


@pytest.mark.releases("0.31")
async def test_a_common_word_does_not_crowd_out_an_old_rare_one(agent, simulated):
    old = simulated.add("zeppelin", created="2020-01-01")
    simulated.add_many([f"meeting {n}" for n in range(1010)])
    text = await agent.call("search_memos", query="zeppelin meeting", sort="relevance")
    assert hits(text)[0] == old
    assert "over 1,000 memos with a query word (more have one" in text
