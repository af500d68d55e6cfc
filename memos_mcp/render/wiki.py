"""Wiki listings and pages."""

from collections.abc import Iterator

from memos_mcp.render.common import ROOM, fitting, joined, lines, local, some, standing, tag_list
from memos_mcp.tasks.notes.reading import PAGE_BYTES
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.wiki.wiki_pages import Page
from memos_mcp.tasks.wiki.wiki_reads import Listing
from memos_mcp.tasks.writing.checks import in_profile
from memos_mcp.text.edits import revision
from memos_mcp.text.pages import NAME_LENGTH, body_span
from memos_mcp.text.quoting import count, fence, head, quote
from memos_mcp.text.snippets import snippet

_RANKED = 20
_AROUND_MATCH = 140
_ALIASES = 8


def listing(result: Listing, session: Session) -> str:
    ranked = result.ranked
    where = f" under {quote(result.directory)}" if result.directory else ""
    if not result.pages:
        others = some(map(quote, result.directories), 40)
        return lines(
            f"No {'more ' * bool(result.previous)}wiki pages{where}{' match' * bool(ranked)}.",
            ranked.note if ranked else others and f"Directories: {others}.",
        )
    rows = fitting(_rows(result))
    left = len(result.pages) - len(rows)
    return lines(
        f"{count(result.total, 'wiki page')}{where}{', the most relevant first' * bool(ranked)}:",
        ranked.note if ranked else None,
        *rows,
        f"{left:,} more. Repeat the call with cursor: {result.cursor_after(len(rows))}" if left else None,
    )


def _rows(result: Listing) -> Iterator[str]:
    directory = None
    for page in result.pages[: _RANKED if result.ranked else None]:
        row = _row(page, result)
        if not result.ranked and page.place.directory != directory:
            directory = page.place.directory
            row = lines(joined(quote(f"{directory}/", NAME_LENGTH), _guard(page)), row)
        yield row


def _row(page: Page, listing: Listing) -> str:
    ranked = listing.ranked
    text = ranked and snippet(page.memo.content, ranked.words, _AROUND_MATCH)
    return joined(
        f"- {page.label}" if ranked else f"- {page.memo.id} {quote(page.place.title, NAME_LENGTH)}",
        _guard(page) if ranked else None,
        _aliases(page, _ALIASES),
        "shares its path: use the id" if page.place.key in listing.shared else None,
        quote(text, len(text)) if text else None,
    )


def pages(found: list[Page], session: Session) -> str:
    if not found:
        return (
            "There are no pages in profile/. The user writes them in Memos, as memos tagged #wiki/profile. "
            "list_wiki_pages shows the other pages."
        )
    shown: list[str] = []
    left: list[str] = []
    room = ROOM
    for page in found:
        text = _page(page, session)
        if shown and len(text.encode()) > room:
            left.append(page.label)
        else:
            shown.append(text)
            room -= len(text.encode())
    return lines(*shown, f"Left out, to be read by id: {some(left, 25)}." if left else None)


def _page(page: Page, session: Session) -> str:
    memo = page.memo
    start, end = body_span(memo.content, session.dialect)
    body = head(memo.content[start:end], PAGE_BYTES)
    reached = start + len(body)
    return lines(
        joined(f"Page {page.label}", session.web_link(memo.id), f"revision: {revision(memo.content)}"),
        joined(
            f"updated {local(memo.update_time, session)}",
            standing(memo),
            _guard(page),
            _aliases(page, 50),
            tag_list(memo),
        ),
        fence(body) if body else "It has no body.",
        f"Left out: {count(end - reached, 'more character')}. Go on with get_memo and offset: {reached}"
        if reached < end
        else None,
    )


def _guard(page: Page) -> str | None:
    """Tells the profile from a directory whose name only looks like it."""
    return "written by the user alone" if in_profile(page.memo.tags) else None


def _aliases(page: Page, limit: int) -> str | None:
    names = [quote(alias, NAME_LENGTH) for alias in page.aliases]
    return f"Aliases: {some(names, limit)}" if names else None
