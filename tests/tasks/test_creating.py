import pytest

from tests.support.agent import created_id, value


async def test_a_memo_is_stored_exactly_and_its_link_reported(agent, memos):
    content = "  Line one\r\n\tline two  \n\n"
    text = await agent.call("create_memo", content=content)
    memo = created_id(text)
    assert memos.content(memo) == content
    assert f"{memos.url}/memos/{memo}" in text
    assert value("revision", text) == value("revision", await agent.call("get_memo", memo=memo))


async def test_text_that_looks_like_json_stays_text_and_a_json_list_is_a_list(agent, memos):
    memo = created_id(await agent.call("create_memo", content='{"a": 1}', tags='["a","my trip"]'))
    assert memos.content(memo) == '{"a": 1}\n\n#a #my-trip'
    assert memos.get(memo)["tags"] == ["a", "my-trip"]


async def test_everything_at_once(agent, memos, tmp_path):
    target = memos.add("target")
    (tmp_path / "plan.txt").write_bytes(b"\xef\xbb\xbfplan\r\n")
    text = await agent.call(
        "create_memo",
        content="Dated",
        visibility="PROTECTED",
        pinned=True,
        create_time="2015-03-15T17:32:28Z",
        link_to=f"{memos.url}/memos/{target}",
        file_paths=[str(tmp_path / "plan.txt")],
    )
    stored = memos.get(created_id(text))
    assert (stored["visibility"], stored["pinned"]) == ("PROTECTED", True)
    assert stored["createTime"] == stored["updateTime"] == "2015-03-15T17:32:28Z"
    assert memos.links(stored) == [target]
    assert [memos.file(file) for file in stored["attachments"]] == [b"\xef\xbb\xbfplan\r\n"]


@pytest.mark.parametrize(
    ("flag", "argument", "expected"),
    [(None, "", "PROTECTED"), ("public", None, "PUBLIC"), ("public", "private", "PRIVATE")],
)
async def test_visibility_is_the_argument_else_the_flag_else_the_preference(
    connect, memos, flag, argument, expected
):
    memos.set_preference("protected")
    async with connect(default_visibility=flag) as agent:
        memo = created_id(await agent.call("create_memo", content="x", visibility=argument))
    assert memos.get(memo)["visibility"] == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"content": "字" * 2731}, "8,193 bytes, 1 byte over"),
        ({"link_to": ["nosuchmemo"]}, "nosuchmemo"),
        ({"file_paths": ["no-such-file.txt"]}, "no-such-file.txt"),
        ({"tags": ["a,b"]}, "a,b"),
        ({"create_time": "03/04/2026"}, "ambiguous"),
        ({"space": "Nowhere"}, "Space"),
        ({"visibility": "space"}, "Space"),
        ({"content": ""}, "`content` is needed"),
    ],
)
async def test_bad_input_names_its_cause_and_writes_nothing(agent, memos, arguments, cause):
    text = await agent.error("create_memo", **{"content": "x"} | arguments)
    assert cause in text
    assert "Nothing was written" in text
    assert memos.writes == []


async def test_a_nearly_full_memo_says_so(agent):
    assert "692 bytes free of 8,192" in await agent.call("create_memo", content="x" * 7500)
    assert "free" not in await agent.call("create_memo", content="x" * 7000)


async def test_a_memo_goes_into_a_space_by_title(agent, memos):
    space = memos.add_space("Book Club")
    memo = created_id(await agent.call("create_memo", content="x", space="book club", visibility="space"))
    assert (memos.get(memo)["space"], memos.get(memo)["visibility"]) == (f"spaces/{space}", "SPACE")
    comment = created_id(await agent.call("add_comment", memo=memo, content="y"))
    assert (memos.get(comment)["space"], memos.get(comment)["visibility"]) == (f"spaces/{space}", "SPACE")


async def test_a_comment_takes_its_memos_visibility(agent, memos):
    memo = memos.other_user().add("theirs", visibility="protected")
    await agent.call("add_comment", memo=memo, content="Well said")
    assert [(c["content"], c["visibility"]) for c in memos.comments(memo)] == [("Well said", "PROTECTED")]


async def test_a_private_comment_never_ends_up_public(agent, memos):
    memo = memos.add("open", visibility="public")
    result = await agent.result("add_comment", memo=memo, content="secret", visibility="private")
    expected = [] if memos.release in ("0.30", "dev") else ["PRIVATE"]
    assert [comment["visibility"] for comment in memos.comments(memo)] == expected
    assert result.is_error == (not expected)


async def test_white_space_is_no_memo_and_no_comment(agent, memos):
    memo = memos.add("x")
    assert "white space" in await agent.error("create_memo", content=" \r\n\u3000")
    assert "white space" in await agent.error("add_comment", memo=memo, content="\ufeff ")
    assert memos.writes == []


async def test_a_time_that_memos_ignores_is_reported(agent, memos):
    text = await agent.call("create_memo", content="x", create_time="1970-01-01T00:00:00Z")
    stored = memos.get(created_id(text))["createTime"].startswith("1970")
    assert stored != ("did not store create_time" in text)


async def test_a_nul_is_kept_and_reported(agent, memos):
    text = await agent.call("create_memo", content="a\0b")
    assert memos.content(created_id(text)) == "a\0b"
    assert "NUL" in text
