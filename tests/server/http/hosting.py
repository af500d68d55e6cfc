"""The HTTP app in this process, on the test's clock. No socket is opened, whatever the addresses say."""

import json
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

import httpx2
import pytest

from memos_mcp.config import Config
from memos_mcp.server.http.app import open_app
from memos_mcp.server.http.site import Site
from memos_mcp.tasks.toolkit import Toolkit
from tests.support.served import web

LOCAL = "http://127.0.0.1:8787"
ACCEPT = {"Accept": "application/json, text/event-stream"}


@pytest.fixture
def host(memos, clock):
    """`async with host(**settings) as http` gives an HTTP client whose base URL is the server's."""

    @asynccontextmanager
    async def host(**settings):
        config = Config(**{"url": memos.url, "transport": "http", "timezone": ZoneInfo("UTC")} | settings)
        site = Site.of(config.host, config.public_url)
        async with (
            Toolkit(config, clock=clock) as toolkit,
            open_app(toolkit, site) as app,
            web(
                transport=httpx2.ASGITransport(app),
                base_url=site.public.url if site.public else LOCAL,
            ) as http,
        ):
            yield http

    return host


async def rpc(http, token, method="tools/list", params=None, *, path="/mcp", headers=None):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    return await http.post(path, json=message, headers=ACCEPT | bearer | (headers or {}))


async def status(http, token, **options):
    return (await rpc(http, token, **options)).status_code


def result(response):
    assert response.status_code == 200, response.text
    return json.loads(response.text.rpartition("data: ")[2])["result"]


async def tools(http, token):
    return {tool["name"]: tool for tool in result(await rpc(http, token))["tools"]}


async def call(http, token, tool, *, headers=None, fails=False, **arguments):
    params = {"name": tool, "arguments": arguments}
    answer = result(await rpc(http, token, "tools/call", params, headers=headers))
    assert answer.get("isError", False) == fails, answer
    return answer["content"][0]["text"]
