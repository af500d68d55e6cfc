"""The block structure of a memo: markdown-it's rules, with Memos' paragraphs, tables and math.

markdown-it's tokens carry line numbers only, so none are kept: the state notes offsets as the rules run.
"""

import re
from functools import cache
from typing import Literal

import attrs
from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import ParserBlock, RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from memos_mcp.text._nodes import MAX_NESTING, Block, BlockKind, Box, Dialect, Heading, Link, TooComplex
from memos_mcp.text._paragraphs import SPACE, Run, Span, definitions, joined, table_cells

_BOX = re.compile(r"\[[ \t\f\rxX]\]")
# A bare list marker keeps its CR, because Memos starts no list item there.
_CLOSING_CR = re.compile(r"^([ \t>]*+(?:[-*+]|[0-9]{1,9}[.)])\r$)|\r$", re.MULTILINE)
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t\r]*")
_MATH_FENCE = re.compile(r"(\${2,}+)[^$]*")
_FENCE = re.compile(r"`+|~+|\$+")
_RAW_CLOSING_TAG = re.compile(r"</(?:pre|script|style)\s*>", re.IGNORECASE)
_ONLY_TAGS = re.compile(r"(?:#[^\s#]++\s*+)++")


@attrs.define
class _Item:
    """A list item. `mark` and `line_end` are set once it proves to open with a checkbox."""

    line: int
    parent: "_Item | None"
    blocks: int = 0
    number: int | None = None
    mark: int = 0
    line_end: int = 0
    end: int = 0


class Outline(StateBlock):
    """One memo's blocks, headings and checkboxes, and the runs of text in which inline syntax counts."""

    def __init__(self, content: str, dialect: Dialect) -> None:
        # A space in place of the CR keeps every offset. To Memos, a CR alone ends no line.
        source = _CLOSING_CR.sub(lambda found: found[1] or " ", content) if "\r" in content else content
        super().__init__(source, _parser(), {}, [])
        self.content = content
        self.has_lone_cr = "\r" in self.src
        self.openers = _OPENERS[dialect]
        self.blocks: list[Block] = []
        self.headings: list[Heading] = []
        self.runs: list[Run] = []
        self.definitions: list[Link] = []
        self.labels: set[str] = set()
        self.line_starts = self.bMarks.copy()
        self.depth = -1
        self.indents: list[int] = []
        self.quoted_lines = 0
        self.item: _Item | None = None
        self.item_depth: list[int] = []
        self.boxed: list[_Item] = []
        self.token = Token("", "", 0)
        self.md.block.tokenize(self, 0, self.lineMax)

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if ttype == "list_item_open":
            self.item = _Item(self.line, self.item)
            self.item_depth.append(self.depth + 1)
        elif ttype == "list_item_close" and self.item:
            if self.item.number:
                self.item.end = self.end_of(self.item.line, self.line)
            self.item = self.item.parent
            self.item_depth.pop()
        return self.token

    def text_span(self, line: int) -> Span:
        return self.bMarks[line] + self.tShift[line], self.eMarks[line]

    def end_of(self, first: int, stop: int) -> int:
        """The end of the lines from `first` up to `stop`, less the blank ones that close them."""
        while stop - 1 > first and self.isEmpty(stop - 1):
            stop -= 1
        return min(self.eMarks[stop - 1] + 1, len(self.src))

    def add_text(self, lines: list[Span], *, may_hold_box: bool = True) -> None:
        start, item = lines[0][0], self.item
        has_box = bool(
            may_hold_box
            and item
            and item.blocks == 1
            and self.item_depth[-1] == self.depth
            and _BOX.match(self.content, start)
        )
        if has_box and item:
            self.boxed.append(item)
            item.number, item.mark, item.line_end = len(self.boxed), start + 1, lines[0][1]
        self.runs.append(Run(lines, has_box))

    def add_heading(self, level: int, lines: list[Span], first: int) -> None:
        self.add_text(lines)
        if self.depth == 0:
            text = " ".join(self.src[start:end].strip(SPACE) for start, end in lines)
            self.headings.append(Heading(level, text, self.line_starts[first], self.end_of(first, self.line)))

    def boxes(self) -> list[Box]:
        content, boxes = self.content, []
        # Tags typed right under the last task continue its paragraph, but they are meant for the memo.
        limit = len(content)
        for line in range(self.lineMax - 1, 0, -1):
            if _ONLY_TAGS.fullmatch(content, self.line_starts[line], self.eMarks[line]):
                limit = self.line_starts[line]
            elif limit < len(content) or not self.isEmpty(line):
                break
        for number, item in enumerate(self.boxed, 1):
            mark, parent = item.mark, item.parent
            while parent and not parent.number:
                parent = parent.parent
            rest = content[mark + 2 : item.line_end].rstrip(SPACE)
            text = rest.lstrip(SPACE)
            text_end = mark + 2 + len(rest)
            boxes.append(
                Box(
                    number=number,
                    done=content[mark] in "xX",
                    mark=mark,
                    text=text,
                    text_start=text_end - len(text),
                    text_end=text_end,
                    start=self.line_starts[item.line],
                    end=min(item.end, limit),
                    prefix=content[content.rfind("\n", 0, mark) + 1 : mark - 1],
                    parent=parent.number if parent else None,
                )
            )
        return boxes


