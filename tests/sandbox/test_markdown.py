"""The tags and tasks that the server reads, against what two real servers answered."""

import json
from pathlib import Path

CASES = json.loads((Path(__file__).parents[1] / "data" / "markdown.json").read_text("utf-8"))


def test_tags_and_task_flags(memos):
    memos.add_many(case["content"] for case in CASES)
    read = {
        memo["content"]: {
            "tags": memo["tags"],
            "has_task_list": memo["property"]["hasTaskList"],
            "has_incomplete_tasks": memo["property"]["hasIncompleteTasks"],
        }
        for memo in memos.all()
    }
    server = "snapshot" if memos.has("new_markdown") else "0.30.0"
    assert read == {case["content"]: case[server] for case in CASES}
