"""Exporting memos: as an Obsidian vault, or as Memos' own ZIP."""

from collections import Counter
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Literal

import anyio.lowlevel
import anyio.to_thread
from attrs import define, field, frozen

from memos_client.errors import MemosError, NotFound, PermissionDenied, ServerError
from memos_mcp.api.models import Attachment, Memo
from memos_mcp.errors import Refused, Unsupported
from memos_mcp.state.locks import Locks
from memos_mcp.tasks.files import transfer
from memos_mcp.tasks.files.disk import Bounds, explained, names_folder, replacing, shown
from memos_mcp.tasks.files.vault import Fate, Vault
from memos_mcp.tasks.files.vault_notes import Composer, may_link
from memos_mcp.tasks.finding.filters import Filters, Selection, select
from memos_mcp.tasks.finding.read_ahead import read_ahead
from memos_mcp.tasks.lookup import if_found
from memos_mcp.tasks.session import Session
from memos_mcp.text.filenames import disk_name, folded
from memos_mcp.text.markdown import title
from memos_mcp.text.quoting import count, quote

ZIP_BYTES = 64 * 1024 * transfer.MIB

# How many plain notes are written between two reports.
_STRIDE = 100


@define(kw_only=True)
class Exported:
    folder: Path
    description: str
    without_archived: bool
    notes: Counter[Fate] = field(factory=Counter)
    files: Counter[Fate] = field(factory=Counter)
    comments: int = 0
    # The paths of files that someone else wrote or edited.
    kept: list[str] = field(factory=list)
    # In words, with users' text quoted.
    failures: list[str] = field(factory=list)
    manifest_rebuilt: bool = False


@frozen
class Archived:
    path: Path
    size: int
    memos: int


async def export_memos(
    session: Session,
    *,
    path: Annotated[str, "A folder, or a .zip file"],
    format: Annotated[Literal["markdown", "zip"] | None, "zip is Memos' own backup: no filters"] = None,
    attachments: bool = True,
    overwrite: Annotated[bool, "Replace files the user edited"] = False,
    filters: Filters,
) -> Exported | Archived:
    """Export memos to this computer as an Obsidian vault. Run again, it writes only what changed."""
    bounds = Bounds(session.config)
    target = bounds.resolve(path)
    is_zip_file = not names_folder(path, target) and target.suffix.lower() == ".zip"
    if format == "zip" or (is_zip_file and not format):
        if filters != Filters() or not attachments:
            raise Refused(
                "Memos' own ZIP always holds the whole account, so it takes no filters and no "
                "attachments=false. Leave those out, or use format=markdown."
            )
        if not is_zip_file:
            target /= disk_name(f"memos-{session.api.account.username}-{session.now():%Y-%m-%d}.zip")
            bounds.check(target)
        return await _archive(session, target, overwrite)

    selection = await select(session, filters)
    result = Exported(folder=target, description=selection.description, without_archived=not filters.state)
    try:
        async with Locks(session.config.state_folder).hold("export", folded(str(target))):
            with explained("export to", target):
                if target.exists() and not target.is_dir():
                    raise Refused(f"{shown(target)} is a file. A Markdown export needs a folder.")
                api = session.api
                vault = Vault(target, bounds, url=api.url, username=api.account.username, overwrite=overwrite)
                with vault.opened():
                    result.manifest_rebuilt = vault.manifest.damaged
                    await _Run(session, vault, result, attachments).export(selection)
    except MemosError as error:
        if not (done := result.notes.total() + result.files.total()):
            raise
        raise MemosError(
            f"{error} The export stopped after {count(done, 'file')}, all whole. The same call finishes it."
        ) from error
    return result


@frozen
class _Run:
    session: Session
    vault: Vault
    result: Exported
    attachments: bool

    async def export(self, selection: Selection) -> None:
        api, progress = self.session.api, self.session.progress
        spaces = await api.list_spaces() if api.release.spaces else []
        composer = Composer(self.session, self.vault.path_of, {space.id: space.title for space in spaces})
        # These wait for the scan to end: a link may point at a memo that is yet to come.
        waiting: list[tuple[Memo, str, str]] = []
        done = 0
        async with aclosing(read_ahead(selection.scan())) as memos:
            async for memo in memos:
                heading = title(memo.content)
                path = self.vault.place_note(memo.id, heading, composer.local(memo.create_time))
                if memo.attachments or memo.comment_count or memo.links or may_link(memo.content):
                    waiting.append((memo, heading, path))
                    continue
                self._put_note(memo, path, composer.note(memo, heading))
                done += 1
                if done % _STRIDE == 1:
                    await progress(done, None)
        total = done + len(waiting)
        threads = []
        # Files go before any of these notes, since one memo's text may point at another's file.
        for memo, _, _ in waiting:
            threads.append(await self._thread(memo))
            for holder in (memo, *threads[-1]) if self.attachments else ():
                for file in holder.attachments:
                    await self._put_file(file, holder)
            done += 1
            if done < total:
                await progress(done, total)
            await anyio.lowlevel.checkpoint()
        for (memo, heading, path), thread in zip(waiting, threads, strict=True):
            self._put_note(memo, path, composer.note(memo, heading, thread))
            self.result.comments += len(thread)
            await anyio.lowlevel.checkpoint()
        if waiting or done % _STRIDE != 1:
            await progress(total, total)

    async def _thread(self, memo: Memo) -> list[Memo]:
        """The comments on a memo, each followed by its replies."""
        thread, unread = [], [memo]
        while unread:
            thread.append(parent := unread.pop())
            if parent.comment_count:
                unread += reversed(await if_found(self.session.api.list_comments(parent.id)) or [])
        return thread[1:]

    def _put_note(self, memo: Memo, path: str, data: bytes) -> None:
        try:
            self._count(self.result.notes, self.vault.put_note(memo.id, data, memo.update_time), path)
        except Refused as error:
            self.result.failures.append(f"memo {memo.id}: {error}")

    async def _put_file(self, file: Attachment, holder: Memo) -> None:
        path = self.vault.place_file(file)
        try:
            fate = await self.vault.put_file(
                file, partial(transfer.receive_attachment, self.session.api, file)
            )
        except MemosError as error:
            # With Memos itself out of reach, the next file would fare no better.
            if not (
                file.external_link or isinstance(error, Refused | NotFound | PermissionDenied | ServerError)
            ):
                raise
            self.result.failures.append(f"file {file.id} {quote(file.filename)} of {holder.id}: {error}")
        else:
            self._count(self.result.files, fate, path)

    def _count(self, tally: Counter[Fate], fate: Fate, path: str) -> None:
        tally[fate] += 1
        if fate == "kept":
            self.result.kept.append(path)


async def _archive(session: Session, target: Path, overwrite: bool) -> Archived:
    release = session.api.release
    if not release.zip_export:
        raise Unsupported(
            f"This Memos ({release.version}) has no ZIP export; it came with 0.31. Use format=markdown."
        )
    with replacing(target, overwrite=overwrite) as file:
        async with session.api.download_export() as chunks:
            await transfer.receive(chunks, file, ZIP_BYTES)
        return Archived(target, file.tell(), await anyio.to_thread.run_sync(_memos_in, file))


def _memos_in(file: IO[bytes]) -> int:
    """Checks every entry: when Memos fails late, it cuts the ZIP short and still answers 200."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            if "manifest.json" in names and archive.testzip() is None:
                return sum(name.startswith("memos/") and name.endswith(".md") for name in names)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        pass
    raise MemosError("What Memos sent is not a whole ZIP export, so it was not saved. Try again.")
