"""Failures in words for the user: the cause, and the setting that mends it."""

import socket
import ssl
from typing import TypeVar

import httpx

from memos_client import errors
from memos_client.errors import MemosError
from memos_mcp.text.quoting import quote

E = TypeVar("E", bound=BaseException)

URL = "--url (MEMOS_URL)"
_HEADER = "--header (MEMOS_HEADERS)"
_CLIENT_CERT = "--client-cert (MEMOS_CLIENT_CERT)"

# OpenSSL's names and numbers.
_NOT_TLS = ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "UNKNOWN_PROTOCOL", "PACKET_LENGTH_TOO_LONG")
_WANTS_CERTIFICATE = ("CERTIFICATE", "UNKNOWN_CA", "HANDSHAKE_FAILURE")
_OUT_OF_DATE = (9, 10)
_OTHER_NAME = (62, 64)

_QUOTAS = {
    "MEMO_CONTENT_BYTES": "Memos allows {} bytes in a memo. Shorten the text",
    "UPLOAD_BYTES": "Memos allows {} bytes in a file. Send a smaller one",
    "STORAGE_BYTES": "This account may store {} bytes, and this does not fit. Delete some files",
    "MEMO_COUNT": "This account has reached its quota of {} memos. Delete some",
}


def cause_of(error: BaseException | None, kind: type[E]) -> E | None:
    while error is not None and not isinstance(error, kind):
        error = error.__cause__ or error.__context__
    return error


def origin(url: httpx.URL) -> str:
    """An address without its password, and without its path and query, which can be secrets too."""
    return f"{url.scheme}://{url.netloc.decode('ascii')}"


def reword(error: MemosError, *, url: str, about: str | None = None, first_contact: bool = False) -> None:
    """Replace the client's message in place. `about` names what was asked for, such as "memo abc"."""
    if isinstance(error, errors.NetworkError) and isinstance(error.__cause__, httpx.RequestError):
        error.message = network(error.__cause__, setting=URL)
    elif isinstance(error, errors.UnexpectedResponse):
        error.message = _not_memos(error, url)
    elif isinstance(error, errors.ApiError):
        error.message = _refusal(error, about)
    if first_contact:
        error.message += _first_contact_hint(error, url)
    error.args = (error.message,)


def proxys_refusal(error: MemosError, *, url: str) -> MemosError | None:
    """Memos' API gives its refusals a code. A 401 or 403 without one says nothing about the token."""
    if not isinstance(error, errors.ApiError) or error.status not in (401, 403) or error.code:
        return None
    seen = f"{origin(httpx.URL(url))} answered HTTP {error.status}, not as the Memos API does."
    foreign = errors.UnexpectedResponse(seen, status=error.status)
    reword(foreign, url=url)
    return foreign


def may_have_run(error: MemosError) -> bool:
    """Whether a write that ended in this error can have been applied."""
    if isinstance(error, errors.NetworkError):
        return error.sent
    if isinstance(error, errors.UnexpectedResponse):
        # With these a proxy turns a request away; any other page may stand in for Memos' own answer.
        return not (_is_redirect(error) or error.status in (401, 407, 413, 429))
    return isinstance(error, errors.ServerError)


def network(error: httpx.RequestError, *, setting: str) -> str:
    """Why no answer came. `setting` is where the address was given."""
    url = error.request.url
    where = origin(url)
    if isinstance(error, httpx.ProxyError):
        return (
            f"The proxy did not connect us to {where} ({str(error)[:100]}). Check {url.scheme.upper()}_PROXY "
            f"and ALL_PROXY, or add {url.host} to NO_PROXY."
        )
    if isinstance(error, httpx.ConnectTimeout):
        return f"No connection to {where} in time. Check the host and port in {setting}, and any firewall."
    if isinstance(error, httpx.TimeoutException):
        return f"{where} did not answer in time. If it is only slow, raise --timeout (MEMOS_TIMEOUT_MS)."
    if (tls := cause_of(error, ssl.SSLError)) and (words := _tls(tls, where, setting)):
        return words
    if cause_of(error, socket.gaierror):
        return f"The host name {url.host} was not found (DNS). Check the spelling in {setting}."
    if isinstance(error, httpx.ConnectError):
        return f"Cannot connect to {where}. Check that it is running, and the host and port in {setting}."
    return f"The connection to {where} broke before the whole answer came."


