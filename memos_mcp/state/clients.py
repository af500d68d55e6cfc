"""OAuth clients that have registered, and the proof of which key sealed them."""

import sqlite3

from memos_mcp.clock import Clock
from memos_mcp.state.database import Database

# Anyone may register, so a client that nobody signs in to is soon forgotten.
UNUSED_SECONDS = 24 * 3600


class Clients:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def add(self, client_id: str, *, name: str, sealed: str) -> None:
        now = self._clock.now().timestamp()

        def work(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM clients WHERE expires <= ?", (now,))
            db.execute(
                "INSERT INTO clients VALUES (?, ?, ?, ?)", (client_id, name, sealed, now + UNUSED_SECONDS)
            )

        await self._database.write(work)

    async def sealed(self, client_id: str) -> str | None:
        query = "SELECT sealed FROM clients WHERE id = ? AND expires > ?"
        now = self._clock.now().timestamp()
        row = await self._database.read(lambda db: db.execute(query, (client_id, now)).fetchone())
        return row["sealed"] if row else None

    async def key_proof(self, offered: str) -> str:
        """Something sealed with the key that this folder uses; `offered`, if it uses none yet."""

        def work(db: sqlite3.Connection) -> str:
            row = db.execute("SELECT sealed FROM key_proof UNION ALL SELECT sealed FROM clients").fetchone()
            if not row:
                db.execute("INSERT INTO key_proof VALUES (?)", (offered,))
            return row["sealed"] if row else offered

        return await self._database.write(work)

    async def erase(self) -> None:
        """Forget all that needs the key: the proof, every client and so every grant."""

        def work(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM clients")
            db.execute("DELETE FROM key_proof")

        await self._database.write(work)
