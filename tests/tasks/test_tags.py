import re
from datetime import UTC, datetime

import anyio
import pytest

from tests.support.agent import value
from tests.support.wire import is_write

LONG_AGO = datetime(2024, 5, 10, 12, tzinfo=UTC)


def counts(text):
    return {tag: int(number) for tag, number in re.findall(r"^- #(\S+) \((\d+)\)$", text, re.MULTILINE)}


def contents(memos):
    return sorted(memo["content"] for memo in memos.all())


async def test_counts_are_of_my_memos_and_include_parents(agent, memos):
    memos.add_many(["#a/b #a/c", "#a #a/b #a", "#go, #测试，", "#Go `#code`"])
    memos.comment(memos.add("plain"), "#comment")
    memos.add("#gone #a", archived=True)
    memos.other_user().add("#a #theirs", visibility="public")
    found = counts(await agent.call("list_tags"))
    assert list(found.items()) == [("a", 2), ("a/b", 2), ("Go", 1), ("a/c", 1), ("go", 1), ("测试", 1)]
    assert counts(await agent.call("list_tags", prefix="#G")) == {"Go": 1, "go": 1}
    assert counts(await agent.call("list_tags", prefix="a/")) == {"a/b": 2, "a/c": 1}
    assert counts(await agent.call("list_tags", state="all"))["a"] == 3
    assert "theirs" in counts(await agent.call("list_tags", scope="all"))


async def test_counts_follow_an_edit_made_elsewhere(agent, memos):
    assert "No tags" in await agent.call("list_tags")
    memos.add("#new")
    assert counts(await agent.call("list_tags")) == {"new": 1}


@pytest.mark.releases("0.30")
async def test_memos_from_before_an_upgrade_count_for_their_parents(agent, simulated):
    simulated.add("#a/b #a/c")
    simulated.sandbox.upgrade("0.31")
    simulated.add("#a/b")
    assert counts(await agent.call("list_tags")) == {"a": 2, "a/b": 2, "a/c": 1}
    assert "Top tags: #a (2), #a/b (2), #a/c (1)" in await agent.call("get_overview")


async def test_a_long_list_goes_on_at_an_offset(agent, memos):
    memos.add_many(" ".join(f"#topic-{i}-{j}" for j in range(300)) for i in range(3))
    first = await agent.call("list_tags")
    rest = await agent.call("list_tags", offset=value("offset", first))
    assert len(first.encode()) < 10_000
    assert len(counts(first)) + len(counts(rest)) == len(counts(first) | counts(rest)) == 900


async def test_a_rename_is_previewed_then_applied_then_undone(agent, memos):
    memos.add("call Sam #todo\r\n#todo/home", created=LONG_AGO)
    memos.add("## Heading\n`#todo`\n\n#todo #tasks", created=LONG_AGO, archived=True)
    memos.add_many(["#Todo #todos", "```\n#todo\n```"])
    other = memos.other_user()
    theirs = other.add("#todo", visibility="public")
    before = memos.snapshot()

    preview = await agent.call("rename_tag", old="#todo", new="tasks")
    for part in ("would change 2 memos (1 archived)", "#todo/home (1)", "the two merge", "Comments are left"):
        assert part in preview
    assert memos.writes == []

    text = await agent.call("rename_tag", old="todo", new="tasks", apply=True)
    assert "Renamed #todo to #tasks in 2 memos." in text
    assert contents(memos) == [
        "## Heading\n`#todo`\n\n#tasks",
        "#Todo #todos",
        "```\n#todo\n```",
        "call Sam #tasks\r\n#tasks/home",
    ]
    assert other.content(theirs) == "#todo"
    times = {name: memo["updateTime"] for name, memo in memos.snapshot().items()}
    assert times == {name: memo["updateTime"] for name, memo in before.items()}
    await agent.undo(text)
    assert memos.snapshot() == before


async def test_removing_takes_only_the_tag(agent, memos):
    memo = memos.add("## Heading\n```c\n#include <a>\n```\nsee #include today")
    assert "Removed #include in 1 memo" in await agent.call(
        "rename_tag", old="include", remove=True, apply=True
    )
    assert memos.content(memo) == "## Heading\n```c\n#include <a>\n```\nsee today"


