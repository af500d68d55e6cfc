"""Tags and link destinations in a run of inline text.

One pass from left to right, as Memos makes it, with markdown-it's rules for code, HTML and emphasis.
Its link rule is not used: that looks ahead from each `[`, and gives up silently on deep brackets.
"""

import re
from bisect import bisect_left
from functools import cache, cached_property

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline.balance_pairs import processDelimiters
from markdown_it.rules_inline.state_inline import Delimiter, StateInline

from memos_mcp.text import _addresses
from memos_mcp.text._nodes import Dialect, Link, Tag
from memos_mcp.text._paragraphs import LABEL, Span, destination, skip_space, title_end
from memos_mcp.text._tag_grammar import read_name

_ESCAPE = r"\\[!-/:-@\[-`{-~]"
_SYNTAX = rf"{_ESCAPE}|!?\[|[]`<*_~]"
_TRIGGERS = {
    Dialect.V0_30: re.compile(rf"{_SYNTAX}|#|{_addresses.START_0_30}"),
    Dialect.V0_31: re.compile(rf"{_SYNTAX}|\$|{_addresses.START_0_31}"),
}
_HASH = re.compile(rf"{_ESCAPE}|&#[0-9]{{1,7}};|&#[xX][0-9a-fA-F]{{1,6}};|#")
_LABEL = re.compile(LABEL)
_DOLLARS = re.compile(r"\$+")
_AUTOLINK = re.compile(r"<[a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^<>\x00-\x20]*+>|<" + _addresses.EMAIL_0_30 + ">")


class Inline(StateInline):
    """The tags and links of `text`, which lies at `offset` in a memo that defines the link `labels`."""

    def __init__(self, text: str, offset: int, dialect: Dialect, labels: set[str], *, has_box: bool) -> None:
        super().__init__(text, _parser(), {}, [])
        self.offset, self.dialect, self.labels = offset, dialect, labels
        self.tags: list[Tag] = []
        self.links: list[Link] = []
        self.hidden: list[Span] = []
        self.brackets: list[Span] = []
        self.last_link = -1
        self.node_end = position = 3 if has_box else 0
        while trigger := _TRIGGERS[dialect].search(text, position):
            end = self._read(trigger.start(), trigger[0])
            if end:
                self.node_end = end
            position = end or max(trigger.end(), self.pos)
        if dialect is Dialect.V0_31:
            self._find_tags_in_what_is_left()

    def _read(self, start: int, sign: str) -> int | None:
        """Read the construct that `sign` opens. Returns its end, or None if it proves to be plain text."""
        self.pos = start
        match sign:
            case "#":
                return self._tag(self.src, start)
            case "[" | "![":
                self.brackets.append((start, start + len(sign)))
                return start + len(sign)
            case "]":
                return self._close_bracket(start)
            case "*" | "_" | "~":
                return self._emphasis(start, sign)
            case "`":
                rules_inline.backtick(self, True)
                return self._hide(start, self.pos) if self.src[start : self.pos].strip("`") else self.pos
            case "<":
                if autolink := _AUTOLINK.match(self.src, start):
                    return self._hide(start, autolink.end())
                return self._hide(start, self.pos) if rules_inline.html_inline(self, True) else None
            case "$":
                return self._math(start)
        return None if sign[0] == "\\" else self._address(start)

    def _hide(self, start: int, end: int) -> int:
        while self.hidden and self.hidden[-1][0] >= start:
            self.hidden.pop()
        self.hidden.append((start, end))
        return end

    def _tag(self, text: str, start: int) -> int | None:
        name, end = read_name(text, start + 1, self.dialect)
        if not name:
            return None
        self.tags.append(Tag(name, self.offset + start, self.offset + end))
        return end

    def _emphasis(self, start: int, sign: str) -> int | None:
        run = self.scanDelims(start, sign != "_")
        self.pos = start + run.length
        if sign == "~" and run.length > 2:
            return None
        for position in range(start, self.pos):
            self.delimiters.append(
                Delimiter(ord(sign), run.length, position, -1, run.can_open, run.can_close)
            )
        return self.pos

    def _address(self, start: int) -> int | None:
        if self.brackets or not (start == self.node_end or self.src[start - 1] in " \n*_~("):
            return None
        if self.dialect is Dialect.V0_30:
            return _addresses.end_0_30(self.src, start)
        # What is in the address is no syntax, yet only a sound host name makes it a link that hides tags.
        end = _addresses.end_0_31(self.src, start)
        return self._hide(start, end) if end and _addresses.has_sound_host(self.src, start) else end

    def _close_bracket(self, close: int) -> int | None:
        if not self.brackets:
            return None
        start, label_start = self.brackets.pop()
        is_image = self.src[start] == "!"
        if not is_image and self.last_link > start:
            return None
        end = self._inline_target(close + 1, is_image) or self._reference(label_start, close)
        if not end:
            return None
        if not is_image:
            self.last_link = close
        while self.tags and self.tags[-1].start > self.offset + start:
            self.tags.pop()
        while self.delimiters and self.delimiters[-1].token > start:
            self.delimiters.pop()
        return self._hide(start, end)

    def _inline_target(self, position: int, is_image: bool) -> int | None:
        if not self.src.startswith("(", position):
            return None
        position = skip_space(self.src, position + 1)
        found = destination(self.src, position, self.offset, is_image=is_image)
        if found:
            position = skip_space(self.src, title_end(self.src, found[1]) or found[1])
        if not self.src.startswith(")", position):
            return None
        if found:
            self.links.append(found[0])
        return position + 1

    def _reference(self, label_start: int, close: int) -> int | None:
        if not self.labels:
            return None
        second = _LABEL.match(self.src, close + 1)
        label = (
            second if second and second[1].strip() else _LABEL.fullmatch(self.src, label_start - 1, close + 1)
        )
        if not label or normalizeReference(label[1]) not in self.labels:
            return None
        return second.end() if second else close + 1

    @cached_property
    def _dollar_runs(self) -> dict[int, list[int]]:
        runs: dict[int, list[int]] = {}
        for run in _DOLLARS.finditer(self.src):
            runs.setdefault(len(run[0]), []).append(run.start())
        return runs

    def _math(self, start: int) -> int | None:
        text = self.src
        while text.startswith("$", self.pos):
            self.pos += 1
        length = self.pos - start
        closers = self._dollar_runs.get(length, [])
        index = bisect_left(closers, self.pos)
        if index == len(closers):
            return None
        close = closers[index]
        is_price = (
            text[start + 1].isspace()
            or text[close - 1].isspace()
            or "0" <= text[close + 1 : close + 2] <= "9"
        )
        return None if length == 1 and is_price else self._hide(start, close + length)

    def _find_tags_in_what_is_left(self) -> None:
        """From 0.31 on, tags are sought last, in the text that no other syntax has claimed."""
        processDelimiters(self, self.delimiters)
        pairs = [(one.token, self.delimiters[one.end].token) for one in self.delimiters if one.end >= 0]
        text = _addresses.masked(self.src, self.hidden + [(at, at + 1) for pair in pairs for at in pair])
        text = _addresses.without_addresses(text, self.src, at_top=self.offset == 0)
        position = 0
        while found := _HASH.search(text, position):
            position = (found[0] == "#" and self._tag(text, found.start())) or found.end()


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark")
