"""A fault at every request of every write tool: nothing lost, nothing doubled, nothing claimed unseen."""

import itertools
import re
from collections import Counter

import pytest

from tests.support.agent import value
from tests.support.scenes import SCENES, call_of, furnish
from tests.support.wire import FAULTS, is_write

# A read changes nothing, so for it "before" and "after the commit" are one fault.
READ_FAULTS = ["drop_before", "drop_after", "500_before", "429", "429_retry_after", "html_200"]
# (kind, which requests count, how many fail from there on; None is an outage that does not end)
PLAN = [
    *((kind, lambda request: not is_write(request), 1) for kind in READ_FAULTS),
    *((kind, is_write, 1) for kind in FAULTS),
    ("drop_before", None, None),
    ("timeout_after", None, None),
]


def observe(memos, s):
    return memos.snapshot() | ({"shares": {"count": n}} if (n := shares(memos, s)) else {})


def shares(memos, s):
    return len(memos.shares(s.note)) if memos.get(s.note) else 0


def without_chance(state):
    """A state without what differs between two runs: new ids and the present time."""
    unstable = ("createTime", "updateTime", "attachments")
    return sorted(str({k: v for k, v in fields.items() if k not in unstable}) for fields in state.values())


def words(state):
    texts = (fields.get("content") or fields.get("bytes", b"").decode() for fields in state.values())
    return Counter(word for text in texts for word in re.findall(r"\w+", text))


@pytest.mark.parametrize("scene", SCENES)
async def test_a_fault_at_any_request(agent, memos, scene, record_property):
    s = await furnish(agent, memos)
    tool, arguments = call_of(scene, s)
    before = observe(memos, s)
    clean = await agent.call(tool, **arguments)
    intended = observe(memos, s)
    await agent.undo(clean)
    injected = 0

    for kind, when, times in PLAN:
        for position in itertools.count(1):
            fault = memos.inject(kind, at=position, when=when, times=times)
            result = await agent.result(tool, **arguments)
            memos.heal()
            text, after = result.content[0].text, observe(memos, s)
            context = f"{kind} at request {position}:\n{text}"

            if not (result.is_error or re.search("failed|unknown|refused|not attempted", text)):
                assert without_chance(after) == without_chance(intended), context
            if "Nothing was written" in text or not value("change", text):
                assert after == before, context
            if "only in the journal" in text:
                finished = await agent.call(tool, **arguments)
                assert observe(memos, s) == intended, context
                await agent.undo(finished)
            else:
                assert not (words(before) & words(intended)) - words(after), f"lost: {context}"
            assert len(after) <= max(len(before), len(intended)), f"doubled: {context}"
            assert words(after)["fresh"] <= words(intended)["fresh"], f"doubled: {context}"
            assert "<html" not in text, context

            if value("change", text):
                await agent.undo(text)
                assert observe(memos, s) == before, context
            if not fault.fired:
                break
            injected += 1
    assert injected >= len(PLAN)
    record_property("faults", injected)


@pytest.mark.parametrize(
    "kind", ["drop_after", "timeout_after", "timeout_before", "500_after", "html_502_after"]
)
async def test_a_lost_answer_is_settled_by_looking(agent, memos, kind):
    memo = memos.add("start")
    memos.inject(kind, when=is_write)
    await agent.call("edit_memo_content", memo=memo, mode="append", text="once")
    assert memos.content(memo).split() == ["start", "once"]


async def test_a_create_of_unknown_outcome_gives_the_id_to_look_for(agent, memos):
    memos.inject("timeout_after", when=is_write)
    memos.before(lambda request: memos.inject("timeout_after", times=None), when=is_write)
    text = await agent.error("create_memo", content="maybe")
    memos.heal()
    assert memos.content(re.search(r"its id is (\w+)", text)[1]) == "maybe"


@pytest.mark.parametrize("wait", ["429_retry_after", "drop_before", "timeout_before"])
@pytest.mark.parametrize(
    ("tool", "arguments"), [("edit_memo_content", {"mode": "append", "text": "ours"}), ("delete_memo", {})]
)
async def test_what_is_saved_in_the_web_app_while_a_write_waits_is_kept(agent, memos, wait, tool, arguments):
    memo = memos.add("start")
    memos.before(lambda request: memos.patch(memo, content="saved in the web app"), when=is_write)
    memos.inject(wait, when=is_write)
    text = await agent.error(tool, memo=memo, **arguments)
    assert ("unknown" if wait == "timeout_before" else "changed elsewhere") in text
    assert ("Nothing was written" in text) == (wait != "timeout_before")
    assert memos.content(memo) == "saved in the web app"
