from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import anyio
import httpx
import pytest

from tests.support.planner import ids, ids_in, statuses, writing

REFUSAL = httpx.Response(400, json={"code": 3, "message": "no", "details": []})


@pytest.fixture(autouse=True)
def october(clock):
    clock.set(datetime(2026, 10, 6, 10, 30, tzinfo=UTC))


def contents(memos):
    return [memo["content"] for memo in memos.all()]


async def test_the_written_notation(agent, memos):
    slides = {
        "title": "Write slides",
        "scheduled_start": "2026-10-08 14:00",
        "scheduled_end": "4pm",
        "due": "2026-10-09",
        "priority": "HIGH",
        "repeat": "Weekly",
        "description": "For Monday",
        "checklist": ["outline", "figures"],
    }
    text = await agent.call(
        "create_tasks",
        tasks=[
            {"title": "Send report", "due": "friday"},
            {"title": "Call Sam", "due": "friday 18:00"},
            slides,
        ],
    )
    assert contents(memos) == [
        "# Inbox\n\n"
        "- [ ] Send report 📅 2026-10-09\n"
        "- [ ] Call Sam ⏰ 2026-10-09 18:00 📅 2026-10-09\n"
        "- [ ] 14:00 - 16:00 Write slides ⏫ 🔁 every week ⏳ 2026-10-08 📅 2026-10-09\n"
        "  For Monday\n  - [ ] outline\n  - [ ] figures\n\n"
        "#todo"
    ]
    assert len(memos.writes) == 1
    assert ids(text) == (await ids_in(agent, "Inbox"))[:3]


async def test_calls_at_once_make_one_inbox(connect, memos):
    memos.add("- [ ] Inbox")
    async with connect() as one, connect() as other, anyio.create_task_group() as group:
        for number, agent in enumerate([one, other] * 2):
            group.start_soon(lambda a=agent, n=number: a.call("create_tasks", tasks=[f"task {n}"]))
    (inbox,) = (content for content in contents(memos) if content.startswith("# Inbox"))
    assert inbox.count("- [ ] task") == 4


async def test_lists_are_found_by_name_group_or_id_and_only_the_inbox_is_made(agent, memos):
    home, work = memos.add("# **To do**\n\n#todo/home"), memos.add("To Do #urgent\n* [ ] a\n\n#todo/work")
    memos.other_user().add("# Trip\n- [ ] theirs", visibility="public")
    names = ["to do", "ＨＯＭＥ/ｔｏ ｄｏ", f"memos/{work}", "Trip"]
    text = await agent.call("create_tasks", tasks=[{"title": "new", "list": name} for name in names])
    assert statuses(text) == ["refused", "done", "done", "refused"]
    assert "Several lists" in text
    assert "Create it with write_task_lists" in text
    assert memos.content(home) == "# **To do**\n\n- [ ] new\n\n#todo/home"
    assert memos.content(work) == "To Do #urgent\n* [ ] a\n* [ ] new\n\n#todo/work"


async def test_an_open_task_of_the_same_title_is_not_doubled(agent, memos):
    memo = memos.add("# Inbox\n- [ ] Milk 📅 2026-10-09\n- [x] Eggs")
    text = await agent.call("create_tasks", tasks=[" MILK", "Eggs", "eggs"])
    assert statuses(text) == ["unchanged", "done", "unchanged"]
    assert memos.content(memo) == "# Inbox\n- [ ] Milk 📅 2026-10-09\n- [x] Eggs\n- [ ] Eggs"


async def test_awkward_text_stays_that_tasks_text(agent, memos):
    tasks = [
        {"title": "one\n- [ ] two\r\n# three"},
        {"title": "[x] Explain `📅 2026-10-09`", "description": "# H\n📅 2026-10-10\n```\n- [ ] code"},
        {"title": "10:30 standup", "checklist": ["a\n- [x] b"]},
    ]
    await agent.call("create_tasks", tasks=tasks)
    text = await agent.call("list_todos", status="all")
    assert text.startswith("3 tasks (3 open, 0 done) and 1 checklist item")
    assert "due" not in text
    assert "````\n# H\n📅 2026-10-10\n```\n- [ ] code\n````" in await agent.call(
        "get_memo", memo=ids(text)[1]
    )


