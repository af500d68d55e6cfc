from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memos_mcp.errors import Refused
from memos_mcp.text.times import Calendar

MONDAY, SUNDAY = 0, 6


def at(moment, zone="Europe/Berlin", week_start=MONDAY):
    return Calendar(datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)), week_start)


WEDNESDAY = at("2026-09-30 10:15")


@pytest.mark.parametrize(
    ("spellings", "first", "last"),
    [
        ("today| ToDay |今天", "2026-09-30", None),
        ("yesterday|昨天", "2026-09-29", None),
        ("tomorrow|明天", "2026-10-01", None),
        ("前天|monday|Mon|on Monday|周一|星期一|this monday", "2026-09-28", None),
        ("wednesday", "2026-09-30", None),
        ("last wednesday|上周三", "2026-09-23", None),
        ("friday|last friday|2026-W39-5", "2026-09-25", None),
        ("next friday|下周五", "2026-10-09", None),
        ("this week|本周|这周|THIS_WEEK", "2026-09-28", "2026-10-04"),
        ("last  week|lastweek|上周|上個禮拜|2026-W39|2026w39", "2026-09-21", "2026-09-27"),
        ("上上周", "2026-09-14", "2026-09-20"),
        ("next week|下周", "2026-10-05", "2026-10-11"),
        ("this month|本月|2026-09|2026/9|Sep 2026|september|2026年9月|9月", "2026-09-01", "2026-09-30"),
        ("last month|上个月|上月", "2026-08-01", "2026-08-31"),
        ("next month", "2026-10-01", "2026-10-31"),
        ("december|2025-12", "2025-12-01", "2025-12-31"),
        ("this year|今年|2026|2026年", "2026-01-01", "2026-12-31"),
        ("last year|去年", "2025-01-01", "2025-12-31"),
        ("next year|明年", "2027-01-01", "2027-12-31"),
        ("2026-09-28|2026/9/28|20260928|２０２６－０９－２８|2026 - 09 - 28|28/09/2026", "2026-09-28", None),
        ("28 Sep 2026|Sept. 28, 2026|sep 28 2026|September 28th 2026|28th of september", "2026-09-28", None),
        ("2026年9月28日|2026 年 9 月 28 号|9月28日", "2026-09-28", None),
        ("29 feb", "2024-02-29", None),
    ],
)
def test_a_calendar_name_is_a_span(spellings, first, last):
    for text in spellings.split("|"):
        span = WEDNESDAY.span(text)
        assert (str(span.first_day), str(span.last_day)) == (first, last or first), text
        assert f"{span.start:%H%M}{span.end:%H%M}" == "00000000"
        assert (WEDNESDAY.since(text), WEDNESDAY.until(text)) == (span.start, span.end)


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        ("30min|30 Minutes ago|30分钟前", "2026-09-30 09:45"),
        ("24h|1d|a day ago", "2026-09-29 10:15"),
        ("3 days ago|3天前|three days ago|三天前", "2026-09-27 10:15"),
        ("7d|last 7 days|the past 7 days|最近7天|one week ago", "2026-09-23 10:15"),
        ("2w", "2026-09-16 10:15"),
        ("3mo|3个月前", "2026-06-30 10:15"),
        ("7mo", "2026-02-28 10:15"),
        ("1y", "2025-09-30 10:15"),
        ("2026-09-28 14:30|2026-09-28t14:30|2026/9/28 2:30 PM|monday at 14:30", "2026-09-28 14:30"),
        ("2026-09-28T12:30:00Z|2026-09-28 20:30 +08:00|20260928T123000Z", "2026-09-28 14:30"),
        ("28 Sep 2026, 14:30|前天下午2点半|2026年9月28日 14：30", "2026-09-28 14:30"),
    ],
)
def test_an_instant_runs_to_now_as_a_period(spellings, expected):
    for text in spellings.split("|"):
        span = WEDNESDAY.span(text)
        assert f"{span.start:%F %R}" == expected, text
        assert WEDNESDAY.since(text) == WEDNESDAY.until(text) == WEDNESDAY.instant(text) == span.start
        assert WEDNESDAY.now in span
        assert WEDNESDAY.now + timedelta(seconds=1) not in span


