"""Reading the value of a setting. No message repeats a value that could be a secret."""

import re
from collections.abc import Callable
from datetime import tzinfo
from pathlib import Path

from memos_client.urls import base_url
from memos_mcp.errors import SetupError
from memos_mcp.text.quoting import quote

_HEADER_NAME = r"[A-Za-z0-9_-]+"


def url(text: str) -> str:
    return base_url(text)


def web_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", text, re.IGNORECASE):
        raise SetupError("Give an address that starts with http:// or https://, with no password or query.")
    return text.rstrip("/")


def token(text: str) -> str:
    bare = re.sub(r"(?i)^bearer\s+", "", text.strip().strip("\"'").strip())
    if not re.fullmatch("[!-~]+", bare):
        raise SetupError("A token is one word of ASCII characters. Copy it again, alone.")
    return bare


def token_in(file: Path) -> str:
    try:
        return token(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise SetupError(f"The token file {file} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Cannot read the token file {file}: {error.strerror}.") from None
    except SetupError as error:
        raise SetupError(f"The token file {file} is empty or holds more than a token. {error}") from None


def boolean(text: str) -> bool:
    return choice("true", "1", "yes", "false", "0", "no")(text) in ("true", "1", "yes")


def choice(*words: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.casefold() not in words:
            raise SetupError(f"{quote(text, 12)} is not one of {', '.join(words)}.")
        return text.casefold()

    return parse


def number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch(r"\d{1,12}", text) and low <= int(text) <= high):
            raise SetupError(f"{quote(text, 12)} is not a whole number from {low} to {high}.")
        return int(text)

    return parse


def names(text: str) -> frozenset[str]:
    return frozenset(text.casefold().replace(",", " ").split())


def timezone(text: str) -> tzinfo:
    from memos_mcp.text.zones import zone

    return zone(text)


def path(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise SetupError(f"No home folder is known for {quote(text)}. Give the whole path.") from None


def file(text: str) -> Path:
    if not path(text).exists() or path(text).is_dir():
        raise SetupError(
            "There is no file at that path." if "memos_pat_" in text else f"No file is at {text}."
        )
    return path(text)


def folders(text: str) -> tuple[Path, ...]:
    roots = tuple(path(part.strip()).resolve() for part in text.split(",") if part.strip())
    # With no roots every folder would be open, which is not what someone who set this meant.
    if not roots:
        raise SetupError("Name at least one folder.")
    if missing := [root for root in roots if not root.is_dir()]:
        raise SetupError(f"{missing[0]} is not a folder. Create it, or mend the path.")
    return roots


def headers(text: str) -> tuple[tuple[str, str], ...]:
    parsed = []
    for line in (part for row in re.split(r"[\r\n]+", text) for part in _one_header_each(row)):
        header = re.fullmatch(rf"({_HEADER_NAME})\s*[:=]\s*([ -~]+)", line.strip())
        if not header:
            raise SetupError("Write each header as `Name: value`, in ASCII.")
        if header[1].casefold() == "authorization":
            raise SetupError("Authorization carries the Memos token, so the proxy must read another header.")
        if header[1].casefold() in ("content-length", "content-type", "transfer-encoding"):
            raise SetupError(f"{header[1]} describes each request's own body. Leave it out.")
        parsed.append((header[1], header[2]))
    return tuple(parsed)


def _one_header_each(row: str) -> list[str]:
    """A comma parts headers only where a name follows, since a value may hold commas too."""
    # After `Name:`, a `b=c` is part of the value, as in a cookie.
    equals = "|=[^=,]" if re.match(rf"\s*{_HEADER_NAME}\s*=", row) else ""
    return re.split(rf",(?=\s*{_HEADER_NAME}(?::(?!//){equals}))", row)
