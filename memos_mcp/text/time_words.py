"""Reading what people type for a time, in English and Chinese. `times` places the result in a zone."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta

from attrs import frozen

from memos_mcp.errors import Refused

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_NEAR_DAYS = {
    "today": 0,
    "yesterday": -1,
    "tomorrow": 1,
    "daybeforeyesterday": -2,
    "dayaftertomorrow": 2,
    "今天": 0,
    "今日": 0,
    "昨天": -1,
    "昨日": -1,
    "前天": -2,
    "大前天": -3,
    "明天": 1,
    "明日": 1,
    "后天": 2,
    "大后天": 3,
}
_STEPS = {"this": 0, "last": -1, "previous": -1, "next": 1}
_STEPS |= {"本": 0, "这": 0, "今": 0, "上": -1, "去": -1, "上上": -2, "前": -2, "下": 1, "明": 1, "下下": 2}
_UNITS = {
    "minutes": "min|mins|minutes?|分钟",
    "hours": "h|hrs?|hours?|个?小时",
    "days": "d|days?|天",
    "weeks": "w|wks?|weeks?|周|个?星期|个?礼拜",
    "months": "mos?|months?|个月",
    "years": "y|yrs?|years?|年",
}
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "两": 2}
_NUMBERS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10}
_NUMBERS |= {digit: value for value, digit in enumerate("一二三四五六七八九十", 1)}
_SIMPLIFIED = str.maketrans("週個後這禮點時鐘號兩過來", "周个后这礼点时钟号两过来")

_CLOCK = r"""(?x)
    (?P<day>.*?) (?:,|at|@|(?<=\d)t|\ )?
    (?: (?P<noon>noon)
      | (?P<before>凌晨|早上|上午|中午|下午|傍晚|晚上)? (?<![\d:.]) (?P<hour>\d{1,2})
        (?: :(?P<minute>\d\d) (?::(?P<second>\d\d))? | [点时] (?:(?P<half>半)|(?P<fen>\d{1,2})分?)?
          | (?=[ap]\.?m) )
        (?:(?P<after>[ap])\.?m\.?)? )
"""


@frozen
class Days:
    """Whole days of the calendar, from `first` up to but without `end`."""

    first: date
    end: date


@frozen
class Amount:
    """A distance from now, negative into the past. `unit` is a plural: minutes, hours, days and so on."""

    number: int
    unit: str


def squeeze(text: str) -> str:
    """One spelling for all letter cases, widths and spacings. Only a space between digits is kept."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_SIMPLIFIED).split())
    return re.sub(r"(?<!\d) | (?!\d)|(?<=[a-z])[-_](?=[a-z])", "", words.strip("\"'`"))


def read(words: str, today: date, week_start: int, *, ahead: bool) -> Days | Amount | datetime | None:
    """What squeezed `words` name, if anything. A datetime without a zone is a local time.

    Raises ValueError or OverflowError for a date that no calendar has.
    """
    if words in ("now", "现在"):
        return Amount(0, "minutes")
    if re.fullmatch(r"\d{4}-?(?:\d\d-?\d\d|w\d\d-?\d)[t ]\d\d(?:[\d:.,]*)(?:z|utc|[+-][\d:]+)?", words):
        return datetime.fromisoformat(words.upper().replace("UTC", "Z"))
    if found := _days(words, today, week_start, ahead) or _amount(words, ahead):
        return found
    if clock := re.fullmatch(_CLOCK, words):
        named = clock["day"] or "today"
        days = _days(named, today, week_start, ahead) or _counted_day(named, today, ahead)
        if days and days.end - days.first == timedelta(1):
            return datetime.combine(days.first, time()) + _since_midnight(clock)
    return None


def shift(day: date, amount: Amount) -> date:
    """The day that far away. A month after 31 January is the last of February."""
    if amount.unit in ("days", "weeks"):
        return day + timedelta(**{amount.unit: amount.number})
    from dateutil.relativedelta import relativedelta

    return day + relativedelta(months=amount.number * (12 if amount.unit == "years" else 1))


def _amount(words: str, ahead: bool) -> Amount | None:
    number = rf"(?P<number>\d+|{'|'.join(_NUMBERS)})"
    units = "|".join(f"(?P<{unit}>{spellings})" for unit, spellings in _UNITS.items())
    found = re.fullmatch(
        rf"(?:the)?(?:(?P<back>last|past|-|最近|过去|近)|(?P<on>in|next|\+|未来))?{number}(?:{units}|(?P<m>m))"
        r"(?:(?P<ago>ago|[以之]?前)|(?P<later>fromnow|later|[以之]?后))?",
        words,
    )
    if not found:
        return None
    back, forward = found["back"] or found["ago"], found["on"] or found["later"]
    if back and forward:
        return None
    size = _NUMBERS.get(found["number"]) or int(found["number"])
    if found["m"]:
        raise Refused(f"{size}m could be minutes or months. Write {size}min or {size}mo.")
    unit = next(unit for unit in _UNITS if found[unit])
    return Amount(size if forward or (ahead and not back) else -size, unit)


def _counted_day(words: str, today: date, ahead: bool) -> Days | None:
    amount = _amount(words, ahead)
    return _one(shift(today, amount)) if amount and amount.unit not in ("minutes", "hours") else None