@pytest.mark.parametrize(
    ("spellings", "day", "clock"),
    [
        ("3d|in 3 days|3天后|saturday|oct 3", "2026-10-03", None),
        ("wednesday|today", "2026-09-30", None),
        ("monday|this monday|next monday", "2026-10-05", None),
        ("2 days ago", "2026-09-28", None),
        ("1 march", "2027-03-01", None),
        ("tomorrow 14:00|明天 14:00|明天下午2点|tomorrow at 2pm|2026-10-01T12:00Z", "2026-10-01", "14:00:00"),
        ("friday 6pm|Fri 6 p.m.|2026-10-02 6pm|in 2 days at 18:00|周五晚上6点", "2026-10-02", "18:00:00"),
        ("friday 12am|2026-10-02 00:00|明天晚上12点", "2026-10-02", "00:00:00"),
        ("noon|12pm|12:00", "2026-09-30", "12:00:00"),
        ("2h", "2026-09-30", "12:15:00"),
    ],
)
def test_a_deadline_looks_ahead_and_invents_no_time(spellings, day, clock):
    for text in spellings.split("|"):
        date, time = WEDNESDAY.deadline(text)
        assert (str(date), time and str(time)) == (day, clock), text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("03/04/2026", "ambiguous. Write 2026-03-04 or 2026-04-03"),
        ("30m", "30min or 30mo"),
        ("2026-02-30", "not on the calendar"),
        ("2026-13", "not on the calendar"),
        ("31 feb", "not on the calendar"),
        ("2025-W53", "not on the calendar"),
        ("today 25:00", "not on the calendar"),
        ("99999999999y", "not on the calendar"),
        ("0001-01-01T00:00+14:00", "not on the calendar"),
        ("soon", "can be read"),
        ("", "can be read"),
        ("7", "can be read"),
        ("next week 14:00", "can be read"),
        ("in 3 days ago", "can be read"),
        ("on this day", "only works as a search's period"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        WEDNESDAY.span(text)


@pytest.mark.parametrize("read", [WEDNESDAY.deadline, WEDNESDAY.instant])
def test_one_day_cannot_be_a_week(read):
    with pytest.raises(Refused, match="several days, 2026-10-05 to 2026-10-11"):
        read("next week")


def test_an_amount_ahead_runs_from_now():
    span = WEDNESDAY.span("7d", ahead=True)
    assert (span.start, str(span.last_day)) == (WEDNESDAY.now, "2026-10-07")


def test_weeks_start_as_the_instance_says_but_iso_weeks_on_monday():
    calendar = at("2026-09-27 09:00", week_start=SUNDAY)
    assert str(calendar.span("this week").first_day) == "2026-09-27"
    assert str(calendar.span("2026-W39").first_day) == "2026-09-21"


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", "2026-03-29", 23),
        ("Europe/Berlin", "2026-10-25", 25),
        ("America/Sao_Paulo", "2018-11-04", 23),
        ("America/Havana", "2026-11-01", 25),
        ("Pacific/Apia", "2011-12-30", 0),
    ],
)
def test_a_day_is_as_long_as_its_clocks_made_it(zone, day, hours):
    span = at("2026-12-01", zone).span(day)
    assert span.end.timestamp() - span.start.timestamp() == hours * 3600


def test_hours_are_elapsed_and_days_keep_the_time_of_day():
    calendar = at("2026-03-29 12:00")
    assert f"{calendar.since('24h'):%d %R}" == "28 11:00"
    assert f"{calendar.since('1d'):%d %R}" == "28 12:00"


def test_on_this_day_is_the_local_day_of_earlier_years():
    period = at("2026-01-01 08:00", "Pacific/Kiritimati").period("On this day")
    assert datetime(2019, 12, 31, 10, tzinfo=UTC) in period
    assert datetime(2020, 1, 1, 10, tzinfo=UTC) not in period
    assert datetime(2025, 12, 31, 11, tzinfo=UTC) not in period


ZONES = [
    "Europe/Berlin",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Pacific/Kiritimati",
    "Pacific/Pago_Pago",
]


@settings(derandomize=True, deadline=None)
@given(st.integers(1_400_000_000, 2_000_000_000), st.sampled_from(ZONES), st.integers(0, 6))
def test_neighbouring_spans_meet_and_the_middle_one_holds_now(second, zone, week_start):
    calendar = Calendar(datetime.fromtimestamp(second, ZoneInfo(zone)), week_start)
    rows = [[f"{step} {unit}" for step in ("last", "this", "next")] for unit in ("week", "month", "year")]
    for row in [*rows, ["yesterday", "today", "tomorrow"]]:
        before, present, after = map(calendar.span, row)
        assert calendar.now in present
        assert (before.end, present.end) == (present.start, after.start)
    assert calendar.span("this week").first_day.weekday() == week_start
    assert calendar.instant(calendar.now.isoformat()).timestamp() == second


PIECES = "0 1 12 31 2026 9999 - / : . t z + w d mo y am next last ago sep fri 年 月 日 点 上 周 ٣ ²"


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=7).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(Refused):
        span = WEDNESDAY.span(text)
        assert span.start < span.end
