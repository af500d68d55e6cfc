import io
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from memos_mcp.errors import SetupError
from memos_mcp.state.database import Database
from memos_mcp.state.journal import KEEP_BYTES, Change, Journal, Step, erase

NOW = datetime(2026, 9, 28, tzinfo=UTC)


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "state")) as database:
        yield database


async def record(database, change, *, user="me", now=NOW, text="x", files=None):
    journal = Journal(database, url="https://memos.example", username=user, now=now)
    step = Step(kind="update", memo="m", before={"content": text})
    await journal.record(Change(id=change, tool="t", time=now), step, files or {})
    return journal


async def stored_changes(database):
    return await database.read(
        lambda db: [row[0] for row in db.execute("SELECT id FROM changes ORDER BY id")]
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a profile private by other means")
async def test_only_the_owner_can_read_the_state(database):
    await record(database, "a")
    folder = database.path.parent
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


async def test_a_newer_format_is_refused_and_left_alone(database):
    await record(database, "a")
    database.close()
    with closing(sqlite3.connect(database.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        db.execute("PRAGMA user_version=99")
    before = database.path.read_bytes()
    with pytest.raises(SetupError, match="format 99"):
        await record(database, "b")
    assert database.path.read_bytes() == before


async def test_old_changes_are_pruned_with_their_files(database):
    await record(database, "a", user="other", files={"f": io.BytesIO(b"data")})
    await record(database, "b", now=NOW + timedelta(days=29))
    assert await stored_changes(database) == ["a", "b"]
    await record(database, "c", now=NOW + timedelta(days=31))
    assert await stored_changes(database) == ["b", "c"]
    assert await database.read(lambda db: db.execute("SELECT count(*) FROM files").fetchone()[0]) == 0


async def test_past_the_size_limit_an_accounts_oldest_changes_go(database):
    for change, user in [("a", "other"), ("b", "me"), ("c", "me")]:
        await record(database, change, user=user)
    await database.write(lambda db: db.execute("UPDATE changes SET bytes = ?", (KEEP_BYTES // 2,)))
    await record(database, "d")
    assert await stored_changes(database) == ["a", "c", "d"]


async def test_erasing_leaves_no_trace_of_the_text(database):
    mine = await record(database, "a", text="my secret " * 2000, files={"f": io.BytesIO(b"my secret")})
    await record(database, "b", user="other", text="their note")
    erased = await erase(database, only=mine)
    on_disk = b"".join(file.read_bytes() for file in database.path.parent.iterdir())
    assert (erased.changes, erased.others, erased.traceless) == (1, 1, True)
    assert b"my secret" not in on_disk
    assert b"their note" in on_disk
