"""Relevance: BM25 over what Memos matches on any word, merged with search by meaning where that is on."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate

from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.errors import Refused
from memos_mcp.tasks.finding.filters import Selection
from memos_mcp.tasks.session import Session
from memos_mcp.text import bm25, cel
from memos_mcp.text.quoting import count
from memos_mcp.text.terms import Term, terms_of

MOST_MEMOS = 1000
MOST_TERMS = 100
# Terms are rare when, together, they are in no more than this many of the newest matches.
_RARE = 50


@frozen
class Ranked:
    memos: list[Memo]
    # Which ranking ran, and how much it covered.
    note: str
    # What to show of a hit, the most telling first.
    words: tuple[str, ...]


async def rank(session: Session, selection: Selection, query: cel.Query) -> Ranked:
    """The memos of `selection`, which is made without `query`, that bear on it: the best first."""
    terms = terms_of(query.wanted)
    needed = sum(not term.hint for term in terms)
    if not 0 < needed <= MOST_TERMS:
        raise Refused(
            f"Ranking takes 1 to {MOST_TERMS} words or pairs of Chinese characters, "
            f"and `query` has {needed:,}. Give the few that matter."
        )
    selection = selection.narrow(cel.Query(unwanted=query.unwanted).clause)
    matches, whole = await _matches(selection, terms, query)
    scores = _score(matches, terms)
    value = {memo.id: score for memo, score in zip(matches, scores.values, strict=True) if score}
    memos = {memo.id: memo for memo in matches if memo.id in value}

    covered = f"the {count(len(memos), 'memo')} with a query word"
    if not whole:
        covered = (
            f"{count(len(memos), 'memo')} with a query word (more have one: those with all words or "
            "rare ones came first, then the newest; filters reach the rest)"
        )
    note = f"Ranked by words (BM25) over {covered}."
    if session.meaning:
        near = await session.meaning.search(selection, " ".join(query.wanted), hurried=session.hurried)
        memos |= {memo.id: memo for memo in near.nearest}
        value = {memo: value.get(memo, 0) + near.scores.get(memo, 0) for memo in memos}
        if near.scores:
            note = (
                f"Ranked by meaning over {len(near.scores):,} of {count(near.total, 'memo')}, "
                f"merged with words (BM25) over {covered}. A hit may be merely the nearest."
            )
        note = f"{note} {near.shortfall}".rstrip()

    ordered = sorted(memos.values(), key=lambda m: (-value[m.id], -m.create_time.timestamp(), m.id))
    telling = sorted(terms, key=lambda term: (term.hint, scores.spread[term]))
    return Ranked(ordered, note, tuple(dict.fromkeys(word for t in telling for word in (t.text, t.probe))))


def _score(memos: Sequence[Memo], terms: Sequence[Term]) -> bm25.Scores:
    # Counting a user's memos takes Memos quadratic time, so rarity is judged against a fixed number.
    return bm25.score([memo.content for memo in memos], terms, among=MOST_MEMOS)


async def _matches(selection: Selection, terms: Sequence[Term], query: cel.Query) -> tuple[list[Memo], bool]:
    """Up to `MOST_MEMOS` that have a term, and whether those are all."""
    sought = [term for term in terms if not term.hint]
    # Memos tells full-width letters from plain ones.
    wide = [word for word in query.wanted if not unicodedata.is_normalized("NFKC", word)]
    newest, whole = await _newest(selection, cel.any_of(*_clauses(sought), *map(cel.contains, wide)))
    if whole or len(sought) == 1:
        return newest, whole
    # Otherwise one common word would crowd out the old memo that has the rare ones.
    spread = _score(newest, sought).spread
    by_rarity = sorted(sought, key=spread.__getitem__)
    rare = sum(total <= _RARE for total in accumulate(spread[term] for term in by_rarity))
    with_all, _ = await _newest(selection, cel.all_of(*_clauses(sought)))
    with_rare, _ = await _newest(selection, cel.any_of(*_clauses(by_rarity[: max(rare, 1)])))
    return _first(with_all + with_rare + newest), False


def _clauses(terms: Iterable[Term]) -> list[str]:
    return [cel.contains(term.probe) for term in terms]


async def _newest(selection: Selection, clause: str) -> tuple[list[Memo], bool]:
    pages = [
        await selection.api.list_memos(selection.narrow(clause).filter, archived=archived, size=MOST_MEMOS)
        for archived in selection.states
    ]
    memos = [memo for page in pages for memo in page.items if selection.accepts(memo)]
    memos.sort(key=lambda memo: memo.create_time, reverse=True)
    return _first(memos), len(memos) <= MOST_MEMOS and not any(page.more for page in pages)


def _first(memos: Iterable[Memo]) -> list[Memo]:
    return list({memo.id: memo for memo in memos}.values())[:MOST_MEMOS]
