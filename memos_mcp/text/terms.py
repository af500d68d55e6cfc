"""What a question is searched by: stems of words, and pairs of characters in scripts without spaces."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from attrs import frozen

# Kana and Han.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_LETTER = rf"[^\W_{_UNSPACED}]"
_SENTENCE_MARKS = ".,;:!?()[]{}\"'`*。、“”‘’《》「」【】…"
_SMALL_WORDS = (
    "a about am an and any are as at be been but by can could d did do does for from had has have he her him "
    "his how i if in into is it its ll m me my of on or our re s she should so t that the their them there "
    "these they this to us ve was we were what when where which who why will with would you your"
)
_SMALL_CHARACTERS = "我你他她它们的了吗呢吧啊是在有和与把被给这那哪些个什么怎谁要该都也就"

# A word inside a longer one (`port` in `report`) is a poor sign, yet plain search would find it.
_INSIDE = 0.25
_HINT = 0.3


def fold(text: str) -> str:
    """Without differences of letter case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@frozen
class Term:
    text: str
    # Set for a word of a script with spaces, which then matches its other forms too.
    stem: str | None = None
    # A hint only orders memos that other terms have found.
    hint: bool = False

    @property
    def weight(self) -> float:
        return _HINT if self.hint else 1

    @property
    def probe(self) -> str:
        """What every match holds, for Memos to look for."""
        if not self.stem:
            return self.text
        # Stemming respells endings: `study` and `studies` become `studi`, `dying` becomes `die`.
        start = self.stem.removesuffix("i") if len(self.stem) > 3 else self.stem
        return start if self.text.startswith(start) else self.text

    def occurrences(self, folded: str) -> float:
        if not self.stem:
            return folded.count(self.text)
        if self.probe not in folded:
            return 0
        words = re.findall(rf"(?<!{_LETTER}){re.escape(self.probe)}{_LETTER}*", folded)
        return sum(_stem(word) == self.stem for word in words) or _INSIDE * (self.text in folded)


def terms_of(wanted: Iterable[str]) -> list[Term]:
    """The terms for a query's words and phrases. Small words count only when there are no others."""
    typed = [fold(word) for word in wanted]
    terms = [term for word in typed for term in _terms(word)]
    if all(term.hint for term in terms):
        terms = [Term(word.strip(_SENTENCE_MARKS) or word) for word in typed if word]
    distinct: dict[str, Term] = {}
    for term in sorted(terms, key=lambda term: term.hint):
        distinct.setdefault(term.stem or term.text, term)
    return list(distinct.values())


def _terms(typed: str) -> Iterator[Term]:
    if " " in typed:
        yield Term(typed)
        return
    for run, rest in re.findall(rf"([{_UNSPACED}]+)|([^{_UNSPACED}]+)", typed):
        yield from _unspaced(run) if run else _spaced(rest.strip(_SENTENCE_MARKS))


def _spaced(text: str) -> Iterator[Term]:
    words = re.findall(f"{_LETTER}+", text)
    if text and words != [text] and not re.search("['’]", text):
        # `c++`, `v2.1` or an emoji.
        yield Term(text)
        words = [word for word in words if len(word) > 1]
    yield from (Term(word, _stem(word)) for word in words if word not in _SMALL_WORDS.split())


def _unspaced(run: str) -> Iterator[Term]:
    yield from (Term(a + b) for a, b in pairwise(run) if (a + b).strip(_SMALL_CHARACTERS))
    for part in re.findall(f"[^{_SMALL_CHARACTERS}]+", run):
        # A character that stands between small words is a word itself.
        yield from (Term(character, hint=len(part) > 1) for character in part)


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    import snowballstemmer  # type: ignore[import-untyped]

    return str(snowballstemmer.stemmer("english").stemWord(word))
