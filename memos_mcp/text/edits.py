"""Appending to, prepending to and replacing in a memo's text. No byte outside the edit changes."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice

from memos_mcp.errors import Refused
from memos_mcp.text._splice import (
    LIST_ITEM,
    end_of_text,
    insert_lines,
    line_end,
    line_start,
    newline_of,
    with_newline,
)
from memos_mcp.text.markdown import Dialect, Document, Heading, parse, title
from memos_mcp.text.quoting import quote
from memos_mcp.text.tags import closing_tags
from memos_mcp.text.terms import fold

__all__ = ["append", "newline_of", "prepend", "replace", "revision"]

_CANDIDATES = 5
_HEADINGS_LISTED = 20


def revision(content: str) -> str:
    """A short hash of the exact text. It opens with a letter, so that no client takes it for a number."""
    return "r" + hashlib.sha256(content.encode("utf-8", "surrogatepass")).hexdigest()[:9]


def append(content: str, text: str, dialect: Dialect, *, heading: str | None = None) -> str:
    """Add lines at the end of the memo or of a section, but above a closing line of tags."""
    document = parse(content, dialect)
    stop = _section(document, heading)[1] if heading else len(content)
    closing = closing_tags(content, dialect)
    at = end_of_text(content, stop if closing is None else min(stop, closing))
    return insert_lines(document, at, _lines(text))


def prepend(content: str, text: str, dialect: Dialect, *, heading: str | None = None) -> str:
    """Add lines at the top of the memo or of a section. A memo's title stays above them."""
    document, text = parse(content, dialect), _lines(text)
    start = _section(document, heading)[0].end if heading else 0
    if not heading or start == _title_end(document, text):
        start = _after_aliases(document, _title_end(document, text))
    following = next((block.start for block in document.blocks if block.start >= start), start)
    return insert_lines(document, following, text)


def replace(
    content: str,
    old_text: str,
    text: str,
    dialect: Dialect,
    *,
    replace_all: bool = False,
    heading: str | None = None,
) -> tuple[str, int]:
    """The memo with `old_text` replaced, and how many times it was. LF and CRLF match each other."""
    if not old_text:
        raise Refused("old_text is empty. Give the exact text to change, as get_memo shows it.")
    start, stop = 0, len(content)
    if heading:
        found, stop = _section(parse(content, dialect), heading)
        start = found.end
    scope, where = content[start:stop], f"the section {quote(heading)}" if heading else "the memo"
    plain, wanted = with_newline(scope, "\n"), with_newline(old_text, "\n")
    places = _places(plain, wanted, step=len(wanted) if replace_all else 1)
    if not replace_all:
        places = list(islice(places, _CANDIDATES + 1))
        if len(places) > 1:
            raise Refused(_ambiguous(plain, places, where, first_line=content.count("\n", 0, start) + 1))
    # Where each CR was dropped, to find the way back from `plain` to `scope`.
    dropped = [found.start() - index for index, found in enumerate(re.finditer("\r\n", scope))]
    kept, position = [], 0
    for place in places:
        end = place + len(wanted)
        kept.append(scope[position : place + bisect_left(dropped, place)])
        position = end + bisect_left(dropped, end)
    if not kept:
        raise Refused(_missing(plain, wanted, where))
    edited = with_newline(text, newline_of(content)).join([*kept, scope[position:]])
    return content[:start] + edited + content[stop:], len(kept)


def _lines(text: str) -> str:
    """The text without blank lines around it: the gaps are ours to set."""
    if not text.strip():
        raise Refused("text is empty. Give the text to add.")
    first = line_start(text, len(text) - len(text.lstrip(" \t\r\n")))
    return text[first : end_of_text(text, len(text))].rstrip("\r\n")


