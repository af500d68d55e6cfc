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

_SIGN_INS = (
    "CREATE TABLE key_proof (sealed TEXT NOT NULL)",
    """CREATE TABLE clients (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        sealed TEXT NOT NULL,
        expires REAL NOT NULL
    )""",
    "CREATE INDEX clients_by_expiry ON clients (expires)",
    """CREATE TABLE grants (
        id TEXT PRIMARY KEY,
        client TEXT NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
        audience TEXT NOT NULL,
        username TEXT NOT NULL,
        returns_to TEXT NOT NULL,
        writes INTEGER NOT NULL,
        sealed_token TEXT NOT NULL,
        token_hash BLOB NOT NULL,
        created REAL NOT NULL,
        renewed REAL,
        expires REAL NOT NULL
    )""",
    "CREATE INDEX grants_by_client ON grants (client)",
    """CREATE TABLE credentials (
        hash BLOB PRIMARY KEY,
        grant_id TEXT NOT NULL REFERENCES grants (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        writes INTEGER NOT NULL,
        request TEXT,
        spent REAL,
        expires REAL NOT NULL
    )""",
    "CREATE INDEX credentials_by_grant ON credentials (grant_id, kind, spent)",
    "CREATE INDEX credentials_by_expiry ON credentials (expires)",
    "CREATE TABLE attempts (action TEXT NOT NULL, source TEXT NOT NULL, expires REAL NOT NULL)",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = ((*_JOURNAL, *_VECTORS, *_SIGN_INS),)
