"""The notation of wiki pages is a stored format: the pages that people have must keep reading the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memos_mcp.errors import Refused
from memos_mcp.text import pages
from memos_mcp.text.markdown import Dialect, parse
from memos_mcp.text.pages import Place
from memos_mcp.text.tags import tags_of

pytestmark = pytest.mark.parametrize("dialect", Dialect)


def read(content, dialect):
    place = pages.place_of(content, tags_of(content, dialect))
    return place.path, pages.aliases_of(content), content[slice(*pages.body_span(content, dialect))]


@pytest.mark.parametrize(
    ("title", "body", "aliases", "tags", "stored"),
    [
        ("Plan", "", [], [], "# Plan\n\n#wiki/a/b"),
        ("Plan", "Text.", ["x", "计划"], ["t"], "# Plan\n\nAliases: x, 计划\n\nText.\n\n#wiki/a/b #t"),
        ("C# and #todo", "x", ["a, b"], [], "# C# and \\#todo\n\nAliases: a\\, b\n\nx\n\n#wiki/a/b"),
        ("Plan", "Aliases: no", [], [], "# Plan\n\nAliases:\n\nAliases: no\n\n#wiki/a/b"),
        ("Plan", "# Plan\n\nText.", [], [], "# Plan\n\nText.\n\n#wiki/a/b"),
        ("Plan", "```\ncode", [], [], "# Plan\n\n```\ncode\n```\n\n#wiki/a/b"),
    ],
)
def test_what_is_written(dialect, title, body, aliases, tags, stored):
    assert pages.compose(Place("a/b", title), body, aliases, tags, dialect) == stored


@pytest.mark.parametrize(
    ("content", "path", "aliases", "body"),
    [
        ("# T\nAliases: a,b\nBody\n#wiki/d", "d/T", ["a", "b"], "Body"),
        (
            "\ufeff# T\r\n\r\naliases：甲，乙、丙\r\n\r\nA\r\nB\r\n\r\n#x #wiki/d\r\n",
            "d/T",
            ["甲", "乙", "丙"],
            "A\r\nB",
        ),
        ("#wiki/d\n\n#  T  ##\n\n    code\n", "d/T", [], "    code"),
        ("# T #wiki/d #x\nBody", "d/T", [], "Body"),
        ("# Issue #12\n\n#wiki/d", "d/Issue #12", [], ""),
        ("Just a line #wiki/d\nMore", "d/Just a line", [], "Just a line #wiki/d\nMore"),
        ("# TCP/IP\n\nBody\nAliases: no\n\n#Wiki/Net #wiki/other", "Net/TCP/IP", [], "Body\nAliases: no"),
        ("#wiki/d", "d/Untitled", [], ""),
    ],
)
def test_what_is_read(dialect, content, path, aliases, body):
    assert read(content, dialect) == (path, aliases, body)


@pytest.mark.parametrize("content", ["# T\n\n#wiki", "# T\n\n`#wiki/d`", "# T\n\n#wikis/d"])
def test_a_page_needs_a_directory(dialect, content):
    assert pages.place_of(content, tags_of(content, dialect)) is None


@pytest.mark.parametrize(
    "path", ["my notes/A plan", "/My-Notes//a  PLAN ", "#wiki/my-notes/A plan", "ｍｙ notes／Ａ plan"]
)
def test_spellings_of_a_path_are_one(dialect, path):
    assert pages.path_key(path) == pages.new_place(path, dialect).key == "my-notes/a plan"


def test_a_title_can_hold_a_slash(dialect):
    assert pages.new_place(r"net/TCP\/IP", dialect) == Place("net", "TCP/IP")


@pytest.mark.parametrize("path", ["Title", "a/b/", "a/b\nc", "a/b\u2028c", "../b", "a.b/c", "a/" + "x" * 201])
def test_paths_that_are_refused(dialect, path):
    with pytest.raises(Refused):
        pages.new_place(path, dialect)


_PIECES = [*"#\\,，、`*[]()<>!&$ a字", "#wiki/profile", "- [ ] ", "Aliases:", "<!--", "http://a.b/"]
_NAMES = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6).map(
    lambda p: " ".join("".join(p).split())
)


@settings(max_examples=300)
@given(title=_NAMES.filter(bool), aliases=st.lists(_NAMES.filter(bool), max_size=2, unique=True))
def test_titles_and_aliases_stay_text(dialect, title, aliases):
    content = pages.compose(Place("d", title), "Body", aliases, [], dialect)
    assert read(content, dialect) == (f"d/{title}", aliases, "Body")
    document = parse(content, dialect)
    assert not (document.boxes or document.links)
    assert tags_of(content, dialect) == ["wiki/d"]


def test_a_new_body_keeps_the_bytes_around_it(dialect):
    content = "\ufeff#  T\r\naliases：a，b\r\n\r\nOld\r\n\r\n#x   #wiki/d\r\n"
    assert pages.with_body(content, "New\nlines", dialect) == content.replace("Old", "New\r\nlines")


def test_a_new_body_keeps_a_title_and_directory_that_were_in_the_old(dialect):
    assert pages.with_body("Line #wiki/d\nMore", "New", dialect) == "# Line\n\nNew\n\n#wiki/d\n"


def test_dropping_aliases_promotes_no_line_of_the_body(dialect):
    content = pages.with_aliases("# T\n\nAliases: a\n\nAliases: body\n\n#wiki/d", [])
    assert read(content, dialect) == ("d/T", [], "Aliases: body")
