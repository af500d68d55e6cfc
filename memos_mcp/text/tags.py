"""Naming, adding, renaming and removing tags. Each change is parsed again before it is believed."""

import re
from collections.abc import Iterable
from itertools import groupby, zip_longest

from memos_mcp.errors import Refused
from memos_mcp.text._splice import Splice, end_of_text, insert_lines, line_end, line_start, spliced, structure
from memos_mcp.text.markdown import Dialect, Document, Tag, parse
from memos_mcp.text.quoting import quote


def tag_name(raw: str) -> str:
    """The name of an existing tag, as typed. No character is refused: older releases allow more."""
    name = raw.strip().lstrip("#＃").replace("／", "/")
    name = "/".join("-".join(part.split()) for part in name.split("/"))
    if not name:
        raise Refused(f"{quote(raw)} names no tag. Give a name, such as work or work/meetings.")
    return name


def clean_tag(raw: str, dialect: Dialect) -> str:
    """The name under which to add a tag. Refuses one that this release would not read whole."""
    name = tag_name(raw)
    tags = parse(f"#{name}", dialect).tags
    read = tags[0].name if tags and tags[0].start == 0 else ""
    if read == name:
        return name
    fault = next(sign for sign, kept in zip_longest(name, read) if sign != kept)
    if dialect is Dialect.V0_30 and len(read) == 100:
        cause = "it is longer than 100 characters"
    else:
        cause = f"{quote(fault)} (U+{ord(fault):04X}) cannot stand there"
    outcome = f"only as {quote(read)}" if read else "as no tag at all"
    raise Refused(
        f"Memos would read the tag {quote(name)} {outcome}: {cause}. "
        "Use letters, digits, emoji, - and _, with / between levels."
    )


def is_under(tag: str, parent: str) -> bool:
    """Whether `tag` is `parent` itself or lies anywhere below it."""
    return tag == parent or tag.startswith(parent + "/")


def with_ancestors(tags: Iterable[str]) -> set[str]:
    names = set(tags)
    return names | {name[:at] for name in names for at, sign in enumerate(name) if sign == "/" and at}


def tags_of(content: str, dialect: Dialect) -> list[str]:
    """The tags as they are written, without ancestors, each once and in order."""
    return list(dict.fromkeys(tag.name for tag in parse(content, dialect).tags))


def closing_tags(content: str, dialect: Dialect) -> int | None:
    """Where the line of tags starts that closes the memo; the first one, if several follow one another."""
    return _closing(parse(content, dialect))


def add_tags(content: str, tags: Iterable[str], dialect: Dialect) -> str:
    document = parse(content, dialect)
    present = [tag.name for tag in document.tags]
    wanted = dict.fromkeys(clean_tag(tag, dialect) for tag in tags)
    new = [name for name in wanted if name not in present]
    if not new:
        return content
    line = " ".join(f"#{name}" for name in new)
    if _closing(document) is None:
        result = insert_lines(document, end_of_text(content, len(content)), line)
    else:
        end = document.tags[-1].end
        result = f"{content[:end]} {line}{content[end:]}"
    return _verified(document, result, present + new, f"Adding {quote(line)}")


def rename_tag(content: str, old: str, new: str, dialect: Dialect) -> str:
    """Rename a tag and its children. Where that doubles a tag on a line of tags, one is dropped."""
    old, new = tag_name(old), clean_tag(new, dialect)
    document = parse(content, dialect)
    # Moving a tag below itself spares what is there already, so that a second run changes nothing.
    renamed = {
        tag: new + tag.name[len(old) :]
        for tag in document.tags
        if is_under(tag.name, old) and not (is_under(new, old) and is_under(tag.name, new))
    }
    if not renamed:
        return content
    doubled = set()
    for line in _lines_of_tags(document).values():
        seen = {tag.name for tag in line if tag not in renamed}
        for tag in filter(renamed.__contains__, line):
            if renamed[tag] in seen:
                doubled.add(tag)
            seen.add(renamed[tag])
    edits = [(tag.start, tag.end, f"#{name}") for tag, name in renamed.items() if tag not in doubled]
    result = spliced(content, edits + _removals(content, [tag for tag in renamed if tag in doubled]))
    expected = [renamed.get(tag, tag.name) for tag in document.tags if tag not in doubled]
    return _verified(document, result, expected, f"Renaming {quote(old)} to {quote(new)}")


