import pytest
from hypothesis import given

from memos_mcp.errors import Refused
from memos_mcp.text.markdown import Dialect, parse
from memos_mcp.text.tags import (
    add_tags,
    clean_tag,
    closing_tags,
    is_under,
    remove_tag,
    rename_tag,
    tag_name,
    tags_of,
    with_ancestors,
)
from tests.text.memo_texts import dialects, memos, only_inserted, seeded

OLD, NEW = Dialect.V0_30, Dialect.V0_31


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (" #to  read ", "to-read"),
        ("＃读书／小说", "读书/小说"),
        ("a / b c", "a/b-c"),
        ("c++", "c++"),
        ("❤️", "❤️"),
    ],
)
@pytest.mark.parametrize("dialect", Dialect)
def test_clean_tag(raw, name, dialect):
    assert clean_tag(raw, dialect) == name


@pytest.mark.parametrize(
    ("raw", "dialect", "message"),
    [
        ("v1.2", NEW, r'only as "v1": "\." \(U\+002E\)'),
        ("it's", OLD, 'only as "it"'),
        ("a=b", NEW, 'only as "a"'),
        ("a/", NEW, 'only as "a"'),
        ("a\u200bb", NEW, r"U\+200B"),
        ("!", NEW, "no tag at all"),
        ("x" * 101, OLD, "longer than 100"),
        (" # ", NEW, "names no tag"),
    ],
)
def test_a_tag_that_would_not_be_read_whole_is_refused(raw, dialect, message):
    with pytest.raises(Refused, match=message):
        clean_tag(raw, dialect)


def test_names_and_families():
    assert tag_name("#a=b") == "a=b"
    assert [is_under(tag, "work") for tag in ("work", "work/q4", "workshop", "Work")] == [1, 1, 0, 0]
    assert with_ancestors(["a/b/c", "/root"]) == {"a", "a/b", "a/b/c", "/root"}
    assert tags_of("#b/c #a #b/c", NEW) == ["b/c", "a"]


@pytest.mark.parametrize(
    ("above", "closing"),
    [
        ("text\n\n", "#a #b\n\n"),
        ("- [ ] task\n", "#a"),
        ("#top\n\ntext\r\n", "#a\r\n#b"),
        ("", "#a"),
        ("text #a", None),
        ("#a words", None),
        ("```\n#a", None),
        ("- [ ] task\n  #a", None),
        ("", None),
    ],
)
def test_closing_tags(above, closing):
    assert closing_tags(above + (closing or ""), NEW) == (len(above) if closing else None)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "#new"),
        ("text\r\n", "text\r\n\r\n#new\r\n"),
        ("text\n\n#old  \n", "text\n\n#old #new  \n"),
        ("has #new already", "has #new already"),
        ("`#new`", "`#new`\n\n#new"),
        ("- [ ] task", "- [ ] task\n\n#new"),
        ("> quote", "> quote\n\n#new"),
        ("````\n#open\n```", "````\n#open\n```\n````\n\n#new"),
        ("$$\nx", "$$\nx\n$$\n\n#new"),
        ("- item\n  ```\n  open", "- item\n  ```\n  open\n\n#new"),
        ("<div>", "<div>\n\n#new"),
    ],
)
def test_add_tags(content, expected):
    assert add_tags(content, ["new", "#new"], NEW) == expected


def test_no_tag_is_added_inside_an_open_comment():
    with pytest.raises(Refused, match="never closed"):
        add_tags("<!-- draft", ["new"], NEW)


@pytest.mark.parametrize(
    ("content", "old", "new", "expected"),
    [
        ("#a/x, #ab `#a` [#a](u) #A", "a", "b", "#b/x, #ab `#a` [#a](u) #A"),
        ("#a and #b\r\n\r\n#a #c #b\r\n", "#a", "b", "#b and #b\r\n\r\n#c #b\r\n"),
        ("#b #a #a/x #b/x", "a", "b", "#b #b/x"),
        ("#a #a/x #a/old/y", "a", "a/old", "#a/old #a/old/x #a/old/y"),
        ("| #a |\n|---|\n| _#a_ |", "a", "two words", "| #two-words |\n|---|\n| _#two-words_ |"),
    ],
)
def test_rename_tag(content, old, new, expected):
    assert rename_tag(content, old, new, NEW) == expected
    assert rename_tag(expected, old, new, NEW) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("## Heading\n```c\n#include\n#a\n```\nsee #a now", "## Heading\n```c\n#include\n#a\n```\nsee now"),
        ("#a first, #a/b. (#a too) #ab", "first,. (too) #ab"),
        ("- [ ] #a milk #a  \nnext", "- [ ] milk  \nnext"),
        ("买菜#a 记得", "买菜 记得"),
        ("- [x] #a: done", "- [x] : done"),
        ("x #a#b", "x #b"),
        ("text\r\n\r\n#a #a/b\r\n", "text\r\n"),
        ("text\n\n#b #a #c", "text\n\n#b #c"),
        ("text\n\n#b\n#a", "text\n\n#b"),
        ("one\n#a\ntwo", "one\ntwo"),
        ("#a", ""),
    ],
)
def test_remove_tag(content, expected):
    assert remove_tag(content, "a", NEW) == expected


@pytest.mark.parametrize("content", ["- #a [ ] not yet a task", "#a # not yet a heading", "#a ```\n#b"])
def test_a_removal_that_would_change_the_rest_is_refused(content):
    with pytest.raises(Refused, match="would appear or vanish"):
        remove_tag(content, "a", NEW)


def test_a_rename_that_would_cut_a_child_short_is_refused():
    with pytest.raises(Refused, match="would appear or vanish"):
        rename_tag("#a/" + "x" * 95, "a", "much-longer", OLD)


@seeded
@given(memos, dialects)
def test_adding_a_tag_only_inserts_it(content, dialect):
    result = add_tags(content, ["new"], dialect)
    assert only_inserted(content, result)
    assert tags_of(result, dialect) == [*tags_of(content, dialect), "new"]
    assert closing_tags(result, dialect) is not None
    assert [box.text for box in parse(result, dialect).boxes] == [
        b.text for b in parse(content, dialect).boxes
    ]


@seeded
@given(memos, dialects)
def test_renaming_there_and_back_changes_no_byte(content, dialect):
    renamed = rename_tag(content, "work", "job", dialect)
    assert not any(is_under(tag, "work") for tag in tags_of(renamed, dialect))
    assert rename_tag(renamed, "job", "work", dialect) == content


@seeded
@given(memos, dialects)
def test_removing_takes_only_the_tag_and_white_space(content, dialect):
    expected = content
    for tag in reversed(parse(content, dialect).tags):
        if is_under(tag.name, "work"):
            expected = expected[: tag.start] + expected[tag.end :]
    try:
        assert remove_tag(content, "work", dialect).split() == expected.replace(" ,", ",").split()
    except Refused as refusal:
        assert "would appear or vanish" in str(refusal)
