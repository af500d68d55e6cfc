import re

import pytest
from mcp.shared.exceptions import MCPError

from memos_mcp.server.catalog import TOOLS
from tests.support.agent import ERAS

each_era = pytest.mark.parametrize("era", ERAS)
one_release = pytest.mark.releases("0.31")


@each_era
@one_release
async def test_prompts_name_only_tools_that_exist_and_take_their_argument(agent, simulated):
    prompts = (await agent.client.list_prompts()).prompts
    assert [prompt.name for prompt in prompts] == ["daily-review", "weekly-report", "tidy-tags", "plan-day"]
    for prompt in prompts:
        arguments = {argument.name: "{2026-09}" for argument in prompt.arguments}
        text = (await agent.client.get_prompt(prompt.name, arguments)).messages[0].content.text
        assert ('"{2026-09}"' in text) == bool(arguments)
        assert set(re.findall(r"\b[a-z]+_[a-z_]+", text)) - {"full_content"} <= {tool.name for tool in TOOLS}
    with pytest.raises(MCPError, match="Valid: date"):
        await agent.client.get_prompt("daily-review", {"day": "today"})


@one_release
async def test_a_prompt_goes_with_the_tools_it_needs(connect, simulated):
    async with connect(read_only=True) as agent:
        assert "tidy-tags" not in [prompt.name for prompt in (await agent.client.list_prompts()).prompts]


@each_era
async def test_resources_are_the_guide_and_my_50_latest_updated_memos(agent, memos):
    ids = memos.add_many({"content": f"note {n}\r\n", "created": f"2020-01-01T00:{n:02}"} for n in range(51))
    memos.patch(ids[0], content="edited\r\n")
    memos.other_user().add("theirs", visibility="public")
    uris = [resource.uri for resource in (await agent.client.list_resources()).resources]
    assert uris == ["memos://guide", *(f"memos://memos/{memo}" for memo in [ids[0], *ids[:1:-1]])]
    assert (await agent.client.read_resource(uris[1])).contents[0].text == "edited\r\n"
    with pytest.raises(MCPError, match="nosuchmemo"):
        await agent.client.read_resource("memos://memos/nosuchmemo")


@each_era
@one_release
async def test_the_instructions_are_the_core_of_the_guide(agent, simulated):
    guide = (await agent.client.read_resource("memos://guide")).contents[0].text
    assert 1000 < len(agent.client.instructions) < 2048
    assert guide.startswith(agent.client.instructions)
