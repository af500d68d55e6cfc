from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import anyio
import pytest

from tests.support.planner import ids, ids_in, statuses, writing

PLANTS = "- [ ] Water plants 🔁 every week 📅 2026-10-09\n  Mind the fern\n  - [x] kitchen\n- [ ] Other"
WATERED = (
    "- [x] Water plants 🔁 every week 📅 2026-10-09 ✅ 2026-10-06\n  Mind the fern\n  - [x] kitchen\n"
    "- [ ] Water plants 🔁 every week 📅 2026-10-16\n  Mind the fern\n  - [ ] kitchen\n- [ ] Other"
)


@pytest.fixture(autouse=True)
def october(clock):
    clock.set(datetime(2026, 10, 6, 10, 30, tzinfo=UTC))


async def test_numbers_count_every_box_and_one_character_changes(agent, memos):
    memo = memos.add("- [x] a\r\n- [ ] b\r\n\r\n---\r\n- [ ] a\r\n- [ ] b")
    text = await agent.call("set_task_status", memo=memo, tasks=2)
    assert memos.content(memo) == "- [x] a\r\n- [x] b\r\n\r\n---\r\n- [ ] a\r\n- [ ] b"
    await agent.undo(text)
    assert memos.content(memo) == "- [x] a\r\n- [ ] b\r\n\r\n---\r\n- [ ] a\r\n- [ ] b"


async def test_a_batch_writes_each_memo_once_and_bad_items_spoil_nothing(agent, memos):
    one = memos.add("Shop\n- [ ] Oat milk\n- [ ] Milk powder\n- [x] Eggs\n- [ ] fix#1234\n- [ ] 2027")
    two = memos.add("- [ ] far")
    tasks = ["OAT  milk", "milk", "eggs", "99", "fix#1234", "2027", "tea", "nosuchmemo#123456"]
    text = await agent.call("set_task_status", memo="shop", tasks=[*tasks, *await ids_in(agent, two)])
    assert statuses(text) == [
        "done", "refused", "unchanged", "refused", "done", "done", "refused", "refused", "done",
    ]  # fmt: skip
    assert '2 tasks match, so give a number. Candidates: 1. [ ] "Oat milk"' in text
    assert (
        memos.content(one)
        == "Shop\n- [x] Oat milk\n- [ ] Milk powder\n- [x] Eggs\n- [x] fix#1234\n- [x] 2027"
    )
    assert (memos.content(two), len(memos.writes)) == ("- [x] far", 2)


async def test_a_number_needs_a_memo(agent):
    assert "needs `memo`" in await agent.error("set_task_status", tasks=[1])


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Kiritimati", "07"), ("Pacific/Pago_Pago", "05")])
async def test_only_a_dated_task_is_stamped_and_with_the_local_day(connect, memos, zone, day):
    before = "- [ ] a\n- [ ] b ⏳ 2026-10-09"
    memo = memos.add(before)
    async with connect(timezone=ZoneInfo(zone)) as agent:
        await agent.call("set_task_status", memo=memo, tasks=[1, 2])
        assert memos.content(memo) == f"- [x] a\n- [x] b ⏳ 2026-10-09 ✅ 2026-10-{day}"
        await agent.call("set_task_status", memo=memo, tasks=[1, 2], done=False)
    assert memos.content(memo) == before


@pytest.mark.parametrize("by", ["id", "number", "text"])
async def test_the_same_tick_twice_advances_a_repeat_once(agent, memos, by):
    memo = memos.add(PLANTS)
    task = {"id": (await ids_in(agent, memo))[0], "number": 1, "text": "water plants"}[by]
    first = await agent.call("set_task_status", memo=memo, tasks=[task, task])
    second = await agent.call("set_task_status", memo=memo, tasks=[task])
    assert (statuses(first), statuses(second)) == (["done", "unchanged"], ["unchanged"])
    assert memos.content(memo) == WATERED
    assert f"next: {(await ids_in(agent, memo))[2]} due 2026-10-16" in first


async def test_numbers_that_a_repeat_has_moved_are_not_ticked_on_a_resend(agent, memos):
    memo = memos.add("- [ ] a 🔁 every day 📅 2026-10-06\n- [ ] b\n- [ ] c")
    await agent.call("set_task_status", memo=memo, tasks=[1, 2])
    once = memos.content(memo)
    assert once.endswith("- [ ] a 🔁 every day 📅 2026-10-07\n- [x] b\n- [ ] c")
    assert statuses(await agent.call("set_task_status", memo=memo, tasks=[1, 2])) == ["unchanged", "refused"]
    assert memos.content(memo) == once


