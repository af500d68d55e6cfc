"""The cache of embeddings. It holds digests and vectors: no text, and no memo's id."""

import hashlib
import sqlite3
import struct
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from operator import mul

from memos_mcp.state.database import Database

# For vectors of other users' memos, whose deletion we do not learn of.
KEEP_FOREIGN = timedelta(days=30)

Vector = Sequence[float]


def digest(content: str) -> bytes:
    return hashlib.sha256(content.encode()).digest()


class Vectors:
    """One account's vectors on one instance, from one model that gives `size` numbers a passage."""

    def __init__(self, database: Database, *, url: str, username: str, model: str, size: int) -> None:
        self.owner = f"{username} {url}"
        self.size = size
        self._database = database
        # An endpoint's address may hold a secret, and the model behind a name may be swapped.
        self._model = digest(f"{size} {model}")[:8]
        self._layout = struct.Struct(f"<{size}f")

    async def known(self, digests: Collection[bytes]) -> set[bytes]:
        return await self._database.read(lambda db: {row[0] for row in self._rows(db, "digest", digests)})

    async def similarity(self, query: Vector, digests: Collection[bytes]) -> dict[bytes, float]:
        """For each known text, the cosine of its nearest passage."""

        def nearest(data: bytes) -> float:
            return max((sum(map(mul, query, each)) for each in self._layout.iter_unpack(data)), default=0)

        return await self._database.read(
            lambda db: {key: nearest(data) for key, data in self._rows(db, "digest, data", digests)}
        )

    async def store(self, texts: Mapping[bytes, tuple[bool, Sequence[Vector]]], now: datetime) -> None:
        """By digest: whether the text is the owner's own, and its passages' vectors."""
        rows = [
            (
                self.owner,
                self._model,
                key,
                own,
                now.timestamp(),
                b"".join(self._layout.pack(*v) for v in each),
            )
            for key, (own, each) in texts.items()
        ]
        statement = "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?, ?)"
        await self._database.write(lambda db: db.executemany(statement, rows))

    async def keep_only(self, digests: Collection[bytes], *, as_of: datetime) -> None:
        """Drop, for every model, the vectors of texts that the owner no longer had at `as_of`."""

        def work(db: sqlite3.Connection) -> None:
            rows = db.execute(
                "SELECT rowid, digest FROM vectors WHERE owner = ? AND time < iif(own, ?, ?)",
                (self.owner, as_of.timestamp(), (as_of - KEEP_FOREIGN).timestamp()),
            )
            stale = [(number,) for number, key in rows if key not in digests]
            db.executemany("DELETE FROM vectors WHERE rowid = ?", stale)

        await self._database.write(work)

    def _rows(self, db: sqlite3.Connection, columns: str, digests: Collection[bytes]) -> sqlite3.Cursor:
        marks = ", ".join("?" * len(digests))
        return db.execute(
            f"SELECT {columns} FROM vectors WHERE owner = ? AND model = ? AND digest IN ({marks})",
            (self.owner, self._model, *digests),
        )
