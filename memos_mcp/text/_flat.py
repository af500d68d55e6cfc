"""The checkboxes of the commonest kind of memo, read several times faster than by the block parser."""

import re

from memos_mcp.text._nodes import Box

# A line is plain if it is empty, opens with a letter or `#`, or is a task that the next line does not go on.
_OTHER_LINE = r"(?m)^(?!$|[A-Za-z#]|[^\0-\x7f]|[-*+] \[[ xX]\] .*$(?!\n[^-*+\n]))"
_TASK = r"(?m)^([-*+] )\[(.)\][ \t]*+(.*)\n?"


def flat_boxes(content: str) -> list[Box] | None:
    """None unless the memo is only paragraphs, headings and unnested tasks of one line each."""
    if "\r" in content or re.search(_OTHER_LINE, content):
        return None
    boxes = []
    for number, task in enumerate(re.finditer(_TASK, content), 1):
        text, mark = task[3].rstrip(" \t"), task.start(2)
        start = task.start(3) if text else mark + 2
        boxes.append(
            Box(
                number=number,
                done=task[2] != " ",
                mark=mark,
                text=text,
                text_start=start,
                text_end=start + len(text),
                start=task.start(),
                end=task.end(),
                prefix=task[1],
                parent=None,
            )
        )
    return boxes
