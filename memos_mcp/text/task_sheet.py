"""A memo read as a list: its name, its group, and its tasks with their ids and extents."""

import hashlib
import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from attrs import frozen
from cachetools import LRUCache, cached

from memos_mcp.errors import Refused
from memos_mcp.text._splice import line_end
from memos_mcp.text.markdown import Box, Dialect, Tag, parse, title
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.tags import is_under
from memos_mcp.text.task_line import TaskLine, only_tags, read_line
from memos_mcp.text.terms import fold

LIST_TAG = "todo"
HASH_LENGTH = 6
_CANDIDATES = 8


@frozen
class Task:
    box: Box
    line: TaskLine
    hash: str

    @property
    def number(self) -> int:
        return self.box.number

    @property
    def done(self) -> bool:
        return self.box.done

    @property
    def title(self) -> str:
        return self.line.title


@frozen
class Bullet:
    """What stands before a checkbox: the indent and quote signs of its list, and its own marker."""

    outer: str
    marker: str

    @classmethod
    def of(cls, box: Box) -> "Bullet":
        found = re.search(r"((?:[-*+]|\d{1,9}[.)])[ \t]++)(?:#++[ \t]++)?\Z", box.prefix)
        if found is None:  # The marker is alone on the line above.
            return cls(box.prefix.removesuffix("  "), "- ")
        return cls(re.sub(r"[^>\s]", " ", box.prefix[: found.start()]), found[1])

    @property
    def prefix(self) -> str:
        return self.outer + self.marker

    @property
    def indent(self) -> str:
        """What begins the item's further lines."""
        return self.outer + " " * (len(self.prefix.expandtabs(4)) - len(self.outer.expandtabs(4)))

    def following(self) -> "Bullet":
        return Bullet(self.outer, re.sub(r"\d+", lambda number: str(int(number[0]) + 1), self.marker))

    def margin(self, line: str) -> tuple[int, str]:
        """The column at which one of the item's lines begins, and its text from the item's own column on."""
        width, quotes = len(self.indent.expandtabs(4)), self.outer.count(">")
        column = 0
        for at, char in enumerate(line):
            if column >= width or not (char in " \t" or (char == ">" and quotes)):
                return column, " " * (column - width) + line[at:]
            quotes -= char == ">"
            column += 4 - column % 4 if char == "\t" else 1
        return column, ""


