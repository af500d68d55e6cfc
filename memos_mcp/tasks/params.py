"""The vocabulary of tool signatures.

A tool is `async def name(session, *, ...)`: its docstring is the description and its signature the schema.
An argument is `str`, `int`, `bool`, a `Literal`, or a list of those; `Items[SomeAttrsClass]` is a batch of
objects, and a bare attrs class is a group whose fields become arguments. In `Annotated`, a string
describes the argument, and the markers below constrain it. An argument that was not given gets its default.
"""

from typing import Annotated, TypeVar

from attrs import frozen

from memos_mcp.errors import Refused

T = TypeVar("T")

BATCH_LIMIT = 25


@frozen
class Range:
    """Bounds a number, or the length of a list."""

    low: int
    high: int


class Local:
    """The argument names a file on this computer, so it does not exist over HTTP."""


BATCH = Range(1, BATCH_LIMIT)

# An item that could not be read arrives as its error, so that it spoils no other.
Items = Annotated[list[T | Refused], BATCH]

MemoRef = Annotated[str, "Id or link"]
SpaceRef = Annotated[str | None, "Id or title; none clears"]
Offset = Annotated[int, Range(0, 2**31 - 1)]


def clears(value: str) -> bool:
    """Whether this is the word that asks for a field's value to be removed."""
    return value.strip().casefold() == "none"
