"""Changing one thing in the text after a checkbox. Every other byte, and the line's notation, stays."""

from collections.abc import Iterable
from datetime import date, time, timedelta

from memos_mcp.text.task_line import (
    PRIORITY_SIGNS,
    SIGNS,
    Deadline,
    Field,
    Slot,
    TaskLine,
    gaps,
    only_tags,
    read_line,
)

_ORDER = list(SIGNS)


def set_title(text: str, title: str) -> str:
    """Tags that stand behind a field are kept, since they read as part of the fields."""
    line = read_line(text)
    if title == line.title:
        return text
    stretches = [span for span in gaps(line.fields, line.title_start, line.end) if text[slice(*span)].strip()]
    kept = [span for span in stretches if span[0] > line.title_start and only_tags(text[slice(*span)])]
    tags = {tag for span in kept for tag in text[slice(*span)].split()}
    title = " ".join(word for word in title.split() if word not in tags)
    words = [_trim(text, *span) for span in stretches if span not in kept]
    # Right behind a rule, the new words would be read as more of it.
    rule = line.find("repeat")
    first = words.pop(0) if words and not (rule and rule.start < words[0][0]) else None
    for start, end in reversed(words):
        text = _cut(text, start, end)
    if first is None:
        return _join(text[: line.title_start], title, text[line.title_start :])
    return text[: first[0]] + title + text[first[1] :]


def set_priority(text: str, priority: str | None) -> str:
    line = read_line(text)
    return text if priority and priority == line.priority else _set(line, "priority", priority)


def set_repeat(text: str, rule: str | None) -> str:
    return _set(read_line(text), "repeat", rule)


def set_completion(text: str, day: date | None) -> str:
    return _set(read_line(text), "completion", day.isoformat() if day else None)


def set_due(text: str, due: Deadline | None) -> str:
    line = read_line(text)
    if due and due == line.due:
        return text
    field = line.find("due")
    alarms = [it for it in line.fields if it.name == "alarm" and line.due and it.day == line.due.day]
    if due is None or due.at is None:
        return _set(read_line(_without(text, alarms)), "due", due.day.isoformat() if due else None)

    moment = f"{due.day} {due.at:%H:%M}"
    if alarms and not (field and field.times):
        value = moment.replace(" ", alarms[0].joint or " ")
        return _set(read_line(_revalue(text, alarms[0], value)), "due", due.day.isoformat())
    if _dataview(line, "due") or (field and (field.times or field.joint)):
        value = moment.replace(" ", "T" if _dataview(line, "due") else (field and field.joint) or " ")
        return _set(read_line(_without(text, alarms)), "due", value)
    # Reminder wants nothing between these two, and Tasks reads no field that stands before an alarm.
    line = read_line(_without(text, (it for it in line.fields if it.name == "due")))
    sign = text[field.start : field.value_start] if field else "📅 "
    return _insert(line, f"⏰ {moment} {sign}{due.day}", next(iter(_closing(line)), None))


def set_slot(text: str, slot: Slot | None) -> str:
    line = read_line(text)
    if slot and slot == line.slot:
        return text
    slot, old = slot or Slot(None), line.slot or Slot(None)
    day = slot.day.isoformat() if slot.day else None
    times = _times(slot.start, slot.end)
    if (field := line.find("scheduled")) and field.times and times:
        joint = "T" if field.dataview else " "
        return _set(line, "scheduled", f"{day}{joint}{times}")
    text = _set(line, "scheduled", day)
    if line.title_start and (old.start, old.end) == (slot.start, slot.end):
        return text
    return _join(times, text[line.title_start :])


def next_occurrence(text: str, shift: timedelta, today: date) -> str:
    """The line for next time: its dates moved on, and what belongs to this time alone left out."""
    line = read_line(text)
    text = text[: line.end]
    for field in reversed(line.fields):
        if field.name in ("completion", "cancelled", "id", "dependson"):
            text = _cut(text, field.start, field.end)
        elif field.day:
            day = today if field.name == "created" else field.day + shift
            text = text[: field.value_start] + day.isoformat() + text[field.day_end :]
    return text


def _times(start: time | None, end: time | None) -> str:
    return " - ".join(f"{moment:%H:%M}" for moment in (start, end) if moment is not None)


def _set(line: TaskLine, name: str, value: str | None) -> str:
    present = [field for field in line.fields if field.name == name]
    if value is None:
        return _without(line.text, present)
    dataview = _dataview(line, name)
    if name == "priority" and not dataview:
        value = PRIORITY_SIGNS[value]
    if present:
        return _revalue(_without(line.text, present[1:]), present[0], value)

    if dataview:
        written = f"[{name}:: {value}]"
    else:
        written = value if name == "priority" else f"{SIGNS[name][0]} {value}"
    closing = _closing(line)
    if closing and closing[0].name == "due" and line.find("alarm"):
        closing = closing[1:]
    later = (field for field in closing if _ORDER.index(field.name) > _ORDER.index(name))
    return _insert(line, written, next(later, None))


def _dataview(line: TaskLine, name: str) -> bool:
    field = line.find(name)
    return field.dataview if field else any(field.dataview for field in line.fields)


def _closing(line: TaskLine) -> list[Field]:
    """The fields that no words or alarm follow: the only ones that Obsidian Tasks reads."""
    closing, following = [], line.end
    for field in reversed(line.fields):
        if field.name == "alarm" or field.joint or not only_tags(line.text[field.end : following]):
            break
        closing.append(field)
        following = field.start
    return closing[::-1]


def _insert(line: TaskLine, written: str, before: Field | None) -> str:
    if before:
        return _join(line.text[: before.start], written, line.text[before.start :])
    return _join(line.text[: line.end], written) + line.text[line.end :]


def _revalue(text: str, field: Field, value: str) -> str:
    return text[: field.value_start] + value + text[field.value_start + len(field.value) :]


def _without(text: str, fields: Iterable[Field]) -> str:
    for field in reversed(list(fields)):
        text = _cut(text, field.start, field.end)
    return text


def _cut(text: str, start: int, end: int) -> str:
    """Take out a stretch with the space that set it off, but never glue its neighbours together."""
    before, after = text[:start], text[end:]
    if not before.strip():
        return before + after.lstrip()
    if not after or after[0].isspace():
        return before.rstrip() + after
    return _join(before, after)


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    stretch = text[start:end]
    return end - len(stretch.lstrip()), start + len(stretch.rstrip())


def _join(*parts: str) -> str:
    text = ""
    for part in parts:
        touching = text[-1:].strip() and part[:1].strip()
        text += f" {part}" if touching else part
    return text
