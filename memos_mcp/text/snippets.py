"""The part of a memo that shows why it was found."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from memos_mcp.text.quoting import head


def snippet(content: str, words: Iterable[str], size: int) -> str:
    """About `size` UTF-8 bytes on one line, around the first of `words` found, or else from the start."""
    text = " ".join(content.split())
    if len(text.encode()) <= size:
        return text
    start, end = _first_match(text, words)
    room = max(0, size - len(text[start:end].encode()))
    after = head(text[end:], room)
    # A third of the room goes before the match, and whatever the end of the memo leaves unused.
    before = head(text[:start][::-1], max(room // 3, room - len(after.encode())))[::-1]
    after = head(after, room - len(before.encode()))
    if len(before) < start:
        before = "…" + _whole_words(before[::-1], text[start - len(before) - 1])[::-1]
    if end + len(after) < len(text):
        after = _whole_words(after, text[end + len(after)]) + "…"
    return before + head(text[start:end], size) + after


def _first_match(text: str, words: Iterable[str]) -> tuple[int, int]:
    folded = text.casefold()
    for word in words:
        wanted = " ".join(word.split()).casefold()
        if (start := folded.find(wanted)) >= 0:
            end = start + len(wanted)
            if len(folded) == len(text):
                return start, end
            # Folding makes some letters longer: ß becomes ss.
            ends = list(accumulate(len(letter.casefold()) for letter in text))
            return bisect_right(ends, start), bisect_right(ends, end)
    return 0, 0


def _whole_words(text: str, following: str) -> str:
    """Without the stub of a word at its end. Scripts that put no spaces between words are cut anywhere."""
    kept, space, stub = text.rpartition(" ")
    return kept if space and following != " " and len(stub.encode()) < 12 else text
