"""No tool creates, changes, retags or deletes a page in profile/."""

import re

import pytest

from memos_mcp.server.catalog import TOOLS
from memos_mcp.text.edits import revision

PROFILE = "# Me\n\nVegan.\n\n- [ ] Stretch\n- [x] Walk\n\n#wiki/profile #mine #todo/own"
PAGE = "# Page\n\nText `#wiki/profile` here.\n\n#wiki/pro #draft"
# What Memos reads as the profile's tag, and what only looks like it.
SPELLINGS = [
    "wiki/profile", "Wiki/PROFILE", "wiki/profile/deep", "wiki/proﬁle", "wiki/pro\u200bfile",
    "wiki/pro\u200dfile", "wiki/profile\ufe0f", "wiki//profile", "wiki/profile/", "wiki/ｐｒｏｆｉｌｅ",
    "wiki/wiki/profile",
]  # fmt: skip


def changing(me, other, file, task, other_task):
    """For each tool that writes, calls that would change the page `me`."""
    return {
        "update_memo": [
            {"memo": me, "content": "Gone", "revision": revision(PROFILE)},
            *({"memo": me, name: True} for name in ("pinned", "archived")),
            {"memo": me, "visibility": "public"},
            {"memo": me, "create_time": "2020-01-01"},
        ],
        "edit_memo_content": [
            {"memo": me, "mode": "append", "text": "x"},
            {"memo": me, "mode": "delete", "old_text": "#wiki/profile"},
        ],
        "organize_memos": [{"memos": me, "add_tags": "x"}, {"memos": me, "remove_tags": "wiki"}],
        "link_memos": [{"memo": me, "targets": other}],
        "rename_tag": [
            {"old": "wiki/profile", "new": "x", "apply": True},
            {"old": "mine", "remove": True, "apply": True},
        ],
        "delete_memo": [{"memo": me}],
        "upload_attachment": [{"text": "x", "filename": "x.txt", "memo": me}],
        "delete_attachment": [{"attachment": file}],
        "set_task_status": [{"tasks": task}],
        "create_tasks": [{"tasks": {"title": "x", "list": me}}],
        "update_tasks": [
            {"tasks": {"id": task, "title": "x"}},
            {"tasks": {"id": task, "list": other}},
            {"tasks": {"id": other_task, "list": me}},
        ],
        "delete_tasks": [{"tasks": task}],
        "write_task_lists": [
            {"changes": change}
            for change in (
                *({"action": action, "list": me} for action in ("clear_done", "archive", "delete")),
                {"action": "rename", "list": me, "title": "x"},
                {"action": "move", "list": me, "group": "x"},
                {"action": "dissolve_group", "group": "own"},
                {"action": "rename_group", "group": "own", "title": "x"},
            )
        ],
        "write_wiki_pages": [
            {"pages": {"path": path, **change}}
            for path in (me, "Profile/me")
            for change in (
                {"action": "append", "body": "x"},
                {"action": "replace", "body": "x", "revision": revision(PROFILE)},
                {"action": "move", "new_path": "a/Me"},
                {"action": "delete"},
            )
        ],
    }


