"""The files of an export folder: where each goes, and whether it may be written."""

# Paths of single files are strings here: at one a memo, pathlib costs as much as the disk.
# ruff: noqa: PTH105, PTH118, PTH123

import hashlib
import os
import stat
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import IO, Literal

import anyio.to_thread

from memos_mcp.api.models import Attachment
from memos_mcp.errors import Refused
from memos_mcp.tasks.files.disk import PART_SUFFIX, Bounds, is_within, part_name, real, shown
from memos_mcp.tasks.files.manifest import FOLDER, Entry, Key, Manifest, is_our_path
from memos_mcp.text.filenames import disk_name, linkable, title_words
from memos_mcp.text.front_matter import leading_id

# `kept` is a file that differs from ours, and that someone else wrote or edited.
Fate = Literal["new", "updated", "unchanged", "kept"]


class Vault:
    """One run over one folder. A file that may not be touched at all raises `Refused`.

    Notes are small, so they are written on the event loop: a thread hop each would double the time.
    """

    def __init__(self, root: Path, bounds: Bounds, *, url: str, username: str, overwrite: bool) -> None:
        self._root = root
        self._bounds = bounds
        self._overwrite = overwrite
        self._folders: dict[str, Path] = {}
        self._made: set[str] = set()
        # Chosen in this run, whether or not the file is there yet.
        self._placed: dict[Key, str] = {}
        self._part = self._folder(FOLDER) / part_name()
        self.manifest = Manifest(self._part.parent, url=url, username=username)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """The caller holds the folder's lock."""
        self.manifest.load(may_move=self._overwrite)
        self._resume()
        if self.manifest.damaged or not self.manifest.entries:
            self._find_notes()
        try:
            yield
        finally:
            self._part.unlink(missing_ok=True)
            self.manifest.save()

    def place_note(self, memo: str, title: str, created: datetime) -> str:
        """A note keeps its first path for good, so that links to it last and no stale copy is left."""
        key: Key = ("memos", memo)
        if known := self.manifest.entries.get(key):
            return self._placed.setdefault(key, known.path)
        day = created.date().isoformat()
        name = " ".join(filter(None, (day, title_words(title), title_words(memo[:8]))))
        return self._claim(key, f"{day[:4]}/{name}", ".md")

    def place_file(self, file: Attachment) -> str:
        key: Key = ("attachments", file.id)
        if known := self.manifest.entries.get(key):
            return self._placed.setdefault(key, known.path)
        return self._claim(key, f"attachments/{disk_name(file.id)}", f"/{disk_name(linkable(file.filename))}")

    def path_of(self, key: Key) -> str | None:
        """Where a link can find a note of this run, or any file of an earlier one."""
        if key[0] == "memos" and key in self._placed:
            return self._placed[key]
        entry = self.manifest.entries.get(key)
        return entry.path if entry and (self._root / entry.path).exists() else None

    def put_note(self, memo: str, data: bytes, time: datetime) -> Fate:
        key: Key = ("memos", memo)
        entry = Entry(self._placed[key], hashlib.sha256(data).hexdigest(), len(data))
        target, found = self._look(entry.path)
        if found and self._seems_current(key, entry, found, time):
            return "unchanged"
        fate = self._judge(key, entry, self._digest(target) if found else None)
        if fate in ("new", "updated"):
            with self._stage() as part:
                part.write(data)
            self._put_in_place(key, entry, target, found, time)
        return fate

    async def put_file(self, file: Attachment, receive: Callable[[IO[bytes]], Awaitable[str]]) -> Fate:
        """`receive` writes the bytes and gives their hash. It is not called for a file that we have."""
        key: Key = ("attachments", file.id)
        target, found = self._look(self._placed[key])
        known = self.manifest.entries.get(key)
        # Memos shows no hash of a file, so its size stands for it.
        if found and known and known.size == file.size and not self._overwrite:
            if self._seems_current(key, known, found, file.create_time):
                return "unchanged"
            on_disk = await anyio.to_thread.run_sync(self._digest, target)
            return "unchanged" if on_disk == known.sha256 else "kept"
        with self._stage() as part:
            entry = Entry(self._placed[key], await receive(part), file.size)
        target, found = self._look(entry.path)
        fate = self._judge(
            key, entry, await anyio.to_thread.run_sync(self._digest, target) if found else None
        )
        if fate in ("new", "updated"):
            self._put_in_place(key, entry, target, found, file.create_time)
        return fate

    def _claim(self, key: Key, stem: str, ending: str) -> str:
        if key not in self._placed:
            paths = (f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for number in count(1))
            self._placed[key] = next(filter(self.manifest.is_free, paths))
            self.manifest.reserve(self._placed[key])
        return self._placed[key]

    def _seems_current(self, key: Key, entry: Entry, found: os.stat_result, time: datetime) -> bool:
        """We date each file as Memos does, so any later save shows without reading it."""
        untouched = (found.st_size, found.st_mtime) == (entry.size, time.timestamp())
        return untouched and not self._overwrite and self.manifest.entries.get(key) == entry

    def _judge(self, key: Key, entry: Entry, on_disk: str | None) -> Fate:
        if on_disk is None:
            return "new"
        if on_disk == entry.sha256:
            self.manifest.record(key, entry)
            return "unchanged"
        known = self.manifest.entries.get(key)
        return "updated" if self._overwrite or (known and known.sha256 == on_disk) else "kept"

    def _stage(self) -> IO[bytes]:
        self._make(FOLDER)
        return self._part.open("wb")

    def _put_in_place(
        self, key: Key, entry: Entry, target: str, found: os.stat_result | None, time: datetime
    ) -> None:
        # Not every disk has modes, or can hold every date.
        with suppress(OSError, OverflowError):
            if found:
                self._part.chmod(stat.S_IMODE(found.st_mode))
            os.utime(self._part, (time.timestamp(),) * 2)
        self._make(entry.path.rpartition("/")[0])
        self.manifest.announce(key, entry)
        os.replace(self._part, target)
        self.manifest.record(key, entry)

    def _look(self, path: str) -> tuple[str, os.stat_result | None]:
        folder, _, name = path.rpartition("/")
        target = os.path.join(self._folder(folder), name)
        try:
            found = os.lstat(target)
        except FileNotFoundError:
            return target, None
        if not stat.S_ISREG(found.st_mode):
            raise Refused(f"{shown(path)} is a link, or otherwise not an ordinary file.")
        return target, found

    def _digest(self, target: str) -> str:
        """No file is replaced without being read here first, so this is where secrets are guarded."""
        self._bounds.check(Path(target))
        with open(target, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _folder(self, name: str) -> Path:
        if name not in self._folders:
            folder = real(self._root / name)
            if not is_within(folder, self._root):
                raise Refused(f"{shown(name)} leads out of the export's folder through a link.")
            self._bounds.check(folder)
            if any(each.exists() and not each.is_dir() for each in (folder, folder.parent)):
                raise Refused(f"A file is in the way of the folder {shown(name)}.")
            self._folders[name] = folder
        return self._folders[name]

    def _make(self, name: str) -> None:
        if name not in self._made:
            self._folder(name).mkdir(parents=True, exist_ok=True)
            self._made.add(name)

    def _resume(self) -> None:
        """Take over from a run that was killed."""
        for key, entry in self.manifest.pending():
            known = self.manifest.entries.get(key)
            if known.path == entry.path if known else self.manifest.is_free(entry.path):
                with suppress(Refused):
                    target, found = self._look(entry.path)
                    # A new file is ours even if edited since; an old one may not have been replaced yet.
                    if found and (not known or self._digest(target) == entry.sha256):
                        self.manifest.reserve(entry.path)
                        self.manifest.record(key, entry)
        for part in self._part.parent.glob(f".memos-*{PART_SUFFIX}"):
            part.unlink()

    def _find_notes(self) -> None:
        """Without a manifest, find notes by the id in their front matter, so that none is written twice."""
        notes = self._root.glob("[0-9][0-9][0-9][0-9]/*.md")
        # A copy that the user made has a longer name.
        for path in sorted((f"{note.parent.name}/{note.name}" for note in notes), key=len):
            if is_our_path("memos", path) and self.manifest.is_free(path):
                with suppress(Refused):
                    with open(self._look(path)[0], encoding="utf-8-sig", errors="replace") as note:
                        memo = leading_id(note.read(100))
                    if memo and ("memos", memo) not in self.manifest.entries:
                        self.manifest.reserve(path)
                        self.manifest.entries["memos", memo] = Entry(path, "", 0)
