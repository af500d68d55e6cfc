"""A memo's tags, checkboxes, headings and links, found where Memos itself finds them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from memos_mcp.text._flat import flat_boxes
from memos_mcp.text._nodes import MAX_NESTING, Block, Box, Dialect, Heading, Link, Tag, TooComplex

if TYPE_CHECKING:
    from memos_mcp.text._blocks import Outline
    from memos_mcp.text._inline import Inline

__all__ = [
    "MAX_NESTING",
    "TITLE_LENGTH",
    "Block",
    "Box",
    "Dialect",
    "Document",
    "Heading",
    "Link",
    "Tag",
    "TooComplex",
    "parse",
    "title",
]

TITLE_LENGTH = 80


class Document:
    """A memo's Markdown. Each part is parsed when first asked for, and may then raise `TooComplex`."""

    def __init__(self, content: str, dialect: Dialect) -> None:
        self.content = content
        self.dialect = dialect

    @cached_property
    def tags(self) -> list[Tag]:
        return [tag for inline in self._inlines_with("#") for tag in inline.tags]

    @cached_property
    def boxes(self) -> list[Box]:
        if "[" not in self.content:
            return []
        flat = flat_boxes(self.content)
        return self._outline.boxes() if flat is None else flat

    @property
    def headings(self) -> list[Heading]:
        return self._outline.headings

    @property
    def blocks(self) -> list[Block]:
        return self._outline.blocks

    @cached_property
    def links(self) -> list[Link]:
        """The destinations of links, images and link definitions, in order. Bare addresses are left out."""
        if "]" not in self.content:
            return []
        found = [link for inline in self._inlines_with("](") for link in inline.links]
        return sorted(found + self._outline.definitions, key=lambda link: link.start)

    @cached_property
    def _outline(self) -> "Outline":
        from memos_mcp.text._blocks import Outline

        return Outline(self.content, self.dialect)

    def _inlines_with(self, sign: str) -> Iterator["Inline"]:
        if sign not in self.content:
            return
        from memos_mcp.text._inline import Inline
        from memos_mcp.text._paragraphs import joined

        outline = self._outline
        for run in outline.runs:
            start, end = run.lines[0][0], run.lines[-1][1]
            if outline.src.find(sign, start, end) >= 0:
                text = joined(outline.src, run.lines)
                yield Inline(text, start, self.dialect, outline.labels, has_box=run.has_box)


def parse(content: str, dialect: Dialect) -> Document:
    return Document(content, dialect)


def title(content: str) -> str:
    """A short name for a memo: its first line of words, without Markdown's marks. It parses nothing."""
    fallback = ""
    for line in content[:2000].lstrip("\ufeff").splitlines():
        if re.fullmatch(r"\s*(?:(?:```|~~~).*|[-=*_$|:\s]*)", line):
            continue
        text = _without_marks(line)
        if not all(word.startswith("#") for word in text.split()):
            return _shortened(text)
        fallback = fallback or text
    return _shortened(fallback)


def _without_marks(line: str) -> str:
    """An export names every memo, so each search is spared where its sign is absent."""
    opening = re.match(
        r"(?:\s*(?:>|(?:[-*+]|\d{1,9}[.)])\s))*\s*(?:#{1,6}(?:\s|$))?(?:\[[ xX]\](?!\())?", line
    )
    text = line[opening.end() :] if opening else line
    if "](" in text:
        text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    if "*" in text or "_" in text or "~~" in text or "`" in text:
        text = re.sub(
            r"(?<![^\W_])(\*{1,3}|_{1,3}|~~|`{1,3})(?=\S)(.{1,200}?)(?<=\S)\1(?![^\W_])", r"\2", text
        )
    text = " ".join(text.split())
    return re.sub(r" #+$", "", text) if text.endswith("#") else text


def _shortened(text: str) -> str:
    return text if len(text) <= TITLE_LENGTH else text[: TITLE_LENGTH - 1].rstrip() + "…"
