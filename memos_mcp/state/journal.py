"""The undo journal: what each write replaced, saved before the write is sent."""

import json
import os
import shutil
import sqlite3
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import IO, Any, Literal

from attrs import field, frozen

from memos_mcp.state.database import Database

KEEP_DAYS = 30
# Per account. Past it the oldest changes go, though never the newest.
KEEP_BYTES = 512 * 2**20

Kind = Literal["create", "update", "delete", "attach", "detach", "share", "unshare"]


@frozen(kw_only=True)
class Step:
    """One write. `before` and `after` are JSON; docs/undo.md gives their keys for each kind."""

    kind: Kind
    memo: str | None
    before: Mapping[str, Any] = field(factory=dict)
    after: Mapping[str, Any] = field(factory=dict)
    # Until Memos is seen to have applied the write, `after` is only what was asked for.
    confirmed: bool = False
    number: int = 0


@frozen(kw_only=True)
class Change:
    """All that one tool call wrote."""

    id: str
    tool: str
    time: datetime
    # Text moved between its memos, so undoing only some of them could lose that text.
    tied: bool = False
    undoes: str | None = None
    undone_by: str | None = None
    memo_count: int = 0
    first_memo: str | None = None


_CHANGES = """
    SELECT *,
        (SELECT count(DISTINCT memo) FROM steps WHERE change = changes.id) AS memo_count,
        (SELECT memo FROM steps WHERE change = changes.id AND memo NOTNULL ORDER BY number) AS first_memo
    FROM changes WHERE owner = ? AND time > ?
"""


class Journal:
    """One account's changes on one instance, as of `now`."""

    def __init__(self, database: Database, *, url: str, username: str, now: datetime) -> None:
        self._database = database
        self.owner = f"{username} {url}"
        self._oldest = (now - timedelta(days=KEEP_DAYS)).timestamp()

    async def record(self, change: Change, step: Step, files: Mapping[str, IO[bytes]]) -> int:
        """Save a step that is about to be sent, with the files it will destroy. Returns its number."""
        before, after = _encode(step.before), _encode(step.after)

        def work(db: sqlite3.Connection) -> int:
            db.execute(
                "INSERT OR IGNORE INTO changes (id, owner, tool, time, undoes) VALUES (?, ?, ?, ?, ?)",
                (change.id, self.owner, change.tool, change.time.timestamp(), change.undoes),
            )
            number: int = db.execute(
                "INSERT INTO steps (change, kind, memo, before, after) VALUES (?, ?, ?, ?, ?)",
                (change.id, step.kind, step.memo, before, after),
            ).lastrowid or 0  # fmt: skip
            size = len(before.encode()) + len(after.encode())
            size += sum(_store_file(db, number, name, file) for name, file in files.items())
            db.execute(
                "UPDATE changes SET bytes = bytes + ?, tied = ? WHERE id = ?", (size, change.tied, change.id)
            )
            self._prune(db, keep=change.id)
            return number

        return await self._database.write(work)

    async def confirm(self, step: int, after: Mapping[str, Any]) -> None:
        statement = "UPDATE steps SET confirmed = 1, after = ? WHERE number = ?"
        await self._database.write(lambda db: db.execute(statement, (_encode(after), step)))

    async def discard(self, change: str, step: int) -> None:
        """Forget a step that Memos refused."""

        def work(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM steps WHERE number = ?", (step,))
            if not db.execute("SELECT 1 FROM steps WHERE change = ?", (change,)).fetchone():
                db.execute("DELETE FROM changes WHERE id = ?", (change,))

        await self._database.write(work)

    async def mark_undone(self, change: Change, *, by: str) -> None:
        def work(db: sqlite3.Connection) -> None:
            db.execute("UPDATE changes SET undone_by = ? WHERE id = ?", (by, change.id))
            db.execute("UPDATE changes SET undone_by = NULL WHERE id = ?", (change.undoes,))

        await self._database.write(work)

    async def recent(self, limit: int) -> list[Change]:
        """Newest first."""
        return await self._changes("ORDER BY number DESC LIMIT ?", limit)

    async def find(self, change: str) -> Change | None:
        return next(iter(await self._changes("AND id = ?", change)), None)

    async def steps(self, change: Change) -> list[Step]:
        """In the order they were written."""
        statement = "SELECT * FROM steps WHERE change = ? ORDER BY number"
        rows = await self._database.read(lambda db: db.execute(statement, (change.id,)).fetchall())
        return [
            Step(
                kind=row["kind"],
                memo=row["memo"],
                before=json.loads(row["before"]),
                after=json.loads(row["after"]),
                confirmed=bool(row["confirmed"]),
                number=row["number"],
            )
            for row in rows
        ]

    async def copy_file(self, step: Step, attachment: str, target: IO[bytes]) -> bool:
        """Write a saved file to `target`. False if it was not saved."""

        def work(db: sqlite3.Connection) -> bool:
            statement = "SELECT rowid FROM files WHERE step = ? AND attachment = ?"
            row = db.execute(statement, (step.number, attachment)).fetchone()
            if row:
                with db.blobopen("files", "data", row[0], readonly=True) as blob:
                    shutil.copyfileobj(blob, target)
            return row is not None

        return await self._database.read(work)

    async def _changes(self, clause: str, value: object) -> list[Change]:
        values = (self.owner, self._oldest, value)
        rows: Sequence[sqlite3.Row] = await self._database.read(
            lambda db: db.execute(_CHANGES + clause, values).fetchall()
        )
        return [
            Change(
                id=row["id"],
                tool=row["tool"],
                time=datetime.fromtimestamp(row["time"], UTC),
                tied=bool(row["tied"]),
                undoes=row["undoes"],
                undone_by=row["undone_by"],
                memo_count=row["memo_count"],
                first_memo=row["first_memo"],
            )
            for row in rows
        ]

    def _prune(self, db: sqlite3.Connection, *, keep: str) -> None:
        db.execute("DELETE FROM changes WHERE time <= ?", (self._oldest,))
        total = db.execute("SELECT sum(bytes) FROM changes WHERE owner = ?", (self.owner,)).fetchone()[0]
        if total > KEEP_BYTES:
            db.execute(
                """DELETE FROM changes WHERE id != ? AND id IN (
                    SELECT id FROM (
                        SELECT id, sum(bytes) OVER (ORDER BY number DESC) AS held FROM changes WHERE owner = ?
                    ) WHERE held > ?
                )""",
                (keep, self.owner, KEEP_BYTES),
            )


@frozen
class Erased:
    changes: int
    # How many changes of other accounts remain.
    others: int
    # No copy is left in SQLite's log.
    traceless: bool


async def erase(database: Database, *, only: Journal | None) -> Erased:
    """Erase one account's changes, or everyone's."""

    def work(db: sqlite3.Connection) -> tuple[int, int]:
        owner = only.owner if only else None
        erased = db.execute("DELETE FROM changes WHERE owner = coalesce(?, owner)", (owner,)).rowcount
        return erased, db.execute("SELECT count(*) FROM changes").fetchone()[0]

    return Erased(*await database.write(work), await database.erase_deleted())


def _encode(value: Mapping[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, default=datetime.isoformat)


def _store_file(db: sqlite3.Connection, step: int, attachment: str, file: IO[bytes]) -> int:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    row = db.execute("INSERT INTO files VALUES (?, ?, zeroblob(?))", (step, attachment, size)).lastrowid
    with db.blobopen("files", "data", row or 0) as blob:
        shutil.copyfileobj(file, blob)
    return size
