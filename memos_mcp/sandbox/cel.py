"""A parser for the part of CEL that Memos filters use."""

import re
from typing import Any

from attrs import frozen

from .wire import Code, Refusal

TOKEN = re.compile(
    r"""\s*(?:
        (?P<raw>[rR](?:"[^"\n\r]*"|'[^'\n\r]*'))
      | (?P<string>"(?:[^"\\\n\r]|\\.)*"|'(?:[^'\\\n\r]|\\.)*')
      | (?P<number>[0-9]+)
      | (?P<sign>&&|\|\||[=!<>]=|[-+*!<>()\[\],.]|in\b)
      | (?P<name>[A-Za-z_]\w*)
      | (?P<stray>\S))""",
    re.VERBOSE | re.ASCII,
)
ESCAPE = re.compile(r"\\([xX][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-3][0-7]{2}|.)")
ESCAPED = dict(zip("abfnrtv\\\"'`?", "\a\b\f\n\r\t\v\\\"'`?", strict=True))
CONSTANTS = {"true": True, "false": False, "null": None}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
PRECEDENCE = [("||",), ("&&",), (*COMPARISONS, "in"), ("+", "-"), ("*",)]


@frozen
class Node:
    """`op` is an operator, a function, `.method` (the receiver comes first), `list`, `name` or `value`."""

    op: str
    args: tuple[Any, ...]


def bad_filter(reason: str) -> Refusal:
    return Refusal(Code.INVALID, f"invalid filter: {reason}")


def parse(source: str) -> Node:
    parser = _Parser(source)
    try:
        tree = parser.expression()
    except RecursionError:
        raise bad_filter("nested too deeply") from None
    if parser.tokens:
        raise bad_filter(f"unexpected {parser.tokens[-1][1]!r}")
    return tree


def _unescape(found: re.Match[str]) -> str:
    escape = found[1]
    if escape in ESCAPED:
        return ESCAPED[escape]
    if len(escape) > 1:
        point = int(escape, 8) if escape[0].isdigit() else int(escape[1:], 16)
        if point <= 0x10FFFF and not 0xD800 <= point <= 0xDFFF:
            return chr(point)
    raise bad_filter(f"bad escape {found[0]}")


class _Parser:
    def __init__(self, source: str) -> None:
        found = TOKEN.finditer(source)
        self.tokens = [(str(token.lastgroup), token[str(token.lastgroup)]) for token in found][::-1]

    def take(self, *signs: str) -> str:
        if self.tokens and self.tokens[-1][0] == "sign" and self.tokens[-1][1] in signs:
            return self.tokens.pop()[1]
        return ""

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise bad_filter(f"expected {sign!r}")

    def next(self) -> tuple[str, str]:
        if not self.tokens:
            raise bad_filter("unexpected end")
        return self.tokens.pop()

    def expression(self, level: int = 0) -> Node:
        if level == len(PRECEDENCE):
            return self.unary()
        tree = self.expression(level + 1)
        while sign := self.take(*PRECEDENCE[level]):
            # A run of && or || is one node, so that a long filter is not a deep one.
            left = tree.args if sign == tree.op and sign in ("&&", "||") else (tree,)
            tree = Node(sign, (*left, self.expression(level + 1)))
        return tree

    def unary(self) -> Node:
        if self.take("!"):
            return Node("!", (self.unary(),))
        if self.take("-"):
            return Node("-", (Node("value", (0,)), self.unary()))
        tree = self.primary()
        while self.take("."):
            method = self.next()[1]
            self.expect("(")
            tree = Node("." + method, (tree, *self.items(")")))
        return tree

    def primary(self) -> Node:
        if self.take("("):
            tree = self.expression()
            self.expect(")")
            return tree
        if self.take("["):
            return Node("list", self.items("]"))
        match self.next():
            case "string", text:
                return Node("value", (ESCAPE.sub(_unescape, text[1:-1]),))
            case "raw", text:
                return Node("value", (text[2:-1],))
            case "number", text:
                return Node("value", (int(text),))
            case "name", text if text in CONSTANTS:
                return Node("value", (CONSTANTS[text],))
            case "name", text:
                return Node(text + "()", self.items(")")) if self.take("(") else Node("name", (text,))
            case other:
                raise bad_filter(f"unexpected {other[1]!r}")

    def items(self, closing: str) -> tuple[Node, ...]:
        items: list[Node] = []
        while not self.take(closing):
            if items:
                self.expect(",")
            items.append(self.expression())
        return tuple(items)
