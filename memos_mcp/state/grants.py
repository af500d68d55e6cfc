"""Sign-ins: what a person allowed a client, and the codes and tokens that stand for it.

Codes and tokens are kept as hashes. Each change is one transaction, so replicas may race freely.
"""

import secrets
import sqlite3
from datetime import UTC, datetime
from hashlib import sha256
from typing import Literal

from attrs import field, frozen

from memos_mcp.clock import Clock
from memos_mcp.state.database import Database

# Tells our credentials from Memos' tokens, so that none of ours is ever sent to Memos.
PREFIX = "memos_mcp_"

CODE_SECONDS = 60
ACCESS_SECONDS = 3600
REFRESH_SECONDS = 90 * 24 * 3600
# For a client that lost the answer to a refresh, or sent two at once.
GRACE_SECONDS = 30

Kind = Literal["code", "access", "refresh"]
_LIFETIMES: dict[Kind, int] = {"code": CODE_SECONDS, "access": ACCESS_SECONDS, "refresh": REFRESH_SECONDS}


@frozen(kw_only=True)
class Grant:
    client_id: str
    # The server and the Memos that it was made for. One state folder may serve several.
    audience: str
    username: str
    returns_to: str
    writes: bool
    sealed_token: str = field(repr=False)


@frozen(kw_only=True)
class Credential:
    """A code or a token that has not expired. It may have been spent."""

    grant_id: str
    client_id: str
    writes: bool
    sealed_token: str = field(repr=False)
    # For a code, the request that it answers.
    request: str | None


@frozen(kw_only=True)
class Tokens:
    access: str = field(repr=False)
    refresh: str = field(repr=False)
    writes: bool


@frozen(kw_only=True)
class Listed:
    id: str
    username: str
    client_name: str
    returns_to: str
    writes: bool
    created: datetime
    renewed: datetime


class Grants:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def open(self, grant: Grant, *, memos_token: str, request: str) -> str:
        """Returns the code. The grant lapses with it, unless it is exchanged."""
        now, grant_id = self._now(), secrets.token_hex(5)

        def work(db: sqlite3.Connection) -> str:
            _sweep(db, now)
            db.execute(
                "INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)",
                (
                    *(grant_id, grant.client_id, grant.audience, grant.username, grant.returns_to),
                    *(grant.writes, grant.sealed_token, _hash(memos_token), now, now + CODE_SECONDS),
                ),
            )
            _keep_client(db, grant_id, now + CODE_SECONDS)
            return _issue(db, grant_id, "code", now, writes=grant.writes, request=request)

        return await self._database.write(work)

    async def find(self, kind: Kind, secret: str, *, audience: str) -> Credential | None:
        query = """
            SELECT grant_id, client, credentials.writes, sealed_token, request
            FROM credentials JOIN grants ON grants.id = grant_id
            WHERE hash = ? AND kind = ? AND audience = ? AND credentials.expires > ?
        """
        values = (_hash(secret), kind, audience, self._now())
        row = await self._database.read(lambda db: db.execute(query, values).fetchone())
        if not row:
            return None
        return Credential(
            grant_id=row["grant_id"],
            client_id=row["client"],
            writes=bool(row["writes"]),
            sealed_token=row["sealed_token"],
            request=row["request"],
        )

    async def exchange(self, secret: str, *, read_only: bool = False) -> Tokens | None:
        """Spend a code or a refresh token. Spending one again means it was stolen, and ends the grant."""

        def work(db: sqlite3.Connection) -> Tokens | None:
            now = self._now()
            _sweep(db, now)
            row = db.execute("SELECT * FROM credentials WHERE hash = ?", (_hash(secret),)).fetchone()
            if not row:
                return None
            grant_id, writes = row["grant_id"], bool(row["writes"])
            if row["spent"] is None:
                # Its twins from the grace are spent too, so that a grant never forks for good.
                db.execute(
                    "UPDATE credentials SET spent = ? WHERE grant_id = ? AND kind = ? AND spent ISNULL",
                    (now, grant_id, row["kind"]),
                )
            elif row["kind"] == "code" or now > row["spent"] + GRACE_SECONDS:
                db.execute("DELETE FROM grants WHERE id = ?", (grant_id,))
                return None
            expires = now + REFRESH_SECONDS
            db.execute("UPDATE grants SET renewed = ?, expires = ? WHERE id = ?", (now, expires, grant_id))
            # A client comes back with its old id once its grant has lapsed, to sign in again.
            _keep_client(db, grant_id, expires + REFRESH_SECONDS)
            return Tokens(
                access=_issue(db, grant_id, "access", now, writes=writes and not read_only),
                refresh=_issue(db, grant_id, "refresh", now, writes=writes),
                writes=writes and not read_only,
            )

        return await self._database.write(work)

    async def revoke(self, grant_id: str) -> bool:
        return bool(await self._delete("DELETE FROM grants WHERE id = ?", grant_id))

    async def revoke_all_of(self, memos_token: str) -> int:
        return await self._delete("DELETE FROM grants WHERE token_hash = ?", _hash(memos_token))

    async def listing(self) -> list[Listed]:
        """The grants that are in force, oldest first."""
        query = """
            SELECT grants.*, name FROM grants JOIN clients ON clients.id = client
            WHERE renewed NOTNULL AND grants.expires > ? ORDER BY created
        """
        return [
            Listed(
                id=row["id"],
                username=row["username"],
                client_name=row["name"],
                returns_to=row["returns_to"],
                writes=bool(row["writes"]),
                created=datetime.fromtimestamp(row["created"], UTC),
                renewed=datetime.fromtimestamp(row["renewed"], UTC),
            )
            for row in await self._database.read(lambda db: db.execute(query, (self._now(),)).fetchall())
        ]

    async def _delete(self, statement: str, value: object) -> int:
        return await self._database.write(lambda db: db.execute(statement, (value,)).rowcount)

    def _now(self) -> float:
        return self._clock.now().timestamp()


def _hash(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


def _issue(
    db: sqlite3.Connection, grant_id: str, kind: Kind, now: float, *, writes: bool, request: str | None = None
) -> str:
    secret = f"{PREFIX}{kind}_{secrets.token_urlsafe(32)}"
    db.execute(
        "INSERT INTO credentials VALUES (?, ?, ?, ?, ?, NULL, ?)",
        (_hash(secret), grant_id, kind, writes, request, now + _LIFETIMES[kind]),
    )
    return secret


def _keep_client(db: sqlite3.Connection, grant_id: str, until: float) -> None:
    db.execute(
        "UPDATE clients SET expires = max(expires, ?) WHERE id = (SELECT client FROM grants WHERE id = ?)",
        (until, grant_id),
    )


def _sweep(db: sqlite3.Connection, now: float) -> None:
    db.execute("DELETE FROM grants WHERE expires <= ?", (now,))
    db.execute("DELETE FROM credentials WHERE expires <= ?", (now,))
