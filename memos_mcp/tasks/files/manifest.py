"""An export folder's record of which files are ours, and what we last wrote to them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple, get_args

from memos_mcp.errors import Refused
from memos_mcp.tasks.files.disk import replacing, shown
from memos_mcp.text.filenames import disk_name, folded
from memos_mcp.text.quoting import quote

FOLDER = ".memos-export"
FORMAT = 1

Kind = Literal["memos", "attachments"]
Key = tuple[Kind, str]

_NOTE_PATH = r'[0-9]{4}/[0-9][^\x00-\x1f\\/:*?"<>|\ud800-\udfff]*\.md'


class Entry(NamedTuple):
    # From the export's folder, with `/` on every system.
    path: str
    # Empty when we cannot vouch for the file.
    sha256: str
    size: int


def is_our_path(kind: Kind, path: str) -> bool:
    """Whether an export could have chosen it. Anyone may have edited the manifest."""
    if kind == "memos":
        return bool(re.fullmatch(_NOTE_PATH, path)) and len(path.encode()) < 255
    top, *names = path.split("/")
    return top == "attachments" and len(names) == 2 and all(disk_name(name) == name for name in names)


class Manifest:
    """`manifest.json` is written when a run ends. Until then `pending.jsonl` names each file before it is
    put in place, so that after a kill we still know our own.
    """

    def __init__(self, folder: Path, *, url: str, username: str) -> None:
        self.entries: dict[Key, Entry] = {}
        self.damaged = False
        self._file = folder / "manifest.json"
        self._pending = folder / "pending.jsonl"
        self._owner = {"url": url, "username": username}
        self._taken: set[str] = set()
        self._log: BinaryIO | None = None
        self._unsaved = False

    def load(self, *, may_move: bool) -> None:
        """`may_move` accepts the same user name at another address."""
        if not _is_there(self._file):
            return
        try:
            stored = json.loads(self._file.read_bytes())
            self._check_header(stored, may_move)
            rows = [(kind, id, fields) for kind in get_args(Kind) for id, fields in stored[kind].items()]
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            rows, self.damaged = [], True
        for kind, id, fields in rows:
            entry = _entry(kind, id, fields)
            if entry and self.is_free(entry.path):
                self.reserve(entry.path)
                self.entries[kind, id] = entry
            else:
                self.damaged = True
        self._unsaved |= self.damaged

    def pending(self) -> Iterator[tuple[Key, Entry]]:
        """What a run that was killed was about to write. The last of these may not have been."""
        if not _is_there(self._pending):
            return
        self._unsaved = True
        for line in self._pending.read_bytes().splitlines():
            with suppress(ValueError, TypeError, RecursionError):
                kind, id, fields = json.loads(line)
                if entry := _entry(kind, id, fields):
                    yield (kind, id), entry

    def is_free(self, path: str) -> bool:
        return folded(path) not in self._taken

    def reserve(self, path: str) -> None:
        self._taken.add(folded(path))

    def announce(self, key: Key, entry: Entry) -> None:
        if not self._log:
            # From the first file on, the folder says whose it is.
            self._unsaved |= not self._file.exists()
            self.save()
            self._log = self._pending.open("xb", buffering=0)
        self._log.write(f"{json.dumps([*key, entry._asdict()])}\n".encode())

    def record(self, key: Key, entry: Entry) -> None:
        if self.entries.get(key) != entry:
            self.entries[key] = entry
            self._unsaved = True

    def save(self) -> None:
        if self._log:
            self._log.close()
            self._log = None
        if self._unsaved:
            stored: dict[str, Any] = {"format": FORMAT, **self._owner, "memos": {}, "attachments": {}}
            for (kind, id), entry in self.entries.items():
                stored[kind][id] = entry._asdict()
            with replacing(self._file, overwrite=True) as file:
                file.write(json.dumps(stored, ensure_ascii=False).encode())
            self._unsaved = False
        self._pending.unlink(missing_ok=True)

    def _check_header(self, stored: Any, may_move: bool) -> None:
        folder = shown(self._file.parent.parent)
        if stored["format"] > FORMAT:
            raise Refused(
                f"{folder} was exported by a newer memos-toolkit, in a format that this one cannot read. "
                "Upgrade, or give another `path`."
            )
        url, username = str(stored["url"]), str(stored["username"])
        same_user = username == self._owner["username"]
        if same_user and (url == self._owner["url"] or may_move):
            self._unsaved = url != self._owner["url"]
            return
        moved = " If that Memos has only moved to this address, send overwrite=true." if same_user else ""
        raise Refused(
            f"{folder} holds the export of another account: {quote(username)} at {quote(url, 200)}. "
            f"Give another `path`.{moved}"
        )


def _is_there(path: Path) -> bool:
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise Refused(f"{shown(path)} is not an ordinary file. Remove it, and export again.")
    return path.exists()


def _entry(kind: object, id: object, fields: object) -> Entry | None:
    match kind, id, fields:
        case (
            "memos" | "attachments" as known,
            str(name),
            {"path": str(path), "sha256": str(sha256), "size": int(size)},
        ) if (name + sha256).isascii() and is_our_path(known, path):
            return Entry(path, sha256, size)
    return None
