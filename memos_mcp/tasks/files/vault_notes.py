"""A memo as a note of an Obsidian vault."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from urllib.parse import quote as escaped

from attrs import frozen

from memos_mcp.api.models import Attachment, Memo
from memos_mcp.tasks.files.manifest import Key
from memos_mcp.tasks.finding.tag_counts import leaves
from memos_mcp.tasks.session import Session
from memos_mcp.text.front_matter import front_matter
from memos_mcp.text.markdown import TooComplex, parse

END_OF_TEXT = "<!-- end of the memo's text -->"

_OWN_PATH = r"/(?:file/attachments/(?P<file>[A-Za-z0-9-]+)|(?:memos|m)/(?!shares/)(?P<memo>[A-Za-z0-9-]+))"


def may_link(content: str) -> bool:
    """A cheap test that spares most memos the Markdown parser."""
    return "]" in content and ("/file/attachments/" in content or "/memos/" in content or "/m/" in content)


@frozen
class Composer:
    session: Session
    # Where a memo or a file is in the vault, if it is.
    path_of: Callable[[Key], str | None]
    space_titles: Mapping[str, str]

    def local(self, time: datetime) -> datetime:
        """In the caller's zone, if it has an offset that YAML can write: before 1900 few do."""
        try:
            moved = time.astimezone(self.session.zone)
        except OverflowError:
            return time
        return moved if moved.second == time.second else time

    def note(self, memo: Memo, heading: str, comments: Sequence[Memo] = ()) -> bytes:
        """`heading` is the memo's title. Each comment follows the one it answers."""
        place = memo.location
        opening = front_matter(
            {
                "id": memo.id,
                "title": heading,
                "created": self.local(memo.create_time),
                "updated": self.local(memo.update_time),
                "tags": leaves(memo.tags),
                "visibility": memo.visibility,
                "pinned": memo.pinned,
                "archived": memo.archived,
                "author": memo.creator,
                "space": memo.space and self.space_titles.get(memo.space, memo.space),
                "location": place.placeholder if place else None,
                "latitude": place.latitude if place else None,
                "longitude": place.longitude if place else None,
                "url": self.session.web_link(memo.id),
            }
        )
        text, linked = self._relinked(memo.content)
        sections = [
            *_section("Attachments", self._files(memo, linked)),
            *_section("Links", self._links(memo)),
            *_section("Comments", [part for comment in comments for part in self._comment(comment, memo)]),
        ]
        if sections:
            text = "\n\n".join([self._closed(text), END_OF_TEXT, *sections]) + "\n"
        return (opening + text).encode()

    def _comment(self, comment: Memo, memo: Memo) -> list[str]:
        text, linked = self._relinked(comment.content)
        time = self.local(comment.create_time).isoformat(" ", "minutes")[:16]
        reply = f", in reply to {comment.parent}" if comment.parent not in (None, memo.id) else ""
        heading = f"### {comment.creator}, {time} ({comment.id}{reply})"
        return [heading, self._closed(text), *self._files(comment, linked), *self._links(comment)]

    def _files(self, memo: Memo, linked: set[str]) -> list[str]:
        items = [self._file(file) for file in memo.attachments if file.id not in linked]
        return ["\n".join(items)] if items else []

    def _file(self, file: Attachment) -> str:
        path = self.path_of(("attachments", file.id))
        web = f"{self.session.api.url}/file/attachments/{file.id}/{escaped(file.filename, safe='')}"
        # Obsidian cannot sign in to Memos, so only a local image can be shown.
        mark = "!" if path and file.type.startswith("image/") else ""
        return f"- {mark}[{_label(file.filename)}]({_relative(path) if path else web})"

    def _links(self, memo: Memo) -> list[str]:
        items = []
        for target in sorted(memo.links):
            if path := self.path_of(("memos", target)):
                items.append(f"- [{_label(path.rpartition('/')[2].removesuffix('.md'))}]({_relative(path)})")
            else:
                items.append(f"- <{self.session.web_link(target)}>")
        return ["\n".join(items)] if items else []

    def _relinked(self, content: str) -> tuple[str, set[str]]:
        """The text with its links into Memos made to work from the vault, and the files that they name."""
        try:
            links = parse(content, self.session.dialect).links if may_link(content) else []
        except TooComplex:
            links = []
        base = self.session.api.url
        parts, position, files = [], 0, set[str]()
        for link in links:
            own = link.destination.removeprefix(base)
            if not (found := re.match(_OWN_PATH, own)) or link.start < position:
                continue
            path = self.path_of(("attachments", found["file"]) if found["file"] else ("memos", found["memo"]))
            if found["file"]:
                files.add(found["file"])
            if path:
                parts += [content[position : link.start], _relative(path)]
                position = link.end
            elif own == link.destination:
                parts += [content[position : link.start], base]
                position = link.start
        return "".join(parts) + content[position:], files

    def _closed(self, text: str) -> str:
        """A code fence left open would swallow all that follows."""
        with suppress(TooComplex):
            if "```" in text or "~~~" in text or "$$" in text:
                blocks = parse(text, self.session.dialect).blocks
                if blocks and blocks[-1].closer:
                    return f"{text}\n{blocks[-1].closer}"
        return text


def _section(heading: str, parts: list[str]) -> list[str]:
    return [f"## {heading}", *parts] if parts else []


def _label(name: str) -> str:
    return re.sub(r"([\\`*\[\]<>$#|])", r"\\\1", " ".join(name.split()))


def _relative(path: str) -> str:
    """From any note, since all lie one folder down. Letters of other scripts stay readable."""
    return "../" + re.sub(r"[^\w./~-]", lambda sign: escaped(sign[0]), path)
