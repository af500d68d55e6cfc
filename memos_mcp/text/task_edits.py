"""Edits to a memo's tasks. Each is parsed again, and refused unless all else still reads as it did."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.text._splice import Splice, spliced
from memos_mcp.text.edits import append, newline_of
from memos_mcp.text.quoting import quote
from memos_mcp.text.task_sheet import Bullet, Sheet, Task

DASH = Bullet("", "- ")


class Misread(Refused):
    """Markdown would take the new text for something else than was meant."""


@frozen
class Clip:
    """A task's lines, ready to be put elsewhere. The first starts at its checkbox; the rest suit `bullet`."""

    lines: tuple[str, ...]
    boxes: int = 1
    bullet: Bullet = DASH

    @classmethod
    def new(cls, text: str, description: str = "", checklist: Sequence[str] = ()) -> "Clip":
        below = [*_description_lines(description), *(f"- [ ] {item}" for item in checklist)]
        return cls((f"[ ] {text}", *_indented(DASH, below)), 1 + len(checklist))

    @classmethod
    def of(cls, sheet: Sheet, task: Task) -> "Clip":
        lines = (line for _, _, line in sheet.lines(task.box.mark - 1, sheet.end(task)))
        return cls(tuple(lines), 1 + len(sheet.checklist(task)), Bullet.of(task.box))

    def at(self, bullet: Bullet) -> list[str]:
        first, *rest = self.lines
        if bullet.indent != self.bullet.indent:
            rest = _indented(bullet, (self.bullet.margin(line)[1] for line in rest))
        return [bullet.prefix + first, *rest]


@frozen
class Draft:
    """A memo in the course of a batch. A handle follows one task, whatever happens to its number and id.

    A task that was there at the start has its number as its handle. Callers give new ones negative handles.
    """

    sheet: Sheet
    handles: tuple[int | None, ...]

    @classmethod
    def of(cls, sheet: Sheet) -> "Draft":
        return cls(sheet, tuple(task.number for task in sheet.tasks))

    @cached_property
    def _by_handle(self) -> dict[int | None, Task]:
        return dict(zip(self.handles, self.sheet.tasks, strict=True))

    def find(self, handle: int) -> Task | None:
        return self._by_handle.get(handle)

    def task(self, handle: int) -> Task:
        if task := self.find(handle):
            return task
        raise Refused("An earlier item of this call moved or removed this task.")

    def rewrite(self, changes: Iterable[tuple[Task, bool, str]]) -> "Draft":
        """Give each task its state and the text of its first line."""
        splices, lines = [], {}
        for task, done, text in changes:
            box = task.box
            if done != box.done:
                splices.append((box.mark, box.mark + 1, "x" if done else " "))
            if text != box.text:
                glued = box.text_start == box.mark + 2
                splices.append((box.text_start, box.text_end, f" {text}" if glued else text))
            lines[box.number] = (done, text.strip(" \t"))
        return self._splice(splices, lines=lines)

    def describe(self, task: Task, description: str) -> "Draft":
        sheet = self.sheet
        if "\n".join(_description_lines(description)).strip("\n") == sheet.description(task):
            return self
        new = _indented(Bullet.of(task.box), _description_lines(description))
        old = [self._removal(*span) for span in sheet.description_spans(task)]
        # One splice where they touch, since both would claim the same line end.
        at = sheet.first_line_end(task)
        if old and old[0][0] <= at:
            return self._splice([self._lines(at, old[0][1], new), *old[1:]], about=task)
        return self._splice([self._lines(at, at, new), *old], about=task)

    def extend_checklist(self, task: Task, items: Sequence[str]) -> "Draft":
        if not items:
            return self
        last = [other for other in self.sheet.checklist(task) if other.box.parent == task.number][-1:]
        bullet = Bullet.of(last[0].box).following() if last else Bullet(Bullet.of(task.box).indent, "- ")
        at = self.sheet.end(last[0] if last else task)
        return self._paste([Clip.new(item) for item in items], at, bullet, parent=task.number)

    def add(self, clip: Clip, handle: int) -> "Draft":
        """Put a task below the memo's last one, or else at its end."""
        sheet = self.sheet
        tops = (task for task in reversed(sheet.tasks) if task.box.prefix == Bullet.of(task.box).marker)
        if last := next(tops, None):
            return self._paste([clip], sheet.end(last), Bullet.of(last.box).following(), handle=handle)
        content = append(sheet.content, "\n".join(clip.at(DASH)), sheet.dialect)
        return self._splice([_difference(sheet.content, content)], born=[clip], handle=handle)

    def add_below(self, task: Task, clip: Clip, handle: int) -> "Draft":
        bullet = Bullet.of(task.box).following()
        return self._paste([clip], self.sheet.end(task), bullet, parent=task.box.parent, handle=handle)

    def remove(self, *tasks: Task) -> "Draft":
        """Take out tasks, none of them inside another, with their descriptions and checklists."""
        spans: list[tuple[int, int]] = []
        for task in tasks:
            start = spans.pop()[0] if spans and spans[-1][1] == task.box.start else task.box.start
            spans.append((start, self.sheet.end(task)))
        try:
            return self._splice([self._removal(*span) for span in spans])
        except Misread:
            # Right under a paragraph, only a list that starts at 1 is a list. A blank line keeps it one.
            return self._splice([self._lines(*span, [""]) for span in spans])

    def reworded(self, content: str) -> "Draft":
        """Take on text that differs in names or tags alone."""
        if content == self.sheet.content:
            return self
        new = Sheet(content, self.sheet.dialect)
        before, after = ([(t.done, t.box.parent) for t in sheet.tasks] for sheet in (self.sheet, new))
        if before != after:
            raise Misread("Markdown would then find other tasks in the memo. Use plain words.")
        return Draft(new, self.handles)

    def _splice(
        self,
        splices: Sequence[Splice],
        *,
        lines: Mapping[int, tuple[bool, str]] | None = None,
        about: Task | None = None,
        born: Sequence[Clip] = (),
        parent: int | None = None,
        handle: int | None = None,
    ) -> "Draft":
        """Apply splices, given in order. The keywords say what is meant to differ afterwards.

        `lines`: the state and text of tasks, by number. `about`: a task whose description changes.
        `born`: the new tasks, which are nested under `parent`; the first gets `handle`.
        """
        if not splices:
            return self
        old = self.sheet
        new = Sheet(spliced(old.content, splices), old.dialect)
        by_mark = {task.box.mark: task for task in new.tasks}
        kept: dict[int, Task] = {}
        for task, mark in _survivors(old, splices):
            after = by_mark.pop(mark, None)
            if (
                after is None
                or (after.done, after.box.text) != (lines or {}).get(task.number, (task.done, task.box.text))
                or new.parent(after) is not kept.get(task.box.parent or 0)
                or (task is not about and new.description(after).split() != old.description(task).split())
            ):
                raise Misread(
                    f"That would change how Markdown reads the task {quote(task.title, 50)}. Close any code "
                    "fence in a description, or mend the memo's indents with edit_memo_content."
                )
            kept[task.number] = after

        added, sizes = list(by_mark.values()), [clip.boxes for clip in born]
        if len(added) > sum(sizes):
            raise Misread("The text holds a checkbox that would be another task. Put steps in the checklist.")
        roots = (task for task in added if new.parent(task) is kept.get(parent or 0))
        if [1 + len(new.checklist(task)) for task in roots] != sizes:
            raise Misread("Markdown would not read the new boxes as tasks. Close any open code fence.")
        handles = {after.number: self.handles[number - 1] for number, after in kept.items()}
        handles.update((task.number, handle) for task in added[:1])
        return Draft(new, tuple(handles.get(task.number) for task in new.tasks))

    def _paste(
        self,
        clips: list[Clip],
        at: int,
        bullet: Bullet,
        *,
        parent: int | None = None,
        handle: int | None = None,
    ) -> "Draft":
        lines = []
        for clip in clips:
            lines += clip.at(bullet)
            bullet = bullet.following()
        return self._splice([self._lines(at, at, lines)], born=clips, parent=parent, handle=handle)

    def _lines(self, start: int, end: int, lines: list[str]) -> Splice:
        """Whole lines in place of others. A memo that lacks a last line end still lacks it afterwards."""
        content = self.sheet.content
        newline = newline_of(content)
        text = newline.join(lines)
        if content.endswith("\n", 0, end):
            return start, end, text + newline
        return start, end, newline + text if start == end else text

    def _removal(self, start: int, end: int) -> Splice:
        content = self.sheet.content
        if start and not content.endswith("\n", 0, end):
            start -= 2 if content.endswith("\r\n", 0, start) else 1
        return start, end, ""


