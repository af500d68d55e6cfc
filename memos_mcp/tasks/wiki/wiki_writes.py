"""Writing wiki pages. A batch is worked out on drafts, so that each memo is written once."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from attrs import Factory, define, frozen

from memos_mcp.api.models import NewMemo
from memos_mcp.errors import Refused
from memos_mcp.tasks.batch import Attempts, Failure, Outcome
from memos_mcp.tasks.notes.creating import default_visibility
from memos_mcp.tasks.notes.editing import check_revision
from memos_mcp.tasks.params import Items
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.wiki import wiki_pages
from memos_mcp.tasks.wiki.wiki_pages import Page
from memos_mcp.tasks.writing.writes import HeldMemo, new_id
from memos_mcp.text import pages
from memos_mcp.text.edits import revision
from memos_mcp.text.pages import WIKI_TAG, Place
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.tags import add_tags, clean_tag, tags_of
from memos_mcp.text.terms import fold

Action = Literal["create", "append", "replace", "move", "delete"]

_CONTENT = ("body", "tags", "aliases")
_TAKES: dict[Action, tuple[str, ...]] = {"move": ("new_path",), "delete": ()}
_DONE = {"create": "created", "append": "appended", "replace": "replaced", "delete": "deleted"}


@frozen(kw_only=True)
class PageChange:
    path: Annotated[str, "directory/Title"]
    action: Action = "create"
    body: Annotated[str | None, "Markdown, without the title"] = None
    tags: list[str] | None = None
    aliases: list[str] | None = None
    revision: Annotated[str | None, "From read_wiki_page; replace needs it"] = None
    new_path: str | None = None


@define
class _Draft:
    """A page as the batch leaves it. `place` is None once it is deleted."""

    id: str
    place: Place | None
    content: str
    # None for a page that is new, or that no item has opened.
    held: HeldMemo | None = None
    is_new: bool = False
    # By item number: what the item did to the draft, or None if it changed nothing.
    steps: dict[int, str | None] = Factory(dict)
    # The last item that changed which paths are taken.
    turn: int = -1


async def write_wiki_pages(session: Session, *, pages: Items[PageChange]) -> list[Outcome]:
    """Save lasting knowledge as wiki pages, only when asked. Never overwrites a path; profile/ is the
    user's alone. For a small fix, use edit_memo_content with the page's id.
    """
    attempts, outcomes = Attempts(), dict[int, Outcome]()
    subjects = [
        f"item {number + 1}" if isinstance(item, Refused) else quote(item.path, 120)
        for number, item in enumerate(pages)
    ]
    async with wiki_pages.lock_paths(session):
        existing = await wiki_pages.all_pages(session)
        paths = [item.path for item in pages if not isinstance(item, Refused)]
        named = {page.memo.id for path in paths for page in wiki_pages.at(existing, path)}
        async with session.writes.lock_memos(named):
            wiki = _Wiki(session, existing)
            for number, item in enumerate(pages):
                if failure := await attempts.run(partial(wiki.draft, number, item)):
                    outcomes[number] = failure.about(subjects[number])
            for draft in wiki.touched():
                saved = await attempts.run(partial(wiki.save, draft))
                for number, step in draft.steps.items():
                    if isinstance(saved, Failure):
                        outcomes[number] = saved.about(subjects[number])
                    else:
                        detail = f"{step or 'already so'}: {saved}"
                        outcomes[number] = Outcome(subjects[number], "done" if step else "unchanged", detail)
                await session.progress(len(outcomes), len(pages))
    return [outcomes[number] for number in range(len(pages))]


class _Wiki:
    def __init__(self, session: Session, existing: Sequence[Page]) -> None:
        self._session = session
        self._dialect = session.dialect
        self._existing = existing
        self._drafts = [_Draft(page.memo.id, page.place, page.memo.content) for page in existing]
        # As Memos holds them, which is behind the drafts until all are saved.
        self._stored = {page.memo.id: page.place.key for page in existing}

    def touched(self) -> list[_Draft]:
        """In an order that frees a path before it is taken again."""
        return sorted((draft for draft in self._drafts if draft.steps), key=lambda draft: draft.turn)

    async def draft(self, number: int, item: PageChange | Refused) -> None:
        if isinstance(item, Refused):
            raise item
        _check_arguments(item)
        if item.action == "create":
            await self._create(number, item)
            return
        draft, place, held = await self._open(item.path)
        if held and (item.revision or item.action == "replace"):
            check_revision(held.memo, item.revision)
        if item.action == "delete":
            draft.place, draft.steps[number], draft.turn = None, _DONE["delete"], number
            return
        if item.new_path:
            target = await self._new_place(item.new_path)
            self._check_free(target, draft)
            content = pages.with_directory(draft.content, place.directory, target.directory, self._dialect)
            if target != place:
                content = pages.with_title(content, target.title)
            step = f"moved to {quote(target.path, 120)}"
        else:
            target, content, step = place, self._edited(draft.content, item), _DONE[item.action]
        await self._check(content, target, was=draft.content)
        draft.steps[number] = step if content != draft.content else None
        draft.turn = number if target.key != place.key else draft.turn
        draft.place, draft.content = target, content

    async def save(self, draft: _Draft) -> str:
        """Write a draft, and say what stands now."""
        session, held = self._session, draft.held
        if draft.place is None:
            if not held:
                return "never saved"
            deletion = await held.delete()
            del self._stored[draft.id]
            files, comments = len(held.memo.attachments), len(deletion.fallout.thread)
            along = [count(n, noun) for n, noun in ((files, "file"), (comments, "comment")) if n]
            lost = f"; undo cannot bring back: {', '.join(deletion.beyond_undo)}" * bool(deletion.beyond_undo)
            return f"{draft.id}{' with ' * bool(along)}{' and '.join(along)}{lost}"
        key = draft.place.key
        if self._stored.get(draft.id) != key and key in self._stored.values():
            raise Refused(f"{quote(draft.place.path)} is still taken. Free it in a call of its own.")
        if held:
            await held.edit(draft.content)
            memo = held.memo
        else:
            visibility = await default_visibility(session)
            memo = await session.writes.create(
                NewMemo(id=draft.id, content=draft.content, visibility=visibility)
            )
        self._stored[draft.id] = key
        audience = f" ({memo.visibility})" if draft.is_new else ""
        return f"{memo.id}{audience} revision: {revision(memo.content)}"

    async def _create(self, number: int, item: PageChange) -> None:
        place = await self._new_place(item.path)
        content = pages.compose(place, item.body or "", item.aliases or [], self._tags(item), self._dialect)
        await self._check(content, place, was="")
        if any(draft.content == content for draft in self._at(item.path)):
            draft, _, _ = await self._open(item.path)
            draft.steps[number] = None
            return
        self._check_free(place, None)
        steps: dict[int, str | None] = {number: _DONE["create"]}
        self._drafts.append(_Draft(new_id(), place, content, is_new=True, steps=steps, turn=number))

    def _at(self, path: str) -> list[_Draft]:
        key = pages.path_key(path)
        return [draft for draft in self._drafts if draft.place and draft.place.key == key]

    async def _open(self, ref: str) -> tuple[_Draft, Place, HeldMemo | None]:
        named = [page.memo.id for page in wiki_pages.at(self._existing, ref)]
        by_id = [draft for draft in self._drafts if draft.id in named and draft.id == wiki_pages.as_id(ref)]
        found = self._at(ref) or by_id
        if len(found) > 1:
            raise wiki_pages.ambiguous(ref, [draft.id for draft in found])
        if not found and (known := [p.label for p in self._existing if fold(ref) in map(fold, p.aliases)]):
            raise Refused(f"{quote(ref)} is an alias, and a write takes a path or an id: {known[0]}.")
        if not found or not found[0].place:
            raise wiki_pages.missing(ref, [page for page in self._existing if page.memo.id not in named])
        draft, place = found[0], found[0].place
        if not (draft.held or draft.is_new):
            held = await self._session.writes.read(draft.id)
            self._session.writes.checks.memo(held.memo)
            page = wiki_pages.page_of(held.memo)
            if not page or page.place != place or held.memo.archived:
                raise Refused(f"{draft.id} has just been moved or archived in Memos. List the pages again.")
            draft.held, draft.content = held, held.memo.content
        return draft, place, draft.held

    def _edited(self, content: str, item: PageChange) -> str:
        dialect, tags = self._dialect, self._tags(item)
        if item.action == "append":
            content = pages.with_more(content, item.body, dialect) if item.body else content
            if item.aliases:
                content = pages.with_aliases(content, pages.aliases_of(content) + item.aliases)
            return add_tags(content, tags, dialect)
        if item.tags is not None:
            content = pages.with_only_tags(content, tags, dialect)
        if item.body and item.body != content[slice(*pages.body_span(content, dialect))]:
            content = add_tags(pages.with_body(content, item.body, dialect), tags, dialect)
        return content if item.aliases is None else pages.with_aliases(content, item.aliases)

    def _tags(self, item: PageChange) -> list[str]:
        return [clean_tag(tag, self._dialect) for tag in item.tags or []]

    async def _new_place(self, path: str) -> Place:
        place = pages.new_place(path, self._dialect)
        # By its key, so that no other spelling of profile/ gets past the rule.
        await self._session.writes.checks.content(f"#{WIKI_TAG}/{place.key.rpartition('/')[0]}")
        return place

    def _check_free(self, place: Place, mover: _Draft | None) -> None:
        if others := [draft for draft in self._at(place.path) if draft is not mover]:
            holder = "an earlier item" if others[0].is_new else others[0].id
            raise Refused(
                f"{quote(place.path)} is taken by {holder}. Read that page, then append to it or replace it; "
                "or choose another path."
            )

    async def _check(self, content: str, place: Place, *, was: str) -> None:
        """Refuse text that Memos would not take, or that would not be the page at `place`."""
        tags = await self._session.writes.checks.content(content)
        allowed = {f"{WIKI_TAG}/{place.directory}", *tags_of(was, self._dialect)}
        if stray := [tag for tag in tags if pages.wiki_tags([tag]) and tag not in allowed]:
            raise Refused(
                f"The tag {quote(stray[0])} names another directory, and only the path may. "
                "Leave it out, or put it in backticks to mention it."
            )
        if pages.place_of(content, tags) != place:
            raise Refused(
                f"The result would not read as the page {quote(place.path)}. If the page has several "
                f"#{WIKI_TAG}/ tags, remove all but one first."
            )


def _check_arguments(item: PageChange) -> None:
    takes = _TAKES.get(item.action, _CONTENT)
    if extra := [name for name in (*_CONTENT, "new_path") if getattr(item, name) and name not in takes]:
        raise Refused(f"{item.action} takes no `{extra[0]}`. Make that change in an item of its own.")
    if item.action not in ("create", "delete") and all(getattr(item, name) is None for name in takes):
        raise Refused(f"{item.action} needs {' or '.join(f'`{name}`' for name in takes)}.")
    if item.action == "replace" and not item.revision:
        raise Refused("replace needs the `revision` from read_wiki_page. To add to a page, use append.")
    if item.body and item.body.isspace():
        raise Refused("`body` is only white space. Give text, or leave it out.")
