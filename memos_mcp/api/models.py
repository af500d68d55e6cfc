"""Memos' resources as the tasks see them: the same on every release, with bare ids and no unset fields."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Generic, Literal, Protocol, TypedDict, TypeVar

from attrs import field, frozen

T = TypeVar("T")

Visibility = Literal["private", "protected", "public", "space"]
Order = Literal["newest", "oldest", "updated"]


@frozen(kw_only=True)
class Release:
    """What the server is, and what it can do. Tasks ask about abilities, never about the version."""

    version: str
    spaces: bool
    zip_export: bool
    location_filter: bool
    # Tags and tasks follow 0.30's Markdown rules.
    old_markdown: bool
    # A comment can differ from its memo in visibility. Otherwise it takes the memo's, whatever is sent.
    comment_visibility: bool
    # Deleting a memo deletes none of its comments, the direct ones, or all replies to them too.
    deletes_comments: Literal["none", "direct", "thread"]


@frozen(kw_only=True)
class Account:
    username: str
    display_name: str
    admin: bool


@frozen(kw_only=True)
class Limits:
    """In bytes. None where there is no limit, or this account may not read it."""

    content: int | None
    upload: int | None


@frozen(kw_only=True)
class Location:
    placeholder: str
    latitude: float
    longitude: float


@frozen(kw_only=True)
class Attachment:
    id: str
    filename: str
    type: str
    size: int
    create_time: datetime
    memo: str | None = None
    external_link: str | None = None


@frozen(kw_only=True)
class Memo:
    id: str
    creator: str
    content: str
    # A `Visibility`, or whatever a newer server says, in lower case.
    visibility: str
    pinned: bool
    archived: bool
    create_time: datetime
    update_time: datetime
    # As the server stored them; whether ancestors are among them depends on the release that wrote the memo.
    tags: tuple[str, ...] = ()
    space: str | None = None
    parent: str | None = None
    location: Location | None = None
    attachments: tuple[Attachment, ...] = ()
    links: tuple[str, ...] = ()
    backlinks: tuple[str, ...] = ()
    comment_count: int = 0
    reactions: tuple[str, ...] = ()
    has_tasks: bool = False
    has_open_tasks: bool = False


@frozen(kw_only=True)
class NewMemo:
    """What one create request can set. With `parent` it is a comment."""

    id: str
    content: str
    visibility: str
    parent: str | None = None
    space: str | None = None
    location: Location | None = None
    # Ids of files already uploaded and on no memo, in order.
    attachments: tuple[str, ...] = ()
    create_time: datetime | None = None
    update_time: datetime | None = None


class Patch(TypedDict, total=False):
    """Fields of `Memo` to overwrite. The keys present are the update mask; nothing else is touched."""

    content: str
    visibility: str
    pinned: bool
    archived: bool
    space: str | None
    links: tuple[str, ...]
    create_time: datetime
    # None asks for the server's present time.
    update_time: datetime | None


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


@frozen(kw_only=True)
class Upload:
    """A file to send. `open` starts from the first byte each time, so the upload can be repeated."""

    filename: str
    type: str
    size: int
    open: Callable[[], AbstractContextManager[Readable]]


@frozen(kw_only=True)
class Download:
    """A file on its way from a web address. Its name and type are the sender's word, and may be empty."""

    filename: str
    type: str
    size: int | None
    chunks: AsyncIterator[bytes]


@frozen(kw_only=True)
class Share:
    token: str = field(repr=False)
    expire_time: datetime | None


@frozen(kw_only=True)
class Space:
    id: str
    title: str


@frozen(kw_only=True)
class View:
    id: str
    title: str
    filter: str


@frozen(kw_only=True)
class Stats:
    """Counts of the caller's own active memos, without comments."""

    memos: int
    pinned: int
    with_open_tasks: int
    # As the server counts them: see `Memo.tags`.
    tags: Mapping[str, int]
    create_times: tuple[datetime, ...]


@frozen
class Page(Generic[T]):
    items: list[T]
    more: bool
    # Only listings of files go on by token.
    next_token: str | None = None
