import pytest
from hypothesis import given
from hypothesis import strategies as st

from memos_mcp.errors import Refused
from memos_mcp.text.edits import append, newline_of, prepend, replace, revision
from memos_mcp.text.markdown import Dialect, parse
from memos_mcp.text.tags import closing_tags
from tests.text.memo_texts import dialects, memos, only_inserted, seeded

NEW = Dialect.V0_31
PLAN = "# Plan\n\n## Work\n- a\n\n### Later\nb\n\n## **Home** #x\n\n- a\n\n#todo"


def test_revision_tells_texts_apart():
    assert revision("") == "re3b0c4429"
    assert len({revision(text) for text in ("a", "a\n", "a\r\n", "\ud800")}) == 4


def test_newline_of():
    assert [newline_of(text) for text in ("", "a\r\nb", "a\r\nb\nc\n")] == ["\n", "\r\n", "\n"]


@pytest.mark.parametrize(
    ("content", "text", "expected"),
    [
        ("", "new", "new"),
        ("old", "\n\nnew\n", "old\n\nnew"),
        ("old\r\n", "one\ntwo", "old\r\n\r\none\r\ntwo\r\n"),
        ("old\n\n#a #b", "new", "old\n\nnew\n\n#a #b"),
        ("old\n#a", "- new", "old\n\n- new\n\n#a"),
        ("- [ ] a\n\n#todo\n", "- [ ] b", "- [ ] a\n- [ ] b\n\n#todo\n"),
        ("- [ ] a", "  - [ ] child", "- [ ] a\n  - [ ] child"),
        ("- [ ] a", "words", "- [ ] a\n\nwords"),
        ("> quote", "words", "> quote\n\nwords"),
        ("| a |\n|---|", "| row |", "| a |\n|---|\n| row |"),
        ("| a |\n|---|", "words", "| a |\n|---|\n\nwords"),
        ("no heading", "---", "no heading\n\n---"),
        ("~~~\nopen", "words", "~~~\nopen\n~~~\n\nwords"),
        ("old\n\n#a", "```\nopen", "old\n\n```\nopen\n```\n\n#a"),
    ],
)
def test_append(content, text, expected):
    assert append(content, text, NEW) == expected


@pytest.mark.parametrize(
    ("content", "text", "expected"),
    [
        ("old", "new", "new\n\nold"),
        ("---\nold", "new", "new\n\n---\nold"),
        ("# Title", "new", "# Title\n\nnew"),
        ("# Title\n- [ ] a", "- [ ] b", "# Title\n- [ ] b\n- [ ] a"),
        ("\ufeff# Title\r\nold", "new", "\ufeff# Title\r\n\r\nnew\r\n\r\nold"),
        ("# Page\nAliases: p\n\nold", "new", "# Page\nAliases: p\n\nnew\n\nold"),
        ("# Page\nAliases: p\nold", "new", "# Page\nAliases: p\n\nnew\n\nold"),
        ("Shopping\n- [ ] a", "- [ ] b", "Shopping\n- [ ] b\n- [ ] a"),
        ("## Monday\n- [ ] a", "## Tuesday", "## Tuesday\n\n## Monday\n- [ ] a"),
    ],
)
def test_prepend(content, text, expected):
    assert prepend(content, text, NEW) == expected


@pytest.mark.parametrize(
    ("edit", "heading", "old", "new"),
    [
        (append, "work", "b\n", "b\n\n- new\n"),
        (append, "＃＃ HOME", "- a\n\n#todo", "- a\n- new\n\n#todo"),
        (prepend, "## Work", "## Work\n", "## Work\n- new\n"),
        (prepend, "**Home** #x", "#x\n\n", "#x\n\n- new\n"),
    ],
)
def test_a_heading_confines_the_edit(edit, heading, old, new):
    assert edit(PLAN, "- new", NEW, heading=heading) == PLAN.replace(old, new)


@pytest.mark.parametrize("edit", [append, prepend])
def test_an_empty_section_takes_the_text(edit):
    assert edit("## A\n\n## B", "new", NEW, heading="a") == "## A\n\nnew\n\n## B"


def test_marks_choose_between_headings_of_one_name():
    assert append("# A\n## B\n# B", "new", NEW, heading="## b") == "# A\n## B\nnew\n\n# B"


@pytest.mark.parametrize(
    ("content", "text", "heading", "message"),
    [
        (PLAN, "x", "Play", r'no heading "Play". It has: "# Plan" \(line 1\), "## Work" \(line 3\)'),
        ("## A\n## A", "x", "a", r'2 headings match "a": "## A" \(line 1\), "## A" \(line 2\)'),
        ("plain", "x", "A", "no headings"),
        ("plain", " \n", None, "text is empty"),
        ("<pre>\nopen", "x", None, "never closed"),
        ("old\n\n#a", "<!-- open", None, "rest of the memo"),
    ],
)
def test_refused_appends(content, text, heading, message):
    with pytest.raises(Refused, match=message):
        append(content, text, NEW, heading=heading)


def test_replace():
    assert replace("a\r\nb\r\nc\n", "a\nb", "x\n\\1", NEW) == ("x\r\n\\1\r\nc\n", 1)
    assert replace("a\nb\nc", "b\r\n", "", NEW) == ("a\nc", 1)
    assert replace("a.a.a", ".", "", NEW, replace_all=True) == ("aaa", 2)
    assert replace(PLAN, "- a", "- z", NEW, heading="home") == (PLAN.replace("- a\n\n#t", "- z\n\n#t"), 1)


@pytest.mark.parametrize(
    ("content", "old_text", "message"),
    [
        (
            "buy milk\nsell milk",
            "milk",
            r'2 times in the memo: "buy milk" \(line 1\), "sell milk" \(line 2\)',
        ),
        ("aaa", "aa", "2 times"),
        ("a" * 9, "a", "more than 5 times"),
        ("Call  Sam\nother", "call sam", 'not in the memo. Nearest: "Call  Sam"'),
        ("same\nSend the report", "same\nSend teh report", 'Nearest: "Send the report"'),
        ("text", "", "old_text is empty"),
    ],
)
def test_refused_replacements(content, old_text, message):
    with pytest.raises(Refused, match=message):
        replace(content, old_text, "x", NEW)


@seeded
@given(memos, dialects, st.sampled_from([append, prepend]), st.sampled_from(["- [ ] NEW", "NEW #fresh"]))
def test_added_text_is_read_as_sent_and_changes_no_other_byte(content, dialect, edit, text):
    try:
        result = edit(content, text, dialect)
    except Refused:
        # A list item put above indented code would turn that code into its own text.
        assert edit is prepend
        assert parse(content, dialect).blocks[0].kind in ("code", "heading")
        return
    document = parse(result, dialect)
    assert only_inserted(content, result)
    assert "NEW" in [box.text for box in document.boxes] or "fresh" in [tag.name for tag in document.tags]
    if (closing := closing_tags(content, dialect)) is not None:
        assert result[closing_tags(result, dialect) :] == content[closing:]


@seeded
@given(memos, memos, st.sampled_from(["\n", "\r\n"]))
def test_replacing_changes_no_other_byte(before, after, newline):
    assert replace(f"{before}OLD{newline}TEXT{after}", "OLD\nTEXT", "new", NEW) == (f"{before}new{after}", 1)
