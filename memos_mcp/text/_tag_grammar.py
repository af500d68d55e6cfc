"""Which characters after a `#` each release takes for a tag's name."""

from functools import cache
from html.entities import html5

import regex

from memos_mcp.text._nodes import Dialect

_NAME_0_30 = regex.compile(r"[\p{L}\p{N}\p{S}\p{M}\u200d_/&-]{1,100}")

# These two kinds of emoji begin with a character that would otherwise pass for a letter or digit.
_NO_EMOJI = r"(?![0-9]\ufe0f\u20e3|\u2139\ufe0f)"
_LETTER = rf"{_NO_EMOJI}(?!\p{{DI}})\p{{XID_Continue}}"
_WORD = regex.compile(rf"(?:{_LETTER}(?:['’](?!\p{{Mn}}|\p{{Mc}})(?={_LETTER}))?|[-+])++")
_INVISIBLE = regex.compile(r"\p{DI}+")
_LEADING_MARKS = regex.compile(r"(?:(?=\p{XID_Continue})[\p{Mn}\p{Mc}])+")
_ENTITY = regex.compile(r"&(?:#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|([a-zA-Z0-9]{1,32};))")
_EMOJI_START = regex.compile(r"[#*0-9]\ufe0f\u20e3|(?![#*0-9])\p{Emoji}")
_LONGEST_EMOJI = 10


def read_name(text: str, start: int, dialect: Dialect) -> tuple[str, int]:
    """The name that begins at `start`, just after a `#`, and where it ends. It is empty if there is none."""
    if dialect is Dialect.V0_30:
        found = _NAME_0_30.match(text, start)
        return (found[0], found.end()) if found else ("", start)
    if text.startswith("\ufe0f\u20e3", start):  # The `#` is part of a keycap emoji.
        return "", start
    segments, end = [], start
    while True:
        segment, position = _segment(text, start)
        if not segment:
            break
        segments.append(segment)
        end, start = position, position + 1
        if not text.startswith("/", end):
            break
    return "/".join(segments), end


def _segment(text: str, position: int) -> tuple[str, int]:
    parts: list[str] = []
    while True:
        if not parts and (marks := _LEADING_MARKS.match(text, position)):
            position = marks.end()
        elif part := _part(text, position):
            parts.append(part)
            position += len(part)
        elif invisible := _INVISIBLE.match(text, position):
            position = invisible.end()
        else:
            return "".join(parts), position


def _part(text: str, position: int) -> str:
    if word := _WORD.match(text, position):
        return word[0]
    if text.startswith("&", position):
        entity = _ENTITY.match(text, position)
        return "" if entity and (not entity[1] or entity[1] in html5) else "&"
    if _EMOJI_START.match(text, position):
        for length in range(_LONGEST_EMOJI, 0, -1):
            if (candidate := text[position : position + length]) in _emoji():
                return candidate
    return ""


@cache
def _emoji() -> frozenset[str]:
    from emoji import EMOJI_DATA, STATUS

    return frozenset(key for key, data in EMOJI_DATA.items() if data["status"] == STATUS["fully_qualified"])
