"""Wiki pages as Markdown: a title, perhaps aliases, the body, and tags that name the directory.

This is a stored format. docs/wiki.md states it.
"""

import re
from collections.abc import Iterable, Sequence

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.text import edits, markdown
from memos_mcp.text._splice import end_of_text, line_end, newline_of
from memos_mcp.text.markdown import Dialect, parse
from memos_mcp.text.quoting import quote
from memos_mcp.text.tags import add_tags, clean_tag, closing_tags, tags_of
from memos_mcp.text.terms import fold

WIKI_TAG = "wiki"
NAME_LENGTH = 200

_TITLE = r"\ufeff?(?:[ \t\r]*\n|(?:[ \t]*#[^\s#]\S*+)++[ \t\r]*\n)*+ {0,3}#[ \t]+(?P<title>\S[^\r\n]*)\r?\n?"
_ALIASES = r"(?i)\s*+aliases[:：](?P<names>[^\r\n]*)\r?\n?"
_ESCAPABLE = r"[!-/:-@\[-`{-~，、]"
# What would end a name, or make a tag, a link or HTML of it. `C#` can stay as it is inside a line.
_ACTIVE = rf"\\(?={_ESCAPABLE}|$)|(?<![^\W_])#|#(?! |$)|<(?=\S)|\](?=\()"


@frozen
class Place:
    directory: str
    title: str

    @property
    def path(self) -> str:
        return f"{self.directory}/{self.title}"

    @property
    def key(self) -> str:
        return path_key(self.path)


def path_key(path: str) -> str:
    """The same for all spellings of one path. In a directory, as in any tag, spaces are hyphens."""
    *directory, title = _segments(fold(path).replace("\\/", "/")) or [""]
    return "/".join([*(part.replace(" ", "-") for part in directory), title])


def new_place(path: str, dialect: Dialect) -> Place:
    """Where a page that is made at `path`, or moved there, will be."""
    *directory, title = _segments(_one_line(path, "path")) or [""]
    if not directory or path.rstrip().endswith(("/", "／")):
        raise Refused(
            f"{quote(path)} is not a directory and a title. Give a path such as projects/Launch plan."
        )
    tag = clean_tag("/".join([WIKI_TAG, *directory]), dialect)
    return Place(tag.partition("/")[2], _name(title.replace("\\/", "/"), "title"))


def wiki_tags(tags: Iterable[str]) -> list[str]:
    """Those that name a directory, without the ancestors that some releases add."""
    named = [tag for tag in tags if tag.casefold().startswith(f"{WIKI_TAG}/") and _directory(tag)]
    return [tag for tag in named if not any(other.startswith(f"{tag}/") for other in named)]


def place_of(content: str, tags: Iterable[str]) -> Place | None:
    """None for a memo that is no page. Of several directories, the first counts."""
    named = wiki_tags(tags)
    return Place(_directory(named[0]), _title(content)) if named else None


def aliases_of(content: str) -> list[str]:
    line = _aliases_line(content)
    names = re.findall(r"(?:\\.?|[^\\,，、])+", line["names"]) if line else []
    return [_plain(name) for name in names if name.strip()]


def body_span(content: str, dialect: Dialect) -> tuple[int, int]:
    """Where the body lies, without the blank lines around it."""
    head = _aliases_line(content) or re.match(_TITLE, content)
    start = head.end() if head else 0
    closing = closing_tags(content, dialect)
    text = content[start:closing]
    if not text.strip():
        return start, start
    first = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    return start + first, start + len(text[: end_of_text(text, len(text))].rstrip("\r\n"))


def compose(place: Place, body: str, aliases: Sequence[str], tags: Sequence[str], dialect: Dialect) -> str:
    closing = " ".join(f"#{tag}" for tag in dict.fromkeys([f"{WIKI_TAG}/{place.directory}", *tags]))
    content = with_aliases(f"# {_escaped(place.title)}\n\n{closing}", aliases)
    return with_body(content, body, dialect) if body.strip() else content


def with_aliases(content: str, aliases: Sequence[str]) -> str:
    names = list(dict.fromkeys(_name(alias, "alias") for alias in aliases if alias.strip()))
    if names == aliases_of(content):
        return content
    line = _aliases_line(content)
    if line and not names and not re.match(_ALIASES, content[line.end() :]):
        return content[: line.start()] + content[line.end() :]
    return _with_aliases_line(content, ", ".join(_escaped(name, "|[#,，、]") for name in names))


def with_title(content: str, title: str) -> str:
    """A page that lacks a heading gets one, above its text."""
    heading = re.match(_TITLE, content)
    if not heading:
        mark = "\ufeff" if content.startswith("\ufeff") else ""
        return f"{mark}# {_escaped(title)}{newline_of(content) * 2}{content[len(mark) :]}"
    if title == _title(content):
        return content
    start = heading.start("title")
    return content[:start] + _escaped(title) + content[start + len(_without_tags(heading["title"])) :]


