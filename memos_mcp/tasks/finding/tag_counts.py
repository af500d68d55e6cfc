"""How many memos carry each tag or a child of it, the same on every release."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from memos_mcp.api.models import Stats
from memos_mcp.api.protocol import MemosApi
from memos_mcp.tasks.finding.filters import Selection
from memos_mcp.text.tags import with_ancestors


def leaves(tags: Sequence[str]) -> list[str]:
    """A memo's tags without the parents, which some releases list beside them."""
    parents = with_ancestors(tag.rpartition("/")[0] for tag in tags if "/" in tag)
    return [tag for tag in tags if tag not in parents]


def by_use(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


async def count_from_stats(stats: Stats, own: Selection) -> Counter[str]:
    """`own` is what the stats cover.

    A memo last saved before 0.31 is not counted for the parents of its tags, and adding up the children
    would count one with #a/b and #a/c twice. So the memos with nested tags are read, and only those.
    """
    counts = Counter(stats.tags)
    if any("/" in tag for tag in counts):
        async for memo in own.narrow('tags.exists(t, t.contains("/"))').scan():
            counts.update(with_ancestors(memo.tags).difference(memo.tags))
    return counts


async def near_misses(api: MemosApi, names: Sequence[str]) -> list[str]:
    """The caller's tags that may have been meant by those of `names` that are not in use."""
    stats = await api.stats() if names else None
    known = sorted(with_ancestors(stats.tags)) if stats else []
    similar = []
    for name in (name for name in names if name not in known):
        close = get_close_matches(name.casefold(), {tag.casefold() for tag in known}, cutoff=0.8)
        similar += [
            tag for tag in known if tag.casefold() in close or tag.casefold().endswith(f"/{name.casefold()}")
        ]
    return list(dict.fromkeys(similar))[:5]
