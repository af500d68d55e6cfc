"""The command itself, as a process."""

import asyncio
import os
import signal
import socket
import threading
from contextlib import suppress

import pytest

from tests.server.http.hosting import ACCEPT, rpc
from tests.support.agent import ERAS
from tests.support.command import run
from tests.support.served import http_client, served, web
from tests.support.wire import is_write

pytestmark = pytest.mark.releases("0.30", "dev")
with_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these to a child process")


class HeldWrite:
    """Keeps the next write on the wire until `release` is set."""

    def __init__(self, memos, **which):
        self.arrived, self.release = threading.Event(), threading.Event()
        memos.before(self._hold, when=is_write, **which)

    def _hold(self, _):
        self.arrived.set()
        self.release.wait(60)

    async def arrival(self):
        assert await asyncio.to_thread(self.arrived.wait, 60)


async def test_both_eras_get_progress_while_the_call_runs(memos):
    memos.add_many(f"note {n} #legacy #auto" for n in range(12))
    with served("--url", memos.serve(relay=True)) as server:
        for era in ERAS:
            write, seen = HeldWrite(memos, at=12), []

            async def progress(done, total, _, write=write, seen=seen):
                seen.append(total)
                write.release.set()

            async with http_client(server.endpoint, memos.token, era=era) as client:
                assert (client.protocol_version == "2026-07-28") == (era == "auto")
                renaming = {"old": era, "new": f"{era}2", "apply": True}
                result = await asyncio.wait_for(client.call_tool("rename_tag", renaming, None, progress), 50)
            assert not result.is_error, result.content[0].text
            assert 12 in seen
    assert all(memo["content"].endswith("#legacy2 #auto2") for memo in memos.all())


@with_signals
@pytest.mark.parametrize(("era", "stop"), [("legacy", signal.SIGTERM), ("auto", signal.SIGINT)])
async def test_a_signal_lets_a_write_finish_and_answer(memos, era, stop):
    memo, write = memos.add("first"), HeldWrite(memos)
    with served("--url", memos.serve(relay=True)) as server:
        async with http_client(server.endpoint, memos.token, era=era) as client:
            await client.list_tools()
            edit = {"memo": memo, "mode": "append", "text": "second"}
            editing = asyncio.create_task(client.call_tool("edit_memo_content", edit))
            await write.arrival()
            server.process.send_signal(stop)
            server.wait_for("Finishing")
            # Longer than libraries take to notice a shutdown and cut their streams.
            await asyncio.sleep(1.2)
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.1", server.port))
            write.release.set()
            assert not (await editing).is_error
        assert server.process.wait(30) == 0
    assert memos.content(memo).split() == ["first", "second"]


@with_signals
async def test_a_write_whose_client_left_is_finished_and_journalled(memos, state_dir):
    memo, write = memos.add("first"), HeldWrite(memos)
    env = {"MEMOS_URL": memos.serve(relay=True), "MEMOS_STATE_DIR": str(state_dir)}
    params = {"name": "edit_memo_content", "arguments": {"memo": memo, "mode": "append", "text": "second"}}
    with served(env=env) as server:
        async with web(base_url=server.url) as http:
            editing = asyncio.create_task(rpc(http, memos.token, "tools/call", params))
            await write.arrival()
            editing.cancel()
            with suppress(asyncio.CancelledError):
                await editing
        server.process.terminate()
        await asyncio.sleep(1)
        assert server.process.poll() is None
        write.release.set()
        assert server.process.wait(30) == 0
    assert memos.content(memo).split() == ["first", "second"]
    assert run("undo", env=env | {"MEMOS_TOKEN": memos.token}).returncode == 0
    assert memos.content(memo) == "first"


@with_signals
async def test_a_second_signal_stops_at_once(memos):
    write = HeldWrite(memos)
    with served("--url", memos.serve(relay=True)) as server:
        async with web(base_url=server.url) as http:
            params = {"name": "create_memo", "arguments": {"content": "late"}}
            creating = asyncio.create_task(rpc(http, memos.token, "tools/call", params))
            await write.arrival()
            server.process.terminate()
            server.wait_for("Finishing")
            assert server.stop() == -signal.SIGTERM
            memos.inject("drop_before", times=None)
            write.release.set()
            await asyncio.gather(creating, return_exceptions=True)


async def test_the_log_names_tool_user_and_outcome_and_nothing_that_was_sent(memos):
    with served("--url", memos.serve()) as server:
        for era in ERAS:
            async with http_client(server.endpoint + "?key=hushquery", memos.token, era=era) as client:
                await client.call_tool("create_memo", {"content": "hushtext"})
                await client.call_tool("search_memos", {"query": "hushword"})
                await client.call_tool("search_memos", {"filter": "hushfilter ("})
                await client.call_tool("hushtool", {})
        async with web(base_url=server.url) as http:
            await rpc(http, "memos_pat_hushtoken")
            await rpc(http, memos.token, "tools/call", {"name": ["hushname"], "arguments": "hushtext"})
            await rpc(http, memos.token, "resources/read", {"uri": "memos://hushuri"})
            headers = ACCEPT | {"Authorization": f"Bearer {memos.token}"}
            for message in (
                {"hushkey": 1},
                {"method": "notifications/cancelled", "params": {"reason": ["hush"]}},
            ):
                await http.post("/mcp", json={"jsonrpc": "2.0"} | message, headers=headers)
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(b"hush is not HTTP\r\n\r\n")
            assert raw.recv(100).startswith(b"HTTP/1.1 400")
    assert f"create_memo user={memos.user} ok " in server.log
    assert f"search_memos user={memos.user} error " in server.log
    assert "hush" not in server.log
    assert memos.token not in server.log


async def test_the_demo_is_served_without_a_token():
    with served("demo", "--serve") as server:
        async with http_client(server.endpoint) as client:
            assert not (await client.call_tool("get_memo", {"memo": "bread"})).is_error
    assert "simulated" in server.log


def test_a_port_in_use_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("demo", "--serve", "--transport", "http", "--port", port)
    assert done.returncode == 1
    assert f"Port {port} is in use on 127.0.0.1" in done.stderr


def test_stdio_imports_nothing_of_the_http_server():
    done = run("demo", "--serve", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "memos_mcp.server.app" in imported
    assert not imported & {
        "memos_mcp.server.http",
        "memos_mcp.server.oauth",
        "memos_mcp.state.grants",
        "jinja2",
    }
