import random

import pytest

from memos_mcp.text._blocks import Outline
from memos_mcp.text._flat import flat_boxes
from memos_mcp.text.markdown import Dialect
from tests.text.memo_texts import LINES

FLAT = ["", "", "Words [ ] more", "## Part", "#todo #home", "读书", "- [ ] open", "* [x] done", "+ [X] #work"]
ODD = [
    "- [ ] ",
    "- [ ]  \t",
    "- [x] \t pad \t",
    "- [ ]",
    "- [ ] a | b",
    "- [x] : url",
    "- [ ] ```",
    "- plain",
]
ODD += [
    "\u3000",
    "\u3000- [ ] wide",
    "\xa0---",
    "- [ ] \u3000a\u2028b\f",
    "# [ ] head",
    "a | b",
    "- | -",
    " ",
]


@pytest.mark.parametrize("dialect", Dialect)
def test_it_finds_what_the_block_parser_finds_or_declines(dialect):
    chance, read = random.Random(1), 0
    for _ in range(5000):
        content = "\n".join(chance.choices(FLAT * 8 + ODD * 2 + LINES, k=chance.randint(1, 7)))
        if (boxes := flat_boxes(content)) is not None:
            assert boxes == Outline(content, dialect).boxes(), content
            read += bool(boxes)
    assert read > 300


@pytest.mark.parametrize("below", ["  - [ ] child", "goes on", "\n  second paragraph", "===", "#todo"])
def test_it_declines_a_task_that_goes_on(below):
    assert flat_boxes(f"- [ ] task\n{below}") is None
