"""The key that seals what the state folder and the browser hold for us."""

import os
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from memos_mcp.errors import SetupError
from memos_mcp.tasks.files.disk import is_within, real


class Key:
    """A value opens only for the purpose it was sealed for, so that none can stand in for another."""

    def __init__(self, path: Path, *, state_folder: Path) -> None:
        _check_place(path, state_folder)
        try:
            self._fernet = Fernet(path.read_text(encoding="utf-8-sig").strip())
        except FileNotFoundError:
            raise SetupError(
                f"--secret-file: no key is at {path}. Restore it, or make one with: memos-mcp secret {path}"
            ) from None
        except OSError as error:
            raise SetupError(
                f"--secret-file: cannot read {path}: {error.strerror}. Check its path and permissions."
            ) from None
        except ValueError:
            raise SetupError(
                f"--secret-file: {path} holds no key. Restore it, or make one with: memos-mcp secret FILE"
            ) from None

    def seal(self, purpose: str, text: str) -> str:
        return self._fernet.encrypt(f"{purpose}:{text}".encode()).decode()

    def fits(self, sealed: str) -> bool:
        return self._decrypt(sealed) is not None

    def open(self, purpose: str, sealed: str) -> str | None:
        made_for, _, text = (self._decrypt(sealed) or "").partition(":")
        return text if made_for == purpose else None

    def _decrypt(self, sealed: str) -> str | None:
        try:
            return self._fernet.decrypt(sealed.encode()).decode()
        except InvalidToken:
            return None


def make_key(path: Path, *, state_folder: Path) -> None:
    _check_place(path, state_folder)
    try:
        if not path.parent.exists():
            path.parent.mkdir(mode=0o700, parents=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(Fernet.generate_key() + b"\n")
    except FileExistsError:
        raise SetupError(
            f"{path} exists, and was left as it is: sign-ins may depend on it. Name a new file."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}. Name another file.") from None


def _check_place(path: Path, state_folder: Path) -> None:
    if is_within(real(path), real(state_folder)):
        raise SetupError(
            f"The key {path} is inside the state folder, so a copy of that folder would give away every "
            f"Memos token in it. Keep the key outside {state_folder}."
        )
