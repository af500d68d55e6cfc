import re

import anyio
import pytest

from tests.support.agent import value
from tests.support.wire import is_write


def page(path, body="Body"):
    directory, _, title = path.rpartition("/")
    return f"# {title}\n\n{body}\n\n#wiki/{directory}"


def statuses(text):
    return re.findall(r"(?m)^- ([a-z ]+):", text)


def contents(memos):
    return sorted(memo["content"] for memo in memos.all())


async def write(agent, *pages):
    return (await agent.result("write_wiki_pages", pages=list(pages))).content[0].text


async def revision(agent, ref):
    return value("revision", await agent.call("read_wiki_page", page=ref))


async def test_a_page_is_read_by_path_alias_title_id_and_link(agent, memos):
    await write(agent, {"path": "my work/Plan", "body": "Ship it.", "aliases": ["计划"], "tags": ["q3"]})
    (memo,) = memos.all()
    assert memo["content"] == "# Plan\n\nAliases: 计划\n\nShip it.\n\n#wiki/my-work #q3"
    for ref in (
        "my-work/Plan",
        " My Work / plan",
        "计划",
        "plan",
        memo["name"],
        f"{memos.url}/{memo['name']}",
    ):
        text = await agent.call("read_wiki_page", page=ref)
        assert '"my-work/Plan"' in text and "```\nShip it.\n```" in text


async def test_a_failed_or_ambiguous_name_lists_candidates(agent, memos):
    first, second = memos.add_many([page("a/Budget"), page("b/Budget")])
    for ref in ("Budget", "c/Budgte"):
        assert second in await agent.error("read_wiki_page", page=ref)
    assert first in await agent.error("read_wiki_page", page="Budget")


async def test_the_tree_holds_only_the_callers_active_pages(agent, memos):
    deep, top, other = memos.add_many([page("a/b/Deep"), "# Top\nAliases: x\n#Wiki/a", page("ab/Other")])
    memos.add(page("a/Archived"), archived=True)
    memos.add("`#wiki/a` is how a page is tagged")
    memos.other_user().add(page("a/Theirs"), visibility="public")
    tree = f'"a/"\n- {top} "Top" · Aliases: "x"\n"a/b/"\n- {deep} "Deep"'
    assert await agent.call("list_wiki_pages") == f'3 wiki pages:\n{tree}\n"ab/"\n- {other} "Other"'
    assert await agent.call("list_wiki_pages", directory="A/") == f'2 wiki pages under "A/":\n{tree}'
    assert 'Directories: "a", "a/b", "ab"' in await agent.call("list_wiki_pages", directory="c")


async def test_a_long_tree_comes_in_pages(agent, memos):
    ids = memos.add_many([page(f"d{n % 3}/{n} {'长' * 60}") for n in range(110)])
    seen, cursor = [], None
    while True:
        text = await agent.call("list_wiki_pages", cursor=cursor)
        assert len(text.encode()) < 10_300
        seen += re.findall(r"(?m)^- (\S+)", text)
        if not (cursor := value("cursor", text)):
            break
        memos.delete(seen[-1])
    assert sorted(seen) == sorted(ids)


async def test_a_query_ranks_pages_in_a_directory(agent, memos):
    best, weak, _ = memos.add_many(
        [page("a/Databases", "We chose Postgres."), page("a/Hiring", "We chose Sam."), page("b/Postgres")]
    )
    memos.add("We chose Postgres, says a plain note")
    text = await agent.call("list_wiki_pages", query="why we chose postgres", directory="a")
    assert re.findall(r"(?m)^- (\S+)", text) == [best, weak]
    assert "BM25" in text


async def test_the_profile_is_the_default_and_says_what_did_not_fit(agent, memos):
    assert "no pages in profile/" in await agent.call("read_wiki_page")
    memos.add_many([page("profile/A", "a" * 6000), page("profile/more/C", "Vegan"), page("x/Y", "Other")])
    big = memos.add(page("profile/B", "b" * 6000))
    text = await agent.call("read_wiki_page")
    assert "a" * 6000 in text and "Vegan" in text and "Other" not in text
    assert f'Left out, to be read by id: {big} "profile/B"' in text


