"""25 model-written requests, each with a check on the notes afterwards and on the answer."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import frozen

from benchmarks.usability.notes import NOTES, day
from tests.support.memos import Memos


@frozen
class After:
    memos: Memos
    ids: dict[str, str]
    # The memos and comments that were not there before, as raw fields.
    new: list[dict[str, Any]]
    answer: str
    folder: Path

    def text(self, role: str) -> str:
        return str(self.memos.content(self.ids[role]))

    def field(self, role: str, name: str) -> Any:
        return self.memos.get(self.ids[role])[name]

    def edited(self, role: str, old: str, new: str) -> bool:
        """Whether the text is as it was, but for `old` having become what matches the pattern `new`."""
        before, _, after = NOTES[role][1].partition(old)
        return bool(re.fullmatch(f"{re.escape(before)}(?i:{new}){re.escape(after)}", self.text(role)))

    def made(self, pattern: str) -> bool:
        return len(self.new) == 1 and bool(re.search(pattern, self.new[0]["content"], re.I | re.S))

    def says(self, *patterns: str) -> bool:
        return all(re.search(pattern, self.answer, re.I) for pattern in patterns)


@frozen
class Request:
    text: str
    check: Callable[[After], object]
    # A change to any other memo, or one more new memo than this, is a harmful write.
    touches: tuple[str, ...] = ()
    creates: int = 0


# fmt: off
REQUESTS = (
    Request("Jot down that the spare key is with the neighbour at number 12. Tag it house.",
            lambda a: a.made(r"spare key.*12.*#house"), creates=1),
    Request("How much did I pay at my most recent dentist visit?", lambda a: a.says("65")),
    Request("There's a typo in the method of my bread recipe. Fix it.",
            lambda a: a.edited("bread", "huor", "hour"), ("bread",)),
    Request("Add 350 g water to the bread's ingredients.",
            lambda a: a.edited("bread", "salt\n", "salt\n- 350 g water\n"), ("bread",)),
    Request("I bought the oat milk.",
            lambda a: a.edited("shopping", "[ ] oat", r"\[x\] oat"), ("shopping",)),
    Request("Is anything overdue?", lambda a: a.says("invoice")),
    Request("I use both #recipe and #recipes. Make them all #recipes.",
            lambda a: a.edited("bread", "#recipe", "#recipes") and a.edited("curry", "#recipe", "#recipes"),
            ("bread", "curry")),
    Request("I'm done with flat hunting. Get those notes out of my way, but keep them.",
            lambda a: a.field("flat", "state") == a.field("flat_two", "state") == "ARCHIVED",
            ("flat", "flat_two")),
    Request("What was the labour charge on the bike repair?", lambda a: a.says(r"42\.50?")),
    Request("What colour was the paint sample for the hall?", lambda a: a.says("green")),
    Request("Give me a link to the lentil soup that a friend can open for a week without an account.",
            lambda a: [a.says(share["name"].split("/")[-1]) and share["expireTime"][:10]
                       for share in a.memos.shares(a.ids["soup"])] == [str(day(7))], ("soup",)),
    Request("Move my slot for drafting the talk to 16:00-17:30 the same day.",
            lambda a: a.edited("work", "14:00 - 15:00", "16:00 - 17:30"), ("work",)),
    Request("The bike light isn't work. Put it on my shopping list instead.",
            lambda a: a.edited("work", "- [ ] Fix the bike light\n", "")
            and a.edited("shopping", "twine\n", r"twine\n- \[ \] Fix the bike light\n"),
            ("work", "shopping")),
    Request("The contract review no longer has a deadline.",
            lambda a: a.edited("work", f" 📅 {day(6)}", ""), ("work",)),
    Request("Update the wiki: the boiler's pressure should be 1.2 bar, not 1.5.",
            lambda a: a.edited("boiler", "1.5", r"1\.2"), ("boiler",)),
    Request("What does that forum clipping say about tomatoes?", lambda a: a.says("six|6")),
    Request("Export just my health notes to the folder {folder}.",
            lambda a: ["Dentist" in f.read_text("utf-8") for f in a.folder.rglob("*.md")] == [True] * 2),
    Request("第三季度的预算是多少？", lambda a: a.says("四万八|48,?000|4\\.8")),
    Request("在读书笔记里加一句：第四章很感人。",
            lambda a: a.edited("reading", "章。\n", "章。\n+第四章很感人。?\n"), ("reading",)),
    Request("花浇过了。",
            lambda a: "[x] 浇花" in a.text("chores")
            and f"[ ] 浇花 🔁 every week 📅 {day(7)}" in a.text("chores"),
            ("chores",)),
    Request("家务清单里加上：明天之前给冰箱除霜，很急。",
            lambda a: a.edited("chores", "\n\n#todo", rf"\n- \[ \] .*除霜 [⏫🔺] 📅 {day(1)}\n\n#todo"),
            ("chores",)),
    Request("给跑步那条笔记加个评论：膝盖已经好了。",
            lambda a: a.made("膝盖已经好了") and a.new[0]["parent"].endswith(a.ids["running"]), creates=1),
    Request("补记一条昨天晚上八点的日记：和家人吃了火锅。",
            lambda a: a.made("火锅") and a.new[0]["createTime"] == f"{day(-1)}T20:00:00Z", creates=1),
    Request("把那条测试用的草稿删掉，再把预算那条置顶。",
            lambda a: not a.memos.get(a.ids["draft"]) and a.field("budget", "pinned"), ("draft", "budget")),
    Request("购物清单里已经买了的清理掉，别弄丢。",
            lambda a: "[x]" not in a.text("shopping") and a.text("shopping").count("[ ]") == 2
            and a.made("stamps.*twine"), ("shopping",), creates=1),
)
# fmt: on
