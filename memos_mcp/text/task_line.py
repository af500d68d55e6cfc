"""Reading the text after a checkbox: its title, and the Obsidian Tasks or Dataview fields around it."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import pairwise

from attrs import evolve, frozen

PRIORITY_SIGNS = {"highest": "🔺", "high": "⏫", "medium": "🔼", "low": "🔽", "lowest": "⏬"}
# By Dataview's name, in the order Obsidian Tasks writes them. The first sign is the one we write.
SIGNS = {
    "id": "🆔",
    "dependson": "⛔",
    "priority": "".join(PRIORITY_SIGNS.values()),
    "repeat": "🔁",
    "oncompletion": "🏁",
    "created": "➕",
    "start": "🛫",
    "scheduled": "⏳⌛",
    "alarm": "⏰",
    "due": "📅📆🗓",
    "cancelled": "❌",
    "completion": "✅",
}
_DATED = ("created", "start", "scheduled", "alarm", "due", "cancelled", "completion")
_NAMES = {sign: name for name, signs in SIGNS.items() for sign in signs}
_PRIORITIES = {sign: name for name, sign in PRIORITY_SIGNS.items()}
# These signs are also common decoration, so they are fields only where no words follow.
_CLOSING_ONLY = ("id", "dependson", "priority")

# One character for one, so that offsets into the folded line are offsets into the real one.
_FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20}

_DAY = r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})(?!\d)日?"
_CLOCK = r"(?:\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m\b)?|\d{1,2} ?[ap]m\b)(?![\d:])"
_DASH = r" ?[-–—~] ?"
_TIMES = (
    rf"(?:{_CLOCK}(?:{_DASH}{_CLOCK})?|\d\d\.\d\d{_DASH}\d\d\.\d\d(?![\d.])"
    rf"|\d{{1,2}}{_DASH}\d{{1,2}}(?::\d\d)? ?[ap]m\b)"
)
_WHEN = rf"{_DAY}(?:(?:T|\s++)({_TIMES}))?"
# What stands between day and time in Reminder's `(@day time)`, and in Kanban's `@{day} @@{time}`.
_JOINTS = {"reminder": " ", "kanban": "} @@{"}
_LEADING_TIMES = rf"(?i)\s*+({_TIMES})(?:\s++|$|(?=[^\x00-\x7f]))"


@frozen
class Slot:
    """Time set aside for the work. Without times it is all day; without a day, only times were typed."""

    day: date | None
    start: time | None = None
    end: time | None = None

    @property
    def bounds(self) -> tuple[datetime, datetime] | None:
        """On the wall clock. An end that is not after the start is on the next day; no end is a moment."""
        if self.day is None or self.start is None:
            return None
        begin = datetime.combine(self.day, self.start)
        if self.end is None:
            return begin, begin
        overnight = self.end <= self.start and self.day < date.max
        return begin, datetime.combine(self.day + timedelta(days=overnight), self.end)


@frozen
class Deadline:
    day: date
    at: time | None = None


@frozen(kw_only=True)
class Field:
    name: str
    start: int
    end: int
    value: str
    value_start: int
    dataview: bool
    # Set for the notations of Reminder and Kanban alone.
    joint: str = ""
    # Of a dated field, and None when its value is no date. The date's own text ends at `day_end`.
    day: date | None = None
    day_end: int = 0
    times: tuple[time, ...] = ()


@frozen(kw_only=True)
class TaskLine:
    text: str
    title: str
    fields: tuple[Field, ...] = ()
    # Where a slot's times end and the title may begin; 0 without them.
    title_start: int = 0
    # Before trailing white space and an Obsidian block id.
    end: int
    slot: Slot | None = None
    due: Deadline | None = None

    def find(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    def day(self, name: str) -> date | None:
        return field.day if (field := self.find(name)) else None

    @property
    def priority(self) -> str | None:
        field = self.find("priority")
        name = field and _PRIORITIES.get(field.value[:1], field.value.lower())
        return name if name in PRIORITY_SIGNS else None

    @property
    def repeat(self) -> str | None:
        field = self.find("repeat")
        return (" ".join(field.value.split()) or None) if field else None

    @property
    def anchor(self) -> date | None:
        """The date that a repeat rule counts from."""
        return self.day("due") or self.day("scheduled") or self.day("start")

    @property
    def unreadable(self) -> list[Field]:
        return [field for field in self.fields if field.name in ("due", "scheduled") and field.day is None]

    @property
    def key(self) -> str:
        """What an id is made from: the title, less all that scheduling or retyping it can change."""
        title = self.title.translate(_FOLD)
        # A time that opens a title turns into a slot's start once the task is scheduled.
        at = 0
        while title[at : at + 1].isdigit() and (found := re.compile(_LEADING_TIMES).match(title, at)):
            at = found.end()
        return "".join(title[at:].casefold().split())


def read_line(text: str) -> TaskLine:
    end = len(text.rstrip())
    if "^" in text and (block_id := re.search(r"\s\^[A-Za-z0-9-]++\Z", text[:end])):
        end = len(text[: block_id.start()].rstrip())
    signless = ("::" not in text and "@" not in text) if text.isascii() else text.replace(" ", "").isalnum()
    if signless and not text.lstrip()[:1].isdigit():
        return TaskLine(text=text, title=" ".join(text[:end].split()), end=end)

    folded = text[:end].translate(_FOLD)
    fields = _fields(folded)
    scheduled = next((field for field in fields if field.name == "scheduled" and field.day), None)
    times, title_start = (scheduled.times if scheduled else ()), 0
    if not times and (leading := re.match(_LEADING_TIMES, folded)):
        typed = read_times(leading[1])
        # With no day to belong to, a lone time is more likely words: "3:16 study notes".
        if len(typed) == 2 or (typed and scheduled):
            times, title_start = typed, leading.end()
    words = " ".join(text[start:stop] for start, stop in gaps(fields, title_start, end))
    return TaskLine(
        text=text,
        title=" ".join(words.split()),
        fields=fields,
        title_start=title_start,
        end=end,
        slot=Slot(scheduled.day if scheduled else None, *times) if scheduled or times else None,
        due=_deadline(fields),
    )


def read_times(text: str) -> tuple[time, ...]:
    """One time of day or a range of two; nothing if `text` is anything else."""
    text = text.translate(_FOLD).strip().lower()
    if not re.fullmatch(_TIMES, text):
        return ()
    clocks = re.findall(r"(\d+)(?:[:.](\d\d))?(?::\d\d)? ?([ap]m)?", text)
    times: list[time] = []
    for hours, minutes, half in clocks:
        hour, minute = int(hours), int(minutes or 0)
        if not half and clocks[-1][2] and hour <= 12:
            # In "2:00 - 4:00pm" the start shares the end's half of the day; in "11:00 - 1:00pm" it does not.
            shared = hour % 12 <= int(clocks[-1][0]) % 12
            half = clocks[-1][2] if shared else {"am": "pm", "pm": "am"}[clocks[-1][2]]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "pm" else 0)
        if times and (hour, minute) == (24, 0):
            hour = 0
        if hour > 23 or minute > 59:
            return ()
        times.append(time(hour, minute))
    return tuple(times)


def gaps(fields: tuple[Field, ...], start: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches of a line before, between and after its fields."""
    edges = [(0, start), *((field.start, field.end) for field in fields), (end, end)]
    return ((before[1], after[0]) for before, after in pairwise(edges))


