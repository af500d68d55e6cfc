import anyio
import pytest

from tests.support.agent import value

OLD = "2020-01-02T03:04:05Z"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"mode": "append", "text": "- c"}, "## A\r\nteh one\r\n\r\n## B\r\n- teh two\r\n- c\r\n\r\n#tag"),
        (
            {"mode": "Replace", "old_text": "teh", "text": "the", "heading": "b"},
            "## A\r\nteh one\r\n\r\n## B\r\n- the two\r\n\r\n#tag",
        ),
        (
            {"mode": "delete", "old_text": "teh ", "replace_all": True},
            "## A\r\none\r\n\r\n## B\r\n- two\r\n\r\n#tag",
        ),
    ],
)
async def test_an_edit_changes_only_what_was_asked(agent, memos, arguments, expected):
    memo = memos.add("## A\r\nteh one\r\n\r\n## B\r\n- teh two\r\n\r\n#tag", created=OLD, pinned=True)
    memos.attach(memo, "a.txt", "file")
    memos.link(memo, memos.add("target"))
    before = memos.snapshot(update_times=False)
    await agent.call("edit_memo_content", memo=memo, **arguments)
    before[f"memos/{memo}"]["content"] = expected
    assert memos.snapshot(update_times=False) == before
    assert memos.get(memo)["updateTime"] > OLD
    assert [write.url.params["updateMask"] for write in memos.writes] == ["content,update_time"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"mode": "replace", "old_text": "cat", "text": "x"}, "replace_all"),
        ({"mode": "replace", "old_text": "dog", "text": "x"}, "not in the memo"),
        ({"mode": "replace", "text": "x"}, "old_text"),
        ({"mode": "replace", "old_text": "one", "text": ""}, "delete removes"),
        ({"mode": "append", "text": "x", "old_text": "one"}, "text alone"),
        ({"mode": "append", "text": "x" * 8192}, "over Memos' limit"),
    ],
)
async def test_an_edit_that_is_unclear_is_refused(agent, memos, arguments, cause):
    memo = memos.add("cat one\ncat two")
    assert cause in await agent.error("edit_memo_content", memo=memo, **arguments)
    assert memos.writes == []


async def test_appends_at_once_all_land_once(agent, memos):
    memo = memos.add("start")

    async def append(word):
        await agent.call("edit_memo_content", memo=memo, mode="append", text=word)

    async with anyio.create_task_group() as group:
        for word in "abc":
            group.start_soon(append, word)
    assert sorted(memos.content(memo).split()) == ["a", "b", "c", "start"]


async def test_replacing_the_text_needs_the_revision_that_was_read(agent, memos):
    memo = memos.add("- [ ] a\n" + "line\n" * 450)
    assert "revision" in await agent.error("update_memo", memo=memo, content="one line")

    read = value("revision", await agent.call("get_memo", memo=memo))
    memos.patch(memo, content="- [x] a")
    conflict = await agent.error("update_memo", memo=memo, content="- [ ] a\nmore", revision=read)
    current = value("revision", await agent.call("get_memo", memo=memo))
    assert "Conflict" in conflict
    assert current not in conflict
    assert memos.content(memo) == "- [x] a"

    await agent.call("update_memo", memo=memo, content="- [x] a\nmore", revision=current)
    assert memos.content(memo) == "- [x] a\nmore"


async def test_properties_change_alone_and_keep_the_update_time(agent, memos):
    memo = memos.add("text", created=OLD, visibility="protected")
    await agent.call(
        "update_memo",
        memo=memo,
        pinned=True,
        archived="true",
        content="",
        visibility=None,
        create_time="2019-01-01 00:00",
    )
    stored = memos.get(memo)
    assert (stored["pinned"], stored["state"], stored["createTime"]) == (
        True,
        "ARCHIVED",
        "2019-01-01T00:00:00Z",
    )
    assert (stored["content"], stored["visibility"], stored["updateTime"]) == ("text", "PROTECTED", OLD)

    again = await agent.call("update_memo", memo=memo, pinned=True)
    assert again.startswith("Unchanged")
    assert value("change", again) is None
    assert len(memos.writes) == 1


async def test_a_misspelt_argument_is_an_error_that_names_the_valid_ones(agent, memos):
    text = await agent.error("update_memo", memo=memos.add("x"), archvied=True)
    assert "Did you mean `archived`" in text
    assert "pinned" in text
    assert memos.requests == []


async def test_a_memo_moves_between_spaces_and_out(agent, memos):
    first, second = memos.add_space("First"), memos.add_space("Second")
    memo = memos.add("x", space=first, visibility="space")
    await agent.call("update_memo", memo=memo, space="Second")
    assert (memos.get(memo)["space"], memos.get(memo)["visibility"]) == (f"spaces/{second}", "SPACE")
    assert "needs a Space" in await agent.error("update_memo", memo=memo, space="none")
    await agent.call("update_memo", memo=memo, space="None", visibility="private")
    assert "space" not in memos.get(memo)


async def test_organizing_reports_each_memo_and_one_bad_one_spoils_no_other(agent, memos):
    code = "## Heading\n\n```c\n#include <x> // #old\n```\n\n#old"
    first, done = memos.add(code, created=OLD), memos.add("#new", pinned=True)
    text = await agent.call(
        "organize_memos", memos=[first, "nosuchmemo", done], add_tags="new", remove_tags="#old", pinned=True
    )
    assert text.startswith("1 done, 1 refused, 1 unchanged.")
    stored = memos.get(first)
    assert (stored["content"], stored["pinned"], stored["updateTime"]) == (code[:-3] + "new", True, OLD)
    assert len(memos.writes) == 1


async def test_a_batch_holds_at_most_25(agent, memos):
    assert "1 to 25" in await agent.error("organize_memos", memos=[f"m{n}" for n in range(26)], pinned=True)
    assert memos.requests == []


async def test_an_edit_shows_where_it_landed(agent, memos):
    memo = memos.add("x" * 100 + "\n\n- salt\n\n#recipe")
    text = await agent.call("edit_memo_content", memo=memo, mode="append", text="- water")
    assert r'xx\n\n- salt\n- water\n\n#recipe"' in text
    assert 'There it now reads "…xx' in text


async def test_only_a_stale_revision_is_a_conflict_and_white_space_wipes_nothing(agent, memos):
    memo = memos.add("diary")
    read = value("revision", await agent.call("get_memo", memo=memo))
    assert "not a revision" in await agent.error("update_memo", memo=memo, content="new", revision="latest")
    assert "white space" in await agent.error("update_memo", memo=memo, content=" \n", revision=read)
    assert memos.writes == []
    await agent.call("update_memo", memo=memo, content="new", revision=f"revision: `{read}`\n")
    assert memos.content(memo) == "new"


@pytest.mark.parametrize("tags", ["a, b", "#a #b", "a，b"])
async def test_several_tags_in_one_item_are_not_reported_as_absent(agent, memos, tags):
    memo = memos.add("x #a #b")
    assert "several tags" in await agent.error("organize_memos", memos=memo, remove_tags=tags)
