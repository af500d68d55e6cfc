"""Times as people give them, placed on the user's own calendar.

Every datetime returned is aware and in the user's zone. Python compares two of one zone by their wall
clocks, which is wrong in the hour that repeats, so this module compares timestamps.
"""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.text.quoting import quote
from memos_mcp.text.time_words import Amount, Days, read, shift, squeeze

_EXAMPLES = "today, friday, last week, 7d, 3 days ago, 2026-09, 2026-09-28 or 2026-09-28 14:30"
_ON_THIS_DAY = ("onthisday", "那年今日", "往年今日", "历史上的今天")
_LONGEST = 100
# Clear of the years in which a change of zone would overflow.
_YEARS = range(1000, 9999)


@frozen
class Span:
    """From `start` up to but without `end`."""

    start: datetime
    end: datetime

    def __contains__(self, moment: datetime) -> bool:
        return self.start.timestamp() <= moment.timestamp() < self.end.timestamp()

    def touches(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day

    @property
    def first_day(self) -> date:
        return self.start.date()

    @property
    def last_day(self) -> date:
        return (self.end.astimezone(UTC) - timedelta(seconds=1)).astimezone(self.end.tzinfo).date()


@frozen
class Anniversary:
    """The day of `now` in all earlier years."""

    now: datetime

    def __contains__(self, moment: datetime) -> bool:
        return self.touches(moment.astimezone(self.now.tzinfo).date())

    def touches(self, day: date) -> bool:
        return (day.month, day.day) == (self.now.month, self.now.day) and day.year < self.now.year


@frozen
class Calendar:
    """`now` is aware and in the user's zone. `week_start` is counted like `date.weekday()`."""

    now: datetime
    week_start: int

    @property
    def zone(self) -> tzinfo:
        return self.now.tzinfo or UTC

    def span(self, text: str, *, ahead: bool = False) -> Span:
        """A calendar name whole, or the time between an instant and now, this second included."""
        named = self._place(text, ahead)
        if isinstance(named, Span):
            return named
        if named.timestamp() > self.now.timestamp():
            return Span(self.now, named)
        end = self.now.astimezone(UTC).replace(microsecond=0) + timedelta(seconds=1)
        return Span(named, end.astimezone(self.zone))

    def period(self, text: str) -> Span | Anniversary:
        """A span that looks back, or `on this day`."""
        return Anniversary(self.now) if squeeze(text) in _ON_THIS_DAY else self.span(text)

    def since(self, text: str) -> datetime:
        named = self._place(text, ahead=False)
        return named.start if isinstance(named, Span) else named

    def until(self, text: str) -> datetime:
        """The first instant that is left out."""
        named = self._place(text, ahead=False)
        return named.end if isinstance(named, Span) else named

    def instant(self, text: str) -> datetime:
        """One moment, looking back. A day stands for its start."""
        named = self._place(text, ahead=False)
        if isinstance(named, Span):
            _require_one_day(text, named.first_day, named.last_day)
            return named.start
        return named

    def deadline(self, text: str) -> tuple[date, time | None]:
        """A local day, looking ahead, with a time of day only if `text` gives one."""
        reading = self._read(text, ahead=True)
        if isinstance(reading, Days):
            _require_one_day(text, reading.first, reading.end - timedelta(1))
            return reading.first, None
        if not isinstance(reading, datetime):
            return reading, None
        local = reading.astimezone(self.zone) if reading.tzinfo else reading
        return local.date(), time(local.hour, local.minute)

    def _place(self, text: str, ahead: bool) -> Span | datetime:
        reading = self._read(text, ahead)
        if isinstance(reading, Days):
            start, end = (self._local(datetime.combine(day, time())) for day in (reading.first, reading.end))
            return Span(start, end)
        if isinstance(reading, datetime):
            return self._local(reading)
        return self._local(datetime.combine(reading, self.now.time()))

    def _read(self, text: str, ahead: bool) -> Days | datetime | date:
        """A bare date is where an amount of days leads: the time of day stays, whatever the clocks did."""
        words = squeeze(text)
        if words in _ON_THIS_DAY:
            raise Refused(f"{quote(text)} is a day in many years, and only works as a search's period.")
        try:
            named = (
                read(words, self.now.date(), self.week_start, ahead=ahead) if len(words) < _LONGEST else None
            )
            if named is None:
                raise Refused(f"{quote(text)} is not a time that can be read. Try {_EXAMPLES}.")
            reading = self._from_now(named) if isinstance(named, Amount) else named
            if (reading.first if isinstance(reading, Days) else reading).year not in _YEARS:
                raise OverflowError
        except (ValueError, OverflowError):
            raise Refused(
                f"{quote(text)} is not on the calendar. Check the numbers, or try {_EXAMPLES}."
            ) from None
        return reading

    def _from_now(self, amount: Amount) -> datetime | date:
        if amount.unit in ("minutes", "hours"):
            return self.now.astimezone(UTC) + timedelta(**{amount.unit: amount.number})
        return shift(self.now.date(), amount)

    def _local(self, moment: datetime) -> datetime:
        # The way through UTC moves a time that the clocks skipped to one that they showed.
        aware = moment if moment.tzinfo else moment.replace(tzinfo=self.zone)
        return aware.astimezone(UTC).astimezone(self.zone)


def _require_one_day(text: str, first: date, last: date) -> None:
    if first < last:
        raise Refused(f"{quote(text)} spans several days, {first} to {last}. Name one of them.")
