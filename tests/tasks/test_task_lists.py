import re
from datetime import UTC, datetime

import anyio
import httpx
import pytest

from tests.support.planner import statuses, writing

REFUSAL = httpx.Response(400, json={"code": 3, "message": "no", "details": []})
CHORES = (
    "# Chores\nAsk Sam first.\n\n- [x] a\n  how\n  - [x] a1\n- [ ] b\n  - [x] b1\n- [x] c\n  - [ ] c1\n"
    "- [x] d\nA loose remark\n\n#todo/home"
)


async def change(agent, *changes):
    return (await agent.result("write_task_lists", changes=list(changes))).content[0].text


async def test_changes_build_on_each_other_in_one_write(agent, memos):
    text = await change(
        agent,
        {"action": "create", "title": "Trip", "group": "Side projects"},
        {"action": "create", "list": "trip"},
        {"action": "rename", "list": "trip", "title": "Rome"},
        {"action": "rename_group", "group": "#todo/side-projects", "title": "fun"},
    )
    assert statuses(text) == ["done", "unchanged", "done", "done"]
    assert [memo["content"] for memo in memos.all()] == ["# Rome\n\n#todo/fun"]
    assert len(memos.writes) == 1


async def test_calls_at_once_make_one_list_in_the_group_as_it_is_spelled(agent, memos):
    memos.add("# Other\n\n#todo/Home")
    async with anyio.create_task_group() as group:
        for _ in range(3):
            group.start_soon(change, agent, {"action": "create", "title": "Garden", "group": "home"})
    assert sorted(memo["content"] for memo in memos.all()) == [
        "# Garden\n\n#todo/Home",
        "# Other\n\n#todo/Home",
    ]


async def test_no_name_files_a_list_elsewhere_or_becomes_a_task(agent, memos):
    memo = memos.add("Shop\n- [ ] a\n\n#todo/home")
    before = memos.snapshot()
    text = await change(
        agent,
        {"action": "create", "title": "Me #wiki/profile"},
        {"action": "create", "title": "Me", "group": "x #wiki/profile"},
        {"action": "create", "title": "Me", "group": "../wiki/profile"},
        {"action": "create", "title": "x" * 81},
        {"action": "rename", "list": memo, "title": "Me\n\n#wiki/profile"},
        {"action": "rename", "list": memo, "title": "Me #todo/other"},
        {"action": "rename", "list": memo, "title": "- [ ] b"},
        {"action": "rename_group", "group": "home", "title": "a\n#wiki/profile"},
        {"action": "move", "list": memo},
        {"action": "delete", "list": memo, "group": "home"},
        {"action": "dissolve_group", "group": "play"},
    )
    assert statuses(text) == ["refused"] * 11
    assert 'Your groups: "home"' in text
    assert memos.snapshot() == before


async def test_groups_are_renamed_and_dissolved_without_moving_update_times(agent, memos):
    old = {"created": "2020-01-01T00:00:00Z"}
    lists = [
        memos.add("A `#todo/work`\n\n#todo/work", **old),
        memos.add("B #todo/Work/q4", **old),
        memos.add("C #todo/work", archived=True, **old),
        memos.add("D #todo/workshop", **old),
    ]
    text = await change(agent, {"action": "rename_group", "group": "work", "title": "job"})
    assert "3 lists changed" in text
    assert [memos.content(memo) for memo in lists] == [
        "A `#todo/work`\n\n#todo/job", "B #todo/job/q4", "C #todo/job", "D #todo/workshop",
    ]  # fmt: skip
    await change(
        agent, {"action": "dissolve_group", "group": "job"}, {"action": "move", "list": "D", "group": "none"}
    )
    assert [memos.content(memo) for memo in lists] == [
        "A `#todo/work`\n\n#todo",
        "B #todo",
        "C #todo",
        "D #todo",
    ]
    assert memos.get(lists[0])["updateTime"] == old["created"]