async def test_what_cannot_be_stored_as_meant_is_refused_and_makes_no_inbox(agent, memos):
    refused = [
        ({"title": "Send 📅 2026-10-09"}, "would be read as"),
        ({"title": "Send [priority:: high]"}, "would be read as"),
        ({"title": "14:00 - 15:00 Send"}, "would be read as"),
        ({"title": "10:30 standup", "scheduled_start": "today"}, "would be read as"),
        ({"checklist": ["b ⏫"]}, "would be read as"),
        ({"title": " "}, "needs a title"),
        ({"description": "- [ ] b"}, "holds a checkbox"),
        ({"description": "```", "checklist": ["b"]}, "open code fence"),
        ({"title": "a #wiki/profile"}, "profile page"),
        ({"title": "a #todo/other"}, "whole list"),
        ({"due": "next week"}, "several days"),
        ({"due": "03/04/2026"}, "03/04/2026"),
        ({"repeat": "every day] [due:: 2026-10-09"}, "not a repeat rule"),
        ({"priority": "urgent"}, "must be one of"),
        ({"scheduled_end": "16:00"}, "needs a `scheduled_start`"),
        ({"scheduled_start": "today", "scheduled_end": "tomorrow"}, "24 hours"),
        ({"scheduled_start": "today 09:00", "scheduled_end": "tomorrow 09:01"}, "24 hours"),
        ({"scheduled_start": "today 09:00", "scheduled_end": "09:00"}, "not after its start"),
        ({"scheduled_start": "today 09:00", "scheduled_end": "yesterday 10:00"}, "not after its start"),
        ({"description": "字" * 2731}, "over Memos' limit"),
    ]
    text = await agent.error("create_tasks", tasks=[{"title": "a"} | task for task, _ in refused])
    for line, (_, reason) in zip(text.splitlines()[1:], refused, strict=False):
        assert line.startswith("- refused") and reason in line, line
    assert (len(statuses(text)), contents(memos)) == (len(refused), [])


async def test_an_item_that_does_not_fit_spoils_no_other(agent, memos):
    memo = memos.add("# Inbox\n" + "x" * 8100 + "\n\n- [ ] a")
    text = await agent.call("create_tasks", tasks=["b", "c" * 100, "d"])
    assert statuses(text) == ["done", "refused", "done"]
    assert memos.content(memo).endswith("- [ ] a\n- [ ] b\n- [ ] d")


async def test_slots_on_the_nights_the_clocks_change(connect, memos):
    slots = [
        ("2026-10-24 22:00", "06:00"),
        ("2026-10-24 12:00", "2026-10-25 12:00"),
        ("2026-03-28 12:00", "2026-03-29 12:00"),
        ("2026-01-31T22:00:00Z", "2026-01-31 01:00"),
    ]
    tasks = [{"title": f"t{n}", "scheduled_start": a, "scheduled_end": b} for n, (a, b) in enumerate(slots)]
    async with connect(timezone=ZoneInfo("Europe/Berlin")) as agent:
        text = await agent.call("create_tasks", tasks=tasks)
    assert statuses(text) == ["done", "refused", "done", "done"]
    assert "scheduled 2026-10-24 22:00-06:00 next day" in text
    assert contents(memos)[0].split("\n")[2:5] == [
        "- [ ] 22:00 - 06:00 t0 ⏳ 2026-10-24",
        "- [ ] 12:00 - 12:00 t2 ⏳ 2026-03-28",
        "- [ ] 23:00 - 01:00 t3 ⏳ 2026-01-31",
    ]


async def test_an_update_changes_only_what_it_names(agent, memos):
    cases = [
        ("a 📅 2026-10-09", {"due": "None"}, "a"),
        ("b 📅 2026-10-09", {"due": "", "title": "none"}, "none 📅 2026-10-09"),
        ("c  (due:: 2026-10-09) #x", {"due": "tomorrow"}, "c  (due:: 2026-10-07) #x"),
        ("d 📅 2026-10-09", {"due": "18:00"}, "d ⏰ 2026-10-09 18:00 📅 2026-10-09"),
        ("14:00 - 16:00 e ⏳ 2026-10-08", {"scheduled_start": "23:00"}, "23:00 - 01:00 e ⏳ 2026-10-08"),
        ("14:00 - 16:00 f ⏳ 2026-10-08", {"scheduled_end": "none"}, "14:00 f ⏳ 2026-10-08"),
        ("14:00 - 16:00 g ⏳ 2026-10-08", {"scheduled_start": "none"}, "g"),
        ("14:00 - 16:00 h", {"scheduled_start": "today"}, "14:00 - 16:00 h ⏳ 2026-10-06"),
        ("i 🔁 every day 🔽", {"priority": "none", "repeat": "none"}, "i"),
        ("j", {"description": "new", "append_checklist": "k"}, "j\r\n  new\r\n  - [ ] k"),
    ]
    memo = memos.add("".join(f"* [ ] {before}\r\n" for before, _, _ in cases))
    before = await ids_in(agent, memo)
    changes = [{"id": task} | change for task, (_, change, _) in zip(before, cases, strict=True)]
    text = await agent.call("update_tasks", tasks=changes)
    assert memos.content(memo) == "".join(f"* [ ] {after}\r\n" for _, _, after in cases)
    assert len(memos.writes) == 1
    assert ids(text) == (await ids_in(agent, memo))[:-1]
    assert [old for old, new in zip(before, ids(text), strict=True) if old != new] == [before[1]]