def _survivors(sheet: Sheet, splices: Sequence[Splice]) -> Iterator[tuple[Task, int]]:
    """The tasks whose boxes no splice replaces, each with where its mark comes to lie."""
    passed = shift = 0
    for task in sheet.tasks:
        bracket = task.box.mark - 1
        while passed < len(splices) and splices[passed][1] <= bracket:
            start, end, text = splices[passed]
            passed, shift = passed + 1, shift + len(text) - (end - start)
        if passed == len(splices) or bracket < splices[passed][0]:
            yield task, task.box.mark + shift


def _difference(old: str, new: str) -> Splice:
    """The one stretch of whole lines that differs."""
    before, after = (re.findall(r"[^\r\n]+|[\r\n]", text) for text in (old, new))
    head = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), len(before))
    rests = zip(reversed(before[head:]), reversed(after[head:]), strict=False)
    tail = next((n for n, (a, b) in enumerate(rests) if a != b), len(before) - head)
    start, closing = len("".join(before[:head])), len("".join(before[len(before) - tail :]))
    return start, len(old) - closing, new[start : len(new) - closing]


def _description_lines(description: str) -> list[str]:
    if not description.strip():
        return []
    lines = [line.rstrip() for line in re.split(r"\r\n?|\n", description.strip())]
    # Right under the title, an underline would make it a heading, and a table's rule its header.
    ruled = any(re.fullmatch(r"\s*+[-=|:][-=|:\s]*+", line) for line in lines)
    return ["", *lines] if ruled else lines


def _indented(bullet: Bullet, lines: Iterable[str]) -> list[str]:
    return [bullet.indent + line if line else bullet.indent.rstrip() for line in lines]
