"""The tables of the state database.

`MIGRATIONS[n]` takes a database from format n to n + 1, and `PRAGMA user_version` holds the format.
A released entry never changes: add a new one.
"""

_JOURNAL = (
    """CREATE TABLE changes (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        tool TEXT NOT NULL,
        time REAL NOT NULL,
        tied INTEGER NOT NULL DEFAULT 0,
        undoes TEXT,
        undone_by TEXT,
        bytes INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX changes_by_owner ON changes (owner, bytes)",
    "CREATE INDEX changes_by_time ON changes (time)",
    """CREATE TABLE steps (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        change TEXT NOT NULL REFERENCES changes (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        memo TEXT,
        confirmed INTEGER NOT NULL DEFAULT 0,
        before TEXT NOT NULL,
        after TEXT NOT NULL
    )""",
    "CREATE INDEX steps_by_change ON steps (change)",
    """CREATE TABLE files (
        step INTEGER NOT NULL REFERENCES steps (number) ON DELETE CASCADE,
        attachment TEXT NOT NULL,
        data BLOB NOT NULL
    )""",
    "CREATE INDEX files_by_step ON files (step)",
)

_VECTORS = (
    """CREATE TABLE vectors (
        owner TEXT NOT NULL,
        model BLOB NOT NULL,
        digest BLOB NOT NULL,
        own INTEGER NOT NULL,
        time REAL NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (owner, model, digest)
    )""",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = ((*_JOURNAL, *_VECTORS),)
