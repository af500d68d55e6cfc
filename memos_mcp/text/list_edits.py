"""Naming a list, and putting it in a group."""

import re
from collections.abc import Callable

from memos_mcp.errors import Refused
from memos_mcp.text._splice import spliced
from memos_mcp.text.edits import newline_of
from memos_mcp.text.markdown import TITLE_LENGTH, Dialect, Tag, parse
from memos_mcp.text.quoting import quote
from memos_mcp.text.tags import add_tags, clean_tag, is_under, tag_name, tags_of
from memos_mcp.text.task_edits import Draft, Misread
from memos_mcp.text.task_sheet import LIST_TAG, Sheet, bare_name, group_of, is_list_tag, list_name
from memos_mcp.text.terms import fold

# A first line longer than this is prose that must not be overwritten, unless it is a heading.
_NAME_LENGTH = 40


def clean_title(text: str, dialect: Dialect) -> str:
    title = " ".join(text.split())
    if len(title) > TITLE_LENGTH:
        raise Refused(f"A list's name has at most {TITLE_LENGTH} characters, not {len(title):,}.")
    for tag in tags_of(f"# {title}", dialect):
        if is_list_tag(tag) or is_under(tag.casefold(), "wiki"):
            raise Refused(
                f"The tag {quote('#' + tag)} would file the list elsewhere. Leave it out of the name."
            )
    if not bare_name(list_name(f"# {title}")):
        raise Refused("A list's name needs a word in it.")
    return title


def group_name(text: str) -> str:
    """A group's name from `home`, `Side projects` or `#todo/home`."""
    return tag_name(re.sub(f"(?i)^{LIST_TAG}/", "", tag_name(text)).strip("/"))


def clean_group(text: str, dialect: Dialect) -> str:
    """The name under which to make a group. Refuses one that Memos would not read whole."""
    return clean_tag(_tag(group_name(text)), dialect).removeprefix(f"{LIST_TAG}/")


def in_group(sheet: Sheet, group: str) -> bool:
    """Whether the list is in the group or in one below it, whatever the letter case."""
    return sheet.group is not None and is_under(fold(sheet.group), fold(group))


def new_list(title: str, group: str | None) -> str:
    return f"# {title}\n\n#{_tag(group)}"


def rename(draft: Draft, title: str) -> Draft:
    """Replace the name where it stands, or else put a heading above text that must not be lost."""
    sheet = draft.sheet
    content, old = sheet.content, bare_name(sheet.name)
    if title in (old, sheet.name) and not sheet.opens_with_task:
        return draft
    headings = {heading.start for heading in parse(content, sheet.dialect).headings}
    lines = (span for span in sheet.lines(0, len(content)) if list_name(span[2]) == sheet.name)
    start, _, line = next(lines, (0, 0, ""))
    is_name = start in headings or len(old) <= _NAME_LENGTH
    if old and is_name and line.count(old) == 1 and not sheet.opens_with_task:
        at = start + line.index(old)
        renamed = spliced(content, [(at, at + len(old), title)])
    else:
        renamed = f"# {title}{newline_of(content) * 2}{content}"
    after = draft.reworded(renamed)
    if list_name(f"# {title}") not in after.sheet.name or after.sheet.group != sheet.group:
        raise Misread(f"Markdown would not read {quote(title)} as the list's name. Use plain words.")
    return after


def set_group(draft: Draft, group: str | None) -> Draft:
    """Put the list in `group`, or in none. Either way it carries the list tag afterwards, if it needs it."""
    sheet = draft.sheet
    if sheet.group == group and sheet.is_list:
        return draft
    own = [tag for tag in sheet.group_tags if group is None or group_of(tag) == sheet.group]
    boxes = [(task.box.start, sheet.end(task)) for task in sheet.tasks]
    plain = (tag for tag in sheet.tags if tag.name.lower() == LIST_TAG)
    bare = [tag for tag in plain if not any(a <= tag.start < b for a, b in boxes)]
    if tags := own or bare[:1]:
        after = _retagged(draft, tags, lambda _: group)
    else:
        after = draft.reworded(add_tags(sheet.content, [_tag(group)], sheet.dialect))
    if after.sheet.group != group:
        raise Misread(f"Memos would not read {quote('#' + _tag(group))} as this list's tag.")
    return after


def rename_group(draft: Draft, old: str, new: str | None) -> Draft:
    """Groups below `old` follow it. With no `new` they are dissolved, and the list stays a list."""
    if not in_group(draft.sheet, old):
        return draft
    depth = old.count("/") + 1
    tags = [tag for tag in draft.sheet.group_tags if is_under(fold(group_of(tag) or ""), fold(old))]
    return _retagged(draft, tags, lambda tag: new and "/".join([new, *tag.name.split("/")[depth + 1 :]]))


def _retagged(draft: Draft, tags: list[Tag], group: Callable[[Tag], str | None]) -> Draft:
    splices = ((tag.start, tag.end, f"#{_tag(group(tag))}") for tag in tags)
    return draft.reworded(spliced(draft.sheet.content, splices))


def _tag(group: str | None) -> str:
    return f"{LIST_TAG}/{group}" if group else LIST_TAG
