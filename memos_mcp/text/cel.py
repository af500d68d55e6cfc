"""Building Memos' CEL filters. Each function gives a clause that can stand anywhere; "" matches all."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.text.quoting import quote

_OPENING = {")": "(", "]": "[", "}": "{"}
_TOKEN = r"""(?xs)
    (?P<comment> //[^\n]* )
  | [rR] (?: \"{3}.*?\"{3} | '{3}.*?'{3} | "(?!"")[^"\r\n]*" | '(?!'')[^'\r\n]*' )
  | \"{3}(?:\\.|[^\\])*?\"{3} | '{3}(?:\\.|[^\\])*?'{3}
  | "(?!"")(?:\\.|[^\\"\r\n])*" | '(?!'')(?:\\.|[^\\'\r\n])*'
  | (?P<unclosed> [rR]?["'] | ` )
  | [bB](?=[rR]["']) | \w+ | .
"""
_TERM = r"""(?x)
    (?P<minus> [-－−] (?=[^\s\-－−]) )?
    (?: ["＂“”„] (?P<phrase>[^"＂“”„]*) ["＂“”] | 「(?P<bracketed>[^「」]*)」 | (?P<word>\S+) )
"""


def literal(text: str) -> str:
    # SQLite ends a pattern at NUL, which would then match more than was asked.
    if re.search("[\0\ud800-\udfff]", text):
        raise Refused("The search text holds a NUL or half of a surrogate pair. Remove it and try again.")
    return json.dumps(text, ensure_ascii=False)


def all_of(*clauses: str) -> str:
    return _join(" && ", [clause for clause in clauses if clause])


def any_of(*clauses: str) -> str:
    return _join(" || ", clauses) if all(clauses) else ""


def negate(clause: str) -> str:
    return f"!({clause})"


def contains(word: str) -> str:
    return f"content.contains({literal(word)})"


def has_tag(tag: str) -> str:
    """The tag or a child of it. 0.30 also matches other letter cases, and anything for `_`.

    `"a" in tags` would miss children in memos last saved before 0.31, and its negation untagged memos.
    """
    return any_of(
        f"tags.exists(t, t == {literal(tag)})", f"tags.exists(t, t.startsWith({literal(tag + '/')}))"
    )


def created_by(username: str) -> str:
    return f"creator == {literal('users/' + username)}"


def in_space(space: str) -> str:
    return f"space == {literal('spaces/' + space)}"


def between(field: str, start: datetime | None, end: datetime | None) -> str:
    """`field` (`created_ts` or `updated_ts`) is at or after `start`, and before `end`."""
    return all_of(
        f"{field} >= {_timestamp(start)}" if start else "",
        f"{field} < {_timestamp(end)}" if end else "",
    )


def around_day(field: str, month: int, day: int) -> str:
    """That day of any year and its neighbours: Memos reads dates in UTC, so check the local one after."""
    # A leap year and a common one, since they disagree on what lies between February and March.
    centres = [date(year, month, 1) + timedelta(day - 1) for year in (2000, 2001)]
    days = {(near.month, near.day) for c in centres for near in (c - timedelta(1), c, c + timedelta(1))}
    return any_of(
        *(all_of(f"{field}.getMonth() == {m - 1}", f"{field}.getDate() == {d}") for m, d in sorted(days))
    )


def enclose(raw: str) -> str:
    """Someone's own filter as one clause, which cannot reach out of its brackets into those around it."""
    kept: list[str] = []
    opened: list[str] = []
    for token in re.finditer(_TOKEN, raw):
        text = token[0]
        if token["unclosed"]:
            raise Refused(f"The filter has a stray quote at {quote(raw[token.start() :], 30)}. Mend it.")
        if text in _OPENING.values():
            opened.append(text)
        elif text in _OPENING and (not opened or opened.pop() != _OPENING[text]):
            raise Refused(f"The filter has a {text} that closes nothing. Balance its brackets.")
        kept.append(" " if token["comment"] else text)
    if opened:
        raise Refused(f"The filter has a {opened[-1]} that is never closed. Balance its brackets.")
    clause = "".join(kept).strip()
    return f"({clause})" if clause else ""


@frozen
class Query:
    """Words and phrases that a memo must hold, and those that it must not."""

    wanted: tuple[str, ...] = ()
    unwanted: tuple[str, ...] = ()

    @property
    def clause(self) -> str:
        return all_of(*map(contains, self.wanted), *(negate(contains(word)) for word in self.unwanted))

    def matches(self, text: str) -> bool:
        """Memos' own rule, for text that it cannot search: a substring, whatever the letter case."""
        folded = text.casefold()
        return all(word.casefold() in folded for word in self.wanted) and not any(
            word.casefold() in folded for word in self.unwanted
        )


def parse_query(text: str) -> Query:
    """Read `word "a phrase" -word -"a phrase"`. A quote without a partner is an ordinary character."""
    wanted: list[str] = []
    unwanted: list[str] = []
    for term in re.finditer(_TERM, text):
        if words := term["phrase"] or term["bracketed"] or term["word"]:
            (unwanted if term["minus"] else wanted).append(words)
    return Query(tuple(dict.fromkeys(wanted)), tuple(dict.fromkeys(unwanted)))


def _join(operator: str, clauses: Iterable[str]) -> str:
    parts = list(clauses)
    return f"({operator.join(parts)})" if len(parts) > 1 else "".join(parts)


def _timestamp(moment: datetime) -> str:
    # Memos keeps whole seconds, so both `>=` and `<` round up.
    whole = moment.astimezone(UTC) + timedelta(microseconds=-moment.microsecond % 1_000_000)
    return f'timestamp("{whole.isoformat().removesuffix("+00:00")}Z")'
