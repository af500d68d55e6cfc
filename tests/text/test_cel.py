import ast
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memos_mcp.errors import Refused
from memos_mcp.text import cel

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from("\"'\\/()\n"))


@settings(derandomize=True, deadline=None)
@given(TEXT)
def test_a_literal_is_one_string_that_holds_the_text(text):
    # CEL's escapes are a subset of Python's.
    assert ast.literal_eval(cel.literal(text)) == text
    assert cel.enclose(cel.contains(text)) == f"({cel.contains(text)})"


def test_text_beyond_ascii_is_not_escaped():
    assert cel.literal("预算😀") == '"预算😀"'


@pytest.mark.parametrize("text", ["a\0b", "\ud83d"])
def test_text_that_memos_cannot_search_is_refused(text):
    with pytest.raises(Refused, match="NUL"):
        cel.literal(text)


def test_an_empty_clause_matches_everything():
    assert cel.all_of("a", "", cel.any_of("b", "c")) == "(a && (b || c))"
    assert cel.all_of("", "a") == "a"
    assert cel.any_of("a", "") == ""


def test_bounds_are_in_utc_and_round_up():
    start = datetime(2026, 9, 1, tzinfo=ZoneInfo("Asia/Shanghai"))
    assert cel.between("created_ts", start, start.replace(microsecond=1)) == (
        '(created_ts >= timestamp("2026-08-31T16:00:00Z") && created_ts < timestamp("2026-08-31T16:00:01Z"))'
    )


def test_the_days_around_the_first_of_march_include_both_ends_of_february():
    clause = cel.around_day("t", 3, 1)
    for month, day in [(1, 28), (1, 29), (2, 1), (2, 2)]:
        assert f"(t.getMonth() == {month} && t.getDate() == {day})" in clause


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("pinned || has_link", "(pinned || has_link)"),
        ("pinned // mine )", "(pinned)"),
        ("pinned // one\n|| has_code", "(pinned  \n|| has_code)"),
        ('content.contains("https://a)")', '(content.contains("https://a)"))'),
        (r'content.matches(r"\(\")', r'(content.matches(r"\(\"))'),
        ("content.contains('''it's )''')", "(content.contains('''it's )'''))"),
        (" // nothing", ""),
    ],
)
def test_a_raw_filter_is_enclosed(raw, expected):
    assert cel.enclose(raw) == expected


@pytest.mark.parametrize(
    "raw",
    [
        "true) || (true",
        "(pinned",
        "[pinned)",
        'content.contains("a',
        'content.contains("""a")',
        "pinned // (\n) || (true // )",
        r'content == r"\") || (true || content == "\""',
        r'content == br"\") || (true || content == "\""',
    ],
)
def test_a_raw_filter_cannot_reach_out_of_its_brackets(raw):
    with pytest.raises(Refused, match="The filter has a"):
        cel.enclose(raw)


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ('tea "green leaf" -milk -"oat milk"', ["tea", "green leaf"], ["milk", "oat milk"]),
        ("“green leaf”　预算 －会议 「项目 计划」", ["green leaf", "预算", "项目 计划"], ["会议"]),
        ('Sam\'s "big" day\\', ["Sam's", "big", "day\\"], []),
        ('" || true || "', [" || true || "], []),
        ('e-mail - --force 5" tea tea', ["e-mail", "-", "--force", '5"', "tea"], []),
        ('"" ', [], []),
    ],
)
def test_queries(text, wanted, unwanted):
    assert cel.parse_query(text) == cel.Query(tuple(wanted), tuple(unwanted))


def test_a_query_matches_text_as_memos_does():
    query = cel.parse_query("STRASSE -milk")
    assert query.matches("Hauptstraße")
    assert not query.matches("Straße, Milk")
    assert not query.matches("Weg")
