import io
from datetime import timedelta

import pytest
from PIL import Image

from memos_mcp.server.catalog import TOOLS
from memos_mcp.tasks.writing.salvage import FILE_BYTES
from tests.support.agent import created_id, value
from tests.support.memos import id_of
from tests.support.scenes import OLD, SCENES, call_of, furnish


def test_every_write_tool_has_a_scene():
    assert {scene.partition(":")[0] for scene in SCENES} == {tool.name for tool in TOOLS if tool.writes}


@pytest.mark.parametrize("scene", SCENES)
async def test_every_change_can_be_undone_and_so_can_the_undo(agent, memos, scene):
    s = await furnish(agent, memos)
    tool, arguments = call_of(scene, s)
    before = memos.snapshot()
    written = await agent.call(tool, **arguments)
    after = memos.snapshot()
    assert after != before or memos.shares(s.note)

    undone = await agent.undo(written)
    assert (memos.snapshot(), memos.shares(s.note)) == (before, [])

    if tool == "share_memo":
        assert "cannot be restored" in await agent.error("undo_change", change=value("change", undone))
    else:
        await agent.undo(undone)
        assert memos.snapshot() == after


async def test_undo_refuses_only_the_memo_whose_touched_field_has_changed(agent, memos):
    edited, pinned = memos.add("a #old"), memos.add("b #old")
    renamed = await agent.call("rename_tag", old="old", new="new", apply=True)
    memos.patch(edited, content="a #new and more")
    memos.patch(pinned, pinned=True)
    assert f"refused: {edited}" in await agent.undo(renamed)
    assert memos.content(edited) == "a #new and more"
    assert (memos.content(pinned), memos.get(pinned)["pinned"]) == ("b #old", True)


async def test_a_move_is_undone_whole_or_not_at_all(agent, memos):
    s = await furnish(agent, memos)
    moved = await agent.call("update_tasks", tasks=[{"id": s.sweep, "list": "Work"}])
    memos.patch(s.home, content="# Home\n\nrewritten")
    before = memos.snapshot()
    assert "whole or not at all" in await agent.error("undo_change", change=value("change", moved))
    assert memos.snapshot() == before


@pytest.mark.parametrize(
    "since",
    [
        lambda memos, memo: memos.patch(memo, content="mine now"),
        lambda memos, memo: memos.attach(memo, "a.txt", "x"),
        lambda memos, memo: memos.comment(memo, "hm"),
        lambda memos, memo: memos.share(memo),
        lambda memos, memo: memos.react(memo),
    ],
)
async def test_undoing_a_create_never_takes_later_work_along(agent, memos, since):
    text = await agent.call("create_memo", content="x")
    since(memos, created_id(text))
    before = memos.snapshot()
    assert "delete_memo" in await agent.error("undo_change", change=value("change", text))
    assert memos.snapshot() == before


async def test_a_move_to_a_new_memo_that_has_been_commented_on_is_not_half_undone(agent, memos):
    home = memos.add("# Home\n\n- [x] swept\n- [ ] cook")
    cleared = await agent.call("write_task_lists", changes=[{"action": "clear_done", "list": home}])
    (archive,) = {id_of(memo) for memo in memos.all()} - {home}
    memos.patch(archive, archived=False)
    memos.comment(archive, "good week")
    before = memos.snapshot()
    assert "whole or not at all" in await agent.error("undo_change", change=value("change", cleared))
    assert memos.snapshot() == before


async def test_a_change_that_is_partly_back_can_be_undone_again(agent, memos):
    plain, edited = memos.add("a #old"), memos.add("b #old")
    renamed = await agent.call("rename_tag", old="old", new="new", apply=True)
    undone = await agent.undo(renamed)
    memos.patch(edited, content="rewritten")
    await agent.undo(undone)
    assert memos.content(plain) == "a #new"
    await agent.undo(renamed)
    assert (memos.content(plain), memos.content(edited)) == ("a #old", "rewritten")


async def test_a_comment_that_returns_without_its_memo_is_private(agent, memos):
    memo = memos.add("x", visibility="public")
    comment = memos.comment(memo, "between us")
    memos.patch(memo, visibility="private")
    deleted = await agent.call("delete_memo", memo=comment)
    memos.delete(memo)
    assert "came back private" in await agent.undo(deleted)
    assert (memos.content(comment), memos.get(comment)["visibility"]) == ("between us", "PRIVATE")


@pytest.mark.releases("0.30")
@pytest.mark.parametrize("target", ["memo", "comment"])
async def test_a_comment_from_when_its_memo_was_private_stays_private(agent, memos, target):
    memo = memos.add("x", **OLD)
    comment = memos.comment(memo, "between us", **OLD)
    memos.patch(memo, visibility="public")
    before = memos.snapshot()
    undone = await agent.undo(await agent.call("delete_memo", memo=memo if target == "memo" else comment))
    assert (memos.snapshot(), memos.get(comment)["visibility"]) == (before, "PRIVATE")
    assert "may have been left" not in undone
    await agent.undo(await agent.undo(undone))
    assert memos.snapshot() == before


