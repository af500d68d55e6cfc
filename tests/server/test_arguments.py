from typing import Annotated, Literal

import pytest
from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.server.arguments import TEXT_LIMIT, shape_of
from memos_mcp.tasks.params import Items, Local, Range


@frozen
class Item:
    title: str
    due: str | None = None


def tool(
    session,
    *,
    text: str | None = None,
    words: list[str] | None = None,
    flag: bool = False,
    limit: Annotated[int, Range(1, 50)] = 20,
    layout: Literal["by_memo", "agenda"] = "by_memo",
    items: Items[Item] | None = None,
    path: Annotated[str | None, Local] = None,
): ...


read = shape_of(tool, local_files=False).read


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"text": "", "words": None, "flag": "", "limit": None, "items": [""]}, {}),
        ({"text": '["a"]'}, {"text": '["a"]'}),
        ({"text": "null"}, {"text": "null"}),
        ({"text": 2026}, {"text": "2026"}),
        ({"words": ' ["a", 2]'}, {"words": ["a", "2"]}),
        ({"words": "[x] a"}, {"words": ["[x] a"]}),
        ({"words": 2}, {"words": ["2"]}),
        ({"words": "[" * 100_000}, {"words": ["[" * 100_000]}),
        ({"flag": "YES", "limit": "5"}, {"flag": True, "limit": 5}),
        ({"flag": 0, "limit": 5.0}, {"flag": False, "limit": 5}),
        ({"layout": " By Memo"}, {"layout": "by_memo"}),
        ({"items": '[{"title": "a", "due": ""}]'}, {"items": [Item("a")]}),
        ({"items": {"title": "a"}}, {"items": [Item("a")]}),
        ({"items": ['{"title": "a"}', "b"]}, {"items": [Item("a"), Item("b")]}),
    ],
)
def test_what_clients_send_is_read_as_they_mean_it(given, expected):
    assert read(given) == expected


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"txet": "a"}, "Did you mean `text`"),
        ({"path": "a"}, "Unknown argument"),
        ({"text": {"a": 1}}, "not an object"),
        ({"text": 1.10}, "must be text"),
        ({"text": "\ud83d"}, "not valid Unicode"),
        ({"flag": "maybe"}, "true or false"),
        ({"limit": 51}, "from 1 to 50"),
        ({"limit": True}, "whole number"),
        ({"layout": "grid"}, "one of by_memo, agenda"),
        ({"items": []}, "1 to 25"),
        ({"words": ["a"] * 201}, "0 to 200"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(given, cause):
    with pytest.raises(Refused, match=cause):
        read(given)


def test_an_argument_has_a_size_limit():
    with pytest.raises(Refused, match="the limit is"):
        read({"text": "x" * (TEXT_LIMIT + 1)})


def test_a_bad_item_spoils_no_other():
    good, *bad = read({"items": [{"title": "a"}, {"titel": "b"}, {"due": "x"}, 3, '{"title": "cut']})["items"]
    assert good == Item("a")
    assert [type(item) for item in bad] == [Refused] * 4
