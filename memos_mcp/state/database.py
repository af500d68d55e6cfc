"""The state database: one SQLite file that several processes may share."""

import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import anyio.to_thread

from memos_mcp.errors import SetupError
from memos_mcp.state.folder import owner_only, unusable
from memos_mcp.state.schema import MIGRATIONS

T = TypeVar("T")

_BUSY_SECONDS = 20


class Database:
    """Opened on first use. Work runs on a thread, one piece at a time; failures are `SetupError`s."""

    def __init__(self, state_folder: Path) -> None:
        self.path = state_folder / "state.db"
        self._connection: sqlite3.Connection | None = None
        self._turn = threading.Lock()

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await anyio.to_thread.run_sync(self._run, "BEGIN", work)

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` as one transaction, which is on disk when this returns."""
        return await anyio.to_thread.run_sync(self._run, "BEGIN IMMEDIATE", work)

    async def erase_deleted(self) -> bool:
        """Empty the write-ahead log, where deleted rows linger. False if another process is reading it."""

        def checkpoint(db: sqlite3.Connection) -> bool:
            return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

        return await anyio.to_thread.run_sync(self._run, None, checkpoint)

    def close(self) -> None:
        with self._turn:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _run(self, begin: str | None, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._turn:
            try:
                db = self._connection = self._connection or self._open()
                with db:
                    if begin:
                        db.execute(begin)
                    return work(db)
            except (sqlite3.Error, OSError) as error:
                raise unusable(self.path, error) from error

    def _open(self) -> sqlite3.Connection:
        import filelock

        owner_only(self.path.parent)
        # SQLite's busy timeout does not cover two processes switching a new file to WAL at once.
        with filelock.FileLock(self.path.with_suffix(".lock"), mode=0o600, timeout=_BUSY_SECONDS):
            if not self.path.exists():
                self.path.touch(mode=0o600)
            db = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(db)
            except BaseException:
                db.close()
                raise
        return db

    def _prepare(self, db: sqlite3.Connection) -> None:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise SetupError(
                f"{self.path} has format {version}, and this release reads up to {len(MIGRATIONS)}. "
                "Upgrade memos-toolkit, or name another folder with --state-dir."
            )
        db.row_factory = sqlite3.Row
        for pragma in ("auto_vacuum=FULL", "journal_mode=WAL", "secure_delete=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {pragma}")
        for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
            with db:
                db.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    db.execute(statement)
                db.execute(f"PRAGMA user_version={number}")
