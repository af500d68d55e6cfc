from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.agent import value

# Thursday 07:30 in Tokyo.
NOW = datetime(2024, 5, 15, 22, 30, tzinfo=UTC)


def is_stats(request):
    return "stats" in request.url.path.lower()


async def test_an_empty_account(agent, memos):
    text = await agent.call("get_overview")
    for part in (f"Account: {memos.user}", "up to 8,192 bytes", "0 active memos", "writing streak 0 days"):
        assert part in text
    assert memos.token not in text


@pytest.mark.parametrize("stats", [True, False])
async def test_counts_and_a_streak_of_local_days(connect, memos, clock, stats):
    clock.set(NOW)
    memos.add("- [ ] a #work/q3", created="2024-05-14T15:00", pinned=True)
    memos.add("#work", created="2024-05-14T14:59")
    memos.add("- [x] before the gap", created="2024-05-12T03:00")
    memos.add("#old", created="2024-05-13T03:00", archived=True)
    if not stats:
        memos.inject("timeout_before", when=is_stats, times=None)
    async with connect(timezone=ZoneInfo("Asia/Tokyo")) as agent:
        text = await agent.call("get_overview")
    assert text.startswith("Now: Thursday 2024-05-16 07:30 in Asia/Tokyo (UTC+0900)")
    assert "\n3 active memos · 1 pinned · 1 with open tasks · writing streak 2 days\n" in text
    assert "Top tags: #work (2), #work/q3 (1)" in text


@pytest.mark.releases("0.31")
async def test_without_stats_a_large_account_is_sampled_and_says_so(agent, simulated):
    simulated.add_many(["x"] * 1001)
    simulated.inject("timeout_before", when=is_stats, times=None)
    assert "at least 1,000 active memos" in await agent.call("get_overview")


async def test_views_spaces_and_changes(agent, memos):
    view = memos.add_view("Open\ntasks", "has_incomplete_tasks")
    space = memos.has("spaces") and memos.add_space("Team")
    change = value("change", await agent.call("create_memo", content="hello"))
    text = await agent.call("get_overview")
    assert f'Saved views: "Open\\ntasks" ({view})' in text
    assert (f'Spaces: "Team" ({space})' in text) == memos.has("spaces")
    assert f"- {change} " in text


async def test_it_says_when_undo_is_off(connect):
    async with connect(no_undo=True) as agent:
        assert "Undo is off" in await agent.call("get_overview")


async def test_a_period_in_brief(agent, memos):
    inside = memos.add("Trip #travel", created="2024-05-07")
    outside = memos.add("Later", created="2024-05-13")
    tasks = (
        "- [ ] Pay rent 📅 2024-05-12\n- [ ] Not yet 📅 2024-05-13\n- [x] Early 📅 2024-05-08 ✅ 2024-05-05"
    )
    memos.add(tasks, created="2023-01-01")
    memos.add(
        "- [x] Book room ✅ 2024-05-06\n- [ ] Dropped 📅 2024-05-07", created="2023-01-01", archived=True
    )
    period = (await agent.call("get_overview", period="2024-W19")).partition("Period: ")[2]
    for part in ("1 memo on 1 day", inside, "#travel (1)", "1 task finished", '"Book room" 2024-05-06'):
        assert part in period
    assert "1 open task due" in period
    assert '"Pay rent" 2024-05-12' in period
    assert not any(part in period for part in (outside, "Not yet", "Early", "Dropped"))
    assert "can be read" in await agent.error("get_overview", period="lately")
