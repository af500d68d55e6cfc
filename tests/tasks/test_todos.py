import json
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.agent import value
from tests.support.planner import ids, ids_in, titles

NOON = datetime(2026, 10, 8, 12, tzinfo=UTC)


def sections(text):
    return {part.partition("\n")[0]: titles(part) for part in text.split("\n## ")[1:]}


async def test_my_untagged_memo_counts_and_nobody_elses(agent, memos):
    mine = memos.add("Errands\n- [x] a\n- [ ] b\n  why\n  - [ ] c\n\n```\n- [ ] code\n```")
    memos.add("- [ ] archived", archived=True)
    memos.other_user().add("- [ ] theirs", visibility="public")
    text = await agent.call("list_todos")
    b, c = ids(text)
    assert b.startswith(f"{mine}#")
    assert text == (
        "1 open task and 1 checklist item in 1 memo.\n"
        '## "Errands"\n'
        f'2. "b" {b} · checklist 0/1 · has description\n'
        f'  3. "c" {c}'
    )


async def test_filters_judge_each_task(agent, memos, clock):
    clock.set(NOON)
    memos.add(
        "# Work\n- [ ] report #q4 📅 2026-10-09\n  - [ ] figures\n"
        "- [ ] slides ⏳ 2026-10-13\n  for the REPORT\n"
        "- [x] room 📅 2026-10-07\n\n#todo/Work #office",
        created="2026-01-05T10:00:00Z",
    )
    home = memos.add(
        "# Home\n- [ ] rent 📅 2026-10-07\n- [ ] 23:00 - 01:00 bake ⏳ 2026-10-07",
        created="2026-10-01T10:00:00Z",
    )
    for arguments, expected in [
        ({"status": "DONE"}, ["room"]),
        ({"query": "report"}, ["report #q4", "slides"]),
        ({"query": "report -slides"}, ["report #q4"]),
        ({"tags": ["q4"]}, ["report #q4", "figures"]),
        ({"tags": "#office"}, ["report #q4", "figures", "slides"]),
        ({"group": "work", "due": "7d"}, ["report #q4"]),
        ({"due": "Overdue", "status": "all"}, ["rent"]),
        ({"due": "friday"}, ["report #q4"]),
        ({"scheduled": "next week"}, ["slides"]),
        ({"scheduled": "today"}, ["bake"]),
        ({"created": "this month"}, ["rent", "bake"]),
        ({"memo": home}, ["rent", "bake"]),
        ({"memo": "home", "created": "2025"}, []),
    ]:
        assert titles(await agent.call("list_todos", **arguments)) == expected, arguments
    assert 'Groups: "Work".' in await agent.call("list_todos", group="play")
    assert "not a time" in await agent.error("list_todos", due="soonish")


async def test_a_space_holds_its_members_tasks(agent, memos):
    memos.need("spaces")
    memos.add("- [ ] shared", space=memos.add_space("Team"))
    memos.add("- [ ] private")
    assert titles(await agent.call("list_todos", space="team")) == ["shared"]


async def test_the_agenda(agent, memos, clock):
    clock.set(NOON)
    memos.add(
        "- [ ] never\n  - [ ] step\n  - [ ] dated step 📅 2026-10-20\n- [ ] urgent 🔺\n"
        "- [ ] today 📅 2026-10-08\n"
        "- [ ] yesterday 📅 2026-10-07\n- [ ] this morning ⏰ 2026-10-08 09:00 📅 2026-10-08\n"
        "- [ ] missed slot ⏳ 2026-10-01\n- [ ] later 📅 2026-10-09\n- [ ] typo 📅 2026-02-30"
    )
    text = await agent.call("list_todos", layout="agenda")
    assert sections(text) == {
        "Overdue": ["yesterday", "this morning"],
        "Today": ["missed slot", "today"],
        "Coming": ["later", "dated step"],
        "Undated": ["urgent", "never", "typo"],
    }
    assert 'due "2026-02-30" is not a date' in text


async def test_clashes_are_marked_across_memos_and_midnight(agent, memos):
    memos.add("- [ ] 22:00 - 02:00 night ⏳ 2030-01-01\n- [ ] 02:00 - 03:00 next ⏳ 2030-01-02")
    memos.add(
        "- [ ] 01:00 call ⏳ 2030-01-02\n- [ ] all day ⏳ 2030-01-02\n- [x] 02:00 - 03:00 over ⏳ 2030-01-02"
    )
    text = await agent.call("list_todos", layout="agenda")
    assert titles("\n".join(line for line in text.splitlines() if "CLASHES" in line)) == ["night", "call"]


