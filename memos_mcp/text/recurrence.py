"""Repeat rules. They count in calendar days, so no time zone or clock change can move one."""

import re
from datetime import date, datetime, time

from attrs import frozen

RULES = "every [N] day|week|month|year, every weekday or every monday, friday; optionally ending in when done"

_SHORTHAND = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "weekdays": "weekday"}
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_SETS = {"weekday": range(5), "weekend": range(5, 7)}


@frozen
class Rule:
    unit: str
    interval: int = 1
    weekdays: tuple[int, ...] = ()
    when_done: bool = False

    def after(self, day: date) -> date | None:
        """The first date of the rule that is later than `day`; None beyond the year 9999."""
        from dateutil import rrule

        start = datetime.combine(day, time())
        if self.unit == "day":
            dates = rrule.rrule(rrule.DAILY, start, self.interval)
        elif self.unit == "week":
            dates = rrule.rrule(rrule.WEEKLY, start, self.interval, rrule.MO, byweekday=self.weekdays or None)
        else:
            months = self.interval * (12 if self.unit == "year" else 1)
            # The latest of these days that the month has: the 31st falls back to the 30th, 29th or 28th.
            days = range(min(day.day, 28), day.day + 1)
            dates = rrule.rrule(rrule.MONTHLY, start, months, bymonthday=days, bysetpos=-1)
        try:
            following = dates.after(start)
        except ValueError:
            return None
        return following.date() if following else None


def spell_rule(text: str) -> str:
    """A rule as Obsidian Tasks reads it, from one as people say it: "Weekly" is "every week"."""
    first, *rest = text.split() or [""]
    first = first.lower()
    return " ".join([f"every {_SHORTHAND[first]}" if first in _SHORTHAND else first, *rest])


def read_rule(text: str) -> Rule | None:
    """None for a rule that we do not follow."""
    spelled = spell_rule(text).lower()
    rule = spelled.removesuffix(" when done")
    when_done = rule != spelled
    if not rule.startswith("every "):
        return None
    counted = re.fullmatch(r"every (?:(other|[1-9]\d{0,2}) )?(day|week|month|year)s?(?: on (.+))?", rule)
    if counted is None:
        number, unit, names = None, "week", rule.removeprefix("every ")
    else:
        number, unit, names = counted.groups()
    weekdays = _weekdays(names) if names else ()
    if names and not (weekdays and unit == "week"):
        return None
    return Rule(unit, 2 if number == "other" else int(number or 1), weekdays, when_done)


def _weekdays(names: str) -> tuple[int, ...]:
    days: set[int] = set()
    for word in names.replace(",", " ").split():
        name = word.removesuffix("s")
        named = _DAY_SETS.get(name) or [n for n, day in enumerate(_DAYS) if name[2:] and day.startswith(name)]
        if not named and word != "and":
            return ()
        days.update(named)
    return tuple(sorted(days))