def _title_end(document: Document, text: str) -> int:
    """The end of the memo's title: a level-1 heading, or the one line above a task list that `text` joins."""
    if not document.blocks:
        return 0
    content, (first, *others) = document.content, document.blocks
    if first.kind == "heading" and document.headings[0].level == 1:
        return first.end
    if content.startswith("\ufeff# "):
        return line_end(content, 0)
    is_name = first.kind == "heading" or (
        first.kind == "text" and first.end == line_end(content, first.start)
    )
    names_list = is_name and others and others[0].kind == "list" and document.boxes
    return first.end if names_list and re.match(LIST_ITEM, text) else 0


def _after_aliases(document: Document, title_end: int) -> int:
    """A wiki page's aliases belong to its title."""
    aliases = re.compile(r"\s*+aliases[:：].*\n?", re.IGNORECASE).match(document.content, title_end)
    return aliases.end() if aliases and title_end else title_end


def _section(document: Document, name: str) -> tuple[Heading, int]:
    """The heading of that name, and where its section ends. Sections of lower rank are part of it."""
    headings = document.headings
    marks = re.match(r"\s*([#＃]*)", name)
    level, bare = (len(marks[1]), name[marks.end() :]) if marks else (0, name)
    exact = [one for one in headings if fold(one.text) in (fold(name), fold(bare))]
    matches = exact or [one for one in headings if fold(_without_marks(one.text)) == fold(bare)]
    matches = [one for one in matches if one.level == level] or matches
    matches = [one for one in matches if one.text == bare.strip()] or matches
    if not headings:
        raise Refused(f"The memo has no headings, so none is {quote(name)}. Leave heading out.")
    if not matches:
        raise Refused(f"The memo has no heading {quote(name)}. It has: {_listed(document, headings)}.")
    if len(matches) > 1:
        raise Refused(
            f"{len(matches)} headings match {quote(name)}: {_listed(document, matches)}. Give it with its "
            "# marks if they differ, or else replace some text that only that section has."
        )
    found = matches[0]
    later = (one.start for one in headings if one.start > found.start and one.level <= found.level)
    return found, next(later, len(document.content))


def _without_marks(text: str) -> str:
    return " ".join(word for word in title(f"# {text}").split() if not word.startswith("#")).rstrip(":：")


def _listed(document: Document, headings: list[Heading]) -> str:
    shown = []
    for one in headings[:_HEADINGS_LISTED]:
        number = document.content.count("\n", 0, one.start) + 1
        shown.append(f"{quote('#' * one.level + ' ' + one.text)} (line {number})")
    more = len(headings) - len(shown)
    return ", ".join(shown) + (f" and {more} more" if more else "")


def _places(text: str, wanted: str, *, step: int) -> Iterable[int]:
    place = text.find(wanted)
    while place >= 0:
        yield place
        place = text.find(wanted, place + step)


def _ambiguous(text: str, places: list[int], where: str, *, first_line: int) -> str:
    shown = []
    for place in places[:_CANDIDATES]:
        excerpt = text[max(line_start(text, place), place - 30) : line_end(text, place)].rstrip("\n")
        number = first_line + text.count("\n", 0, place)
        shown.append(f"{quote(excerpt)} (line {number})")
    times = f"more than {_CANDIDATES}" if len(places) > _CANDIDATES else len(places)
    return (
        f"old_text matches {times} times in {where}: {', '.join(shown)}. "
        "Add some of the text around the one you mean, or set replace_all."
    )


def _missing(text: str, wanted: str, where: str) -> str:
    from difflib import get_close_matches

    lines = [line for line in wanted.split("\n") if line.strip()] or [wanted]
    probe = fold(next((line for line in lines[:50] if line not in text), lines[0])[:80])
    # Pieces of lines, and a bounded number of them: difflib takes quadratic time.
    pieces = {
        fold(piece): piece
        for line in text[:50_000].split("\n")
        for at in range(0, max(1, len(line) - 40), 40)
        if (piece := line[at : at + 80]).strip()
    }
    near = [key for key in pieces if probe and probe in key] or get_close_matches(probe, pieces, cutoff=0.4)
    hint = f" Nearest: {', '.join(quote(pieces[key]) for key in near[:3])}." if near else ""
    return f"old_text is not in {where}.{hint} It must match exactly, spaces and letter case included."