def _days(words: str, today: date, week_start: int, ahead: bool) -> Days | None:
    words = words.removeprefix("on").removeprefix("the")
    if words in _NEAR_DAYS:
        return _one(today + timedelta(_NEAR_DAYS[words]))
    return _relative(words, today, week_start, ahead) or _dated(words, today, ahead)


def _relative(words: str, today: date, week_start: int, ahead: bool) -> Days | None:
    step_word = max(filter(words.startswith, _STEPS), key=len, default="")
    step, name = _STEPS.get(step_word), words.removeprefix(step_word).removeprefix("个")
    week = today - timedelta((today.weekday() - week_start) % 7) + timedelta(weeks=step or 0)

    if chinese := re.fullmatch("(?:周|星期|礼拜)([一二三四五六日天])", name):
        weekday: int | None = min("一二三四五六日天".index(chinese[1]), 6)
    else:
        weekday = _position(name, _WEEKDAYS)
    if weekday is not None:
        if step is None:
            gap = (weekday - today.weekday()) % 7 if ahead else -((today.weekday() - weekday) % 7)
            return _one(today + timedelta(gap))
        if chinese:
            # 周一 to 周日 are the first to the last day of a week, wherever the instance starts its own.
            return _one(today + timedelta(weekday - today.weekday(), weeks=step))
        if step < 0:
            return _one(today - timedelta((today.weekday() - weekday) % 7 or 7))
        day = week + timedelta((weekday - week_start) % 7)
        return _one(day + timedelta(7) if ahead and day < today else day)

    if step is None:
        return None
    if name in ("week", "周", "星期", "礼拜"):
        return Days(week, week + timedelta(7))
    if name in ("month", "月"):
        year, month = divmod(today.year * 12 + today.month - 1 + step, 12)
        return _dates(year, month + 1)
    return _dates(today.year + step) if name in ("year", "年") else None


def _dated(words: str, today: date, ahead: bool) -> Days | None:
    if found := re.fullmatch(r"(\d{4})-?w(\d{1,2})(?:-?([1-7]))?", words):
        first = date.fromisocalendar(int(found[1]), int(found[2]), int(found[3] or 1))
        return Days(first, first + timedelta(1 if found[3] else 7))
    if found := re.fullmatch(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})", words):
        one, other, year = map(int, found.groups())
        if one != other and max(one, other) <= 12:
            raise Refused(
                f"{words} is ambiguous. Write {year}-{one:02}-{other:02} or {year}-{other:02}-{one:02}."
            )
        return _dates(year, min(one, other), max(one, other))

    day = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
    for pattern in (
        r"(?P<year>\d{4})(?:[-/. ](?P<month>\d{1,2})(?:[-/. ](?P<day>\d{1,2}))?)?",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<year>\d{4})年",
        r"(?:(?P<year>\d{4})年)?(?P<month>\d{1,2})月份?(?:(?P<day>\d{1,2})[日号]?)?",
        rf"(?:{day}(?:of|[-.])?)?(?P<month>[a-z]+)\.?(?:[-,]?(?P<year>\d{{4}}))?",
        rf"(?P<month>[a-z]+)\.?{day}(?:(?:[, ]|(?<=[a-z]))(?P<year>\d{{4}}))?",
    ):
        if found := re.fullmatch(pattern, words):
            return _from_parts({key: part for key, part in found.groupdict().items() if part}, today, ahead)
    return None


def _from_parts(parts: dict[str, str], today: date, ahead: bool) -> Days | None:
    if parts.get("month", "").isalpha():
        position = _position(parts["month"], _MONTHS)
        if position is None:
            return None
        parts["month"] = str(position + 1)
    numbers = {key: int(part) for key, part in parts.items()}
    if "year" in numbers:
        return _dates(**numbers)
    # Without a year it is the nearest such date; 29 February can be eight years away.
    for distance in range(9):
        try:
            days = _dates(today.year + (distance if ahead else -distance), **numbers)
        except ValueError:
            continue
        if days.end > today if ahead else days.first <= today:
            return days
    raise ValueError("no such date")


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour = 12 if clock["noon"] else int(clock["hour"])
    minute = 30 if clock["half"] else int(clock["minute"] or clock["fen"] or 0)
    part = clock["after"] or clock["before"]
    if clock["after"] and not 1 <= hour <= 12:
        raise ValueError("no such hour")
    if part in ("a", "凌晨"):
        hour %= 12
    elif (part in ("p", "下午", "傍晚", "晚上") and hour < 12) or (part == "中午" and hour < 3):
        hour += 12
    elif part == "晚上" and hour == 12:
        return timedelta(days=1, minutes=time(0, minute).minute)
    checked = time(hour, minute, int(clock["second"] or 0))
    return timedelta(hours=checked.hour, minutes=checked.minute, seconds=checked.second)


def _position(word: str, names: str) -> int | None:
    """Where `word` stands among `names`, which it may shorten to three letters."""
    return next((i for i, name in enumerate(names.split()) if len(word) > 2 and name.startswith(word)), None)


def _one(day: date) -> Days:
    return Days(day, day + timedelta(1))


def _dates(year: int, month: int | None = None, day: int | None = None) -> Days:
    if month is None:
        return Days(date(year, 1, 1), date(year + 1, 1, 1))
    if day is None:
        return Days(date(year, month, 1), date(year + month // 12, month % 12 + 1, 1))
    return _one(date(year, month, day))
