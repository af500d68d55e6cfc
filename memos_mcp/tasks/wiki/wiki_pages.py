"""Which memos are wiki pages, and at which paths."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress

from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.errors import Refused
from memos_mcp.tasks.finding.filters import Filters, Selection, select
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.writing.checks import in_profile
from memos_mcp.text import cel
from memos_mcp.text.pages import WIKI_TAG, Place, aliases_of, path_key, place_of
from memos_mcp.text.quoting import quote
from memos_mcp.text.refs import memo_id
from memos_mcp.text.tags import tags_of
from memos_mcp.text.terms import fold

_CANDIDATES = 8


@frozen
class Page:
    memo: Memo
    place: Place

    @property
    def aliases(self) -> list[str]:
        return aliases_of(self.memo.content)

    @property
    def label(self) -> str:
        return f"{self.memo.id} {quote(self.place.path, 300)}"


def page_of(memo: Memo) -> Page | None:
    place = _place(memo.content, memo.tags)
    return Page(memo, place) if place else None


def is_page(memo: Memo) -> bool:
    return page_of(memo) is not None


async def select_pages(session: Session) -> Selection:
    """The caller's own active memos that may be pages."""
    # Newer releases match tags by letter case, and someone may have typed #Wiki/.
    tagged = cel.any_of(cel.has_tag(WIKI_TAG), cel.contains(f"#{WIKI_TAG}/"))
    return (await select(session, Filters())).narrow(tagged)


async def all_pages(session: Session) -> list[Page]:
    """In the order of the tree."""
    pages = [page async for memo in (await select_pages(session)).scan() if (page := page_of(memo))]
    return sorted(pages, key=lambda p: (fold(p.place.directory).split("/"), p.place.key, p.memo.id))


def lock_paths(session: Session) -> AbstractAsyncContextManager[None]:
    """Hold this from reading which paths are taken until one has been."""
    return session.writes.lock_name("#wiki")


async def clashes(session: Session, rewritten: Mapping[str, str]) -> list[str]:
    """The paths that pages would come to share if these memos, by id, had these texts."""
    moved = {memo: _place(text, tags_of(text, session.dialect)) for memo, text in rewritten.items()}
    if not any(moved.values()):
        return []
    before = {page.memo.id: page.place for page in await all_pages(session)}
    sharing: defaultdict[str, dict[str, Place]] = defaultdict(dict)
    for memo, place in (before | moved).items():
        if place:
            sharing[place.key][memo] = place
    return [
        f"{quote(next(iter(group.values())).path)} ({' and '.join(group)})"
        for group in sharing.values()
        # Pages that shared a path before are not made worse by moving together.
        if len({before[memo].key if memo in before else memo for memo in group}) > 1
    ]


def at(pages: Iterable[Page], ref: str) -> list[Page]:
    """The pages with that path, or else the one with that id."""
    key, listed = path_key(ref), list(pages)
    return [page for page in listed if page.place.key == key] or [
        page for page in listed if page.memo.id == as_id(ref)
    ]


def as_id(ref: str) -> str | None:
    with suppress(Refused):
        return memo_id(ref)
    return None


def ambiguous(ref: str, labels: Sequence[str]) -> Refused:
    listed = ", ".join(labels[:_CANDIDATES])
    return Refused(f"{len(labels):,} pages answer to {quote(ref)}. Give the id of one: {listed}.")


def missing(ref: str, pages: Sequence[Page]) -> Refused:
    from difflib import get_close_matches

    name = path_key(ref).rpartition("/")[2][:100]
    labels = {
        known: page.label for page in pages for known in map(fold, (page.place.title[:100], *page.aliases))
    }
    close = [known for known in labels if name and name in known] + get_close_matches(name, labels)
    nearest = list(dict.fromkeys(labels[known] for known in close))[:_CANDIDATES]
    hint = f"Nearest: {', '.join(nearest)}." if nearest else "list_wiki_pages shows what there is."
    return Refused(f"You have no active wiki page {quote(ref)}. {hint}")


def _place(content: str, tags: Sequence[str]) -> Place | None:
    if in_profile(tags):
        return place_of(content, [tag for tag in tags if in_profile([tag])])
    place = place_of(content, tags)
    # A tag that only looks like the profile's is not guarded, so it must not answer to a path there.
    return None if place and in_profile([f"{WIKI_TAG}/{place.key}"]) else place
