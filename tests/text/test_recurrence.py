from datetime import date

import pytest

from memos_mcp.text.recurrence import read_rule, spell_rule


@pytest.mark.parametrize(
    ("rule", "day", "following"),
    [
        ("every day", "2026-12-31", "2027-01-01"),
        ("Every  3 Days", "2028-02-27", "2028-03-01"),
        ("weekly", "2026-03-05", "2026-03-12"),
        ("every other week", "2026-10-09", "2026-10-23"),
        ("every month", "2026-01-31", "2026-02-28"),
        ("every month", "2028-01-30", "2028-02-29"),
        ("every month", "2026-03-31", "2026-04-30"),
        ("every month", "2026-02-28", "2026-03-28"),
        ("every 3 months", "2026-11-30", "2027-02-28"),
        ("every year", "2028-02-29", "2029-02-28"),
        ("every 4 years", "2028-02-29", "2032-02-29"),
        ("every weekday", "2026-10-09", "2026-10-12"),
        ("every weekend", "2026-10-11", "2026-10-17"),
        ("every Monday, thurs and Friday", "2026-10-05", "2026-10-08"),
        ("every week on Tuesday", "2026-10-09", "2026-10-13"),
        ("every 2 weeks on mon, fri", "2026-10-09", "2026-10-19"),
        ("every day when done", "2026-10-09", "2026-10-10"),
    ],
)
def test_the_next_date(rule, day, following):
    assert read_rule(rule).after(date.fromisoformat(day)) == date.fromisoformat(following)


@pytest.mark.parametrize(
    "rule",
    [
        "",
        "every",
        "every 0 days",
        "every month on the last",
        "every month on monday",
        "every mo",
        "every and",
    ],
)
def test_a_rule_that_is_not_followed(rule):
    assert read_rule(rule) is None


@pytest.mark.parametrize(
    "rule", ["every day", "every week", "every monday", "every month", "every 999 years"]
)
def test_the_calendar_ends(rule):
    assert read_rule(rule).after(date.max) is None


def test_shorthand_is_spelled_as_obsidian_reads_it():
    assert spell_rule(" Weekly when done") == "every week when done"