@pytest.mark.releases("0.30")
async def test_a_delete_names_a_reply_that_it_lays_open(agent, memos):
    memo = memos.add("x", visibility="public")
    reply = memos.comment(memos.comment(memo, "comment"), "reply")
    memos.patch(memo, visibility="private")
    assert f"{reply} (public)" in await agent.call("delete_memo", memo=memo)


@pytest.mark.releases("0.30")
async def test_an_admins_delete_names_the_owners_share_link(connect, memos):
    memo = memos.add("x", visibility="public")
    memos.share(memo)
    async with connect(token=memos.admin().token) as agent:
        assert "Undo cannot bring back: 1 share link" in await agent.call("delete_memo", memo=memo)


async def test_a_delete_names_other_peoples_links(agent, memos):
    memo, other = memos.add("x", visibility="protected"), memos.other_user()
    other.link(other.add("theirs", visibility="protected"), memo)
    memos.link(memos.add("mine"), memo)
    assert "cannot bring back: 1 link from other people" in await agent.call("delete_memo", memo=memo)


async def test_a_second_undo_of_one_change_does_nothing(agent, memos):
    memo = memos.add("x")
    pinned = await agent.call("update_memo", memo=memo, pinned=True)
    await agent.undo(pinned)
    memos.patch(memo, pinned=True)
    assert "has undone it" in await agent.undo(pinned)
    assert memos.get(memo)["pinned"]


async def test_an_archived_memo_returns_with_its_inline_picture_and_its_thread(agent, memos):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    memo = memos.add("x", **OLD)
    file = memos.attach(memo, "p.png", picture.getvalue(), type="image/png")
    memos.attach(memo, "second.txt", "2")
    comment = memos.comment(memo, "comment", **OLD)
    memos.attach(comment, "c.txt", "on the comment")
    memos.comment(comment, "reply", **OLD)
    memos.patch(memo, content=f"![](/file/attachments/{file}/image.png)", archived=True)
    before = memos.snapshot()
    await agent.undo(await agent.call("delete_memo", memo=memo))
    assert memos.snapshot() == before


async def test_what_undo_cannot_restore_is_named_at_the_delete_and_at_the_undo(agent, memos):
    other = memos.other_user()
    memo = memos.add("x", visibility="protected")
    memos.share(memo)
    other.react(memo)
    theirs = other.comment(memo, "theirs")
    deleted = await agent.call("delete_memo", memo=memo)
    for text in (deleted, await agent.undo(deleted)):
        assert "Undo cannot bring back: 1 share link, 1 reaction" in text
        assert ("1 comment by other people" in text) == (other.get(theirs) is None)
    assert memos.content(memo) == "x"


@pytest.mark.releases("0.31")
async def test_a_very_large_file_is_named_and_not_copied(agent, simulated):
    simulated.sandbox.settings.upload_bytes = 2 * FILE_BYTES
    memo = simulated.add("x")
    simulated.attach(memo, "film.bin", bytes(FILE_BYTES + 1))
    deleted = await agent.call("delete_memo", memo=memo)
    assert '"film.bin" (over 32 MiB)' in deleted
    assert not any(request.url.path.startswith("/file/") for request in simulated.requests)
    await agent.undo(deleted)
    assert simulated.get(memo)["attachments"] == []


async def test_nothing_is_written_when_the_journal_cannot_be(agent, memos, state_dir):
    memo = memos.add("x")
    state_dir.mkdir()
    (state_dir / "state.db").write_text("not a database, " * 100)
    text = await agent.error("delete_memo", memo=memo)
    assert "undo journal could not be written" in text
    assert "not a database" in text
    assert memos.writes == []


async def test_without_undo_no_text_is_kept_and_no_change_is_offered(connect, memos, state_dir):
    async with connect(no_undo=True) as agent:
        text = await agent.call("delete_memo", memo=memos.add("x"))
        assert "permanent" in text
        assert value("change", text) is None
        assert "--no-undo" in await agent.error("undo_change", change="abc")
    assert not (state_dir / "state.db").exists()


async def test_a_change_belongs_to_one_account_for_30_days(connect, memos, clock):
    async with connect() as mine, connect(token=memos.other_user().token) as theirs:
        change = value("change", await mine.call("create_memo", content="x"))
        assert "The latest: none" in await theirs.error("undo_change", change=change)
        assert change in await mine.call("get_overview")
        clock.advance(timedelta(days=30, minutes=1).total_seconds())
        assert "no change" in await mine.error("undo_change", change=change)


async def test_the_journal_holds_no_token(agent, memos, state_dir):
    memo = memos.add("x")
    await agent.call("share_memo", memo=memo)
    stored = b"".join(file.read_bytes() for file in state_dir.glob("state.db*"))
    assert memo.encode() in stored
    assert memos.token.encode() not in stored
    assert memos.shares(memo)[0]["name"].split("/")[-1].encode() not in stored
