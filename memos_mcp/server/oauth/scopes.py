"""What a client may ask for."""

from collections.abc import Collection

READ = "memos:read"
WRITE = "memos:write"
OURS = (READ, WRITE)
# Clients add these out of habit. They are never granted.
TOLERATED = ("openid", "email", "profile", "offline_access")


def asks_to_write(scopes: Collection[str]) -> bool:
    """A client that names neither of our scopes leaves the choice to the person."""
    return WRITE in scopes or READ not in scopes


def granted(*, writes: bool) -> list[str]:
    return [READ, WRITE] if writes else [READ]