async def test_ids_in_a_batch_mean_what_they_meant_before_it(agent, memos):
    memo = memos.add("- [ ] a\n  - [ ] step\n- [ ] a\n- [ ] a")
    first, step, second, third = await ids_in(agent, memo)
    changes = [{"id": first, "title": "b"}, {"id": second, "priority": "low"}, {"id": step, "due": "today"}]
    text = await agent.call(
        "update_tasks", tasks=[*changes, {"id": third, "due": "none"}, {"id": third}, "x"]
    )
    assert statuses(text) == ["done", "done", "done", "unchanged", "refused", "refused"]
    assert memos.content(memo) == "- [ ] b\n  - [ ] step 📅 2026-10-06\n- [ ] a 🔽\n- [ ] a"


@pytest.fixture
def lists(memos):
    return memos.add("# A\n1. [ ] x\n   why\n   - [x] step\n2. [ ] y"), memos.add("# B\r\n- [ ] z\r\n")


async def test_a_move_adds_before_it_removes_and_is_undone_whole(agent, memos, lists):
    a, b = lists
    before = contents(memos)
    x, _, y = await ids_in(agent, a)
    changes = [{"id": y, "priority": "low"}, {"id": x, "list": "B", "due": "today"}, {"id": x, "title": "w"}]
    text = await agent.call("update_tasks", tasks=changes)
    assert statuses(text) == ["done", "done", "refused"]
    assert [request.url.path.rpartition("/")[2] for request in memos.writes] == [b, a]
    assert memos.content(a) == "# A\n2. [ ] y 🔽"
    assert memos.content(b) == "# B\r\n- [ ] z\r\n- [ ] x 📅 2026-10-06\r\n  why\r\n  - [x] step\r\n"
    assert (await ids_in(agent, b))[1] in ids(text)
    await agent.undo(text)
    assert contents(memos) == before


@pytest.mark.parametrize(("fault", "status"), [(REFUSAL, "failed"), ("timeout_before", "unknown")])
async def test_a_move_whose_add_fails_removes_nothing(agent, memos, lists, fault, status):
    a, b = lists
    before = contents(memos)
    x, *_ = await ids_in(agent, a)
    memos.inject(fault, when=writing(b), times=None)
    assert statuses(await agent.error("update_tasks", tasks=[{"id": x, "list": b}])) == [status]
    assert contents(memos) == before


async def test_a_move_whose_removal_fails_says_so_and_can_be_sent_again(agent, memos, lists):
    a, b = lists
    change = [{"id": (await ids_in(agent, a))[0], "list": b}]
    memos.inject(REFUSAL, when=writing(a))
    assert f"copied to {b}, but is still where it was too" in await agent.error("update_tasks", tasks=change)
    assert [content.count("why") for content in contents(memos)] == [1, 1]
    await agent.call("update_tasks", tasks=change)
    assert (memos.content(a).count("why"), memos.content(b).count("why")) == (0, 1)


async def test_a_failed_move_of_a_step_keeps_its_task_from_being_removed(agent, memos, lists):
    a, b = lists
    x, step, _ = await ids_in(agent, a)
    memos.inject(REFUSAL, when=writing(b))
    text = await agent.error("update_tasks", tasks=[{"id": step, "list": b}, {"id": x, "list": "Inbox"}])
    assert statuses(text) == ["failed", "failed"]
    assert "step" in memos.content(a)


@pytest.mark.parametrize("failing", [None, 1, 2, 3])
async def test_two_lists_swap_tasks_and_lose_none_whichever_write_fails(agent, memos, lists, failing):
    a, b = lists
    changes = [{"id": (await ids_in(agent, a))[2], "list": b}, {"id": (await ids_in(agent, b))[0], "list": a}]
    if failing:
        memos.inject(REFUSAL, when=lambda request: request.method == "PATCH", at=failing)
    text = (await agent.result("update_tasks", tasks=changes)).content[0].text
    assert ("failed" in statuses(text)) == bool(failing)
    for status, line, source, target in zip(statuses(text), ("[ ] y", "[ ] z"), (a, b), (b, a), strict=True):
        assert (line in memos.content(source)) == (status != "done")
        assert line in memos.content(target) or status != "done"


async def test_a_move_to_a_wider_audience_says_so(agent, memos, lists):
    memos.add("# Blog\n\n#todo", visibility="public")
    change = {"id": (await ids_in(agent, lists[1]))[0], "list": "blog"}
    assert "this list is public" in await agent.call("update_tasks", tasks=[change])


