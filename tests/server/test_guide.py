"""The guide's examples, run from the guide's own text."""

import json
import re
from datetime import UTC, datetime

import pytest

from memos_mcp.server import guide

START = re.search(r"(?s)```markdown\n(.*?)\n```", guide.text())[1]
EXAMPLES = dict(re.findall(r"(?s)### (.*?)\n.*?```calls\n(.*?)\n```", guide.text()))

# For each example: what its results must show, how the list changes, and the memos it adds.
OUTCOMES = {
    "From loose thoughts to actions": (
        '"Launch"',
        {
            "\n\n#todo": "\n- [ ] Send the guest list to the venue 📅 2026-10-07\n"
            "  They need it for badges.\n\n#todo"
        },
        ["# Inbox\n\n- [ ] Renew passport\n\n#todo"],
    ),
    "A settled next step": (
        "launch/Posters",
        {"\n\n#todo": "\n  - [ ] Check that the proof is A2\n\n#todo"},
        ["# Posters\n\nDecided on 2026-10-05: the posters are A2.\n\n#wiki/launch"],
    ),
    "A change of plan": (
        "Write the slides",
        {"14:00 - 16:00": "09:00 - 11:00", "⏳ 2026-10-06": "⏳ 2026-10-07"},
        [],
    ),
    "Progress, and what is still awaited": (
        "The shop needs a day's notice.",
        {
            "[ ] Send": "[x] Send",
            "notice.\n": "notice.\n  Proof sent on 2026-10-05; waiting for their call.\n",
        },
        [],
    ),
    "Taking over from another agent": ("Mornings are for writing.", {}, []),
}


@pytest.mark.parametrize("title", EXAMPLES)
async def test_an_example_does_what_the_guide_says(agent, memos, clock, title):
    shown, changes, added = OUTCOMES[title]
    clock.set(datetime(2026, 10, 5, 8, tzinfo=UTC))
    profile = memos.add("# Me\n\nMornings are for writing.\n\n#wiki/profile")
    memos.add(START, id="launch")

    seen = ""
    for line in EXAMPLES[title].splitlines():
        tool, _, arguments = line.partition(" ")
        seen += await agent.call(tool, **json.loads(arguments))

    expected = START
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert shown in seen
    assert memos.content("launch") == expected
    others = [memo for memo in memos.all() if memo["name"] not in ("memos/launch", f"memos/{profile}")]
    assert [memo["content"] for memo in others] == added


def test_no_example_is_missed():
    assert list(EXAMPLES) == list(OUTCOMES)
