"""Changing a memo's text and properties, one memo or a batch."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from attrs import frozen

from memos_mcp.api.models import Memo, Patch, Visibility
from memos_mcp.errors import Refused
from memos_mcp.tasks.batch import Attempts, Outcome
from memos_mcp.tasks.finding.filters import typed_tags
from memos_mcp.tasks.lookup import find_space
from memos_mcp.tasks.params import BATCH, MemoRef, SpaceRef, clears
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.checks import need_text
from memos_mcp.tasks.writing.records import differences
from memos_mcp.text import edits
from memos_mcp.text.quoting import quote
from memos_mcp.text.refs import memo_id
from memos_mcp.text.tags import add_tags as with_tags
from memos_mcp.text.tags import clean_tag, remove_tag, tag_name

Mode = Literal["append", "prepend", "replace", "delete"]

_WRAPPING = " \t\r\n`\"'"


@frozen(kw_only=True)
class Properties:
    visibility: Visibility | None = None
    pinned: bool | None = None
    archived: bool | None = None
    space: SpaceRef = None

    async def patch(self, session: Session) -> Patch:
        patch = Patch()
        if self.visibility:
            patch["visibility"] = self.visibility
        if self.pinned is not None:
            patch["pinned"] = self.pinned
        if self.archived is not None:
            patch["archived"] = self.archived
        if self.space:
            patch["space"] = None if clears(self.space) else (await find_space(session.api, self.space)).id
        return patch


@frozen
class Updated:
    memo: Memo
    changed: Sequence[str]


@frozen
class Edited:
    memo: Memo
    mode: Mode
    # How many places changed.
    places: int
    previous: str


def check_revision(memo: Memo, revision: str | None) -> None:
    """Refuse to replace text that the caller has not seen."""
    if not revision:
        raise Refused(
            "Replacing the whole text needs the `revision` that came with it when you read it. "
            "To add or change a part, use edit_memo_content."
        )
    given = revision.casefold().strip(_WRAPPING).removeprefix("revision:").strip(_WRAPPING)
    if not re.fullmatch("r[0-9a-f]{9}", given):
        raise Refused(f"{quote(revision, 20)} is not a revision. Read {memo.id}, and send the one it shows.")
    if given != edits.revision(memo.content):
        # The present revision is withheld: the caller must see the present text to get it.
        raise Refused(
            f"Conflict: {memo.id} has changed since revision {quote(given)} was read. "
            "Read it again, and make your change to that text."
        )


async def update_memo(
    session: Session,
    *,
    memo: MemoRef,
    content: Annotated[str | None, "Replaces ALL the text"] = None,
    revision: Annotated[str | None, "From get_memo; needed with content"] = None,
    properties: Properties,
    create_time: str | None = None,
) -> Updated:
    """Pin, archive, move or backdate a memo, set who sees it, or replace its whole text."""
    patch = await properties.patch(session)
    if create_time:
        patch["create_time"] = (await session.calendar()).instant(create_time).replace(microsecond=0)
    if not patch and content is None:
        raise Refused("Nothing to change. Give content, visibility, pinned, archived, space or create_time.")
    async with session.writes.open(memo_id(memo)) as held:
        old = held.memo
        if content is not None and content != old.content:
            need_text(content)
            check_revision(old, revision)
            patch |= Patch(content=content, update_time=None)
        await held.update(patch)
    return Updated(held.memo, _changed(old, held.memo, patch))


async def edit_memo_content(
    session: Session,
    *,
    memo: MemoRef,
    mode: Mode,
    text: Annotated[str | None, "The new text"] = None,
    old_text: Annotated[str | None, "Exact text to replace or delete; must match once"] = None,
    replace_all: bool = False,
    heading: Annotated[str | None, "Edit only this section"] = None,
) -> Edited:
    """Add to a memo or change a part of it. No need to read it first; the rest stays as it is."""
    needed = {"replace": {"text", "old_text"}, "delete": {"old_text"}}.get(mode, {"text"})
    given = {name for name, value in (("text", text), ("old_text", old_text)) if value}
    if given != needed:
        raise Refused(
            f"mode={mode} takes {' and '.join(sorted(needed))}{' alone' * (len(needed) == 1)}. "
            "append and prepend add `text`; replace puts it in place of `old_text`; delete removes that."
        )
    async with session.writes.open(memo_id(memo)) as held:
        content, dialect = held.memo.content, session.dialect
        previous = content
        if old_text:
            content, places = edits.replace(
                content, old_text, text or "", dialect, replace_all=replace_all, heading=heading
            )
        else:
            add = edits.append if mode == "append" else edits.prepend
            content, places = add(content, text or "", dialect, heading=heading), 1
        changed = await held.edit(content)
    return Edited(held.memo, mode, places if changed else 0, previous)


async def organize_memos(
    session: Session,
    *,
    memos: Annotated[list[str], "Up to 25 ids", BATCH],
    add_tags: list[str] | None = None,
    remove_tags: Annotated[list[str] | None, "With their children"] = None,
    properties: Properties,
) -> list[Outcome]:
    """Tag, untag, pin, archive or move one or more memos."""
    dialect = session.dialect
    adding = [clean_tag(tag, dialect) for tag in add_tags or []]
    removing = [tag_name(tag) for tag in remove_tags or []]
    if joined := [tag for tag in remove_tags or [] if len(typed_tags([tag])) > 1]:
        raise Refused(f"{quote(joined[0])} is several tags. Give `remove_tags` one tag an item.")
    if both := set(adding) & set(removing):
        raise Refused(f"{quote(min(both))} is in both add_tags and remove_tags. Leave it out of one.")
    shared = await properties.patch(session)
    if not (shared or adding or removing):
        raise Refused("Nothing to change. Give add_tags, remove_tags, visibility, pinned, archived or space.")

    async def organize(ref: str) -> Outcome:
        async with session.writes.open(memo_id(ref)) as held:
            old = held.memo
            content = old.content
            for tag in removing:
                content = remove_tag(content, tag, dialect)
            patch = shared | Patch(content=with_tags(content, adding, dialect) if adding else content)
            await held.update(patch)
        changed = ["tags" if name == "content" else name for name in _changed(old, held.memo, patch)]
        return Outcome(old.id, "done" if changed else "unchanged", ", ".join(changed))

    attempts, outcomes = Attempts(), list[Outcome]()
    for ref in memos:
        subject = ref if ref.isascii() and ref.isalnum() and len(ref) <= 36 else quote(ref)
        outcomes.append(await attempts.outcome(subject, partial(organize, ref)))
        await session.progress(len(outcomes), len(memos))
    return outcomes


def _changed(old: Memo, new: Memo, patch: Patch) -> list[str]:
    """The fields that were seen to change."""
    asked = [name for name in differences(old, patch) if name != "update_time"]
    return [name for name in asked if getattr(old, name) != getattr(new, name)]
