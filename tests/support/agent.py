"""A real MCP client on our real server, in process.

async def test_x(agent, memos):
    text = await agent.call("get_memo", memo=memos.add("hello"))    # asserts success
    text = await agent.error("get_memo", memo="nosuchmemo")          # asserts an error
    async with connect(read_only=True) as agent: ...                 # other settings: `Config` fields
"""

import os
import re
import zlib
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

import mcp
import pytest

from memos_mcp.config import Config
from memos_mcp.server.app import build_server
from memos_mcp.tasks.toolkit import Toolkit

ERAS = ("legacy", "auto")


def value(name, text):
    """A value to send back, such as `cursor`, `offset`, `revision` or `change`; None if there is none."""
    found = re.findall(rf"\b{name}: `?([^\s`]+)", text)
    return found[-1] if found else None


def created_id(text):
    return re.match(r"(?:Created|Added comment) (\w+)", text)[1]


class Agent:
    def __init__(self, client, toolkit):
        self.client = client
        self.toolkit = toolkit

    async def result(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert "a fault in memos-toolkit" not in result.content[0].text
        return result

    async def call(self, tool, /, **arguments):
        result = await self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    async def error(self, tool, /, **arguments):
        result = await self.result(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def undo(self, text):
        """Undo the change that a result reports."""
        return await self.call("undo_change", change=value("change", text))


@pytest.fixture
def era(request):
    """Tests are spread evenly over the two protocol eras; MCP_ERA puts all of them on one."""
    return os.environ.get("MCP_ERA") or ERAS[zlib.crc32(request.node.nodeid.encode()) % 2]


@pytest.fixture
def state_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("state") / "state"


@pytest.fixture
def connect(memos, clock, era, state_dir):
    @asynccontextmanager
    async def connect(*, era=era, **settings):
        defaults = {
            "url": memos.url,
            "token": memos.token,
            "state_dir": state_dir,
            "timezone": ZoneInfo("UTC"),
        }
        async with (
            Toolkit(Config(**defaults | settings), clock=clock) as toolkit,
            mcp.Client(build_server(toolkit), mode=era) as client,
        ):
            yield Agent(client, toolkit)

    return connect


@pytest.fixture
async def agent(connect):
    async with connect() as agent:
        yield agent