async def test_text_names_the_next_occurrence_on_another_day(agent, memos, clock):
    memo = memos.add(WATERED)
    clock.advance(days=1)
    await agent.call("set_task_status", memo=memo, tasks=["water plants"])
    assert "- [ ] Water plants 🔁 every week 📅 2026-10-23" in memos.content(memo)


async def test_reopening_and_ticking_again_adds_no_second_successor(agent, memos):
    memo = memos.add(WATERED)
    await agent.call("set_task_status", memo=memo, tasks=[1], done=False)
    await agent.call("set_task_status", memo=memo, tasks=[1])
    assert memos.content(memo) == WATERED


async def test_repeats_keep_their_notation_and_their_times_over_a_clock_change(connect, memos):
    lines = {
        "09:00 - 10:00 a 🔁 every week ⏳ 2026-10-22 📅 2026-10-23": (
            "09:00 - 10:00 a 🔁 every week ⏳ 2026-10-29 📅 2026-10-30"
        ),
        "b [repeat:: every month] [due:: 2026-01-31T18:00]": (
            "b [repeat:: every month] [due:: 2026-02-28T18:00]"
        ),
        "c 🔁 every 3 days when done 📅 2026-01-01": "c 🔁 every 3 days when done 📅 2026-10-09",
        "d 🔁 every day": "d 🔁 every day",
    }
    memo = memos.add("\n".join(f"- [ ] {line}" for line in lines))
    async with connect(timezone=ZoneInfo("Europe/Berlin")) as agent:
        await agent.call("set_task_status", memo=memo, tasks=[1, 2, 3, 4])
    assert memos.content(memo).split("\n")[1::2] == [f"- [ ] {line}" for line in lines.values()]


async def test_another_rule_is_kept_and_reported(agent, memos):
    memo = memos.add("- [ ] a 🔁 every month on the last 📅 2026-10-31")
    text = await agent.call("set_task_status", memo=memo, tasks=[1])
    assert "not a rule that ticking follows" in text
    assert "no next one was added" in text
    assert memos.content(memo) == "- [x] a 🔁 every month on the last 📅 2026-10-31 ✅ 2026-10-06"


async def test_a_twin_whose_id_a_repeat_changes_is_reported(agent, memos):
    memo = memos.add("- [ ] a 🔁 every day 📅 2026-10-06\n- [ ] b\n- [ ] a")
    first, _, twin = await ids_in(agent, memo)
    text = await agent.call("set_task_status", tasks=[first, twin])
    assert memos.content(memo).endswith("- [ ] a 🔁 every day 📅 2026-10-07\n- [ ] b\n- [x] a")
    assert f"{twin[-7:]} is now {(await ids_in(agent, memo))[3][-7:]}" in text


async def test_ticks_at_once_all_land(agent, memos):
    memo = memos.add("\n".join(f"- [ ] {n}" for n in "abcde"))
    async with anyio.create_task_group() as group:
        for task in await ids_in(agent, memo):
            group.start_soon(lambda task=task: agent.call("set_task_status", tasks=[task]))
    assert "[ ]" not in memos.content(memo)


async def test_a_lost_answer_advances_once(agent, memos):
    memo = memos.add(PLANTS)
    memos.inject("drop_after", when=writing(memo))
    assert statuses(await agent.call("set_task_status", memo=memo, tasks=[1])) == ["done"]
    assert memos.content(memo) == WATERED


async def test_when_memos_goes_away_each_item_says_what_is_known(agent, memos):
    for title in "abc":
        memos.add(f"- [ ] {title}")
    tasks = ids(await agent.call("list_todos"))
    memos.inject("timeout_before", when=writing(tasks[1][:-7]), times=None)
    assert statuses(await agent.call("set_task_status", tasks=tasks)) == ["done", "unknown", "not attempted"]


async def test_a_profile_page_is_not_ticked(agent, memos):
    memo = memos.add("# Me\n- [ ] a\n\n#wiki/profile")
    assert "profile page" in await agent.error("set_task_status", memo=memo, tasks=[1])
