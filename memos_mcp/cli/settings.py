"""Every setting, declared once with its flag and variable, and how they become a `Config`."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from memos_client.errors import MemosError
from memos_mcp.cli import values
from memos_mcp.errors import SetupError

if TYPE_CHECKING:
    from memos_mcp.config import Config


class Setting(NamedTuple):
    # The field of `Config`.
    name: str
    flag: str | None
    variable: str
    parse: Callable[[str], object]
    metavar: str
    help: str


# fmt: off
ACCOUNT = (
    Setting("url", "--url", "MEMOS_URL", values.url, "URL", "The instance, such as https://memos.example.com"),
    Setting("token", "--token", "MEMOS_TOKEN", values.token, "TOKEN",
            "A personal access token. Other programs can see a flag, so prefer the variable or a file"),
    Setting("token_file", "--token-file", "MEMOS_TOKEN_FILE", values.file, "FILE", "A file with the token"),
    Setting("timeout_ms", "--timeout", "MEMOS_TIMEOUT_MS", values.number(1, 86_400_000), "MS",
            "Milliseconds per request; 30000 by default"),
    Setting("ca_file", "--ca-file", "MEMOS_CA_FILE", values.file, "FILE", "A private CA to trust (PEM)"),
    Setting("client_cert", "--client-cert", "MEMOS_CLIENT_CERT", values.file, "FILE",
            "A certificate and its key in one PEM file, for mutual TLS"),
    Setting("headers", "--header", "MEMOS_HEADERS", values.headers, "'NAME: VALUE'",
            "A header for an access proxy. Repeat the flag; in the variable, part them by commas or lines"),
)
TOOLS = (
    Setting("read_only", "--read-only", "MEMOS_READ_ONLY", values.boolean, "",
            "Offer only tools that leave Memos unchanged"),
    Setting("disabled_tools", "--disable-tools", "MEMOS_DISABLED_TOOLS", values.names, "NAMES",
            "Tools to leave out, comma-separated"),
    Setting("toolsets", "--toolsets", "MEMOS_TOOLSETS", values.names, "NAMES",
            "Any of notes, files, tasks, wiki, comma-separated; all by default"),
)
BEHAVIOUR = (
    Setting("default_visibility", "--default-visibility", "MEMOS_DEFAULT_VISIBILITY",
            values.choice("private", "protected", "public"), "WHO",
            "private, protected or public, for new memos; by default the user's preference in Memos"),
    Setting("file_roots", "--file-roots", "MEMOS_FILE_ROOTS", values.folders, "FOLDERS",
            "The only folders that uploads, downloads and exports may touch, comma-separated"),
    Setting("timezone", "--timezone", "MEMOS_TIMEZONE", values.timezone, "ZONE",
            "An IANA name such as Europe/Berlin; by default TZ, else the system's"),
)
STATE_FOLDER = (
    Setting("state_dir", "--state-dir", "MEMOS_STATE_DIR", values.path, "FOLDER",
            "For the undo journal, locks, search index and sign-ins; by default the platform's state folder"),
)
STATE = (
    *STATE_FOLDER,
    Setting("no_undo", "--no-undo", "MEMOS_NO_UNDO", values.boolean, "", "Keep no undo journal"),
)
SEARCH = (
    Setting("embeddings", "--embeddings", "MEMOS_EMBEDDINGS", str, "MODEL",
            "Also search by meaning: local, or a model's name or folder"),
    Setting("embeddings_url", "--embeddings-url", "MEMOS_EMBEDDINGS_URL", values.web_address, "URL",
            "An OpenAI-compatible endpoint that serves that model"),
    Setting("embeddings_key", None, "MEMOS_EMBEDDINGS_KEY", values.token, "KEY", "That endpoint's API key"),
)
SERVING = (
    Setting("transport", "--transport", "MEMOS_MCP_TRANSPORT", values.choice("stdio", "http"), "NAME",
            "stdio (the default) or http"),
    Setting("host", "--host", "MEMOS_MCP_HOST", str, "ADDRESS", "Where to listen; 127.0.0.1 by default"),
    Setting("port", "--port", "MEMOS_MCP_PORT", values.number(0, 65_535), "PORT", "8787 by default"),
    Setting("public_url", "--public-url", "MEMOS_MCP_PUBLIC_URL", values.web_address, "URL",
            "This server's address as clients see it, behind a proxy"),
)
SIGN_IN = (
    Setting("oauth", "--oauth", "MEMOS_MCP_OAUTH", values.boolean, "",
            "Let hosted clients sign in; needs --public-url and --secret-file"),
    Setting("secret_file", "--secret-file", "MEMOS_MCP_SECRET_FILE", values.path, "FILE",
            "The key that encrypts sign-ins, made by the secret command"),
)
# fmt: on
ALL = ACCOUNT + TOOLS + BEHAVIOUR + STATE + SEARCH + SERVING + SIGN_IN


class Settings:
    """The settings that one command takes. A flag beats its variable, and an empty one is unset."""

    def __init__(self, taken: tuple[Setting, ...], flags: Mapping[str, str]) -> None:
        self.taken = taken
        self._flags = flags

    def text(self, setting: Setting) -> str:
        """As it was given; empty if it was not."""
        rival = {"token": "token_file", "token_file": "token"}.get(setting.name)
        variable = "" if rival in self._flags else os.environ.get(setting.variable, "")
        return self._flags.get(setting.name, variable).strip()

    def parsed(self) -> dict[str, Any]:
        parsed: dict[str, Any] = {}
        for setting in self.taken:
            if text := self.text(setting):
                try:
                    parsed[setting.name] = setting.parse(text)
                except MemosError as error:
                    source = setting.flag if setting.name in self._flags else setting.variable
                    raise SetupError(f"{source}: {error}") from None
        return parsed

    def config(self, **fixed: Any) -> "Config":
        from memos_mcp.config import Config

        parsed = self.parsed()
        if "token_file" in parsed:
            if "token" in parsed:
                raise SetupError("Both a token and a token file are set. Keep one of them.")
            parsed["token"] = values.token_in(parsed["token_file"])
        parsed |= fixed
        if "url" not in parsed:
            raise SetupError(
                "No Memos instance is set. Give its address as MEMOS_URL or with --url. "
                "To try the tools without one, run: memos-mcp demo"
            )
        if "embeddings_url" in parsed and parsed.get("embeddings", "local") == "local":
            raise SetupError("--embeddings-url needs the name of a model at that endpoint in --embeddings.")
        return Config(**parsed)
