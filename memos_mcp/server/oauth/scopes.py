"""What a client may ask for."""

from collections.abc import Collection

READ = "memos:read"
WRITE = "memos:write"
OURS = (READ, WRITE)
ADVICE = f"The scopes are {READ} and {WRITE}."


def meant_for_us(scope: str | None) -> list[str]:
    """Clients add others out of habit, such as `openid`. A misspelt one of ours stays, to be refused."""
    return [name for name in (scope or "").split() if name.casefold().startswith("memos:")]


def asks_to_write(scopes: Collection[str]) -> bool:
    """A client that names neither of our scopes leaves the choice to the person."""
    return WRITE in scopes or READ not in scopes


def granted(*, writes: bool) -> list[str]:
    return [READ, WRITE] if writes else [READ]
