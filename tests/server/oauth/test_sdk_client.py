"""The MCP SDK's own OAuth client against the command, from the first 401 on."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from mcp.client.oauth import BrowserAuth

from tests.server.oauth.flow import submit
from tests.support.served import http_client, web

pytestmark = pytest.mark.releases("0.30", "dev")


class Person:
    """Follows the link that the client opens, and fills in the page."""

    def __init__(self, token, access):
        self.token, self.access, self.visits = token, access, []
        self.auth = BrowserAuth("The SDK's client", open_url=self._open, http_client_factory=web)

    async def _open(self, url):
        self.visits.append(asyncio.create_task(self._visit(url)))

    async def _visit(self, url):
        async with web(follow_redirects=True) as browser:
            return await submit(browser, await browser.get(url), self.token, access=self.access)


async def test_two_people_sign_in_on_both_eras(memos, server):
    other = memos.other_user()
    writer, reader = Person(memos.token, "write"), Person(other.token, "read")
    diary = other.add("hush diary")
    async with asyncio.timeout(90):
        for era, path in (("legacy", "/mcp"), ("auto", "/mcp"), ("auto", "/mcp/")):
            async with http_client(server.url + path, era=era, auth=writer.auth) as client:
                assert not (await client.call_tool("create_memo", {"content": f"hush {era}"})).is_error
                assert (await client.call_tool("get_memo", {"memo": diary})).is_error
            async with http_client(server.url + path, era=era, auth=reader.auth) as client:
                assert "create_memo" not in [tool.name for tool in (await client.list_tools()).tools]
                assert not (await client.call_tool("get_memo", {"memo": diary})).is_error
        pages = await asyncio.gather(*writer.visits, *reader.visits)
    # One sign-in for each person and spelling of the address.
    assert [page.history[0].status_code for page in pages] == [303] * 4
    assert sorted(memo["content"] for memo in memos.all()) == ["hush auto", "hush auto", "hush legacy"]

    assert f"sign-in user={other.user} memos:read\n" in server.log
    for secret in (memos.token, other.token, "memos_mcp_", "request=", "hush"):
        assert secret not in server.log


async def test_the_client_refreshes_a_token_that_has_expired(memos, server, state_dir):
    person = Person(memos.token, "write")
    async with asyncio.timeout(90), http_client(server.endpoint, auth=person.auth) as client:
        await client.list_tools()
        with closing(sqlite3.connect(state_dir / "state.db")) as db, db:
            assert db.execute("UPDATE credentials SET expires = 0 WHERE kind = 'access'").rowcount == 1
        assert not (await client.call_tool("create_memo", {"content": "an hour later"})).is_error
    assert len(await asyncio.gather(*person.visits)) == 1
