"""Made-up memos for property tests: everyday lines and awkward ones, in any order."""

from hypothesis import settings
from hypothesis import strategies as st

from memos_mcp.text.markdown import Dialect

LINES = [
    *["", "", "Plain words", "读书 🎉", "# Title", "## Part", "===", "---", "nul\0 cr\rhere", "\ufeffmarked"],
    *["- [ ] open", "- [x] done #work", "  - [ ] child", "\t- [X] tabbed", "1. [ ] first", "> - [ ] quoted"],
    *["#work", "#work/q4 #home", "see #work, then #workshop", "**#work** `#work`", "  #home", "> #home"],
    *["```", "~~~", "$$", "    #code", "<div>", "| a | #work |", "|---|---|", "https://example.com/#work"],
]

memos = st.builds(
    lambda lines, newline, last: newline.join(lines) + newline * last,
    st.lists(st.sampled_from(LINES), max_size=8),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(0, 2),
)
dialects = st.sampled_from(Dialect)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def only_inserted(old, new):
    """Whether `new` is `old` with one stretch of text put in."""
    return len(new) >= len(old) and any(
        new.startswith(old[:cut]) and new.endswith(old[cut:]) for cut in range(len(old) + 1)
    )
