"""A call that meets an upgraded Memos is carried out on the new release."""

import pytest

from tests.support.agent import created_id


@pytest.mark.releases("0.30", "0.31")
async def test_an_append_lands_once_when_the_routes_have_moved(agent, simulated):
    memo = simulated.add("start")
    await agent.call("get_memo", memo=memo)
    simulated.sandbox.upgrade("26.11")
    await agent.call("edit_memo_content", memo=memo, mode="append", text="once")
    assert simulated.content(memo).split() == ["start", "once"]


@pytest.mark.releases("0.30")
async def test_a_feature_is_there_as_soon_as_memos_has_it(agent, simulated):
    assert "no Spaces" in await agent.error("create_memo", content="x", space="Club")
    simulated.sandbox.upgrade("0.31")
    space = simulated.add_space("Club")
    memo = created_id(await agent.call("create_memo", content="x", space="Club"))
    assert simulated.get(memo)["space"] == f"spaces/{space}"
