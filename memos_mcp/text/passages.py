"""A memo in pieces that an embedding model reads whole."""

import re

from memos_mcp.text.quoting import head

# The default model reads 128 tokens, which is about this much English or Chinese.
PASSAGE_BYTES = 450
MOST_PASSAGES = 64


def passages(content: str) -> list[str]:
    """Each ends at a paragraph, a sentence or a word where its second half has one."""
    found: list[str] = []
    rest = content[: PASSAGE_BYTES * MOST_PASSAGES].strip()
    while rest and len(found) < MOST_PASSAGES:
        piece = head(rest, PASSAGE_BYTES)
        if piece != rest:
            piece = piece[: _last_break(piece)]
        found.append(" ".join(piece.split()))
        rest = rest[len(piece) :].lstrip()
    return found


def _last_break(text: str) -> int:
    for pattern in (r"\n\s*\n", r"[.!?]\s|[。！？\n]", r"[\s，；]"):
        end = max((found.end() for found in re.finditer(pattern, text)), default=0)
        if end > len(text) // 2:
            return end
    return len(text)