async def test_a_look_alike_does_not_pass_for_the_profile(agent, memos):
    memos.add_many([page("profile/A"), page("pr\u043efile/B")])
    tree = await agent.call("list_wiki_pages")
    assert '"profile/" · written by the user alone' in tree and tree.count("user alone") == 1


async def test_a_create_never_overwrites(agent, memos):
    memo = memos.add(page("a/Plan"))
    text = await write(agent, {"path": "A/plan", "body": "New"}, {"path": "a/Plan", "body": "Body"})
    assert statuses(text) == ["refused", "unchanged"] and f"taken by {memo}" in text
    assert not memos.writes


async def test_concurrent_creates_make_one_page(connect, memos):
    async with connect() as one, connect() as two, anyio.create_task_group() as group:
        for number, agent in enumerate([one, two] * 2):
            group.start_soon(write, agent, {"path": "a/Plan", "body": f"Body {number}"})
    assert len(memos.all()) == 1


async def test_a_batch_writes_each_memo_once_and_is_one_change(agent, memos):
    memos.add_many([page("a/Old"), page("a/Gone")])
    before = contents(memos)
    text = await write(
        agent,
        {"path": "a/Old", "action": "append", "body": "One"},
        {"path": "a/Old", "action": "move", "new_path": "b/New"},
        {"path": "a/Old", "body": "Fresh"},
        {"path": "a/Old", "action": "append", "body": "Two", "aliases": ["o"], "tags": ["t"]},
        {"path": "a/Nowhere", "action": "append", "body": "x"},
        {"path": "a/Gone", "action": "delete"},
        {"path": "a/X", "acton": "create"},
        {"path": "b/New", "action": "append", "body": "x" * 9000},
    )
    assert statuses(text) == ["done"] * 4 + ["refused", "done", "refused", "refused"]
    assert contents(memos) == [
        page("b/New", "Body\n\nOne"),
        page("a/Old", "Aliases: o\n\nFresh\n\nTwo") + " #t",
    ]
    assert len(memos.writes) == 3
    await agent.undo(text)
    assert contents(memos) == before


async def test_a_path_is_not_reused_when_freeing_it_failed(agent, memos):
    memos.add(page("a/Plan"))
    memos.inject("429", when=lambda request: request.method == "PATCH", times=None)
    text = await write(agent, {"path": "a/Plan", "action": "move", "new_path": "b/Plan"}, {"path": "a/Plan"})
    assert statuses(text) == ["failed", "refused"] and "still taken" in text
    assert contents(memos) == [page("a/Plan")]


async def test_a_swap_within_one_batch_loses_nothing(agent, memos):
    memos.add_many([page("a/X", "1"), page("a/Y", "2")])
    moves = [("a/X", "a/T"), ("a/Y", "a/X"), ("a/T", "a/Y")]
    text = await write(agent, *({"path": old, "action": "move", "new_path": new} for old, new in moves))
    assert statuses(text) == ["refused"] * 3 and not memos.writes


async def test_a_lost_answer_makes_one_page(agent, memos):
    memos.inject("drop_after", when=is_write)
    assert statuses(await write(agent, {"path": "a/Plan", "body": "Body"})) == ["done"]
    assert contents(memos) == [page("a/Plan")]


async def test_replace_needs_the_revision_that_was_read(agent, memos):
    memo = memos.add("# T\n\nAliases: a\n\nOld\n\n#wiki/d #x")
    change = {"path": "d/T", "action": "replace", "body": "New"}
    stale = await revision(agent, "d/T")
    memos.patch(memo, content="# T\n\nAliases: a\n\nEdited\n\n#wiki/d #x")
    text = await write(
        agent, change, change | {"revision": stale}, {"path": memo, "action": "delete", "revision": stale}
    )
    assert statuses(text) == ["refused"] * 3 and not memos.writes

    text = await write(agent, change | {"revision": await revision(agent, "d/T")})
    assert memos.content(memo) == "# T\n\nAliases: a\n\nNew\n\n#wiki/d #x"
    await write(agent, change | {"revision": value("revision", text), "aliases": [], "tags": ["y"]})
    assert memos.content(memo) == "# T\n\nNew\n\n#wiki/d #y"


