"""Listing tags, and renaming one everywhere. Memos has no call for that: each memo's text is edited."""

from collections import Counter
from contextlib import nullcontext, suppress
from functools import partial
from typing import Annotated

import anyio.lowlevel
from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.errors import Refused
from memos_mcp.tasks.batch import Attempts, Outcome
from memos_mcp.tasks.finding.filters import Filters, Scope, State, select
from memos_mcp.tasks.finding.tag_counts import by_use, leaves, near_misses
from memos_mcp.tasks.params import Offset
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.wiki import wiki_pages
from memos_mcp.text import tags as text_tags
from memos_mcp.text.markdown import Dialect
from memos_mcp.text.pages import WIKI_TAG
from memos_mcp.text.quoting import quote
from memos_mcp.text.tags import clean_tag, is_under, tag_name, with_ancestors


@frozen(kw_only=True)
class TagList:
    # From `offset` on, most used first.
    tags: list[tuple[str, int]]
    offset: int
    total: int
    prefix: str
    description: str


async def list_tags(
    session: Session,
    *,
    prefix: str = "",
    state: State | None = None,
    scope: Scope | None = None,
    space: str | None = None,
    offset: Offset = 0,
) -> TagList:
    """Tags, most used first, each with the number of memos that have it or a child of it."""
    selection = await select(session, Filters(state=state, scope=scope, space=space))
    # Memos' stats are hardly faster, may be cached, and leave out the parents of tags saved before 0.31.
    counts: Counter[str] = Counter()
    async for memo in selection.narrow("size(tags) > 0").scan():
        counts.update(with_ancestors(memo.tags))
    prefix = tag_name(prefix) if prefix.strip().strip("#＃") else ""
    tags = [(tag, number) for tag, number in by_use(counts) if tag.casefold().startswith(prefix.casefold())]
    return TagList(
        tags=tags[offset:], offset=offset, total=len(tags), prefix=prefix, description=selection.description
    )


@frozen
class Renaming:
    old: str
    # None removes the tag.
    new: str | None

    def takes(self, tag: str) -> bool:
        """Moving a tag below itself spares what is there already, so that a second call changes nothing."""
        spared = self.new is not None and is_under(self.new, self.old) and is_under(tag, self.new)
        return is_under(tag, self.old) and not spared

    def result(self, tag: str) -> str | None:
        return self.new and self.new + tag.removeprefix(self.old)

    def taken_from(self, memo: Memo) -> list[str]:
        """The memo's tags that change."""
        return list(filter(self.takes, leaves(memo.tags)))

    def rewrite(self, content: str, dialect: Dialect) -> str:
        if self.new is None:
            return text_tags.remove_tag(content, self.old, dialect)
        return text_tags.rename_tag(content, self.old, self.new, dialect)


@frozen(kw_only=True)
class Renamed:
    renaming: Renaming
    applied: bool
    memos: list[Memo]
    # In a preview, what would come of each memo.
    outcomes: list[Outcome]
    # How many memos have each of the tags that change.
    tags: Counter[str]
    merges: bool
    similar_tags: list[str]


async def rename_tag(
    session: Session,
    *,
    old: str,
    new: str | None = None,
    remove: Annotated[bool, "Instead of new"] = False,
    apply: bool = False,
) -> Renamed:
    """Rename, merge or remove a tag and its children in all your memos, archived too. Only previews unless
    apply. If cut short, call again.
    """
    renaming = _renaming(old, new, remove, session.dialect)
    tagged = await select(session, Filters(tags=[renaming.old], state="all"))
    # All are gathered first: writing while paging would move the pages.
    memos = [memo async for memo in tagged.scan() if await _concerns(session, renaming, memo)]
    tags = Counter(tag for memo in memos for tag in renaming.taken_from(memo))
    _check_repeatable(renaming, tags)
    merges = bool(memos) and not apply and await _in_use(session, renaming)

    attempts, outcomes = Attempts(), []
    makes_pages = is_under((renaming.new or "").casefold(), WIKI_TAG)
    pages = [memo for memo in memos if not memo.archived and (makes_pages or wiki_pages.is_page(memo))]
    async with wiki_pages.lock_paths(session) if pages and apply else nullcontext():
        await _check_paths(session, renaming, pages)
        for done, memo in enumerate(memos, 1):
            work = partial(_write if apply else _rehearse, session, renaming, memo)
            outcomes.append(await attempts.outcome(memo.id, work))
            if not attempts.stopped:
                await session.progress(done, len(memos))
    return Renamed(
        renaming=renaming,
        applied=apply,
        memos=memos,
        outcomes=outcomes,
        tags=tags,
        merges=merges,
        similar_tags=[] if memos else await near_misses(session.api, [renaming.old]),
    )


