"""The state folder."""

from pathlib import Path

from memos_mcp.errors import SetupError


def owner_only(folder: Path) -> Path:
    """Create `folder` for its owner alone, if it is not there."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def unusable(path: Path, error: Exception) -> SetupError:
    cause = error.strerror if isinstance(error, OSError) and error.strerror else error
    return SetupError(f"Cannot use {path}: {cause}. Mend that, or name another folder with --state-dir.")