async def test_moving_a_tag_below_itself_twice_changes_it_once(agent, memos):
    memos.add_many(["1 #a", "2 #a/c", "3 #a/b", "4 #a and #a/b/d"])
    assert "in 3 memos." in await agent.call("rename_tag", old="a", new="a/b", apply=True)
    assert "Nothing to do" in await agent.call("rename_tag", old="a", new="a/b", apply=True)
    assert contents(memos) == ["1 #a/b", "2 #a/b/c", "3 #a/b", "4 #a/b and #a/b/d"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"old": "a"}, "Give either"),
        ({"old": "a", "new": "b", "remove": True}, "Give either"),
        ({"old": "a", "new": "#a"}, "are both"),
        ({"old": "a", "new": "v1.2"}, "cannot stand there"),
        ({"old": "a/b", "new": "a"}, "would then change again"),
    ],
)
async def test_a_rename_that_cannot_be_right_writes_nothing(agent, memos, arguments, message):
    memos.add_many(["#a/b", "#a/b/b"])
    assert message in await agent.error("rename_tag", apply=True, **arguments)
    assert memos.writes == []


async def test_an_unused_tag_gets_suggestions(agent, memos):
    memos.add("#Recipes")
    assert "You have #Recipes" in await agent.call("rename_tag", old="recipe", new="food", apply=True)


async def test_what_cannot_be_changed_is_named_before_and_after(agent, memos):
    full, profile, plain = memos.add_many(["#a " + "x" * 8189, "# Me\n\n#wiki/profile #a", "#a"])
    for apply in (False, True):
        text = await agent.call("rename_tag", old="a", new="longer", apply=apply)
        assert re.search(rf"refused: {full} .*5 bytes over", text)
        assert re.search(rf"refused: {profile} .*profile page", text)
    assert "in 1 of 3 memos" in text
    assert (memos.content(plain), len(memos.writes)) == ("#longer", 1)


async def test_a_rename_never_gives_two_wiki_pages_one_path(agent, memos):
    moved, there = memos.add_many(["# Tea\n\n#wiki/drinks", "# Tea\n\n#wiki/food"])
    text = await agent.error("rename_tag", old="wiki/drinks", new="wiki/food", apply=True)
    assert moved in text
    assert there in text
    assert memos.writes == []


async def test_an_edit_made_during_a_rename_is_kept(agent, memos):
    made = memos.add_many({"content": "#a", "created": f"2024-01-0{day}"} for day in (1, 2, 3, 4))

    def meanwhile(request):
        memos.patch(made[1], content="edited #a")
        memos.patch(made[2], content="untagged")
        memos.delete(made[3])

    memos.before(meanwhile, when=is_write)
    assert "in 2 of 4 memos" in await agent.call("rename_tag", old="a", new="b", apply=True)
    assert contents(memos) == ["#b", "edited #b", "untagged"]


async def test_cut_short_it_says_how_far_it_got_and_a_second_call_finishes(agent, memos):
    memos.add_many(["#a"] * 6)
    memos.inject("drop_before", when=is_write, at=3, times=None)
    text = await agent.error("rename_tag", old="a", new="b", apply=True)
    for part in ("in 2 of 6 memos", "3 not attempted", "same call again", "change: "):
        assert part in text
    memos.heal()
    assert "in 4 memos." in await agent.call("rename_tag", old="a", new="b", apply=True)
    assert contents(memos) == ["#b"] * 6


async def test_a_cancelled_rename_stops_and_can_be_finished(agent, memos):
    memos.add_many(["#a"] * 30)
    seen = []
    with anyio.CancelScope() as scope:

        async def progress(done, total, message):
            seen.append((done, total))
            if done == 2:
                scope.cancel()

        arguments = {"old": "a", "new": "b", "apply": True}
        await agent.client.call_tool("rename_tag", arguments, progress_callback=progress)
    await anyio.wait_all_tasks_blocked()
    assert seen[:2] == [(1, 30), (2, 30)]
    assert "rename_tag" in await agent.call("get_overview")
    assert 2 <= contents(memos).count("#b") < 30
    await agent.call("rename_tag", **arguments)
    assert contents(memos) == ["#b"] * 30


@pytest.mark.releases("0.31")
@pytest.mark.sandbox(rate_limits=True)
async def test_a_thousand_memos_are_renamed_under_the_rate_limits(agent, simulated, clock):
    clock.set(LONG_AGO)
    simulated.add_many(f"{number} #todo" for number in range(1001))
    assert "in 1,001 memos." in await agent.call("rename_tag", old="todo", new="tasks", apply=True)
    assert sum(clock.slept) >= 180
    assert contents(simulated) == sorted(f"{number} #tasks" for number in range(1001))
