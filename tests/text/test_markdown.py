import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memos_mcp.text.markdown import MAX_NESTING, Dialect, TooComplex, parse, title
from memos_mcp.text.tags import with_ancestors
from tests.text.memo_texts import dialects, memos, seeded

OLD, NEW = Dialect.V0_30, Dialect.V0_31
DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("file", ["markdown.json", "markdown_odd.json"])
@pytest.mark.parametrize(("server", "dialect"), [("0.30.0", OLD), ("snapshot", NEW)])
def test_agrees_with_what_real_servers_answered(file, server, dialect):
    ours, theirs = {}, {}
    for case in json.loads((DATA / file).read_text(encoding="utf-8")):
        document = parse(case["content"], dialect)
        names = {tag.name for tag in document.tags}
        ours[case["content"]] = {
            "tags": with_ancestors(names) if dialect is NEW else names,
            "has_task_list": bool(document.boxes),
            "has_incomplete_tasks": not all(box.done for box in document.boxes),
        }
        theirs[case["content"]] = {**case[server], "tags": set(case[server]["tags"])}
    assert theirs
    assert ours == theirs


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_boxes_know_their_item_and_their_parent(newline):
    lines = ["- [ ] Trip  ", "  notes", "  - plain", "\t- [x] Tickets", "", "", "> 1. [X]\tQuoted"]
    content = newline.join(lines)
    boxes = parse(content, NEW).boxes
    assert [(box.number, box.done, box.text, box.prefix, box.parent) for box in boxes] == [
        (1, False, "Trip", "- ", None),
        (2, True, "Tickets", "\t- ", 1),
        (3, True, "Quoted", "> 1. ", None),
    ]
    items = [content[box.start : box.end] for box in boxes]
    assert items == [newline.join(lines[:4]) + newline, lines[3] + newline, lines[6]]


@pytest.mark.parametrize("tail", ["#todo", "#todo #home\n\n", "#todo\n#home\n"])
def test_closing_tags_are_no_part_of_the_last_task(tail):
    assert parse(f"- [ ] a\nlazy\n{tail}", NEW).boxes[0].end == len("- [ ] a\nlazy\n")


def test_headings():
    content = "# One #\r\n\r\nTwo\r\nlines\r\n---\r\n> # quoted\r\n```\r\n# code\r\n```\r\n###"
    assert [(one.level, one.text, content[one.start : one.end]) for one in parse(content, NEW).headings] == [
        (1, "One", "# One #\r\n"),
        (2, "Two lines", "Two\r\nlines\r\n---\r\n"),
        (3, "", "###"),
    ]


def test_links_outside_code():
    content = '> [![a](/f/a.png "t")](/memos/x) `[c](/no)`\r\n> [b](<a b>) [d](e\\_f)\r\n\r\n[r]: /memos/y'
    document = parse(content, NEW)
    assert [(link.destination, content[link.start : link.end]) for link in document.links] == [
        ("/f/a.png", "/f/a.png"),
        ("/memos/x", "/memos/x"),
        ("a b", "a b"),
        ("e_f", "e\\_f"),
        ("/memos/y", "/memos/y"),
    ]
    assert [link.destination for link in document.links if link.is_image] == ["/f/a.png"]


def test_a_tags_span_covers_the_invisible_characters_its_name_drops():
    (tag,) = parse("a #ze\u200bro.", NEW).tags
    assert (tag.name, tag.start, tag.end) == ("zero", 2, 8)


@seeded
@given(memos | st.text("#ab-[]x() \t\r\n>*_`$|\\<:\0", max_size=30), dialects)
def test_offsets_point_into_the_original_text(content, dialect):
    document = parse(content, dialect)
    assert [content[tag.start : tag.end] for tag in document.tags] == [f"#{t.name}" for t in document.tags]
    for box in document.boxes:
        assert content[box.mark - 1] + content[box.mark + 1] == "[]"
        assert content[box.text_start : box.text_end] == box.text
        assert box.start < box.mark < box.text_start <= box.text_end <= box.end
        assert content[: box.start][-1:] in ("", "\n")
        assert box.end == len(content) or content[box.end - 1] == "\n"


@pytest.mark.parametrize("marker", ["- ", "> "])
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(marker):
    assert parse(marker * (MAX_NESTING - 1) + "- [ ] #deep", NEW).boxes[0].text == "#deep"
    with pytest.raises(TooComplex, match=f"more than {MAX_NESTING} deep"):
        _ = parse(marker * MAX_NESTING + "- [ ] #deep", NEW).boxes


def test_endless_quotes_without_a_blank_line_are_refused():
    with pytest.raises(TooComplex, match="blank lines"):
        _ = parse("> # a\nb\n" * 2000, NEW).headings


@pytest.mark.parametrize("dialect", Dialect)
@pytest.mark.parametrize(
    "unit", ["[", "![[", "[a](<", "[a][", "*a_ ", "`a``", "$a ", "<a ", "<!--", "a@", "_www.", "a|\n-|\n"]
)
def test_hostile_text_hides_no_tag_around_it(unit, dialect):
    content = f"[r]: x\n\nx #first {unit * (16_000 // len(unit))} #last"
    assert [tag.name for tag in parse(content, dialect).tags] == ["first", "last"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("\ufeff\r\n# Trip **plan** #\r\nbody", "Trip plan"),
        ("#idea #home\n\n> - [x] Read [the book](https://example.com)", "Read the book"),
        ("#idea", "#idea"),
        ("```sh\nls my_file_name\n```", "ls my_file_name"),
        ("word " * 100, "word " * 15 + "word…"),
        (" \n", ""),
        ("> " * 5000, ""),
    ],
    ids=range(7),
)
def test_title(content, expected):
    assert title(content) == expected


def test_importing_loads_no_parser():
    code = "import sys, memos_mcp.text.edits; print({'markdown_it', 'regex', 'emoji'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "set()"
