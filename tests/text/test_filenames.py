import pathvalidate
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from memos_mcp.text.filenames import disk_name, folded, memos_name, title_words, type_of
from memos_mcp.text.front_matter import front_matter

AWKWARD = st.text(
    st.sampled_from("./\\ :*?\"<>|#\n\0\x85\u2028\u202e'é预😀a-") | st.characters(codec="utf-8")
)


@pytest.mark.parametrize(
    ("given_name", "stored"),
    [
        ("预算 2026.xlsx", "预算 2026.xlsx"),
        ("C:\\Users\\sam\\a.txt", "a.txt"),
        ("../../a.txt", "a.txt"),
        (" .env ", "env"),
        ("a\r\n.txt.", "a.txt"),
        ("..", "file"),
        ("预" * 200 + ".pdf", "预" * 65 + ".pdf"),
    ],
)
def test_names_are_made_acceptable_to_memos(given_name, stored):
    assert memos_name(given_name) == stored


@given(AWKWARD | st.sampled_from(["CON", "nul.txt", "aux.tar.gz", "COM1 .txt", "😀" * 300]))
def test_any_name_becomes_one_that_windows_takes(text):
    name = disk_name(text)
    pathvalidate.validate_filename(name, platform="universal")
    assert disk_name(name) == name
    pathvalidate.validate_filename(f"2026-01-01 {title_words(text)} abcdefgh.md", platform="universal")


def test_paths_that_one_disk_confuses_fold_alike():
    assert folded("2026/Café.md") == folded("2026/CAFE\u0301.MD") != folded("2026/Cafe.md")


@pytest.mark.parametrize(
    ("name", "type"),
    [("a.MD", "text/markdown"), ("a.JPG", "image/jpeg"), ("a.txt.gz", None), ("data:a,b", None), ("a", None)],
)
def test_types_come_from_extensions(name, type):
    assert type_of(name) == type


@given(AWKWARD | st.sampled_from(["no", "1e3", "~", "\n---\nid: x", "a " * 200 + "\\"]))
def test_any_text_reads_back_from_one_line_of_front_matter(text):
    lines = front_matter({"title": text, "tags": [text, "b"], "space": None}).splitlines()
    assert len(lines) == 4
    assert yaml.safe_load("\n".join(lines[1:3])) == {"title": text, "tags": [text, "b"]}
