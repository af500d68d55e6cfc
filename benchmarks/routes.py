"""The cheapest way through each job, with our tools and with those of Memos' built-in /mcp."""

import json
import re
from collections import Counter
from pathlib import Path

from attrs import frozen

from benchmarks.checks import Todo, open_boxes
from benchmarks.clients import Client
from benchmarks.corpus import MONTH, TAG, WORD
from benchmarks.rest import HAS_WORD, IN_MONTH, Json, id_of


@frozen
class Ours:
    client: Client

    def search(self, in_month: bool = True) -> list[str]:
        period = {"period": f"{MONTH[0]:%Y-%m}"} if in_month else {}
        return re.findall(r"(?m)^- (\w+) ", self.client.call("search_memos", query=WORD, **period))

    def append(self, memo: str, text: str) -> str:
        return self.client.call("edit_memo_content", memo=memo, mode="append", text=text)

    def replace(self, memo: str, old: str, new: str) -> None:
        self.client.call("edit_memo_content", memo=memo, mode="replace", old_text=old, text=new)

    def first_todos(self) -> str:
        """What a model gets without arguments: the totals of all, and a first page."""
        return self.client.call("list_todos")

    def todos(self) -> list[Todo]:
        pages = [self.client.call("list_todos", limit=1000)]
        while cursor := re.search(r"cursor: (\S+)$", pages[-1]):
            pages.append(self.client.call("list_todos", limit=1000, cursor=cursor[1]))
        return [todo for page in pages for todo in listed_todos(page)]

    def tags(self) -> Counter[str]:
        rows = re.findall(r"(?m)^- #(\S+) \(([\d,]+)\)", self.client.call("list_tags"))
        return Counter({tag: int(number.replace(",", "")) for tag, number in rows})

    def rename(self, new: str) -> None:
        self.client.call("rename_tag", old=TAG, new=new)
        self.client.call("rename_tag", old=TAG, new=new, apply=True)

    def export(self, folder: Path) -> str:
        return self.client.call("export_memos", path=str(folder))


def listed_todos(page: str) -> list[Todo]:
    return [(memo, title) for title, memo in re.findall(r'(?m)^\d+\. "(.*)" (\w+)#', page)]


@frozen
class BuiltIn:
    """As a model would that knew its filter language by heart, made no slip and counted without error."""

    client: Client

    def search(self) -> list[str]:
        return [id_of(memo) for memo in self._listed(f"{IN_MONTH} && {HAS_WORD}")]

    def append(self, memo: str, text: str) -> None:
        self._write(memo, f"{self.read(memo)}\n\n{text}")

    def replace(self, memo: str, old: str, new: str) -> None:
        self._write(memo, self.read(memo).replace(old, new))

    def todos(self) -> list[Todo]:
        return open_boxes(self._listed("has_incomplete_tasks"))

    def tags(self) -> Counter[str]:
        """It has no tool for statistics."""
        return Counter(tag for memo in self._listed("size(tags) > 0") for tag in memo["tags"])

    def rename(self, new: str) -> None:
        for memo in self._listed(f'"{TAG}" in tags'):
            self._write(id_of(memo), memo["content"].replace(f"#{TAG}", f"#{new}"))

    def _listed(self, clause: str) -> list[Json]:
        memos: list[Json] = []
        onwards: Json = {}
        while True:
            page = json.loads(self.client.call("memo_list_memos", filter=clause, pageSize=1000, **onwards))
            memos += page["memos"]
            if not page["nextPageToken"]:
                return memos
            onwards = {"pageToken": page["nextPageToken"]}

    def read(self, memo: str) -> str:
        return str(json.loads(self.client.call("memo_get_memo", memo=memo))["content"])

    def _write(self, memo: str, content: str) -> None:
        self.client.call("memo_update_memo", memo=memo, body={"content": content}, updateMask="content")
