"""One row of the catalog."""

import inspect
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import cache
from typing import Generic, Literal, TypeVar

from attrs import field, frozen

from memos_mcp.render.common import Reply
from memos_mcp.server.arguments import Shape, shape_of
from memos_mcp.tasks.session import Session

T = TypeVar("T")

Toolset = Literal["notes", "files", "tasks", "wiki"]


class Effect(Enum):
    """What a tool does. Its hints, and whether it exists in read-only mode or over HTTP, follow from this."""

    READ = auto()
    # Writes files on this computer, and leaves Memos as it is.
    SAVE = auto()
    ADD = auto()
    # Can overwrite or remove.
    CHANGE = auto()


@frozen(eq=False)
class Tool(Generic[T]):
    run: Callable[..., Awaitable[T]]
    render: Callable[[T, Session], str | Reply]
    toolset: Toolset
    effect: Effect
    # Whether a second call with the same arguments changes nothing more. Reads always are.
    idempotent: bool = field(default=False, kw_only=True)

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.run) or "").split())

    @property
    def writes(self) -> bool:
        return self.effect in (Effect.ADD, Effect.CHANGE)

    def shape(self, *, local_files: bool) -> Shape:
        return _shape_of(self.run, local_files=local_files)


_shape_of = cache(shape_of)