class Sheet:
    """Raises `TooComplex` for a memo that cannot be read."""

    def __init__(self, content: str, dialect: Dialect) -> None:
        self.content = content
        self.dialect = dialect
        document = parse(content, dialect)
        self.tasks = _identified(document.boxes)
        grouped = f"#{LIST_TAG}/" in content.lower()
        self.group_tags = [tag for tag in document.tags if group_of(tag)] if grouped else []

    @cached_property
    def tags(self) -> list[Tag]:
        return parse(self.content, self.dialect).tags

    @cached_property
    def name(self) -> str:
        return self.tasks[0].title if self.opens_with_task else list_name(self.content)

    @property
    def is_list(self) -> bool:
        return bool(self.tasks) or any(is_list_tag(tag.name) for tag in self.tags)

    @property
    def group(self) -> str | None:
        return group_of(self.group_tags[0]) if self.group_tags else None

    @property
    def opens_with_task(self) -> bool:
        """Whether the memo has no name of its own, and so borrows its first task's."""
        if not self.tasks:
            return False
        before = self.content[: self.tasks[0].box.start]
        return only_tags(before)

    def parent(self, task: Task) -> Task | None:
        return self.tasks[task.box.parent - 1] if task.box.parent else None

    def checklist(self, task: Task) -> list[Task]:
        """Every box nested under the task, at any depth."""
        stop = task.number
        while stop < len(self.tasks) and self.tasks[stop].box.mark < task.box.end:
            stop += 1
        return self.tasks[task.number : stop]

    def tags_on(self, task: Task) -> set[str]:
        """Those in the task's own lines, in the tasks around it, and outside all tasks."""
        owners: set[int | None] = {None}
        current: Task | None = task
        while current:
            owners.add(current.number)
            current = self.parent(current)
        return {name for owner in owners for name in self._tags_by_owner.get(owner, ())}

    @cached_property
    def _tags_by_owner(self) -> dict[int | None, list[str]]:
        marks, ends = [task.box.mark for task in self.tasks], [self.end(task) for task in self.tasks]
        found: dict[int | None, list[str]] = {}
        for tag in self.tags:
            owner = bisect(marks, tag.start) or None
            while owner and ends[owner - 1] <= tag.start:
                owner = self.tasks[owner - 1].box.parent
            found.setdefault(owner, []).append(tag.name)
        return found

    def sibling_after(self, task: Task) -> Task | None:
        at = task.number + len(self.checklist(task))
        return next((other for other in self.tasks[at : at + 1] if other.box.parent == task.box.parent), None)

    def first_line_end(self, task: Task) -> int:
        return line_end(self.content, task.box.mark)

    def end(self, task: Task) -> int:
        """Where the task's own lines end. Unindented text right below is in its item, but is not its own."""
        bullet, end = Bullet.of(task.box), self.first_line_end(task)
        for _, stop, line in self.lines(end, task.box.end):
            column, text = bullet.margin(line)
            if text.strip() and column > len(bullet.outer.expandtabs(4)):
                end = stop
        return end

    def description_spans(self, task: Task) -> list[tuple[int, int]]:
        """The task's own lines, less its first and its checklist."""
        spans, start = [], self.first_line_end(task)
        for item in self.checklist(task):
            if item.box.parent == task.number:
                spans.append((start, item.box.start))
                start = self.end(item)
        spans.append((start, self.end(task)))
        return [(start, end) for start, end in spans if start < end]

    def description(self, task: Task) -> str:
        if task.box.end <= self.first_line_end(task):
            return ""
        bullet = Bullet.of(task.box)
        lines = (line for span in self.description_spans(task) for _, _, line in self.lines(*span))
        return "\n".join(bullet.margin(line)[1].rstrip() for line in lines).strip("\n")

    def lines(self, start: int, end: int) -> Iterator[tuple[int, int, str]]:
        """Each line's span, and its text without the line end."""
        while start < end:
            stop = self.content.find("\n", start, end) + 1 or end
            yield start, stop, self.content[start:stop].removesuffix("\n").removesuffix("\r")
            start = stop

    def by_hash(self, short: str) -> Task:
        for task in self.tasks:
            if task.hash == short:
                return task
        raise Refused(f"The memo has no task #{short}: it was renamed, moved or deleted. {self.choices()}")

    def by_number(self, number: int) -> Task:
        if not 1 <= number <= len(self.tasks):
            raise Refused(f"The memo has no task {number}. {self.choices()}")
        return self.tasks[number - 1]

    def by_text(self, text: str) -> list[Task]:
        """The tasks with this whole line, else with this title, else with these words in their title."""
        wanted = fold(text)
        return (
            [task for task in self.tasks if wanted in (fold(task.box.text), fold(task.title))]
            or [task for task in self.tasks if wanted in fold(task.title)]
        ) if wanted else []  # fmt: skip

    def choices(self, tasks: list[Task] | None = None) -> str:
        if not (tasks := tasks or self.tasks):
            return "It has no tasks."
        shown = (
            tasks if len(tasks) <= _CANDIDATES else sorted(tasks, key=lambda task: task.done)[:_CANDIDATES]
        )
        named = (f"{t.number}. [{'x' if t.done else ' '}] {quote(t.title, 50)} #{t.hash}" for t in shown)
        rest = f"; and {count(len(tasks) - len(shown), 'other')} in list_todos" if shown != tasks else ""
        return f"Candidates: {'; '.join(named)}{rest}."


def _weight(sheet: Sheet) -> int:
    """Roughly the bytes that a cached sheet keeps alive."""
    return 600 + 3 * len(sheet.content) + 900 * len(sheet.tasks)


# A list is mostly asked for again unchanged, and parsing costs far more than fetching.
@cached(LRUCache(maxsize=24_000_000, getsizeof=_weight))
def read_sheet(content: str, dialect: Dialect) -> Sheet:
    return Sheet(content, dialect)


def is_list_tag(name: str) -> bool:
    return is_under(name.lower(), LIST_TAG)


def list_name(content: str) -> str:
    words = title(content).split()
    return " ".join(word for word in words if not (word.startswith("#") and is_list_tag(word[1:])))


def bare_name(name: str) -> str:
    """A list's name without the tags in it."""
    return " ".join(word for word in name.split() if not only_tags(word))


def group_of(tag: Tag) -> str | None:
    head, _, group = tag.name.partition("/")
    return group.strip("/") or None if head.lower() == LIST_TAG else None


def _identified(boxes: list[Box]) -> list[Task]:
    tasks: list[Task] = []
    twins: Counter[str] = Counter()
    taken: set[str] = set()
    for box in boxes:
        line = read_line(box.text)
        name = (
            f"{tasks[box.parent - 1].hash if box.parent else ''}\n{unicodedata.normalize('NFKC', line.key)}"
        )
        short = ""
        # Two titles with one hash count as twins, so that ids are unique within a memo.
        while not short or short in taken:
            twins[name] += 1
            short = hashlib.sha256(f"{name}\n{twins[name]}".encode(errors="replace")).hexdigest()[
                :HASH_LENGTH
            ]
        taken.add(short)
        tasks.append(Task(box, line, short))
    return tasks
