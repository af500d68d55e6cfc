"""Search by meaning.

Each search reads its memos from Memos, and only their vectors from our cache. So Memos applies every
filter, and there is no copy of the notes that could show an old text, a deleted memo or a hidden one.
"""

import heapq
from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property, partial
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING

import anyio
from attrs import Factory, define, frozen

from memos_mcp.api.models import Memo
from memos_mcp.clock import Clock
from memos_mcp.config import Config
from memos_mcp.errors import SetupError
from memos_mcp.state.database import Database
from memos_mcp.state.vectors import Vector, Vectors, digest
from memos_mcp.tasks.finding.background import Background
from memos_mcp.text import cel
from memos_mcp.text.pages import WIKI_TAG, wiki_tags
from memos_mcp.text.passages import passages
from memos_mcp.text.quoting import count

if TYPE_CHECKING:
    from memos_mcp.api.cache import Cache
    from memos_mcp.api.embedders import Embedder
    from memos_mcp.tasks.finding.filters import Selection

NEAREST = 30
# A search itself embeds this many new memos at most, for this long. The rest is left to the background.
AT_ONCE = 256
AT_ONCE_SECONDS = 10
# With the above, within the minute that clients give a call.
LOAD_SECONDS = 40
SWEEP_SECONDS = 3600

_JUST_EDITED = timedelta(minutes=10)
_READ_TOGETHER = 400
_EMBEDDED_TOGETHER = 16
_FILLERS = 2


@frozen(kw_only=True)
class Nearness:
    nearest: Sequence[Memo] = ()
    # By id, for every memo that has vectors: 1 for the nearest, 0 for the average one or worse.
    scores: dict[str, float] = Factory(dict)
    total: int = 0
    # Why some or all memos were not compared.
    shortfall: str = ""


@define
class _Comparison:
    """One search's findings so far. Of the memos themselves it keeps only the nearest."""

    query: Vector
    vectors: Vectors
    cosines: dict[str, float] = Factory(dict)
    nearest: list[Memo] = Factory(list)

    async def add(self, memos: Sequence[Memo]) -> list[Memo]:
        """Returns those that have no vectors yet."""
        keys = {memo.id: digest(memo.content) for memo in memos}
        found = await self.vectors.similarity(self.query, set(keys.values()))
        self.cosines.update((memo, found[key]) for memo, key in keys.items() if key in found)
        known = [memo for memo in memos if memo.id in self.cosines]
        self.nearest = heapq.nlargest(NEAREST, self.nearest + known, key=lambda memo: self.cosines[memo.id])
        return [memo for memo in memos if memo.id not in self.cosines]

    def result(self, total: int, shortfall: str) -> Nearness:
        # Models differ in how alike they call unrelated texts, so a cosine means little by itself.
        cosines = self.cosines.values() or [0]
        best, usual = max(cosines), min(fmean(cosines), max(cosines) - 0.01)
        scores = {
            memo: max(0, (cosine - usual) / (best - usual)) if cosine > 0 else 0
            for memo, cosine in self.cosines.items()
        }
        nearest = [memo for memo in self.nearest if scores[memo.id]]
        return Nearness(nearest=nearest, scores=scores, total=total, shortfall=shortfall)


