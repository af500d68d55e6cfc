"""The caller's own files: which may be touched, and writing one whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from memos_mcp.config import Config
from memos_mcp.errors import Refused, SetupError
from memos_mcp.text.quoting import quote

PART_SUFFIX = ".part"

_PATH_LENGTH = 4096


class Bounds:
    """The file roots, less what holds our secrets."""

    def __init__(self, config: Config) -> None:
        self._roots = [real(root) for root in config.file_roots]
        secret = {
            "the token file": config.token_file,
            "the state folder": config.state_folder,
            "the secret file": config.secret_file,
            "the client certificate": config.client_cert,
        }
        self._secret = {what: real(path) for what, path in secret.items() if path}

    def resolve(self, typed: str) -> Path:
        """The real place of a path as a person gave it, if it is within bounds."""
        text = _unwrapped(typed)
        if not text or "\0" in text or len(text) > _PATH_LENGTH:
            raise Refused(f"{quote(typed)} is not a path. Give one such as ~/Documents/notes.")
        if "://" in text:
            raise Refused(f"{quote(typed)} is a web address, not a path on this computer.")
        try:
            path = real(Path(text))
        except RuntimeError:
            raise Refused(f"The ~ in {quote(typed)} is nobody's home folder. Give the whole path.") from None
        self.check(path)
        return path

    def check(self, path: Path) -> None:
        """`path` has its symlinks resolved."""
        for what, secret in self._secret.items():
            if is_within(path, secret):
                raise Refused(f"{shown(path)} is off limits: no tool may touch {what}.")
        if self._roots and not any(is_within(path, root) for root in self._roots):
            roots = ", ".join(map(shown, self._roots))
            raise Refused(f"{shown(path)} is outside the folders that --file-roots allows: {roots}.")


def real(path: Path) -> Path:
    # `Path.resolve` raises on a loop of links; this leaves the loop for the open to report.
    return Path(os.path.realpath(path.expanduser()))


def is_within(path: Path, place: Path) -> bool:
    """Also under another spelling: letter case on macOS, or a hard link."""
    for candidate in (path, *path.parents):
        with suppress(OSError):
            if candidate == place or candidate.samefile(place):
                return True
    return False


def shown(path: Path | str) -> str:
    return quote(str(path).encode(errors="replace").decode(), 500)


@contextmanager
def explained(action: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"Cannot {action} {shown(path)}: {error.strerror or error}.") from error


def names_folder(typed: str, path: Path) -> bool:
    with explained("use", path):
        return _unwrapped(typed).endswith(("/", os.sep)) or path.is_dir()


def part_name() -> str:
    return f".memos-{secrets.token_hex(8)}{PART_SUFFIX}"


@contextmanager
def replacing(target: Path, *, overwrite: bool) -> Iterator[BinaryIO]:
    """A new file that takes the name `target` only once the block has ended well."""
    part = target.parent / part_name()
    with explained("write", target):
        _check_free(target, overwrite)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with part.open("x+b") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, part)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _check_free(target, overwrite)
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)


def _check_free(target: Path, overwrite: bool) -> None:
    if target.is_symlink() or (target.exists() and not target.is_file()):
        raise Refused(f"{shown(target)} is there already, and is not an ordinary file. Give another `path`.")
    if target.exists() and not overwrite:
        raise Refused(f"{shown(target)} exists. Give another `path`, or overwrite=true to replace it.")


def _unwrapped(typed: str) -> str:
    """File managers copy a path in quotes, or as a file: address."""
    text = typed.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'`":
        text = text[1:-1]
    if text.lower().startswith(("file:///", "file://localhost/")):
        from urllib.request import url2pathname

        return url2pathname(text[text.index("/", len("file://")) :])
    return text
