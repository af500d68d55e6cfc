import json
import os
from pathlib import Path

import pytest

from tests.support.agent import ERAS

SNAPSHOT = Path(__file__).with_name("tools.json")

pytestmark = pytest.mark.releases("0.31")


async def listed(connect, **settings):
    async with connect(**settings) as agent:
        tools = (await agent.client.list_tools()).tools
    return {tool.name: tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools}


@pytest.mark.parametrize("era", ERAS)
async def test_the_tools_are_as_in_the_snapshot_and_listing_them_needs_no_network(connect, simulated):
    """Programs rely on these. After an addition, run with UPDATE_SNAPSHOTS=1 and review the diff."""
    tools = await listed(connect)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(json.dumps(tools, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    assert tools == json.loads(SNAPSHOT.read_text(encoding="utf-8"))
    assert simulated.requests == []


async def test_all_29_tools_fit_in_24_kb(connect, simulated):
    tools = list((await listed(connect)).values())
    assert len(tools) == 29
    assert len(json.dumps({"tools": tools}, separators=(",", ":")).encode()) <= 24_000


async def test_every_schema_is_within_the_limits_of_all_clients(connect, simulated):
    def check(schema):
        # Clients refuse, between them, $ref, $defs, anyOf, oneOf, allOf, const, exclusiveMinimum,
        # additionalProperties, a list of types, and an array without items.
        assert set(schema) <= {"type", "description", "default", "enum", "items", "properties", "required"}
        assert schema["type"] in ("object", "array", "string", "integer", "boolean")
        if schema["type"] == "array":
            check(schema["items"])
        for inner in schema.get("properties", {}).values():
            check(inner)

    tools = await listed(connect)
    assert len(tools) <= 30
    for name, tool in tools.items():
        check(tool["inputSchema"])
        assert len(f"mcp_memos_{name}") <= 60
        assert tool["title"]
        assert tool["description"]
        assert "outputSchema" not in tool
        assert set(tool["annotations"]) == {"readOnlyHint", "destructiveHint", "idempotentHint"}


async def test_read_only_mode_has_no_tool_that_changes_memos(connect, simulated):
    tools = await listed(connect, read_only=True)
    saving = {name for name, tool in tools.items() if not tool["annotations"]["readOnlyHint"]}
    assert (len(tools), saving) == (11, {"download_attachment", "export_memos"})
    async with connect(read_only=True) as agent:
        assert "switched off" in await agent.error("create_memo", content="x")
        assert "not a tool" in await agent.error("make_memo")
    assert simulated.requests == []


async def test_toolsets_and_disabled_tools_narrow_the_list(connect, simulated):
    tools = await listed(
        connect, toolsets=frozenset({"wiki"}), disabled_tools=frozenset({"write_wiki_pages"})
    )
    assert list(tools) == ["list_wiki_pages", "read_wiki_page"]


async def test_a_result_is_one_text_block_sent_once(agent, simulated):
    result = await agent.result("get_memo", memo=simulated.add("x"))
    assert (len(result.content), result.structured_content) == (1, None)


async def test_a_token_pasted_as_an_argument_is_not_echoed(agent, simulated, caplog):
    assert simulated.token not in await agent.error("get_memo", memo=f"see {simulated.token}")
    assert simulated.token not in caplog.text + repr(agent.toolkit.config) + repr(agent.toolkit.owner)