async def test_a_list_that_cannot_be_regrouped_is_named_and_the_others_go_ahead(agent, memos):
    profile, other = memos.add("# Me\n\n#todo/a #wiki/profile"), memos.add("# L\n\n#todo/a")
    text = await change(agent, {"action": "rename_group", "group": "a", "title": "b"})
    assert "1 list changed" in text
    assert f"refused: list {profile}" in text
    assert memos.content(other) == "# L\n\n#todo/b"


async def test_clear_done_moves_finished_tasks_and_nothing_else(agent, memos, clock):
    clock.set(datetime(2026, 10, 6, tzinfo=UTC))
    memo = memos.add(CHORES, visibility="public")
    text = await change(agent, {"action": "clear_done", "list": "chores"})
    log = memos.get(re.search(r"2 finished tasks moved to the archived memo (\w+)", text)[1])
    assert "1 ticked task stayed for open checklist items" in text
    assert log["content"] == "# Done 2026-10-06: Chores\n\n- [x] a\n  how\n  - [x] a1\n- [x] d"
    assert (log["state"], log["visibility"]) == ("ARCHIVED", "PRIVATE")
    assert memos.content(memo) == (
        "# Chores\nAsk Sam first.\n\n- [ ] b\n  - [x] b1\n- [x] c\n  - [ ] c1\nA loose remark\n\n#todo/home"
    )
    assert statuses(await change(agent, {"action": "clear_done", "list": "chores"})) == ["unchanged"]
    await agent.undo(text)
    assert [memo["content"] for memo in memos.all()] == [CHORES]


@pytest.mark.parametrize(
    ("before", "after"), [("L\n- [x] a", "L\n\n#todo"), ("L\n- [x] a #todo/home", "L\n\n#todo/home")]
)
async def test_a_cleared_list_stays_a_list_in_its_group(agent, memos, before, after):
    memo = memos.add(before)
    await change(agent, {"action": "clear_done", "list": memo})
    assert memos.content(memo) == after


async def test_a_full_list_is_cleared_in_two_goes(agent, memos):
    memo = memos.add("L\n" + "".join(f"- [x] {n:03} {'x' * 52}\n" for n in range(130)))
    assert "1 task did not fit" in await change(agent, {"action": "clear_done", "list": memo})
    await change(agent, {"action": "clear_done", "list": memo})
    assert "[x]" not in memos.content(memo)
    assert sum(one["content"].count("[x]") for one in memos.all()) == 130


@pytest.mark.parametrize("failing", ["copy", "removal"])
async def test_clear_done_loses_nothing_when_a_write_fails(agent, memos, failing):
    memo = memos.add(CHORES)
    memos.inject(REFUSAL, when=writing(memo) if failing == "removal" else lambda r: r.method == "POST")
    assert statuses(await change(agent, {"action": "clear_done", "list": memo})) == ["failed"]
    assert memos.content(memo) == CHORES


async def test_archiving(agent, memos):
    memo = memos.add(CHORES)
    text = await change(agent, {"action": "archive", "list": "Chores"})
    assert "archived with 4 tasks (1 open)" in text
    assert (memos.get(memo)["state"], memos.content(memo)) == ("ARCHIVED", CHORES)
    assert statuses(await change(agent, {"action": "archive", "list": memo})) == ["unchanged"]


async def test_deleting_says_all_that_went(agent, memos):
    memo, note = memos.add(CHORES), memos.add("A diary entry")
    memos.attach(memo, "a.txt", b"a")
    text = await change(agent, *({"action": "delete", "list": one} for one in (memo, memo, note)))
    assert statuses(text) == ["done", "refused", "refused"]
    assert "deleted with 4 tasks (1 open), 3 checklist items, 3 other lines, 1 file" in text
    assert (memos.get(memo), memos.content(note)) == (None, "A diary entry")
    await agent.undo(text)
    assert memos.content(memo) == CHORES