def creating(tag, page, tasks, task):
    """For each tool that writes text, calls that would put `tag` on a memo."""
    directory = tag.partition("/")[2]
    return {
        "create_memo": [{"content": f"x #{tag}"}, {"content": "x", "tags": tag}],
        "update_memo": [{"memo": page, "content": f"#{tag}", "revision": revision(PAGE)}],
        "edit_memo_content": [
            {"memo": page, "mode": "replace", "old_text": "`#wiki/profile`", "text": f"#{tag}"},
            {"memo": page, "mode": "delete", "old_text": "`", "replace_all": True},
        ],
        "organize_memos": [{"memos": page, "add_tags": tag}],
        "add_comment": [{"memo": page, "content": f"#{tag}"}],
        "rename_tag": [{"old": "draft", "new": tag, "apply": True}],
        "create_tasks": [{"tasks": [{"title": f"x #{tag}"}, {"title": "y", "description": f"#{tag}"}]}],
        "update_tasks": [{"tasks": {"id": task, "append_checklist": f"#{tag}"}}],
        "write_task_lists": [
            {
                "changes": [
                    {"action": "create", "title": f"#{tag}"},
                    {"action": "rename", "list": tasks, "title": f"x #{tag}"},
                ]
            }
        ],
        "write_wiki_pages": [
            {
                "pages": [
                    {"path": f"{directory}/New"},
                    {"path": f"#{tag}/New"},
                    {"path": "a/New", "body": f"#{tag}"},
                    {"path": "b/New", "tags": tag},
                    {"path": f"c/New #{tag.replace('/', chr(92) + '/')}", "aliases": f"#{tag}"},
                    {"path": page, "action": "move", "new_path": f"{directory}/Page"},
                ]
            }
        ],
    }


async def first_task(agent, memo):
    return re.search(
        rf"{memo}#[0-9a-f]+", await agent.call("create_tasks", tasks={"title": "Stretch", "list": memo})
    )[0]


def test_every_tool_that_writes_is_tried():
    tried = {*changing(*"abcde"), *creating(*"abcd"), "undo_change"}
    # A share is a link to a memo, and changes nothing in it.
    assert {tool.name for tool in TOOLS if tool.writes} - tried == {"share_memo"}


async def test_no_tool_changes_a_profile_page(agent, memos):
    me, other = memos.add_many(["# Me\n\n- [ ] Walk", "# Other\n\n- [ ] Walk"])
    task, other_task = await first_task(agent, me), await first_task(agent, other)
    other_task = re.search(
        rf"{other}#\w+", await agent.call("update_tasks", tasks={"id": other_task, "title": "Run"})
    )[0]
    memos.patch(me, content=PROFILE)
    file = memos.attach(me, "a.txt", "a")
    before = memos.snapshot()
    for tool, calls in changing(me, other, file, task, other_task).items():
        for arguments in calls:
            text = (await agent.result(tool, **arguments)).content[0].text
            assert "profile/" in text, (tool, arguments, text)
            assert memos.snapshot() == before, (tool, arguments, text)


@pytest.mark.parametrize("tag", SPELLINGS, ids=ascii)
@pytest.mark.releases("0.30", "0.31", "dev")
async def test_no_tool_makes_a_profile_page(agent, memos, tag):
    page, tasks = memos.add_many([PAGE, "# List\n\n- [ ] Walk"])
    task = await first_task(agent, tasks)
    for tool, calls in creating(tag, page, tasks, task).items():
        for arguments in calls:
            await agent.result(tool, **arguments)
            tags = {name.casefold() for memo in memos.all() + memos.comments(page) for name in memo["tags"]}
            assert not any(re.match("wiki/profile(/|$)", name) for name in tags), (tool, arguments)
            if tags & {tag.casefold()}:
                assert "No wiki pages" in await agent.call("list_wiki_pages", directory="profile")
                memos.patch(page, content=PAGE)
    assert "no pages in profile/" in await agent.call("read_wiki_page")


async def test_undo_leaves_a_memo_that_has_become_a_profile_page(agent, memos):
    memo = memos.add("# Me")
    pinned = await agent.call("update_memo", memo=memo, pinned=True)
    memos.patch(memo, content=PROFILE)
    assert "profile/" in await agent.error("undo_change", change=re.search(r"change: (\w+)", pinned)[1])
    assert memos.get(memo)["pinned"]


@pytest.mark.parametrize("tag", ["#wiki/profile|", "#wiki/pro\u200dfile"])
async def test_nothing_is_written_that_an_upgrade_would_make_a_profile_page(agent, memos, tag):
    assert "profile page" in await agent.error("create_memo", content=f"# Me\n\n{tag}")
    assert memos.writes == []