async def test_deleting_takes_checklists_along_and_says_so(agent, memos):
    before = "L\n- [ ] a\n  why\n  - [ ] b\n  - [x] c\n- [ ] t\n- [x] t\n- [ ] t\nProse\n#todo"
    memo = memos.add(before)
    a, b, _, first, second, third = await ids_in(agent, memo)
    text = await agent.call("delete_tasks", tasks=[a, b, first, second, memo, f"{memo}#000000"])
    assert statuses(text) == ["done", "unchanged", "done", "done", "refused", "refused"]
    assert "with its description and 2 checklist items (1 open)" in text
    assert f"{third[-7:]} is now {first[-7:]}" in text
    assert memos.content(memo) == "L\n- [ ] t\nProse\n#todo"
    await agent.undo(text)
    assert memos.content(memo) == before


async def test_an_open_checklist_item_is_not_doubled(agent, memos):
    memo = memos.add("L\n- [ ] a\n  - [x] again")
    change = {"id": (await ids_in(agent, memo))[0], "append_checklist": ["Step", "again"]}
    await agent.call("update_tasks", tasks=[change])
    text = await agent.call("update_tasks", tasks=[change])
    assert statuses(text) == ["unchanged"]
    assert "2 checklist items already open" in text
    assert memos.content(memo) == "L\n- [ ] a\n  - [x] again\n  - [ ] Step\n  - [ ] again"


async def test_a_task_does_not_turn_its_list_into_a_wiki_page(agent, memos):
    plain, page = memos.add("# L\n- [ ] a"), memos.add("# P\n- [ ] a\n\n#wiki/x")
    new = [
        {"title": "b #wiki/y", "list": plain},
        {"title": "b", "description": "See #wiki/y", "list": page},
        {"title": "c `#wiki/y`", "list": page},
    ]
    assert statuses(await agent.call("create_tasks", tasks=new)) == ["refused", "refused", "done"]
    assert memos.content(plain) == "# L\n- [ ] a"


async def test_nothing_is_copied_from_a_list_that_cannot_be_changed(agent, memos):
    theirs = memos.other_user().add("# Theirs\n- [ ] a", visibility="public")
    change = {"id": (await ids_in(agent, theirs))[0], "list": "Inbox"}
    assert "someone else's memo" in await agent.error("update_tasks", tasks=[change])
    assert contents(memos) == []


@pytest.mark.parametrize(
    ("content", "said"), [("# L\n- [ ] a", "has no task left"), ("- [ ] a", "has no text left")]
)
async def test_a_memo_that_stops_being_a_list_is_named(agent, memos, content, said):
    memo = memos.add(content)
    assert f"{memo} {said}" in await agent.call("delete_tasks", tasks=await ids_in(agent, memo))


async def test_a_list_is_found_by_the_words_it_was_made_with(agent, memos):
    made = [
        {"action": "create", "title": "Trip", "group": "Side projects"},
        {"action": "create", "title": "**Big** day"},
    ]
    await agent.call("write_task_lists", changes=made)
    new = [{"title": "a", "list": name} for name in ("side projects/Trip", "**Big** day")]
    assert statuses(await agent.call("create_tasks", tasks=new)) == ["done", "done"]


async def test_the_list_tag_is_read_in_any_letter_case(agent, memos):
    shop, empty = memos.add("Shop #Todo/Home\n- [ ] milk"), memos.add("# Later\n\n#TODO")
    assert '"Home"/"Shop"' in await agent.call("list_todos", group="#Todo/home")
    moves = [{"action": "move", "list": name, "group": "town"} for name in ("Shop", "Later")]
    await agent.call("write_task_lists", changes=moves)
    assert memos.content(shop) == "Shop #todo/town\n- [ ] milk"
    assert memos.content(empty) == "# Later\n\n#todo/town"


async def test_a_reminder_is_shown_and_does_not_become_the_deadline(agent, memos):
    memo = memos.add("L\n- [ ] a ⏰ 2026-10-08 09:00\n- [ ] b (@2026-10-07) 📅 2026-10-09")
    text = await agent.call("list_todos", memo=memo)
    assert "· reminder 2026-10-08 09:00" in text
    assert "· due 2026-10-09 · reminder 2026-10-07" in text
    assert "reminder would" in await agent.error("update_tasks", tasks=[{"id": ids(text)[1], "due": "none"}])


async def test_a_group_that_goes_with_a_task_is_named(agent, memos):
    memo = memos.add("L\n- [ ] a #todo/home\n- [ ] b")
    text = await agent.call("delete_tasks", tasks=(await ids_in(agent, memo))[:1])
    assert f'{memo} left the group "home"' in text


async def test_a_full_list_with_finished_tasks_is_told_how_to_make_room(agent, memos):
    memo = memos.add("L\n- [x] " + "a" * 8180)
    assert "clear_done" in await agent.error("create_tasks", tasks=[{"title": "more", "list": memo}])
