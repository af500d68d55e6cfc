"""One realistic call of each way to write, for the tests that must hold for every write tool."""

import re
from types import SimpleNamespace

from .agent import value

OLD = {"created": "2020-01-02T03:04:05Z", "updated": "2021-02-03T04:05:06Z"}


async def furnish(agent, memos):
    """A few notes, with one of everything that hangs on a memo. Returns the ids by role."""
    s = SimpleNamespace(
        note=memos.add("# Note\r\n\r\nfirst line\r\n\r\n#old", pinned=True, location="Paris", **OLD),
        other=memos.add("other #old/child", **OLD),
        home=memos.add("# Home\n\n- [ ] sweep\n  - [ ] stairs\n- [x] dust\n\n#todo/house", **OLD),
        work=memos.add("# Work\n\n- [ ] report 🔁 every week 📅 2030-01-07\n\n#todo/house", **OLD),
        page=memos.add("# Roof\n\nSlate.\n\n#wiki/house", **OLD),
    )
    s.file = memos.attach(s.note, "a.txt", "the file")
    s.comment = memos.comment(s.note, "a comment", **OLD)
    memos.link(s.note, s.other)
    memos.link(s.other, s.note)
    s.revision = value("revision", await agent.call("get_memo", memo=s.note))
    s.sweep = re.search(r'"sweep" (\S+)', await agent.call("get_memo", memo=s.home))[1]
    gone = memos.add("deleted earlier", pinned=True, **OLD)
    memos.attach(gone, "b.txt", "its file")
    memos.comment(gone, "its comment", **OLD)
    s.deletion = value("change", await agent.call("delete_memo", memo=gone))
    return s


# "tool" or "tool:variant", and the arguments given what `furnish` made.
SCENES = {
    "create_memo": lambda s: {"content": "fresh", "pinned": True, "link_to": [s.other]},
    "update_memo": lambda s: {"memo": s.note, "content": "fresh", "revision": s.revision, "archived": True},
    "edit_memo_content": lambda s: {"memo": s.note, "mode": "append", "text": "fresh"},
    "organize_memos": lambda s: {
        "memos": [s.note, s.other],
        "add_tags": ["fresh"],
        "visibility": "protected",
    },
    "add_comment": lambda s: {"memo": s.other, "content": "fresh"},
    "link_memos": lambda s: {"memo": s.note, "targets": [s.home], "mode": "set"},
    "share_memo": lambda s: {"memo": s.note},
    "rename_tag": lambda s: {"old": "old", "new": "fresh", "apply": True},
    "delete_memo": lambda s: {"memo": s.note},
    "undo_change": lambda s: {"change": s.deletion},
    "upload_attachment": lambda s: {"text": "fresh", "filename": "c.txt", "memo": s.note},
    "delete_attachment": lambda s: {"attachment": s.file},
    "set_task_status": lambda s: {"memo": s.work, "tasks": ["1"]},
    "create_tasks": lambda s: {"tasks": [{"title": "fresh"}, {"title": "mop", "list": "Home"}]},
    "update_tasks": lambda s: {"tasks": [{"id": s.sweep, "list": "Work", "due": "2030-01-01"}]},
    "delete_tasks": lambda s: {"tasks": [s.sweep]},
    "write_task_lists:clear_done": lambda s: {"changes": [{"action": "clear_done", "list": "Home"}]},
    "write_task_lists:dissolve": lambda s: {"changes": [{"action": "dissolve_group", "group": "house"}]},
    "write_task_lists:delete": lambda s: {"changes": [{"action": "delete", "list": "Work"}]},
    "write_wiki_pages": lambda s: {
        "pages": [
            {"path": "porch/Door", "action": "create", "body": "fresh"},
            {"path": "house/Roof", "action": "move", "new_path": "shed/Roof"},
        ]
    },
}


def call_of(scene, furnished):
    return scene.partition(":")[0], SCENES[scene](furnished)
