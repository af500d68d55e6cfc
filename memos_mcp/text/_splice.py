"""Putting whole lines into a memo so that neither they nor their neighbours change their meaning."""

import re
from collections.abc import Iterable

from memos_mcp.errors import Refused
from memos_mcp.text.markdown import Block, Document, parse

LIST_ITEM = r"[ \t]*(?:[-*+]|[0-9]{1,9}[.)])[ \t]"

Splice = tuple[int, int, str]


def newline_of(content: str) -> str:
    """The line end that most of the memo's lines have."""
    return "\r\n" if 2 * content.count("\r\n") > content.count("\n") else "\n"


def with_newline(text: str, newline: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", newline)


def line_start(content: str, position: int) -> int:
    return content.rfind("\n", 0, position) + 1


def line_end(content: str, position: int) -> int:
    """Where the next line starts."""
    return content.find("\n", position) + 1 or len(content)


def end_of_text(content: str, stop: int) -> int:
    """Where the blank lines begin that stand before `stop`, the start of a line or the end."""
    length = len(content[:stop].rstrip(" \t\r\n"))
    return line_end(content, length) if length else 0


def spliced(content: str, splices: Iterable[Splice]) -> str:
    """The memo with each `start:end` replaced by its text. Splices at one place keep their order."""
    parts: list[str] = []
    position = 0
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        parts += content[position:start], text
        position = end
    return "".join(parts) + content[position:]


def structure(document: Document) -> tuple[list[tuple[bool, int | None]], list[int]]:
    """What a change of tags must leave as it is."""
    return [(box.done, box.parent) for box in document.boxes], [one.level for one in document.headings]


def insert_lines(document: Document, at: int, text: str) -> str:
    """The memo with `text` as lines of their own at `at`, the start of a line or the memo's end."""
    content, newline = document.content, newline_of(document.content)
    before, after = content[:at], content[at:]
    text = with_newline(text, newline)
    next_line = after[: line_end(after, 0)]
    own_blocks = parse(text, document.dialect).blocks

    above = "" if not before or before.endswith("\n") else newline
    ends_a_line = not above and bool(before or after)
    if previous := _block_at(document, end_of_text(content, at) - 1):
        last_line = before[line_start(before, at - 1) :]
        if previous.closer:
            above += previous.closer + newline * 2
        elif last_line.strip(" \t\r\n") and not (
            _continues(previous, last_line, text) or _needs_no_gap(previous, text, next_line)
        ):
            above += newline

    below = newline if ends_a_line else ""
    if after.strip() and own_blocks:
        if own_blocks[-1].closer:
            below += own_blocks[-1].closer + newline
        if next_line.strip(" \t\r\n") and not _continues(own_blocks[-1], "", next_line):
            below += newline

    result = parse(before + above + text + below + after, document.dialect)
    _check(document, result, at, at + len(above))
    return result.content


def _block_at(document: Document, position: int) -> Block | None:
    return next((block for block in document.blocks if block.start <= position < block.end), None)


def _continues(block: Block, last_line: str, text: str) -> bool:
    """Whether `text` is the next item of a list or the next row of a table."""
    if block.kind == "list":
        return bool(re.match(LIST_ITEM, text))
    return block.kind == "text" and last_line.startswith("|") and text.startswith("|")


def _needs_no_gap(block: Block, text: str, next_line: str) -> bool:
    """Whether the memo sets no gap below `block`, and `text` reads the same without one."""
    if block.kind == "heading":
        return bool(next_line.strip())
    return block.kind == "text" and all(re.match(r"[-*+] \S", line) for line in (text, next_line))


def _check(old: Document, new: Document, at: int, text_start: int) -> None:
    host = _block_at(new, text_start)
    if host and host.kind == "html" and host.start < at:
        raise Refused(
            "The memo has an HTML block that is never closed, such as <!-- or <pre>, and it would hide "
            "whatever follows. Close it first."
        )
    if _landmarks(old, at, 0) != _landmarks(new, at, len(new.content) - len(old.content)):
        raise Refused(
            "That text would change which tags, tasks or headings Memos finds in the rest of the memo. "
            "Close any HTML block it opens, or put it somewhere else."
        )


def _landmarks(document: Document, at: int, added: int) -> list[int]:
    """Where the tags, boxes and headings lie, once `added` characters at `at` are taken out."""
    places = [one.start for one in document.tags] + [one.start for one in document.headings]
    places += [box.mark for box in document.boxes]
    return [place if place < at else place - added for place in places if not at <= place < at + added]