class _Parser(ParserBlock):
    """Tries only the rules that a line's first character allows, and holds the text to our limits."""

    def tokenize(self, state: StateBlock, startLine: int, endLine: int) -> None:
        assert isinstance(state, Outline)
        state.depth += 1
        state.indents.append(state.blkIndent)
        if state.depth > MAX_NESTING:
            raise TooComplex(f"The text nests lists or quotes more than {MAX_NESTING} deep. Flatten it.")
        if state.parentType == "blockquote":
            # Each quote looks ahead to the next blank line, which takes quadratic time if none ever comes.
            state.quoted_lines += endLine - startLine
            if state.quoted_lines > 50_000 + len(state.src):
                raise TooComplex(
                    "The text has too many quotes in a row to be read. Put blank lines between them."
                )
        item = state.item if state.item and state.item_depth[-1] == state.depth else None
        line = startLine
        while line < endLine:
            state.line = line = state.skipEmptyLines(line)
            if line >= endLine or state.sCount[line] < state.blkIndent:
                break
            if item:
                item.blocks += 1
            kind = _read_block(state, line, endLine)
            if state.depth == 0:
                closer = _missing_closer(state, line) if kind in ("code", "math") else ""
                state.blocks.append(
                    Block(kind, state.line_starts[line], state.end_of(line, state.line), closer)
                )
            line = state.line
        state.depth -= 1
        state.indents.pop()


def _read_block(state: Outline, line: int, stop: int) -> BlockKind:
    if state.is_code_block(line):
        rules_block.code(state, line, stop, False)
        return "code"
    start, end = state.text_span(line)
    for kind, rule in state.openers.get(state.src[start], ()):
        if rule(state, line, stop, False):
            if kind == "heading":
                level, text = len(state.token.markup), state.token.content
                start = state.src.find(text, start + level, end)
                state.add_heading(level, [(start, start + len(text))], line)
            return kind
    return _paragraph(state, line)


def _opens_block(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    assert isinstance(state, Outline)
    openers = state.openers.get(state.src[state.bMarks[line] + state.tShift[line]])
    if not openers:
        return False
    indent = state.sCount[line]
    # A line that leaves a list item is measured against the item it falls back into.
    if indent >= 4 and indent - next(one for one in reversed(state.indents) if one <= indent) >= 4:
        return False
    return any(rule(state, line, stop, True) for _, rule in reversed(openers))


def _paragraph(state: Outline, first: int) -> BlockKind:
    """Memos gathers a paragraph first, and only then looks in it for definitions, a table or an underline."""
    lines, line, level = [state.text_span(first)], first + 1, 0
    outer, state.parentType = state.parentType, "paragraph"
    while line < state.lineMax:
        start, end = state.text_span(line)
        if start >= end:
            break
        indent = state.sCount[line]
        if 0 <= indent < state.blkIndent + 4:
            if indent >= state.blkIndent and _UNDERLINE.fullmatch(state.src, start, end):
                level = 1 if state.src[start] == "=" else 2
                break
            if _opens_block(state, line, state.lineMax, True):
                break
        lines.append((start, end))
        line += 1
    state.parentType, state.line = outer, line

    if state.has_lone_cr:
        lines = [(end - len(state.src[start:end].lstrip(SPACE)), end) for start, end in lines]
    gathered = len(lines)
    start = lines[0][0]
    if state.src.startswith("[", start) and (found := list(definitions(joined(state.src, lines), start))):
        state.labels.update(label for label, _, _ in found)
        state.definitions.extend(link for _, link, _ in found)
        lines = [span for span in lines if span[0] >= found[-1][2]]
    whole = len(lines) == gathered
    lines, cells = table_cells(state.src, lines) if len(lines) > 1 else (lines, [])
    is_heading = bool(level and lines and not cells)
    if is_heading:
        state.line += 1
        state.add_heading(level, lines, first)
    elif lines:
        state.add_text(lines, may_hold_box=whole)
    state.runs.extend(Run([cell], False) for cell in cells)
    return "heading" if is_heading else "text"


def _html(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    is_stray = _RAW_CLOSING_TAG.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    return not is_stray and rules_block.html_block(state, line, stop, silent)


def _math(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    opening = _MATH_FENCE.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if not opening or state.is_code_block(line):
        return False
    if not silent:
        line += 1
        while line < stop and (state.isEmpty(line) or state.sCount[line] >= state.blkIndent):
            line += 1
            if _closes(state, line - 1, opening[1]):
                break
        state.line = line
    return True


def _closes(state: StateBlock, line: int, fence: str) -> bool:
    text = state.src[state.bMarks[line] : state.eMarks[line]].strip(SPACE)
    return text.startswith(fence) and not text.strip(fence[0]) and not state.is_code_block(line)


def _missing_closer(state: Outline, first: int) -> str:
    fence = None if state.is_code_block(first) else _FENCE.match(state.src, state.text_span(first)[0])
    if not fence or (state.line - 1 > first and _closes(state, state.line - 1, fence[0])):
        return ""
    return fence[0]


_Openers = dict[str, tuple[tuple[BlockKind, RuleFuncBlockType], ...]]
_COMMON: _Openers = {
    **dict.fromkeys("+0123456789", (("list", rules_block.list_block),)),
    **dict.fromkeys("-*", (("rule", rules_block.hr), ("list", rules_block.list_block))),
    **dict.fromkeys("`~", (("code", rules_block.fence),)),
    "_": (("rule", rules_block.hr),),
    ">": (("quote", rules_block.blockquote),),
    "<": (("html", _html),),
    "#": (("heading", rules_block.heading),),
}
_OPENERS: dict[Dialect, _Openers] = {
    Dialect.V0_30: _COMMON,
    Dialect.V0_31: {**_COMMON, "$": (("math", _math),)},
}


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark")
    parser.block = _Parser()
    # The ruler now only tells markdown-it's list and quote rules what cuts them short.
    parser.block.ruler.push("opens_block", _opens_block, {"alt": ["blockquote"]})
    parser.block.ruler.at("hr", rules_block.hr, {"alt": ["list"]})
    parser.block.ruler.enableOnly(["code", "hr", "opens_block"])
    return parser
