"""What a caller says about a task (its title, dates, priority and rule) turned into the task's line."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.tasks.params import clears
from memos_mcp.text import task_fields
from memos_mcp.text.quoting import quote
from memos_mcp.text.recurrence import RULES, spell_rule
from memos_mcp.text.task_edits import Misread
from memos_mcp.text.task_line import Deadline, Slot, TaskLine, read_line
from memos_mcp.text.times import Calendar

_DAY = timedelta(days=1)


@frozen(kw_only=True)
class Details:
    due: Annotated[str | None, "Deadline: friday, 2026-10-09 18:00"] = None
    scheduled_start: Annotated[str | None, "Work slot; a day alone is all day"] = None
    scheduled_end: str | None = None
    priority: Literal["highest", "high", "medium", "low", "lowest", "none"] | None = None
    repeat: Annotated[str | None, "every 2 weeks, every monday [when done]"] = None


def revised(text: str, title: str | None, details: Details, calendar: Calendar) -> str:
    """The line with what was given changed, or a refusal if it would not read back as just that."""
    old = read_line(text)
    due, priority, repeat = old.due, old.priority, old.repeat
    if details.scheduled_start or details.scheduled_end:
        text = task_fields.set_slot(text, _slot(old.slot, details, calendar))
    if details.due:
        due = (
            None if clears(details.due) else Deadline(*_when(details.due, due.day if due else None, calendar))
        )
        text = task_fields.set_due(text, due)
        if due is None and read_line(text).due:
            raise Misread("The line's reminder would become its deadline. Remove one with edit_memo_content.")
    if details.priority:
        priority = None if clears(details.priority) else details.priority
        text = task_fields.set_priority(text, priority)
    if details.repeat:
        repeat = None if clears(details.repeat) else _rule(details.repeat)
        text = task_fields.set_repeat(text, repeat)
    line = read_line(text)
    if (line.key, line.due, line.priority, line.repeat) != (old.key, due, priority, repeat):
        raise Misread("This line would then be read differently. Mend it with edit_memo_content first.")
    return text if title is None else _retitled(line, title)


def checklist_items(items: list[str] | None) -> list[str]:
    return [_retitled(read_line(""), item) for item in items or () if item.strip()]


def _retitled(line: TaskLine, title: str) -> str:
    title = " ".join(title.split())
    if not title:
        raise Refused("A task needs a title.")
    new = read_line(task_fields.set_title(line.text, title))
    values = [[(field.name, field.value) for field in one.fields] for one in (line, new)]
    if values[0] != values[1] or new.slot != line.slot or not set(title.split()) <= set(new.title.split()):
        raise Misread(
            f"Part of {quote(title)} would be read as a date, time, priority, rule or id. Send that "
            "as its own argument, or put it in `backticks` to keep it as text."
        )
    return new.text


def _rule(text: str) -> str:
    rule = spell_rule(text)
    if not rule or read_line(f"🔁 {rule}").repeat != rule:
        raise Refused(f"{quote(text)} is not a repeat rule. Use {RULES}.")
    return rule


def _when(text: str, day: date | None, calendar: Calendar) -> tuple[date, time | None]:
    """A time of day given alone belongs to `day`, if there is one."""
    if day:
        with suppress(Refused):
            if (found := calendar.deadline(f"{day} {text}"))[1] is not None:
                return found
    return calendar.deadline(text)


def _slot(old: Slot | None, details: Details, calendar: Calendar) -> Slot | None:
    start, end = details.scheduled_start, details.scheduled_end
    if start and clears(start):
        if end and not clears(end):
            raise Refused("`scheduled_end` cannot be set while `scheduled_start` is cleared.")
        return None
    old = old or Slot(None)
    day, at = _when(start, old.day, calendar) if start else (old.day, old.start)
    if end and clears(end):
        return Slot(day, at) if day or at else None
    if day is None:
        raise Refused("`scheduled_end` needs a `scheduled_start`.")
    if end:
        return _ending(Slot(day, at), *_when(end, day, calendar), calendar)
    if at is None:
        # Times that were typed with no day were waiting for one.
        return Slot(day) if old.day else Slot(day, old.start, old.end)
    if old.end is None or (bounds := Slot(day, old.start, old.end).bounds) is None:
        return Slot(day, at)
    # A slot that is moved keeps its length.
    return Slot(day, at, (datetime.combine(day, at) + (bounds[1] - bounds[0])).time())


def _ending(slot: Slot, day: date, at: time | None, calendar: Calendar) -> Slot:
    if at is None and slot == Slot(day):
        return slot
    if at is None or slot.bounds is None:
        raise Refused(
            "A slot is one whole day, or has a time of day at both ends and lasts 24 hours at most. "
            "For work over several days, set `due`, or make a task for each day."
        )
    start, end = slot.bounds[0], datetime.combine(day, at)
    if end < start and day == slot.day:
        end += _DAY
    if end <= start:
        raise Refused(f"The slot would end at {end:%Y-%m-%d %H:%M}, which is not after its start.")
    # The night on which the clocks go back is an hour longer than it reads.
    first, last = (moment.replace(tzinfo=calendar.zone).astimezone(UTC) for moment in (start, end))
    if max(end - start, last - first) > _DAY:
        raise Refused(
            "A slot lasts 24 hours at most. For longer work, set `due`, or make a task for each day."
        )
    return Slot(slot.day, slot.start, at)
