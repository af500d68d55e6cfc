"""Whether a job was done right and completely, judged by the corpus and by what Memos then holds."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks.corpus import WORD, Note
from benchmarks.report import expect
from benchmarks.rest import Json, Rest, id_of

# A memo's id and a task's title.
Todo = tuple[str, str]


def open_boxes(memos: Iterable[Json]) -> list[Todo]:
    pattern = re.compile(r"(?m)^- \[ \] (.*?)(?: 📅.*)?$")
    return [(id_of(memo), title) for memo in memos for title in pattern.findall(memo["content"])]


def open_todos(notes: list[Note]) -> list[Todo]:
    return [(note.id, task.title) for note in reversed(notes) for task in note.tasks if task.open]


def hits(notes: list[Note], found: list[str], in_month: bool = True) -> None:
    wanted = [note.id for note in reversed(notes) if WORD in note.text and (note.in_month or not in_month)]
    expect(found == wanted[:20], "the search")


def todos(notes: list[Note], found: list[Todo]) -> None:
    expect(sorted(found) == sorted(open_todos(notes)), "the todo list")


def first_todos(notes: list[Note], page: str, found: list[Todo]) -> None:
    wanted = open_todos(notes)
    expect(page.startswith(f"{len(wanted):,} open tasks"), "the total of todos")
    expect(found and found == wanted[: len(found)], "the first page of todos")


def tags(notes: list[Note], found: Counter[str]) -> None:
    """Parents may be counted too: releases differ in that."""
    wanted = Counter(tag for note in notes for tag in note.tags)
    parents = {tag.rpartition("/")[0] for tag in wanted}
    expect({tag: n for tag, n in found.items() if tag not in parents} == wanted, "the count of tags")


def stored(rest: Rest, wanted: dict[str, str], job: str) -> None:
    """Every memo, so that a write to the wrong one shows too."""
    expect({id_of(memo): memo["content"] for memo in rest.scan()} == wanted, job)


def exported(notes: list[Note], folder: Path) -> None:
    files = (file.read_text("utf-8") for file in folder.rglob("*.md"))
    texts = [re.sub(r"(?s)\A---\n.*?\n---\n", "", text) for text in files]
    expect(sorted(texts) == sorted(note.content for note in notes), "the export")
