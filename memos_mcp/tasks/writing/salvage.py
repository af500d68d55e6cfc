"""Before a deletion: finding what goes with it, and copying what undo will need."""

import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO

from attrs import frozen

from memos_client.errors import MemosError, NotFound, PermissionDenied
from memos_mcp.api.models import Attachment, Memo
from memos_mcp.api.protocol import MemosApi
from memos_mcp.state.folder import unusable
from memos_mcp.text.quoting import count, quote

FILE_BYTES = 32 * 2**20


@frozen(kw_only=True)
class Fallout:
    """What deleting one memo does to the things around it."""

    memo: Memo
    # The whole thread, each comment after the one it answers.
    thread: tuple[Memo, ...]
    deleted_comments: tuple[Memo, ...]
    # Comments that Memos turns into memos of their own.
    orphans: tuple[Memo, ...]
    # Of the deleted comments too.
    shares: int
    # Links to what is deleted, from memos that other people wrote.
    foreign_links: int

    @property
    def deleted(self) -> tuple[Memo, ...]:
        return (self.memo, *self.deleted_comments)

    def beyond_undo(self, username: str) -> list[str]:
        numbers = {
            "share link": self.shares,
            "reaction": sum(len(memo.reactions) for memo in self.deleted),
        }
        lost = [count(number, noun) for noun, number in numbers.items() if number]
        if others := sum(comment.creator != username for comment in self.deleted_comments):
            lost.append(f"{count(others, 'comment')} by other people")
        if self.foreign_links:
            lost.append(f"{count(self.foreign_links, 'link')} from other people's memos")
        if self.memo.creator != username:
            lost.append("its author (it would come back as yours)")
        return lost


async def survey(api: MemosApi, memo: Memo) -> Fallout:
    thread: list[Memo] = []
    parents = [memo]
    while parents:
        parents = [reply for parent in parents for reply in await api.list_comments(parent.id, archived=True)]
        thread += parents
    reach = api.release.deletes_comments
    deleted = [c for c in thread if reach == "thread" or (reach == "direct" and c.parent == memo.id)]
    gone = {memo.id, *(comment.id for comment in deleted)}
    shares = foreign_links = 0
    for each in (memo, *deleted):
        if api.account.admin or each.creator == api.account.username:
            with suppress(NotFound, PermissionDenied):
                shares += len(await api.list_shares(each.id))
        for source in sorted(set(each.backlinks) - gone):
            with suppress(NotFound, PermissionDenied):
                foreign_links += (await api.get_memo(source)).creator != api.account.username
    return Fallout(
        memo=memo,
        thread=tuple(thread),
        deleted_comments=tuple(deleted),
        orphans=tuple(c for c in thread if c.id not in gone and c.parent in gone),
        shares=shares,
        foreign_links=foreign_links,
    )


@frozen
class Copies:
    files: dict[str, IO[bytes]]
    # In words, the files that could not be copied.
    lost: list[str]


@asynccontextmanager
async def copy_files(api: MemosApi, attachments: Iterable[Attachment]) -> AsyncIterator[Copies]:
    """Download files to temporary ones. One that may work another time raises, to stop the deletion."""
    copies = Copies({}, [])
    with ExitStack() as stack:
        for file in attachments:
            name = f"the file {quote(file.filename)}"
            if file.size > FILE_BYTES:
                copies.lost.append(f"{name} (over {FILE_BYTES // 2**20} MiB)")
                continue
            try:
                copy = stack.enter_context(tempfile.TemporaryFile())
                async with api.download(file) as chunks:
                    async for chunk in chunks:
                        copy.write(chunk)
            except OSError as error:
                raise unusable(Path(tempfile.gettempdir()), error) from error
            except MemosError as error:
                if not isinstance(error, NotFound) and not file.external_link:
                    raise
                copies.lost.append(f"{name} (Memos does not hold its bytes)")
            else:
                copies.files[file.id] = copy
        yield copies
