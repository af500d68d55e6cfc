import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memos_mcp.errors import Refused
from memos_mcp.text.refs import attachment_id, memo_id, task_ref


@pytest.mark.parametrize(
    "ref",
    [
        "aB-3",
        "memos/aB-3",
        "Memos/aB-3/",
        "memos://memos/aB-3",
        "memos://memos/memos%2FaB-3",
        "https://notes.example/memos/aB-3",
        "https://example.org/memos/memos/aB-3?from=home#a-heading",
        "http://localhost:5230/notes/api/v1/memos/aB-3",
        "notes.example/memos/aB-3#comments",
        "https://notes.example/m/aB-3",
        " `aB-3`\r\n",
        "<https://notes.example/memos/aB-3>",
        "[my note](https://notes.example/memos/aB-3)",
        "ｍｅｍｏｓ／aB-3",
    ],
)
def test_every_form_names_the_same_memo(ref):
    assert memo_id(ref) == "aB-3"


@pytest.mark.parametrize("comment", ["Xq7TnR2vLk9WcYd4HbJ3mZ", "0b9f6c1e-58a7-4c53-9d0e-7a41f2b6c8d3"])
def test_a_link_to_a_comment_names_the_comment_not_its_parent(comment):
    assert memo_id(f"https://notes.example/memos/parent#{comment}") == comment


@pytest.mark.parametrize(
    ("ref", "message"),
    [
        ("", "not a memo's id"),
        ("..", "not a memo's id"),
        ("memos/../users", "not a memo's id"),
        ("a" * 37, "not a memo's id"),
        ("shopping list", "not a memo's id"),
        ("https://notes.example/explore", "not a memo's id"),
        ("attachments/abc", "an attachment"),
        ("https://notes.example/file/attachments/abc/cat.png", "an attachment"),
        ("abc#1a2b", "one task"),
        ("abc#2", "not a task id"),
        ("memos/abc#buy milk", "not a task id"),
    ],
)
def test_what_is_not_a_memo_is_refused(ref, message):
    with pytest.raises(Refused, match=message):
        memo_id(ref)


@pytest.mark.parametrize("read", [memo_id, attachment_id])
def test_a_share_link_is_refused_without_repeating_its_token(read):
    with pytest.raises(Refused, match=r"share link|names a memo") as refusal:
        read("https://notes.example/memos/shares/s3cret")
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("ref", "expected"),
    [
        ("abc#1a2b", ("abc", "1a2b")),
        ("`memos/abc#1A2B3C4D`", ("abc", "1a2b3c4d")),
        ("https://notes.example/memos/abc#00ff", ("abc", "00ff")),
        ("abc", ("abc", None)),
    ],
)
def test_task_refs(ref, expected):
    assert task_ref(ref) == expected


@pytest.mark.parametrize(
    "ref",
    [
        "f1",
        "attachments/f1",
        "memos://attachments/f1",
        "/file/attachments/f1",
        "https://example.org/notes/file/attachments/f1/my%20cat.png?thumbnail=true",
        "![](/file/attachments/f1/image.png)",
    ],
)
def test_every_form_names_the_same_attachment(ref):
    assert attachment_id(ref) == "f1"


@pytest.mark.parametrize(
    ("ref", "message"), [("memos/abc", "names a memo"), ("cat.png", "not an attachment")]
)
def test_what_is_not_an_attachment_is_refused(ref, message):
    with pytest.raises(Refused, match=message):
        attachment_id(ref)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["memos", "attachments", "/", "..", "%2F", "#", "?", "a", "-", "\n", "memos://"])
    )
)
def test_an_id_is_always_one_safe_path_segment(parts):
    for read in (memo_id, attachment_id):
        try:
            found = read("".join(parts))
        except Refused:
            continue
        assert re.fullmatch("[A-Za-z0-9-]{1,36}", found)