def with_directory(content: str, old: str, new: str, dialect: Dialect) -> str:
    for tag in reversed(parse(content, dialect).tags):
        if wiki_tags([tag.name]) and _directory(tag.name) == old != new:
            content = f"{content[: tag.start]}#{WIKI_TAG}/{new}{content[tag.end :]}"
    return content


def with_body(content: str, body: str, dialect: Dialect) -> str:
    directories = wiki_tags(tags_of(content, dialect))
    title = _title(content)
    content = with_title(content, title)
    # Writers tend to open with the title, or to send the whole page, whose other parts must not be doubled.
    if (own := re.match(r"\s*# +([^\r\n]*)", body)) and _plain(own[1]) == title:
        if line := _aliases_line(body):
            content = with_aliases(content, [*aliases_of(content), *aliases_of(body)])
        body = body[(line or own).end() :]
    closing = closing_tags(body, dialect)
    if closing is not None and set(tags := tags_of(body[closing:], dialect)) & set(directories):
        body, content = body[:closing], add_tags(content, tags, dialect)
    start, end = body_span(content, dialect)
    emptied = (
        content[: end_of_text(content, start)] + content[line_end(content, end) if end > start else end :]
    )
    emptied = add_tags(emptied, [tag for tag in directories if tag not in tags_of(emptied, dialect)], dialect)
    return with_more(emptied, body, dialect) if body.strip() else emptied


def with_more(content: str, text: str, dialect: Dialect) -> str:
    """`text` at the end of the body."""
    start, end = body_span(content, dialect)
    if start == end and re.match(_ALIASES, text) and not _aliases_line(content):
        # An empty line of aliases keeps the body's first line from being read as one.
        content = _with_aliases_line(content, "")
    return edits.append(content, text, dialect)


def with_only_tags(content: str, tags: Sequence[str], dialect: Dialect) -> str:
    """The closing line then holds `tags` and the directory. Tags in the body stay."""
    closing = closing_tags(content, dialect)
    if closing is not None:
        present = tags_of(content[closing:], dialect)
        kept = [tag for tag in present if tag in tags or wiki_tags([tag])]
        if kept != present:
            line = " ".join(f"#{tag}" for tag in kept)
            content = content[:closing] + line + content[len(content.rstrip()) :]
    return add_tags(content, tags, dialect)


def _segments(path: str) -> list[str]:
    parts = [part.strip() for part in re.split(r"(?<!\\)[/／]", path) if part.strip()]
    # The tag is often given in place of the directory.
    return parts[1:] if len(parts) > 2 and fold(parts[0]).lstrip("#") == WIKI_TAG else parts


def _directory(tag: str) -> str:
    return "/".join(filter(None, tag.split("/")[1:]))


def _title(content: str) -> str:
    heading = re.match(_TITLE, content)
    return _plain(_without_tags(heading["title"] if heading else markdown.title(content))) or "Untitled"


def _without_tags(line: str) -> str:
    """Without a heading's closing marks, or the tags that end a line if the directory is among them."""
    words = re.split(r"(?<=\S)(?=\s)", line.rstrip())
    ending: list[str] = []
    while words and words[-1].lstrip().startswith("#"):
        ending.append(words.pop().lstrip().lstrip("#"))
    return "".join(words) if wiki_tags(ending) or not any(ending) else line.rstrip()


def _aliases_line(content: str) -> re.Match[str] | None:
    heading = re.match(_TITLE, content)
    return re.compile(_ALIASES).match(content, heading.end()) if heading else None


def _with_aliases_line(content: str, names: str) -> str:
    listed = f" {names}".rstrip()
    if line := _aliases_line(content):
        return content[: line.start("names")] + listed + content[line.end("names") :]
    content = with_title(content, _title(content))
    heading = re.match(_TITLE, content)
    assert heading
    at, gap = heading.end("title"), newline_of(content)
    below = "" if re.match(r"\r?\n[ \t\r]*\n|\s*\Z", content[at:]) else gap
    return f"{content[:at]}{gap * 2}Aliases:{listed}{below}{content[at:]}"


def _one_line(text: str, what: str) -> str:
    if re.search("[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029]", text.strip()):
        raise Refused(
            f"The {what} {quote(text)} has a line break or a control character. Keep it to one line."
        )
    return " ".join(text.split())


def _name(text: str, what: str) -> str:
    name = _one_line(text, what)
    if len(name) > NAME_LENGTH:
        raise Refused(f"The {what} has {len(name):,} characters, and the limit is {NAME_LENGTH}. Shorten it.")
    return name


def _escaped(name: str, more: str = "") -> str:
    return re.sub(_ACTIVE + more, r"\\\g<0>", name)


def _plain(text: str) -> str:
    return " ".join(re.sub(rf"\\({_ESCAPABLE})", r"\1", text).split())