def _renaming(old: str, new: str | None, remove: bool, dialect: Dialect) -> Renaming:
    if remove == (new is not None):
        raise Refused("Give either `new`, the name to use, or remove=true to take the tag out.")
    renaming = Renaming(tag_name(old), None if new is None else clean_tag(new, dialect))
    if renaming.old == renaming.new:
        raise Refused(f"`old` and `new` are both {quote(renaming.old)}. Give another name.")
    return renaming


async def _concerns(session: Session, renaming: Renaming, memo: Memo) -> bool:
    if renaming.taken_from(memo):
        return True
    # Memos lists `a` for a memo with #a/b, whether or not #a stands in it too. Only the text tells.
    await anyio.lowlevel.checkpoint()
    with suppress(Refused):
        return any(map(renaming.takes, text_tags.tags_of(memo.content, session.dialect)))
    return True


def _check_repeatable(renaming: Renaming, tags: Counter[str]) -> None:
    """Under a/b -> a, the tag a/b/b becomes a/b, which a second call could not tell from one still to do."""
    for tag in tags:
        if (result := renaming.result(tag)) and renaming.takes(result):
            raise Refused(
                f"{quote(tag)} would become {quote(result)}, which this rename would then change again. "
                f"Rename {quote(tag)} to something else first."
            )


async def _check_paths(session: Session, renaming: Renaming, memos: list[Memo]) -> None:
    rewritten = {}
    for memo in memos:
        await anyio.lowlevel.checkpoint()
        # A memo that cannot be rewritten keeps its path, and is reported in its turn.
        with suppress(Refused):
            rewritten[memo.id] = renaming.rewrite(memo.content, session.dialect)
    if clashes := await wiki_pages.clashes(session, rewritten):
        raise Refused(
            f"That would give wiki pages the same path: {'; '.join(clashes[:10])}. "
            "Move or retitle one of each with write_wiki_pages, then try again."
        )


async def _in_use(session: Session, renaming: Renaming) -> bool:
    if renaming.new is None:
        return False
    tagged = await select(session, Filters(tags=[renaming.new], state="all"))
    others = [tag async for memo in tagged.scan() for tag in leaves(memo.tags) if not renaming.takes(tag)]
    return any(is_under(tag, renaming.new) for tag in others)


def _rewritten(session: Session, renaming: Renaming, memo: Memo) -> str:
    content = renaming.rewrite(memo.content, session.dialect)
    if content == memo.content and renaming.taken_from(memo):
        raise Refused("Memos lists the tag for this memo, but it was not found in the text. Edit it by hand.")
    return content


async def _rehearse(session: Session, renaming: Renaming, memo: Memo) -> Outcome:
    await anyio.lowlevel.checkpoint()
    session.writes.checks.memo(memo)
    await session.writes.checks.content(_rewritten(session, renaming, memo))
    return Outcome(memo.id, "done")


async def _write(session: Session, renaming: Renaming, memo: Memo) -> Outcome:
    async with session.writes.open(memo.id) as held:
        written = await held.update({"content": _rewritten(session, renaming, held.memo)})
    if left := renaming.taken_from(held.memo):
        return Outcome(memo.id, "failed", f"It was edited, but Memos still reads {quote(left[0])} in it.")
    return Outcome(memo.id, "done" if written else "unchanged")
