"""Settings, already checked and cleaned. The command line builds them from flags and variables."""

from datetime import tzinfo
from pathlib import Path
from typing import Literal

from attrs import field, frozen


@frozen(kw_only=True)
class Config:
    url: str
    token: str | None = field(default=None, repr=False)
    token_file: Path | None = None
    timeout_ms: int = 30_000
    ca_file: Path | None = None
    client_cert: Path | None = None
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    read_only: bool = False
    disabled_tools: frozenset[str] = frozenset()
    # Empty means all of them.
    toolsets: frozenset[str] = frozenset()
    default_visibility: str | None = None
    # Empty means any folder.
    file_roots: tuple[Path, ...] = ()
    # None means the system's.
    timezone: tzinfo | None = None

    # None means the platform's state folder.
    state_dir: Path | None = None
    no_undo: bool = False

    embeddings: str | None = None
    embeddings_url: str | None = None
    embeddings_key: str | None = field(default=None, repr=False)

    transport: Literal["stdio", "http"] = "stdio"
    host: str = "127.0.0.1"
    port: int = 8787
    public_url: str | None = None
    oauth: bool = False
    secret_file: Path | None = None

    @property
    def local_files(self) -> bool:
        """Whether the caller is at this computer, and so may name its files."""
        return self.transport == "stdio"

    @property
    def stores_text(self) -> bool:
        """A shared server keeps nothing of people's notes unless its operator names a folder for them."""
        return self.transport == "stdio" or self.state_dir is not None

    @property
    def state_folder(self) -> Path:
        import platformdirs

        return self.state_dir or platformdirs.user_state_path("memos-toolkit", appauthor=False)
