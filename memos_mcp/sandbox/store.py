"""What a simulated instance holds. Records point at each other, so no reply needs a scan."""

from __future__ import annotations

import itertools
import random
import string
from collections.abc import Callable, Iterator
from typing import Any

from attrs import Factory, define

from .markdown import Reading, read

Json = dict[str, Any]
MIB = 1 << 20
ID_LETTERS = string.ascii_letters + string.digits
VISIBILITIES = ("PRIVATE", "PROTECTED", "PUBLIC", "SPACE")


@define(eq=False)
class User:
    row: int
    username: str
    admin: bool
    created: int
    preferences: Json | None = None
    views: dict[str, Json] = Factory(dict)

    @property
    def name(self) -> str:
        return f"users/{self.username}"


@define(eq=False)
class Space:
    id: str
    title: str
    description: str
    members: dict[User, str]
    invited: dict[User, str] = Factory(dict)

    @property
    def name(self) -> str:
        return f"spaces/{self.id}"


@define(eq=False)
class Reaction:
    row: int
    creator: User
    kind: str
    created: int


@define(eq=False)
class Share:
    token: str
    created: int
    expires: int | None


@define(eq=False, repr=False)
class Memo:
    row: int
    id: str
    creator: User
    content: str
    created: int
    updated: int
    # Tags are stored at each write and no upgrade revisits them, so a memo remembers who read it.
    old_grammar: bool
    visibility: str = "PRIVATE"
    pinned: bool = False
    archived: bool = False
    space: Space | None = None
    location: Json | None = None
    parent: Memo | None = None
    comments: list[Memo] = Factory(list)
    references: list[Memo] = Factory(list)
    referrers: list[Memo] = Factory(list)
    files: list[File] = Factory(list)
    reactions: list[Reaction] = Factory(list)
    shares: list[Share] = Factory(list)

    @property
    def name(self) -> str:
        return f"memos/{self.id}"

    @property
    def reading(self) -> Reading:
        return read(self.content, self.old_grammar)

    def refer_to(self, targets: list[Memo]) -> None:
        for target in self.references:
            target.referrers.remove(self)
        self.references = [target for target in dict.fromkeys(targets) if target is not self]
        for target in self.references:
            target.referrers.append(self)


@define(eq=False, repr=False)
class File:
    row: int
    id: str
    creator: User
    filename: str
    type: str
    data: bytes
    created: int
    updated: int
    memo: Memo | None = None
    external_link: str = ""

    @property
    def name(self) -> str:
        return f"attachments/{self.id}"

    def move_to(self, memo: Memo | None) -> None:
        if self.memo:
            self.memo.files.remove(self)
        self.memo = memo
        if memo:
            memo.files.append(self)


@define(eq=False)
class Upload:
    owner: User
    spec: Json
    size: int
    touched: int
    data: bytearray = Factory(bytearray)
    last_offset: int = 0
    result: File | None = None


@define
class Settings:
    """What an admin can set. Any of it may be changed while the sandbox runs."""

    public: bool = True
    week_start: int = 0  # 0 is Sunday
    content_bytes: int = 8192
    upload_bytes: int | None = None  # None is the release's default
    chunk_bytes: int = 2 * MIB
    memo_quota: int | None = None  # 26.11 only, as is the next
    storage_quota: int | None = None


@define(repr=False)
class Store:
    release: str
    version: str
    url: str
    clock: Callable[[], float]
    settings: Settings
    users: dict[str, User] = Factory(dict)
    tokens: dict[str, User] = Factory(dict)
    memos: dict[str, Memo] = Factory(dict)
    files: dict[str, File] = Factory(dict)
    spaces: dict[str, Space] = Factory(dict)
    uploads: dict[str, Upload] = Factory(dict)
    rows: Iterator[int] = Factory(lambda: itertools.count(1))

    @property
    def v0_30(self) -> bool:
        return self.release == "0.30"

    @property
    def v26(self) -> bool:
        return self.release == "26.11"

    @property
    def upload_limit(self) -> int:
        return self.settings.upload_bytes or (32 if self.v26 else 30) * MIB

    def now(self) -> int:
        return int(self.clock())

    def memo_count(self, user: User) -> int:
        return sum(memo.creator is user for memo in self.memos.values())

    def stored_bytes(self, user: User) -> int:
        return sum(len(file.data) for file in self.files.values() if file.creator is user)

    def draft_memo(self, creator: User, content: str, memo_id: str) -> Memo:
        return Memo(next(self.rows), memo_id, creator, content, self.now(), self.now(), self.v0_30)

    def delete_file(self, file: File) -> None:
        file.move_to(None)
        del self.files[file.id]

    def delete_memo(self, memo: Memo, *, comment_levels: float = 0) -> None:
        """Comments deeper than `comment_levels` survive, as memos of their own."""
        for comment in list(memo.comments):
            if comment_levels > 0:
                self.delete_memo(comment, comment_levels=comment_levels - 1)
            else:
                comment.parent = None
        for file in list(memo.files):
            self.delete_file(file)
        memo.refer_to([])
        for referrer in memo.referrers:
            referrer.references.remove(memo)
        if memo.parent:
            memo.parent.comments.remove(memo)
        del self.memos[memo.id]


def random_id() -> str:
    return "".join(random.SystemRandom().choices(ID_LETTERS, k=22))