def remove_tag(content: str, tag: str, dialect: Dialect) -> str:
    """Remove a tag and its children, each with one space, or with its line if nothing else is on it."""
    name = tag_name(tag)
    document = parse(content, dialect)
    doomed = [one for one in document.tags if is_under(one.name, name)]
    if not doomed:
        return content
    edits = _removals(content, doomed)
    result = spliced(content, edits)
    start, end, _ = edits[-1]
    if start == line_start(content, start) and not content[end:].strip():
        # The closing line is gone, and so is the reason for the gap above it.
        tail = content[len(content.rstrip("\r\n")) :]
        kept = result[: end_of_text(result, len(result))].removesuffix("\n").removesuffix("\r")
        result = kept + tail if kept else ""
    expected = [one.name for one in document.tags if not is_under(one.name, name)]
    return _verified(document, result, expected, f"Removing {quote(name)}")


def _lines_of_tags(document: Document) -> dict[int, list[Tag]]:
    """The lines that hold tags and nothing else, by where they start."""
    content, lines = document.content, {}
    starts, start, previous = [], 0, 0
    for tag in document.tags:
        start = content.rfind("\n", previous, tag.start) + 1 or start
        starts.append((start, tag))
        previous = tag.end
    for start, group in groupby(starts, key=lambda pair: pair[0]):
        tags = [tag for _, tag in group]
        line = content[start : line_end(content, start)].lstrip("\ufeff")
        if len("".join(line.split())) == sum(tag.end - tag.start for tag in tags):
            lines[start] = tags
    return lines


def _closing(document: Document) -> int | None:
    content, found = document.content, None
    start = line_start(content, len(content.rstrip()))
    if not content[start:].lstrip("\ufeff").lstrip().startswith("#"):
        return None
    lines = _lines_of_tags(document)
    # An indented line belongs to the list item above it.
    while start in lines and not content.startswith(("  ", "\t", " \t"), start):
        found = start
        if start == 0:
            break
        start = line_start(content, start - 1)
    return found


def _removals(content: str, tags: list[Tag]) -> list[Splice]:
    spans: list[tuple[int, int]] = []
    for tag in tags:
        if spans and not content[spans[-1][1] : tag.start].strip(" \t\u3000"):
            spans[-1] = spans[-1][0], tag.end
        else:
            spans.append((tag.start, tag.end))
    return [(*_with_separator(content, start, end), "") for start, end in spans]


def _with_separator(content: str, start: int, end: int) -> tuple[int, int]:
    spaces = (" ", "\t", "\u3000")
    left = start
    while left and content[left - 1] in spaces:
        left -= 1
    if left == 0 or content[left - 1] == "\n":
        if rest := re.compile(r"[ \t\r]*+(?:\n|\Z)").match(content, end):
            return left, rest.end()
        while content.startswith(spaces, end):  # Left over, they would indent the line.
            end += 1
        return start, end
    following = content[end : end + 1]
    # Punctuation closes up to a word, but a list's, box's or heading's mark needs its space.
    closes_up = following in ".,;:!?)，。；：！？、）" and content[left - 1] not in "-*+]#"
    if left < start and (closes_up or not following.strip()):
        return start - 1, end
    opens = content[start - 1] in "([{（\ufeff"
    return start, end + (opens and following in spaces)


def _verified(old: Document, content: str, expected: list[str], action: str) -> str:
    new = parse(content, old.dialect)
    if [tag.name for tag in new.tags] != expected or structure(new) != structure(old):
        raise Refused(
            f"{action} would change how Memos reads the text around it: another tag, a task or a heading "
            "would appear or vanish. Edit this memo's text instead."
        )
    return content
