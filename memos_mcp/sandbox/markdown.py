"""What Memos derives from a memo's text: tags, task flags, title and snippet."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import emoji
import regex
from attrs import frozen
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

BOX = re.compile(r"\[([ \t\n\fxX])\]\s*")
OLD_TAG = regex.compile(r"#([\p{L}\p{N}\p{S}\p{M}_/&\u200d-]{1,100})")
OLD_URL = re.compile(
    r"(?<![^\s*_~(])(?:(?:https?|ftp)://|www\.)[\w@:%.+~#=-]{1,256}\.[a-z]+(?::\d+)?(?:[/#?][!-)+-;=-\[\]-{}~]*)?",
    re.ASCII,
)
URL = r"(?<![^\s*_~(])(?:https?://|www\.)[A-Za-z0-9_-]+(?:\.[A-Za-z0-9_-]+)+[^\s<]*"
EMAIL = r"(?<![A-Za-z0-9.+_-])[A-Za-z0-9.+_-]+@[A-Za-z0-9_-]+(?:\.[A-Za-z0-9_-]+)+"
ADDRESS = re.compile(f"{URL}|{EMAIL}")
WORD = regex.compile(r"[\p{XID_Continue}\u30fb\uff65]")
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
MARK = regex.compile(r"\p{M}")
LONGEST_EMOJI = 10


@frozen
class Reading:
    tags: tuple[str, ...]
    has_tasks: bool
    has_open_tasks: bool
    has_link: bool
    has_code: bool
    title: str
    plain: str
    images: tuple[str, ...]
    html: str


def _old_tag_rule(state: StateInline, silent: bool) -> bool:
    """0.30 takes a tag before it looks for any other mark-up, and so swallows closing marks."""
    found = OLD_TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    word_start = max(state.src.rfind(gap, 0, state.pos) for gap in " \n") + 1
    for url in OLD_URL.finditer(state.src, word_start, found.end() + 256):
        if url.start() < state.pos < url.end():
            return False
    if not silent:
        state.push("tag", "", 0).content = found[0]
    state.pos = found.end()
    return True


@cache
def _parser(old_grammar: bool) -> MarkdownIt:
    # Without text_join, an escape or an entity stays a token of its own, which ends a tag.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.disable("text_join")
    if old_grammar:
        parser.inline.ruler.before("text", "tag", _old_tag_rule)
        parser.disable("entity")
    else:
        parser.use(
            dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
        )
    return parser


def _emoji_at(text: str, start: int) -> str:
    for end in range(min(len(text), start + LONGEST_EMOJI), start, -1):
        if emoji.EMOJI_DATA.get(text[start:end], {}).get("status") == emoji.STATUS["fully_qualified"]:
            return text[start:end]
    return ""


def _tag_at(text: str, position: int) -> tuple[str, int]:
    """The tag whose `#` is just before `position`, and where it ends."""
    tag, end = "", position
    while position < len(text):
        char, following = text[position], text[position + 1 : position + 2]
        opening = not tag or tag[-1] == "/"
        if not (char + following).isascii() and (picture := _emoji_at(text, position)):
            char = picture
        elif INVISIBLE.match(char) or (opening and MARK.match(char)):
            position += 1
            continue
        elif char in "'’":
            if opening or not (WORD.match(tag[-1]) and WORD.match(following)):
                break
        elif opening if char == "/" else not (char in "-+&" or WORD.match(char)):
            break
        tag += char
        position += len(char)
        if char != "/":
            end = position
    return tag.rstrip("/"), end


def _pieces(text: str) -> Iterator[tuple[str, str, str]]:
    """Split a run of text into (kind, source, tag) by the grammar that came after 0.30."""
    start = 0
    for address in [*ADDRESS.finditer(text), None]:
        run = text[start : address.start() if address else None]
        done = search = 0
        while (mark := run.find("#", search)) >= 0:
            keycap = run.startswith("\ufe0f\u20e3", mark + 1)
            tag, search = ("", mark + 1) if keycap else _tag_at(run, mark + 1)
            if tag:
                yield "text", run[done:mark], ""
                yield "tag", run[mark:search], tag
                done = search
        yield "text", run[done:], ""
        if address:
            yield "link", address[0], ""
            start = address.end()


def _inline(children: Sequence[Token], old_grammar: bool) -> Iterator[tuple[str, str, str]]:
    in_link = False
    for token in children:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
            if not (old_grammar and token.markup == "autolink"):
                yield "link", "", ""
        elif token.type == "text" and not (old_grammar or in_link):
            yield from _pieces(token.content)
        elif token.type == "tag" and not in_link:
            yield "tag", token.content, token.content[1:]
        elif token.type in ("text", "text_special", "tag"):
            yield "text", token.content, ""
        elif token.type in ("softbreak", "hardbreak"):
            yield "text", " ", ""
        elif token.type == "code_inline":
            yield "code", token.content, ""
        elif token.type == "image":
            yield "image", "", str(token.attrs["src"])
        elif token.type == "html_inline":
            yield "html", "", token.content


@lru_cache(maxsize=50_000)
def read(content: str, old_grammar: bool) -> Reading:
    tokens = _parser(old_grammar).parse(content)
    pieces: list[tuple[str, str, str]] = []
    boxes, blocks, title = [], [], ""
    for index, token in enumerate(tokens):
        if token.type in ("fence", "code_block"):
            pieces.append(("code", "", ""))
        elif token.type == "html_block":
            pieces.append(("html", "", token.content))
        elif token.type == "inline":
            found = list(_inline(token.children or [], old_grammar))
            pieces += found
            text = "".join(source for _, source, _ in found)
            if index > 1 and tokens[index - 2].type == "list_item_open" and (box := BOX.match(token.content)):
                boxes.append(box[1] in "xX")
                text = text.removeprefix(box[0])
            blocks.append(text)
            if index == 1 and tokens[0].tag == "h1":
                title = "".join(source for kind, source, _ in found if kind != "tag")
    tags = [value for kind, _, value in pieces if kind == "tag"]
    if not old_grammar:
        tags = [tag.rsplit("/", up)[0] for tag in tags for up in range(tag.count("/"), -1, -1)]
    return Reading(
        tags=tuple(dict.fromkeys(tags)),
        has_tasks=bool(boxes),
        has_open_tasks=not all(boxes),
        has_link=any(kind == "link" for kind, _, _ in pieces),
        has_code=any(kind == "code" for kind, _, _ in pieces),
        title=title,
        plain=" ".join(blocks).strip(),
        images=tuple(value for kind, _, value in pieces if kind == "image"),
        html="".join(value for kind, _, value in pieces if kind == "html"),
    )
