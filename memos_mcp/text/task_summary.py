"""A task and its list in a few words, the same in every result."""

from datetime import date, time

from memos_mcp.text.quoting import quote
from memos_mcp.text.recurrence import read_rule
from memos_mcp.text.task_line import Slot, TaskLine
from memos_mcp.text.task_sheet import Sheet, Task


def facts(sheet: Sheet, task: Task) -> list[str]:
    """All that is known of a task besides its title, state and description."""
    found = _line_facts(task.line)
    if checklist := sheet.checklist(task):
        found.append(f"checklist {sum(item.done for item in checklist)}/{len(checklist)}")
    return found


def place(sheet: Sheet, limit: int = 60) -> str:
    """The list's name, after its group if it has one."""
    name = quote(sheet.name, limit)
    return f"{quote(sheet.group, limit)}/{name}" if sheet.group else name


def moment(day: date, at: time | None) -> str:
    return f"{day} {at:%H:%M}" if at is not None else str(day)


def _line_facts(line: TaskLine) -> list[str]:
    if not (line.fields or line.slot):
        return []
    finished = line.day("completion")
    followed = (
        "" if not line.repeat or read_rule(line.repeat) else " (kept, but not a rule that ticking follows)"
    )
    found = [
        line.due and f"due {moment(line.due.day, line.due.at)}",
        *(f"reminder {moment(day, at)}" for day, at in _reminders(line)),
        line.slot and f"scheduled {_slot(line.slot)}",
        line.priority and f"{line.priority} priority",
        line.repeat and f"repeats {quote(line.repeat, 60)}{followed}",
        finished and f"finished {finished}",
        *(f"{field.name} {quote(field.value, 30)} is not a date" for field in line.unreadable),
    ]
    return [fact for fact in found if fact]


def _reminders(line: TaskLine) -> list[tuple[date, time | None]]:
    """The alarms that are not the deadline's time."""
    alarms = (it for it in line.fields if it.name == "alarm" and it.day != line.day("due"))
    return [(it.day, next(iter(it.times), None)) for it in alarms if it.day]


def _slot(slot: Slot) -> str:
    if slot.start is None:
        return f"{slot.day} all day"
    start = moment(slot.day, slot.start) if slot.day else f"on no day, {slot.start:%H:%M}"
    if slot.end is None:
        return start
    return f"{start}-{slot.end:%H:%M}{' next day' if slot.end <= slot.start else ''}"
