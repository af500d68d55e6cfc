"""Reading the wiki."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from attrs import evolve, frozen

from memos_mcp.errors import Refused
from memos_mcp.tasks.cursor import Cursor
from memos_mcp.tasks.finding import ranking
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.wiki import wiki_pages
from memos_mcp.tasks.wiki.wiki_pages import Page, page_of
from memos_mcp.tasks.writing.checks import in_profile
from memos_mcp.text import cel
from memos_mcp.text.pages import path_key
from memos_mcp.text.terms import fold


@frozen(kw_only=True)
class Listing:
    # Those not shown by earlier calls.
    pages: Sequence[Page]
    total: int
    directory: str | None
    # The directories in use, when the one asked for has no pages.
    directories: Sequence[str]
    # The keys of paths that several pages have.
    shared: frozenset[str]
    ranked: ranking.Ranked | None
    search: str
    previous: Cursor | None

    def cursor_after(self, shown: int) -> str:
        memos = [page.memo for page in self.pages[:shown]]
        return Cursor.after(memos, 0, self.previous).encode(self.search)


async def list_wiki_pages(
    session: Session,
    *,
    directory: str | None = None,
    query: Annotated[str | None, "Words or a question"] = None,
    cursor: str | None = None,
) -> Listing:
    """The wiki's tree with ids and aliases, or with query the most relevant pages."""
    search = f"{session.api.account.username} wiki {directory!r} {query!r}"
    previous = Cursor.decode(cursor, search) if cursor else None
    prefix = path_key(f"{directory or ''}/*").removesuffix("*")

    def inside(page: Page | None) -> bool:
        return page is not None and path_key(f"{page.place.directory}/*").startswith(prefix)

    ranked, directories = None, []
    if query and query.strip():
        words = cel.parse_query(query)
        if not words.wanted:
            raise Refused("`query` needs words to rank by. Add some, or leave it out for the whole tree.")
        selection = await wiki_pages.select_pages(session)
        selection = evolve(selection, checks=(*selection.checks, lambda memo: inside(page_of(memo))))
        ranked = await ranking.rank(session, selection, words)
        pages = [page for memo in ranked.memos if (page := page_of(memo))]
    else:
        everything = await wiki_pages.all_pages(session)
        pages = list(filter(inside, everything))
        directories = [] if pages else list(dict.fromkeys(page.place.directory for page in everything))
    by_id = {page.memo.id: page for page in pages}
    unseen = previous.unseen([page.memo for page in pages]) if previous else None
    return Listing(
        pages=pages if unseen is None else [by_id[memo.id] for memo in unseen],
        total=len(pages),
        directory=directory if prefix else None,
        directories=directories,
        shared=frozenset(key for key, n in Counter(page.place.key for page in pages).items() if n > 1),
        ranked=ranked,
        search=search,
        previous=previous,
    )


async def read_wiki_page(
    session: Session, *, page: Annotated[str | None, "Path, alias or id"] = None
) -> list[Page]:
    """Read a page and its revision. By default, the user's standing context in profile/."""
    pages = await wiki_pages.all_pages(session)
    if not page or not page.strip():
        return [each for each in pages if in_profile(each.memo.tags)]
    name = fold(page)
    found = (
        wiki_pages.at(pages, page)
        or [each for each in pages if name in map(fold, each.aliases)]
        or [each for each in pages if name == fold(each.place.title)]
    )
    if len(found) > 1:
        raise wiki_pages.ambiguous(page, [each.label for each in found])
    if not found:
        raise wiki_pages.missing(page, pages)
    return found