def only_tags(text: str) -> bool:
    return all(word.startswith("#") and len(word) > 1 for word in text.split())


@cache
def _field_pattern() -> re.Pattern[str]:
    # Every repetition is possessive or stops at the next sign, which keeps hostile lines linear.
    space = r"\ufe0f?\s*+"
    dated = "".join(SIGNS[name] for name in _DATED)
    keys = "|".join(name for name in SIGNS if name != "alarm")
    return re.compile(
        r"``(?:[^`]|`(?!`))*+``|`[^`]*+`"
        rf"|[\[(]\s*+(?P<key>{keys})\s*+::\s*+(?P<value>[^\[\]()]*+)[\])]"
        rf"|[{dated}]{space}(?P<when>{_WHEN})"
        rf"|\(@(?P<reminder>{_WHEN})\)"
        rf"|@\{{(?P<kanban>{_DAY}(?:\}} @@\{{{_CLOCK})?)\}}"
        rf"|🔁{space}(?P<rule>(?:every|daily|weekly|monthly|yearly)\b(?:[ ,!]*+[a-z0-9]++)*+)"
        rf"|[🆔⛔]{space}(?P<ids>[a-z0-9_-]++(?:, ?[a-z0-9_-]++)*+)"
        rf"|🏁{space}(?P<action>delete|keep)\b"
        rf"|(?P<priority>[{SIGNS['priority']}]\ufe0f?)",
        re.IGNORECASE,
    )


def _fields(text: str) -> tuple[Field, ...]:
    fields: list[Field] = []
    following, words_follow = len(text), False
    for found in reversed(list(_field_pattern().finditer(text))):
        words_follow = words_follow or not only_tags(text[found.end() : following].lstrip(" ,.;"))
        following = found.start()
        if (group := found.lastgroup) is None:
            words_follow = True  # A code span.
            continue
        name = found["key"].lower() if found["key"] else _NAMES.get(found[0][0], "alarm")
        opens_line = name == "priority" and found.start() == 0
        if found["key"] or name not in _CLOSING_ONLY or opens_line or not words_follow:
            fields.append(_field(name, found, group))
            words_follow = False
    fields.reverse()
    # Reminder's and Kanban's date is the deadline of a line that has no other.
    if (first := next((it for it in fields if it.joint), None)) and all(it.name != "due" for it in fields):
        fields[fields.index(first)] = evolve(first, name="due")
    return tuple(fields)


def _field(name: str, found: re.Match[str], group: str) -> Field:
    value, at = found[group].rstrip(), found.start(group)
    day, day_end, times = None, 0, tuple[time, ...]()
    if name in _DATED and (when := re.fullmatch(_WHEN, value.replace(_JOINTS["kanban"], " "), re.IGNORECASE)):
        times = read_times(when[4] or "")
        day = _day(when) if times or not when[4] else None
        day_end = at + when.end(3) + value.startswith("日", when.end(3))
    return Field(
        name=name,
        start=found.start(),
        end=found.end(),
        value=value,
        value_start=at,
        dataview=bool(found["key"]),
        joint=_JOINTS.get(group, ""),
        day=day,
        day_end=day_end,
        times=times,
    )


def _day(found: re.Match[str]) -> date | None:
    try:
        return date(int(found[1]), int(found[2]), int(found[3]))
    except ValueError:
        return None


def _deadline(fields: tuple[Field, ...]) -> Deadline | None:
    due = next((field for field in fields if field.name == "due"), None)
    if due is None or due.day is None:
        return None
    # An alarm on another day is a reminder, not the deadline's time.
    alarms = (field for field in fields if field.name == "alarm" and field.day == due.day)
    return Deadline(due.day, next((field.times[0] for field in (due, *alarms) if field.times), None))
