"""Rate limits, counted in the database so that replicas share them."""

import sqlite3

from attrs import frozen

from memos_mcp.clock import Clock
from memos_mcp.state.database import Database


@frozen(kw_only=True)
class Limit:
    action: str
    seconds: int
    each: int
    # Over all sources, so that changing or forging an address gains little.
    overall: int


async def attempt(database: Database, clock: Clock, limit: Limit, source: str) -> float:
    """Count one attempt and return 0; or, past the limit, count nothing and return the seconds to wait."""
    now = clock.now().timestamp()

    def work(db: sqlite3.Connection) -> float:
        db.execute("DELETE FROM attempts WHERE expires <= ?", (now,))
        for only, allowed in ((source, limit.each), (None, limit.overall)):
            made, first_expiry = db.execute(
                "SELECT count(*), min(expires) FROM attempts "
                "WHERE action = ? AND source = coalesce(?, source)",
                (limit.action, only),
            ).fetchone()
            if made >= allowed:
                return float(first_expiry - now)
        db.execute("INSERT INTO attempts VALUES (?, ?, ?)", (limit.action, source, now + limit.seconds))
        return 0

    return await database.write(work)