def _first_contact_hint(error: MemosError, url: str) -> str:
    """What a dropped connection or a bare 400 means when it greets the very first request."""
    dropped = isinstance(error.__cause__, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError)
    if _CLIENT_CERT in error.message or not (dropped or error.status == 400):
        return ""
    if url.startswith("https:"):
        return f" If it wants a client certificate, give one with {_CLIENT_CERT}."
    return f" If that port speaks TLS, start {URL} with https://."


def _tls(error: ssl.SSLError, where: str, setting: str) -> str | None:
    if isinstance(error, ssl.SSLCertVerificationError):
        if error.verify_code in _OTHER_NAME:
            return f"The TLS certificate of {where} is for another name. Use that name in {setting}."
        if error.verify_code in _OUT_OF_DATE:
            return f"The TLS certificate of {where} is out of date. Renew it, or check this computer's clock."
        return (
            f"The TLS certificate of {where} is not trusted ({error.verify_message}). If it comes from a "
            "private authority, give that authority's certificate with --ca-file (MEMOS_CA_FILE)."
        )
    reason = getattr(error, "reason", None) or ""
    if reason in _NOT_TLS:
        return f"{where} does not speak TLS. Start {setting} with http://, or check its port."
    if any(word in reason for word in _WANTS_CERTIFICATE):
        return f"{where} wants a TLS client certificate that it trusts. Give one with {_CLIENT_CERT}."
    return None


def _is_redirect(error: MemosError) -> bool:
    return error.status is not None and 300 <= error.status < 400


def _not_memos(error: errors.UnexpectedResponse, url: str) -> str:
    seen = error.message.partition(" Check ")[0]
    match error.status:
        case None:
            return error.message
        case 401 | 403 | 407:
            return f"{seen} If an access proxy stands in front of Memos, give what it wants with {_HEADER}."
        case 413:
            return (
                "A proxy in front of Memos refused the request as too large (HTTP 413). Raise its size limit."
            )
        case 429:
            return f"A proxy in front of Memos is limiting requests (HTTP 429). {_wait(error)}"
        case status if status >= 500:
            return f"{seen} Memos is probably down or restarting behind its proxy: try again shortly."
        case _ if _is_redirect(error):
            return f"{seen} If Memos lives there, put that in {URL}; if it is a sign-in page, use {_HEADER}."
    return f"{seen} Check that {URL}, now {url}, is Memos' home page, with no proxy's sign-in before it."


def _refusal(error: errors.ApiError, about: str | None) -> str:
    said = quote(error.message, 300)
    match error:
        case errors.Unauthenticated():
            return (
                "Memos did not accept the token: it is wrong, expired or revoked. Make a new access token in "
                "Memos' settings and use that (MEMOS_TOKEN)."
            )
        case errors.NotFound() if error.message.startswith("space not found"):
            return "That Space was not found, or this account is not a member of it."
        case errors.NotFound() if about and error.message.startswith(f"{about.split()[0]} not found"):
            return f"The {about} was not found. Check its id: it may have been deleted."
        case errors.PermissionDenied() if about:
            return f"Permission denied: this account may not do that with the {about}."
        case errors.AlreadyExists():
            return "Memos already holds something with that id."
        case errors.RateLimited():
            return f"Memos is limiting this account's requests. {_wait(error)}"
        case errors.QuotaExceeded():
            return _quota(error) or f"Memos refused this as too large or too many: {said}."
        case errors.ServerError():
            return f"Memos failed (HTTP {error.status}): {said}."
    return f"Memos refused the request: {said}."


def _quota(error: errors.QuotaExceeded) -> str | None:
    words = _QUOTAS.get(str(error.metadata.get("metric")).upper())
    limit = str(error.metadata.get("limit"))
    if words is None or not limit.isdecimal():
        return None
    return words.format(f"{int(limit):,}") + ", or ask an admin to raise the limit."


def _wait(error: MemosError) -> str:
    return f"Try again in {error.retry_after:,.0f} seconds." if error.retry_after else "Try again later."
