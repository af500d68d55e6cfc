"""Okapi BM25, with Lucene's constants."""

import math
from collections.abc import Sequence

from attrs import frozen

from memos_mcp.text.terms import Term, fold

_SATURATION = 1.2
_LENGTH_SHARE = 0.75


@frozen
class Scores:
    # One a text: 0 without a match, and 1 for a text of average length that has each term once.
    values: list[float]
    # How many of the texts have each term.
    spread: dict[Term, float]


def score(texts: Sequence[str], terms: Sequence[Term], *, among: int) -> Scores:
    """Score `texts` as the matches from a collection of `among`."""
    folded = [fold(text) for text in texts]
    # In bytes, since a Chinese word and an English one take about as many.
    lengths = [len(text.encode()) for text in folded]
    average = sum(lengths) / len(texts) if any(lengths) else 1
    damping = [_SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * length / average) for length in lengths]
    sums, matched = [0.0] * len(texts), [False] * len(texts)
    spread: dict[Term, float] = {}
    full = 0.0
    for term in terms:
        counts = [term.occurrences(text) for text in folded]
        spread[term] = sum(min(count, 1) for count in counts)
        weight = term.weight * math.log((among + 1) / (spread[term] + 0.5))
        full += weight
        for index, count in enumerate(counts):
            if count:
                sums[index] += weight * count * (_SATURATION + 1) / (count + damping[index])
                matched[index] |= not term.hint
    return Scores([total / full if hit else 0 for total, hit in zip(sums, matched, strict=True)], spread)
