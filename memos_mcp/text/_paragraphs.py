"""What Memos finds in a paragraph once it has gathered its lines: link definitions, then a table."""

import re
from collections.abc import Iterator
from itertools import pairwise

import attrs
from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from memos_mcp.text._nodes import Link

SPACE = " \t\r\n"
LABEL = r"\[((?:[^\[\]\\]|\\[\s\S]){0,999}+)\]"

_DEFINITION = re.compile(rf"[ \t\n]*+{LABEL}:[ \t\n]*+")
_GAP = re.compile(r"[ \t\r\n]*")
_LINE_END = re.compile(r"[ \t\r]*+(?:\n|\Z)")
_DELIMITER_ROW = re.compile(r"(?!-+$)\|?(?:\s*+:?-++:?\s*+(?:\||$))++\s*+")
_PIPE = re.compile(r"(?<!\\)\|")

Span = tuple[int, int]


@attrs.define
class Run:
    """Lines that are read as one stretch of inline text: a paragraph, a heading or a table cell."""

    lines: list[Span]
    has_box: bool


def joined(source: str, lines: list[Span]) -> str:
    """The lines as one text. Quote marks between them become spaces, so that offsets still hold."""
    parts = [source[lines[0][0] : lines[0][1]]]
    parts += (" " * (start - above - 1) + source[start:end] for (_, above), (start, end) in pairwise(lines))
    return "\n".join(parts)


def skip_space(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def destination(text: str, start: int, offset: int, *, is_image: bool = False) -> tuple[Link, int] | None:
    """The link destination at `start`, and where it ends. `offset` is where `text` lies in the memo."""
    found = parseLinkDestination(text, start, len(text))
    if not found.ok:
        return None
    angle = text[start] == "<"
    return Link(found.str, offset + start + angle, offset + found.pos - angle, is_image), found.pos


def title_end(text: str, position: int) -> int | None:
    """Where the link title ends that follows `position`, after some white space."""
    start = skip_space(text, position)
    title = parseLinkTitle(text, start, len(text))
    return title.pos if title.ok and start > position else None


def definitions(text: str, offset: int) -> Iterator[tuple[str, Link, int]]:
    """The label, destination and end of each `[label]: destination` that opens the text."""
    position = 0
    while (opening := _DEFINITION.match(text, position)) and opening[1].strip():
        if not (found := destination(text, opening.end(), offset)):
            return
        link, end = found
        after_title = title_end(text, end)
        closing = (after_title and _LINE_END.match(text, after_title)) or _LINE_END.match(text, end)
        if not closing:
            return
        position = closing.end()
        yield normalizeReference(opening[1]), link, offset + position


def table_cells(source: str, lines: list[Span]) -> tuple[list[Span], list[Span]]:
    """Split a paragraph into the lines above its table and the table's cells. Surplus cells are dropped."""
    for index, (start, end) in enumerate(lines):
        if index and _DELIMITER_ROW.fullmatch(source, start, end):
            width = len(_cells(source, start, end))
            if len(_cells(source, *lines[index - 1])) > width:
                break
            rows = [lines[index - 1], *lines[index + 1 :]]
            return lines[: index - 1], [cell for row in rows for cell in _cells(source, *row)[:width]]
    return lines, []


def _cells(source: str, start: int, end: int) -> list[Span]:
    end = start + len(source[start:end].rstrip(SPACE))
    start += source.startswith("|", start, end)
    end -= source.endswith("|", start, end)
    pipes = [pipe.start() for pipe in _PIPE.finditer(source, start, end)]
    return [(left + 1, right) for left, right in pairwise([start - 1, *pipes, end]) if left + 1 < end]