class Meaning:
    """One for the process. The model loads at the first search."""

    def __init__(self, model: str, config: Config, database: Database, clock: Clock) -> None:
        self._model, self._config, self._database, self._clock = model, config, database, clock
        self._background = Background()
        self._fillers = anyio.Semaphore(_FILLERS)
        self._loaded = False
        self._load_error = ""

    @cached_property
    def _embedder(self) -> "Embedder":
        from memos_mcp.api.embedders import embedder

        return embedder(self._model, self._config)

    @cached_property
    def _swept(self) -> "Cache[bool]":
        from memos_mcp.api.cache import Cache

        return Cache(self._clock, seconds=SWEEP_SECONDS)

    async def search(self, selection: "Selection", question: str, *, hurried: bool) -> Nearness:
        if not self._config.stores_text:
            return Nearness(shortfall="Search by meaning is off: over HTTP it needs --state-dir.")
        try:
            await self._ready(LOAD_SECONDS if hurried else None)
            (query,) = await self._embedder.embed([question], query=True)
            api = selection.api
            vectors = Vectors(
                self._database,
                url=api.url,
                username=api.account.username,
                model=self._embedder.name,
                size=len(query),
            )
            return await self._compare(selection, _Comparison(query, vectors))
        except SetupError as error:
            return Nearness(shortfall=f"Search by meaning did not run. {error}")

    async def aclose(self) -> None:
        await self._background.aclose()
        if "_embedder" in vars(self):
            await self._embedder.aclose()

    async def _ready(self, seconds: float | None) -> None:
        if self._loaded:
            return
        self._background.start("model", self._load)
        if not await self._background.wait("model", seconds):
            raise SetupError("The model is still loading; its first use downloads it. Try again shortly.")
        if not self._loaded:
            raise SetupError(self._load_error)

    async def _load(self) -> None:
        try:
            await self._embedder.load()
            self._loaded = True
        except SetupError as error:
            self._load_error = str(error)

    async def _compare(self, selection: "Selection", comparison: _Comparison) -> Nearness:
        vectors, username = comparison.vectors, selection.api.account.username
        urgency = partial(_urgency, now=self._clock.now())
        total, new = 0, list[Memo]()
        async for memos in _in_groups(selection.scan(), _READ_TOGETHER):
            total += len(memos)
            new = heapq.nlargest(AT_ONCE, new + await comparison.add(memos), key=urgency)

        deadline = self._clock.now() + timedelta(seconds=AT_ONCE_SECONDS)
        while new and self._clock.now() < deadline:
            memos, new = new[:_EMBEDDED_TOGETHER], new[_EMBEDDED_TOGETHER:]
            try:
                await self._embed(memos, vectors, username)
            except SetupError as error:
                if not comparison.cosines:
                    raise
                return comparison.result(total, f"The rest could not be indexed. {error}")
            await comparison.add(memos)

        left = total - len(comparison.cosines)
        if left or not self._swept.get(vectors.owner):
            self._background.start(vectors.owner, partial(self._fill, selection, vectors, behind=left > 0))
        return comparison.result(total, f"Still to be indexed: {count(left, 'memo')}." if left else "")

    async def _fill(self, searched: "Selection", vectors: Vectors, *, behind: bool) -> None:
        """Index what a search left over and all the account's memos, and forget texts that are gone."""
        api = searched.api
        username = api.account.username
        mine = cel.created_by(username)
        pages = cel.all_of(mine, cel.has_tag(WIKI_TAG))

        async def index(memos: AsyncIterator[Memo]) -> set[bytes]:
            seen: set[bytes] = set()
            async for group in _in_groups(memos, _EMBEDDED_TOGETHER):
                texts = {digest(memo.content): memo for memo in group}
                seen |= texts.keys()
                known = await vectors.known(texts)
                await self._embed([m for key, m in texts.items() if key not in known], vectors, username)
            return seen

        async with self._fillers:
            started = self._clock.now()
            await index(api.scan_memos(pages, oldest_first=False))
            if behind:
                await index(searched.scan(oldest_first=False))
            present = await index(api.scan_memos(mine, oldest_first=False))
            present |= await index(api.scan_memos(mine, archived=True, oldest_first=False))
            await vectors.keep_only(present, as_of=started)
            self._swept.put(vectors.owner, True)

    async def _embed(self, memos: Sequence[Memo], vectors: Vectors, username: str) -> None:
        if not memos:
            return
        pieces = [passages(memo.content) for memo in memos]
        texts = [text for each in pieces for text in each]
        made: list[list[float]] = []
        for start in range(0, len(texts), _EMBEDDED_TOGETHER):
            made += await self._embedder.embed(texts[start : start + _EMBEDDED_TOGETHER])
        if any(len(vector) != vectors.size for vector in made):
            raise SetupError("The model gave vectors of different sizes. Check --embeddings.")
        each_vector = iter(made)
        rows = {
            digest(memo.content): (memo.creator == username, list(islice(each_vector, len(each))))
            for memo, each in zip(memos, pieces, strict=True)
        }
        await vectors.store(rows, self._clock.now())


def _urgency(memo: Memo, now: datetime) -> tuple[bool, bool, datetime]:
    return now - memo.update_time < _JUST_EDITED, bool(wiki_tags(memo.tags)), memo.update_time


async def _in_groups(memos: AsyncIterator[Memo], size: int) -> AsyncIterator[list[Memo]]:
    group: list[Memo] = []
    async for memo in memos:
        group.append(memo)
        if len(group) == size:
            yield group
            group = []
    if group:
        yield group