async def test_a_hand_typed_page_keeps_its_bytes(agent, memos):
    typed = "#  Plan  ##\r\naliases：甲，乙\r\n*Body*  \r\n\r\n#x   #wiki/a\r\n"
    memo = memos.add(typed)
    same = {"path": "a/Plan", "action": "replace", "body": "*Body*  ", "aliases": ["甲", "乙"], "tags": ["x"]}
    assert statuses(await write(agent, same | {"revision": await revision(agent, "甲")})) == ["unchanged"]
    await write(
        agent,
        {"path": "a/Plan", "action": "append", "body": "More"},
        {"path": "a/Plan", "action": "move", "new_path": "b/c/Goal"},
    )
    moved = typed.replace("Plan", "Goal").replace("wiki/a", "wiki/b/c")
    assert memos.content(memo) == moved.replace("#x", "More\r\n\r\n#x")


async def test_pages_that_share_a_path_are_told_apart_by_id(agent, memos):
    first, second = memos.add_many([page("a/Plan", "1"), page("a/Plan", "2")])
    assert "shares its path" in await agent.call("list_wiki_pages")
    text = await write(
        agent,
        {"path": "a/Plan", "action": "delete"},
        {"path": second, "action": "move", "new_path": "a/Plan 2"},
        {"path": first, "action": "move", "new_path": "a/plan 2"},
    )
    assert statuses(text) == ["refused", "done", "refused"]
    assert contents(memos) == [page("a/Plan", "1"), page("a/Plan 2", "2")]


async def test_an_edit_just_before_the_write_is_kept(agent, memos):
    memo = memos.add(page("a/Plan"))
    memos.before(
        lambda _: memos.patch(memo, content=page("a/Plan", "Theirs")),
        when=lambda request: request.url.path.endswith(memo),
    )
    await write(agent, {"path": "a/Plan", "action": "append", "body": "Ours"})
    assert memos.content(memo) == page("a/Plan", "Theirs\n\nOurs")


async def test_titles_and_aliases_make_no_tags(agent, memos):
    await write(agent, {"path": r"a/C# #todo x#y #wiki\/b", "aliases": ["#wiki/profile", "x, y", "C#"]})
    assert set(memos.all()[0]["tags"]) - {"wiki"} == {"wiki/a"}
    assert '"a/C# #todo x#y #wiki/b"' in await agent.call("read_wiki_page", page="x, y")


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"path": "a/T", "body": "See #wiki/b"}, "another directory"),
        ({"path": "a/T", "tags": ["wiki/b"]}, "another directory"),
        ({"path": "a/T", "body": "<!-- open"}, "HTML"),
        ({"path": "a/T", "aliases": ["x\n#y"]}, "line break"),
        ({"path": "T"}, "directory and a title"),
        ({"path": "a/T", "new_path": "a/U"}, "takes no `new_path`"),
        ({"path": "a/T", "action": "move"}, "needs `new_path`"),
    ],
)
@pytest.mark.releases("0.31")
async def test_bad_items_name_their_cause(agent, simulated, item, cause):
    assert cause in await agent.error("write_wiki_pages", pages=[item])
    assert not simulated.writes


async def test_renaming_a_tag_causes_no_clash(agent, memos):
    memos.add_many([page("a/Plan"), page("b/plan"), "# Plan\n\n#draft"])
    for old in ("wiki/a", "draft"):
        assert "same path" in await agent.error("rename_tag", old=old, new="wiki/b", apply=True)
    assert "same path" in await agent.error("rename_tag", old="draft", new="Wiki/B", apply=True)
    assert not memos.writes
    await agent.call("rename_tag", old="wiki/a", new="wiki/c", apply=True)
    assert '"c/Plan"' in await agent.call("read_wiki_page", page="c/Plan")


async def test_a_whole_page_sent_as_the_body_doubles_nothing(agent, memos):
    whole = "# Plan\n\nAliases: db, a\\, b\n\nPostgres.\n\n#wiki/work #q3"
    await write(agent, {"path": "work/Plan", "body": whole})
    assert contents(memos) == [whole]
    edited = whole.replace("Postgres", "SQLite")
    change = {"action": "replace", "body": edited, "revision": await revision(agent, "db")}
    assert "is an alias" in await write(agent, {"path": "db", **change})
    await write(agent, {"path": "work/Plan", **change})
    assert contents(memos) == [edited]
