"""Where a person may be sent back to with a code."""

import re
from urllib.parse import urlencode

from pydantic import AnyUrl

from memos_mcp.server.http.site import is_loopback

MAX_LENGTH = 1000

# No app owns these: they run in the browser, read local files, or pass the code on to some other place.
_NOT_AN_APP = re.compile(
    r"javascript|vbscript|data|file|filesystem|blob|about|view-source|jar|intent|chrome|mailto|sms|tel"
    r"|s?ftps?|wss?|smb|web\+.*|googlechromes?|microsoft-edge.*|x-safari-.*"
)


def is_allowed(uri: AnyUrl) -> bool:
    if "#" in str(uri) or uri.username or uri.password or len(str(uri)) > MAX_LENGTH:
        return False
    return is_loopback(uri.host) if uri.scheme == "http" else not _NOT_AN_APP.fullmatch(uri.scheme)


def matches(given: AnyUrl, registered: AnyUrl) -> bool:
    """Exactly; but a program on the person's computer listens on whichever port is free (RFC 8252)."""

    def identity(uri: AnyUrl) -> tuple[object, ...]:
        port = None if _is_web(uri) and is_loopback(uri.host) else uri.port
        return uri.scheme, uri.host, port, uri.path or "/", uri.query

    return is_allowed(given) and identity(given) == identity(registered)


def destination(uri: AnyUrl) -> str:
    """For a person to judge. A host in another script stays in punycode, where it cannot pass for another."""
    return str(uri.host) if _is_web(uri) else str(uri).partition("?")[0]


def stays_on_device(uri: AnyUrl) -> bool:
    return not _is_web(uri) or is_loopback(uri.host)


def with_query(uri: str, **values: str | None) -> str:
    added = urlencode({name: value for name, value in values.items() if value is not None})
    return f"{uri}{'&' if '?' in uri else '?'}{added}"


def _is_web(uri: AnyUrl) -> bool:
    return uri.scheme in ("http", "https")
