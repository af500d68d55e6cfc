"""Setting users' text off from ours, so that a model never takes it for our headings, ids or numbers."""

import json
import re

# JSON leaves these as they are, yet some readers start a new line at them.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def quote(text: str, limit: int = 80) -> str:
    """One line in double quotes, cut to `limit` characters."""
    cut = text if len(text) <= limit else text[:limit] + "…"
    return json.dumps(cut, ensure_ascii=False).translate(_LINE_SEPARATORS)


def fence(text: str) -> str:
    """Exact text in a code fence that nothing inside can close. The last line break is the fence's own."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    bar = "`" * max(3, longest + 1)
    return f"{bar}\n{text}\n{bar}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def head(text: str, size: int) -> str:
    """As many whole characters from the start as fit in `size` UTF-8 bytes."""
    return text[:size].encode()[:size].decode(errors="ignore")