@pytest.mark.parametrize(
    ("zone", "today"), [("Pacific/Kiritimati", "ninth"), ("UTC", "eighth"), ("Pacific/Pago_Pago", "seventh")]
)
async def test_today_is_the_users_own_on_both_sides_of_the_date_line(connect, memos, clock, zone, today):
    clock.set(datetime(2026, 10, 8, 10, 30, tzinfo=UTC))
    memos.add("- [ ] seventh 📅 2026-10-07\n- [ ] eighth 📅 2026-10-08\n- [ ] ninth 📅 2026-10-09")
    async with connect(timezone=ZoneInfo(zone)) as agent:
        assert sections(await agent.call("list_todos", layout="agenda"))["Today"] == [today]
        assert titles(await agent.call("list_todos", due="today")) == [today]


async def test_the_lists_layout_shows_empty_and_finished_lists(agent, memos):
    trip = memos.add("# Trip\n- [ ] a 📅 2999-01-02\n- [ ] b 📅 2999-01-01\n- [x] c\n\n#todo/fun")
    empty, finished = memos.add("# Empty\n\n#todo"), memos.add("Old\n- [x] d")
    memos.add("No list, though #todos and `#todo`")
    assert await agent.call("list_todos", layout="lists") == (
        "4 tasks (2 open, 2 done) in 3 lists.\n"
        '## Group "fun"\n'
        f'- {trip} "Trip" 2 open, 1 done · next due 2999-01-01\n'
        "## No group\n"
        f'- {empty} "Empty" 0 open, 0 done\n'
        f'- {finished} "Old" 0 open, 1 done'
    )


@pytest.mark.parametrize("layout", ["by_memo", "agenda"])
async def test_ticking_between_pages_skips_nothing(agent, memos, layout):
    memos.add_many([f"- [ ] {n}a\n- [ ] {n}b\n- [ ] {n}c" for n in range(3)], created="2026-01-01T00:00:00Z")
    seen, cursor = [], ""
    while cursor is not None:
        text = await agent.call("list_todos", layout=layout, limit=4, cursor=cursor)
        seen += titles(text)
        await agent.call("set_task_status", tasks=ids(text))
        if cursor := value("cursor", text):
            assert "cursor" in await agent.error("list_todos", status="all", cursor=cursor)
    assert sorted(seen) == [f"{n}{letter}" for n in range(3) for letter in "abc"]


@pytest.mark.releases("0.31")
async def test_256_open_tasks_take_under_25_kb(agent, simulated):
    simulated.add_many(
        f"Notes from meeting number {n} about the budget\n\n- [ ] Follow up on point {n}\n"
        + f"- [{' ' if n < 86 else 'x'}] Send the minutes of {n}\n\n#work"
        for n in range(170)
    )
    pages = [await agent.call("list_todos")]
    while cursor := value("cursor", pages[-1]):
        pages.append(await agent.call("list_todos", cursor=cursor))
    assert pages[0].startswith("256 open tasks in 170 memos.")
    assert len(ids("\n".join(pages))) == 256
    assert max(len(page.encode()) for page in pages) < 10_500
    assert sum(len(page.encode()) for page in pages) < 23_000


async def test_a_memo_too_deep_to_read_is_named_and_skipped(agent, memos):
    deep = memos.add("> " * 60 + "- [ ] deep")
    memos.add("- [ ] plain")
    text = await agent.call("list_todos")
    assert titles(text) == ["plain"]
    assert f"The tasks of {deep} were skipped" in text
    assert "- [ ] deep" in await agent.call("get_memo", memo=deep)


async def test_a_title_cannot_pass_for_a_row_of_ours(agent, memos):
    memos.add('- [ ] a" abc#123456\u20282. "b')
    text = await agent.call("list_todos")
    assert len(text.splitlines()) == 3
    assert json.loads(re.search(r'^1\. (".*") ', text, re.MULTILINE)[1]) == 'a" abc#123456 2. "b'


async def test_get_memo_numbers_the_tasks_and_shows_one_in_full(agent, memos):
    memo = memos.add("# L\n- [x] a\n- [ ] b ⏫ 📅 2999-01-01\n  ## Why\n  - [x] c")
    a, b, c = await ids_in(agent, memo)
    assert f'Tasks (1 open of 3):\n1. [x] "a" {a}\n2. [ ] "b" {b}' in await agent.call("get_memo", memo=memo)
    assert await agent.call("get_memo", memo=b) == (
        f'Task {b} · number 2 in "L" · {memos.url}/memos/{memo}\n'
        '[ ] "b"\n'
        "due 2999-01-01 · high priority · checklist 1/1\n"
        "Description:\n```\n## Why\n```\n"
        f'Checklist:\n3. [x] "c" {c}'
    )
    assert 'Candidates: 1. [x] "a"' in await agent.error("get_memo", memo=f"{memo}#000000")
