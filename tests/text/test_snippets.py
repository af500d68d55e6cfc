import pytest
from hypothesis import given
from hypothesis import strategies as st

from memos_mcp.text.snippets import snippet

FILLER = "one two three four five six seven eight nine ten "


@pytest.mark.parametrize(
    ("content", "words", "expected"),
    [
        ("short\r\n\nnote", ["note"], "short note"),
        (FILLER, [], "one two three four five six…"),
        (f"{FILLER}Needle {FILLER}", ["absent", "needle"], "…ten Needle one two three…"),
        (f"{FILLER}needle", ["needle"], "…seven eight nine ten needle"),
        (f"{'ß' * 60} {FILLER}Straße {FILLER}", ["STRASSE"], "…ten Straße one two three…"),
        ("下周一上午我们讨论项目预算安排以及其他很多事情", ["预算"], "…项目预算安排以及其他…"),
    ],
)
def test_snippets(content, words, expected):
    assert snippet(content, words, 30) == expected


@given(st.text("ab ß预\n", max_size=200), st.text("ab ß预\n", max_size=200))
def test_the_match_is_always_shown_within_the_size(before, after):
    text = snippet(f"{before}XY{after}", ["xy"], 40)
    assert "XY" in text
    assert len(text.replace("…", "").encode()) <= 40
