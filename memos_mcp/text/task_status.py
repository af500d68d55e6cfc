"""Ticking and reopening tasks, and what a tick means for one that repeats."""

from datetime import date, timedelta

from memos_mcp.text.recurrence import read_rule
from memos_mcp.text.task_edits import Clip, Draft
from memos_mcp.text.task_fields import next_occurrence, set_completion
from memos_mcp.text.task_sheet import Sheet, Task


def reopen(draft: Draft, task: Task) -> Draft:
    return draft.rewrite([(task, False, set_completion(task.box.text, None))]) if task.done else draft


def tick(draft: Draft, task: Task, today: date, *, successor: int) -> Draft:
    """Finish a task. If it repeats, the next one goes below it with the handle `successor`."""
    if task.done:
        return draft
    text = set_completion(task.box.text, today) if task.line.anchor else task.box.text
    ticked = draft.rewrite([(task, True, text)])
    # After a tick, an untick and another tick, the next one is there already.
    if successor_of(draft.sheet, task) or (shift := _shift(task, today)) is None:
        return ticked
    family = (task, *draft.sheet.checklist(task))
    try:
        reset = draft.rewrite((one, False, next_occurrence(one.box.text, shift, today)) for one in family)
    except OverflowError:
        return ticked
    clip = Clip.of(reset.sheet, reset.sheet.by_number(task.number))
    return ticked.add_below(ticked.sheet.by_number(task.number), clip, successor)


def successor_of(sheet: Sheet, task: Task) -> Task | None:
    """The next occurrence of a repeating task, if it stands right below."""
    line, after = task.line, sheet.sibling_after(task)
    if not (line.repeat and after and after.line.repeat and after.line.key == line.key):
        return None
    rule = read_rule(line.repeat)
    # Counted from an early tick, the next date may be the same or sooner.
    if rule and rule.when_done:
        return after
    return after if (after.line.anchor or date.max) > (line.anchor or date.min) else None


def just_advanced(sheet: Sheet, task: Task, today: date) -> bool:
    """Whether a tick today may have added the task below this one. An undated task has no stamp to tell."""
    return task.done and task.line.day("completion") in (today, None) and bool(successor_of(sheet, task))


def _shift(task: Task, today: date) -> timedelta | None:
    """How far the dates move; None if the task does not repeat, or by no rule that we follow."""
    rule, anchor = read_rule(task.line.repeat or ""), task.line.anchor or today
    following = rule.after(today if rule.when_done else anchor) if rule else None
    return following - anchor if following else None
