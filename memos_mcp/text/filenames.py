"""File names that Memos and every disk accept, and the types that go with them."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from memos_mcp.text.quoting import head

if TYPE_CHECKING:
    from mimetypes import MimeTypes

UNKNOWN_TYPE = "application/octet-stream"

# Memos puts 48 bytes before the name on its own disk, and answers 500 if that passes 255.
_STORED_BYTES = 200
# Disks allow 255 bytes, and Windows 260 characters for the whole path.
_NAME_BYTES = 150
_TITLE_LENGTH = 50
# Controls, line separators, and the marks that make a name read backwards.
_INVISIBLE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff"
# Python 3.11 does not know these.
_NEWER_TYPES = {
    ".md": "text/markdown",
    ".markdown": "text/markdown",
    ".yaml": "application/yaml",
    ".yml": "application/yaml",
    ".webp": "image/webp",
    ".m4a": "audio/mp4",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
}


def memos_name(name: str) -> str:
    """The last part of a path, as Memos takes it: with no dot or space at either end."""
    last = re.split(r"[/\\]", name.rstrip("/\\"))[-1].encode(errors="replace").decode()
    return _cut(re.sub(f"[{_INVISIBLE}]", "", last), _STORED_BYTES)


def disk_name(name: str) -> str:
    """A name that is safe on Windows, macOS and Linux."""
    from pathvalidate import sanitize_filename

    cut = _cut(unicodedata.normalize("NFC", memos_name(name)), _NAME_BYTES)
    return sanitize_filename(cut, replacement_text="_", platform="universal").strip(". ") or "file"


def linkable(name: str) -> str:
    """Without the signs that Obsidian cannot link to."""
    return re.sub(r"[#^\[\]|%]", "_", name)


def title_words(title: str) -> str:
    """A title fit for the middle of a file name, where no word is reserved."""
    # pathvalidate would cost more than writing the file.
    words = re.sub(rf'[{_INVISIBLE}\\/:*?"<>|#^\[\]%]', " ", unicodedata.normalize("NFC", title)).split()
    return head(" ".join(words)[:_TITLE_LENGTH], _NAME_BYTES).strip(". ")


def folded(path: str) -> str:
    """Equal for paths that a Windows or macOS disk takes for the same."""
    return unicodedata.normalize("NFC", path).upper().casefold()


def type_of(filename: str) -> str | None:
    type, compression = _types().guess_type(f"/{filename}")
    return None if compression else type


def extension_of(type: str) -> str:
    return (type != UNKNOWN_TYPE and _types().guess_extension(type)) or ""


@cache
def _types() -> "MimeTypes":
    """Python's own table: the system's differs from one computer to the next."""
    import mimetypes

    table = mimetypes.MimeTypes()
    for extension, type in _NEWER_TYPES.items():
        table.add_type(type, extension)
    return table


def _cut(name: str, size: int) -> str:
    """At most `size` bytes, keeping the extension."""
    name = name.strip(". ")
    if len(name.encode()) > size:
        extension = re.search(r"(?:\.[A-Za-z0-9]{1,10})?$", name[-11:])
        ending = extension[0] if extension else ""
        name = head(name, size - len(ending)).rstrip(". ") + ending
    return name or "file"
