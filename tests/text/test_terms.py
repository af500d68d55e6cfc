import pytest

from memos_mcp.text import bm25
from memos_mcp.text.passages import MOST_PASSAGES, PASSAGE_BYTES, passages
from memos_mcp.text.terms import terms_of


@pytest.mark.parametrize(
    ("typed", "probes"),
    [
        (["What", "did", "we", "study?"], ["stud"]),
        (["Meetings", "meeting"], ["meet"]),
        (["to", "be"], ["to", "be"]),
        (["Sam's"], ["sam"]),
        (["C++", "🎉"], ["c++", "🎉"]),
        (["big  Day"], ["big day"]),
        (["ＡＰＩ设计"], ["api", "设计"]),
        (["预算是什么？"], ["预算", "算是"]),
        (["我的猫"], ["的猫", "猫"]),
    ],
)
def test_what_memos_is_asked_for(typed, probes):
    assert [term.probe for term in terms_of(typed) if not term.hint] == probes


def test_bm25_by_hand():
    # Weights are ln(10 / 1.5) and ln(10 / 2.5); every text is of average length.
    scores = bm25.score(["cat cat dog", "dog fox owl", "fox fox owl"], terms_of(["cat", "dog"]), among=9)
    assert scores.values == pytest.approx([1.2167, 0.4222, 0], abs=1e-4)


def test_a_word_counts_more_than_a_part_of_one():
    whole, part = bm25.score(["the ports", "my report"], terms_of(["port"]), among=9).values
    assert whole > part > 0


@pytest.mark.parametrize("text", ["One sentence here. " * 90, "这是一句话。" * 200, "x" * 2000, "🎉" * 500])
def test_passages_fit_the_model_and_leave_nothing_out(text):
    pieces = passages(text)
    assert max(len(piece.encode()) for piece in pieces) <= PASSAGE_BYTES
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


def test_passages_end_at_sentences_and_are_bounded():
    pieces = passages("One sentence here. " * 9000)
    assert len(pieces) == MOST_PASSAGES
    assert all(piece.endswith("here.") for piece in pieces)
