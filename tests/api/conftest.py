from contextlib import AsyncExitStack

import pytest

from memos_mcp.api.gateway import Gateway
from memos_mcp.config import Config


@pytest.fixture
async def gateway_to(clock):
    """Makes gateways, from a URL and any other settings."""
    async with AsyncExitStack() as stack:

        def make(url, *, transport=None, **settings):
            made = Gateway(Config(url=url, **settings), clock=clock, transport=transport)
            stack.push_async_callback(made.aclose)
            return made

        yield make


@pytest.fixture
def gateway(gateway_to, memos):
    return gateway_to(memos.url)


@pytest.fixture
async def api(gateway, memos):
    """As a later tool call gets it: from a gateway that already knows the release and the account."""
    await gateway.connect(memos.token)
    memos.requests.clear()
    return await gateway.connect(memos.token)
