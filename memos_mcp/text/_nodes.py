"""What the Markdown parser finds. Every offset counts characters of the memo exactly as it is stored."""

from enum import Enum
from typing import Literal

import attrs

from memos_mcp.errors import Refused

MAX_NESTING = 50
"""How deep lists and quotes may lie inside one another."""


class TooComplex(Refused):
    """The Markdown is past a limit within which it is sure to be read correctly and in linear time."""


class Dialect(Enum):
    """How a Memos release reads Markdown. `V0_31` holds for every later release too."""

    V0_30 = "0.30"
    V0_31 = "0.31"


@attrs.frozen
class Tag:
    """One use of a tag. The span covers the `#`, and any invisible characters that `name` leaves out."""

    name: str
    start: int
    end: int


@attrs.frozen
class Box:
    """A checkbox. `start:end` is its whole list item in whole lines, with the last one's line end."""

    number: int
    done: bool
    mark: int
    text: str
    text_start: int
    text_end: int
    start: int
    end: int
    prefix: str
    parent: int | None


@attrs.frozen
class Heading:
    """A heading outside lists and quotes. `start:end` is its whole lines, with the last one's line end."""

    level: int
    text: str
    start: int
    end: int


@attrs.frozen
class Link:
    """Where a link, an image or a `[label]:` definition points. The span leaves out any `<` and `>`."""

    destination: str
    start: int
    end: int
    is_image: bool


BlockKind = Literal["text", "heading", "list", "quote", "rule", "code", "math", "html"]


@attrs.frozen
class Block:
    """A block outside lists and quotes, in whole lines. `closer` is the line that an open fence lacks."""

    kind: BlockKind
    start: int
    end: int
    closer: str = ""
