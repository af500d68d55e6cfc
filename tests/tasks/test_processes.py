"""Writes from several processes, and processes that die."""

import os
import re
import signal
import subprocess
import threading
from contextlib import closing
from zoneinfo import ZoneInfo

import anyio
import pytest

from memos_mcp.config import Config
from memos_mcp.server.runner import call_tool
from memos_mcp.tasks.toolkit import Toolkit
from tests.support.agent import value
from tests.support.command import COMMAND, account_env, stdio_client
from tests.support.instances import Real
from tests.support.memos import Memos
from tests.support.wire import is_write


@pytest.mark.releases("0.30", "dev")
async def test_40_appends_from_two_processes_all_land_once(memos, state_dir):
    memo, env = memos.add("start"), account_env(memos, state_dir)

    async def append(client, word):
        result = await client.call_tool("edit_memo_content", {"memo": memo, "mode": "append", "text": word})
        assert not result.is_error, result.content[0].text

    words = [f"w{n}" for n in range(40)]
    async with stdio_client(env=env) as a, stdio_client(env=env) as b, anyio.create_task_group() as group:
        for n, word in enumerate(words):
            group.start_soon(append, (a, b)[n % 2], word)
    assert sorted(memos.content(memo).split()) == sorted(["start", *words])


@pytest.mark.releases("0.30", "dev")
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send one process an interrupt")
async def test_an_interrupted_command_says_that_it_may_have_written(memos, state_dir):
    memos.add_many(f"note {n} #old" for n in range(20))
    process = subprocess.Popen(
        [*COMMAND, "call", "rename_tag", "old=old", "new=new", "apply=true"],
        env=os.environ | account_env(memos, state_dir, relay=True),
        stderr=subprocess.PIPE,
        # A job in the background inherits an order to ignore interrupts.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    memos.before(lambda request: process.send_signal(signal.SIGINT), when=is_write, at=3)
    _, said = await anyio.to_thread.run_sync(process.communicate, None, 120)
    assert (process.returncode, b"memos-mcp history" in said) == (130, True)
    assert 3 <= sum("#new" in memo["content"] for memo in memos.all()) < 20


@pytest.mark.releases("0.30", "dev")
async def test_a_rename_killed_midway_is_finished_by_a_second_call_and_can_be_undone(memos, state_dir):
    memos.add_many(f"note {n} #old" for n in range(20))
    before, env = memos.snapshot(), account_env(memos, state_dir, relay=True)
    process = subprocess.Popen(
        [*COMMAND, "call", "rename_tag", "old=old", "new=new", "apply=true"], env=os.environ | env
    )
    # It dies with its eighth write on the way, and the lock of that memo held.
    memos.before(lambda request: (process.kill(), process.wait()), when=is_write, at=8)
    assert await anyio.to_thread.run_sync(process.wait, 120) != 0
    with anyio.fail_after(30):
        while sum("#new" in memo["content"] for memo in memos.all()) < 8:
            await anyio.sleep(0.05)

    async with stdio_client(env=env) as client:
        await client.call_tool("rename_tag", {"old": "old", "new": "new", "apply": True})
        assert sorted(memo["content"] for memo in memos.all()) == sorted(f"note {n} #new" for n in range(20))
        overview = (await client.call_tool("get_overview", {})).content[0].text
        for change in re.findall(r"(\w{10}) [\d :-]+ rename_tag", overview):
            await client.call_tool("undo_change", {"change": change})
    assert memos.snapshot() == before


async def test_memos_killed_midway_loses_nothing_and_the_report_is_true(memos_process, state_dir, clock):
    with closing(Real(memos_process.url)) as instance, Memos.on(instance) as memos:
        memos.add_many(f"note {n} #old" for n in range(30))
        config = Config(url=memos.url, token=memos.token, state_dir=state_dir, timezone=ZoneInfo("UTC"))
        rename = {"old": "old", "new": "new", "apply": True}
        async with Toolkit(config, clock=clock) as toolkit:
            killer = threading.Timer(0.002, memos_process.kill)
            memos.before(lambda request: killer.start(), when=is_write, at=10)
            cut = await call_tool(toolkit, toolkit.owner, "rename_tag", rename)
            killer.join()
            memos_process.start()
            renamed = sum("#new" in memo["content"] for memo in memos.all())
            reported = int(re.search(r"(\d+) (?:done|of 30)", cut.text)[1])
            assert 9 <= reported <= renamed <= reported + ("unknown" in cut.text) < 30, cut.text
            assert value("change", cut.text)
            await call_tool(toolkit, toolkit.owner, "rename_tag", rename)
        assert sorted(memo["content"] for memo in memos.all()) == sorted(f"note {n} #new" for n in range(30))
