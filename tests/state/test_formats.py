"""Every released format of the state database keeps opening."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from memos_mcp.render.history import change_with_diffs
from memos_mcp.state.schema import MIGRATIONS


@pytest.mark.parametrize("number", range(1, len(MIGRATIONS) + 1))
async def test_changes_journalled_in_any_format_can_be_shown_and_undone(
    connect, simulated, clock, state_dir, number
):
    sample = Path(__file__).parent / "samples" / f"format-{number}.sql"
    state_dir.mkdir()
    with closing(sqlite3.connect(state_dir / "state.db")) as db:
        db.executescript(sample.read_text(encoding="utf-8"))
    clock.set(datetime(2026, 10, 6, tzinfo=UTC))
    simulated.add("after 中文", id="edited")

    async with connect() as agent:
        session = await agent.toolkit.session(agent.toolkit.owner)
        changes = await session.journal.recent(10)
        shown = [change_with_diffs(c, await session.journal.steps(c), session, limit=5) for c in changes]
        failed = [(await agent.result("undo_change", change=change.id)).is_error for change in changes]

    assert "-before 中文" in shown[-1]
    assert failed == [True] + [False] * 6, "all but the revoked share"
    assert (simulated.content("edited"), simulated.content("deleted")) == ("before 中文", "gone")
    assert (simulated.file("first"), simulated.file("second")) == (b"first", b"second")
    assert [comment["content"] for comment in simulated.comments("deleted")] == ["hm"]
    assert (simulated.get("deleted")["pinned"], simulated.links("deleted")) == (True, ["edited"])
