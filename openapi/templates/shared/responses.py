"""The one place where an answer, or the lack of one, becomes a value or one of our errors."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx

from . import errors
from .model import Model

M = TypeVar("M", bound=Model)

_BY_CODE: dict[int, type[errors.ApiError]] = {
    3: errors.InvalidArgument,
    5: errors.NotFound,
    6: errors.AlreadyExists,
    7: errors.PermissionDenied,
    8: errors.QuotaExceeded,
    9: errors.FailedPrecondition,
    10: errors.Aborted,
    11: errors.OutOfRange,
    12: errors.Unimplemented,
    16: errors.Unauthenticated,
}
# For the errors that Memos sends without a code. Other statuses, 502 and 504 among them, are a proxy's.
_BY_STATUS: dict[int, type[errors.ApiError]] = {
    400: errors.InvalidArgument,
    401: errors.Unauthenticated,
    403: errors.PermissionDenied,
    404: errors.NotFound,
    409: errors.AlreadyExists,
    410: errors.Unimplemented,
    413: errors.QuotaExceeded,
    416: errors.OutOfRange,
    429: errors.QuotaExceeded,
    500: errors.ServerError,
    501: errors.Unimplemented,
}
_GRPC_ERROR_CODES = range(1, 17)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


@contextmanager
def network_errors() -> Iterator[None]:
    """Turn what httpx raises inside the block into `NetworkError`."""
    try:
        yield
    except httpx.RequestError as error:
        sent = not isinstance(error, _NEVER_SENT)
        origin = _origin(error.request.url)
        detail = str(error).rstrip(".") or type(error).__name__  # an async timeout has no message
        if not sent:
            message = f"Cannot reach {origin}: {detail}. Check the URL, and that Memos is running."
        elif isinstance(error, httpx.TimeoutException):
            message = f"{origin} did not answer in time ({type(error).__name__})."
        else:
            message = f"The answer from {origin} broke off: {detail}."
        raise errors.NetworkError(_without_token(message, error.request), sent=sent) from error


def raise_for_status(response: httpx.Response) -> None:
    """Raise the fitting error unless this is a success from Memos. A failure's body must have been read."""
    if response.is_success:
        # Memos serves even HTML attachments as application/octet-stream, so a page is never the API's answer.
        if _is_html(response):
            raise _unexpected(response, "a web page")
    elif response.has_redirect_location:
        target = response.url.join(response.headers["location"])
        raise _unexpected(response, f"a redirect to {_origin(target)}")
    else:
        raise _api_error(response) or _unexpected(
            response, "a web page" if _is_html(response) else "an error"
        )


def json_object(response: httpx.Response) -> dict[str, Any]:
    """The body of a successful answer, which must be a JSON object."""
    body = _body(response)
    if body is None:
        raise _unexpected(response, "something other than a JSON object")
    return body


def parse(response: httpx.Response, model: type[M]) -> M:
    """The body of a successful answer as a model."""
    body, fields = json_object(response), model.wire_fields()
    # Every field is optional, so foreign JSON would otherwise pass for an empty list or a blank memo.
    if fields and fields.keys().isdisjoint(body) and (body or "name" in fields):
        raise _unexpected(response, f"JSON that is no {model.__name__}")
    try:
        return model.from_dict(body)
    except (TypeError, ValueError) as error:
        raise _unexpected(response, f"JSON that is no {model.__name__}") from error


def _body(response: httpx.Response) -> dict[str, Any] | None:
    # The content type is not consulted: Memos sends its usual 401 as text/plain.
    try:
        body = json.loads(response.content)
    except (ValueError, RecursionError):
        return None
    return body if isinstance(body, dict) else None


def _api_error(response: httpx.Response) -> errors.ApiError | None:
    body = _body(response) or {}
    if response.request.method == "HEAD" and not _is_html(response):
        body = {"message": response.reason_phrase}
    message = body.get("message", body.get("error"))
    code = body["code"] if body.get("code") in _GRPC_ERROR_CODES else None
    kind = _BY_CODE.get(code, errors.ServerError) if code else _BY_STATUS.get(response.status_code)
    if kind is None or not isinstance(message, str):
        return None
    reason, metadata = _error_info(body.get("details"))
    wait = response.headers.get("retry-after") or metadata.get("retry_after_seconds", "")
    if response.status_code == 429 and (wait or reason == "RATE_LIMITED"):
        kind = errors.RateLimited
    return kind(
        _without_token(message, response.request) or f"HTTP {response.status_code}",
        code=code,
        status=response.status_code,
        retry_after=_delay(wait),
        reason=reason,
        metadata=metadata,
    )


def _error_info(details: object) -> tuple[str | None, dict[str, str]]:
    for detail in details if isinstance(details, list) else ():
        match detail:
            case {"reason": str(reason), "metadata": dict(metadata)}:
                return reason, {key: str(value) for key, value in metadata.items()}
            case {"reason": str(reason)}:
                return reason, {}
    return None, {}


def _delay(value: str) -> float | None:
    """Seconds to wait, from a number of seconds or an HTTP date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(value)
        return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return None


def _unexpected(response: httpx.Response, what: str) -> errors.UnexpectedResponse:
    origin = _origin(response.url)
    return errors.UnexpectedResponse(
        f"{origin} answered HTTP {response.status_code} with {what}, not as the Memos API does."
        " Check the URL, and any proxy or sign-in page in front of Memos.",
        status=response.status_code,
        retry_after=_delay(response.headers.get("retry-after", "")),
    )


def _is_html(response: httpx.Response) -> bool:
    content_type: str = response.headers.get("content-type", "")
    return content_type.lower().startswith("text/html")


def _origin(url: httpx.URL) -> str:
    # Paths and queries stay out of messages: they hold share tokens and search words.
    return f"{url.scheme}://{url.netloc.decode('ascii')}"


def _without_token(text: str, request: httpx.Request) -> str:
    token = request.headers.get("authorization", "").removeprefix("Bearer ")
    # A token too short to be real would blank out pieces of ordinary words.
    return text.replace(token, "[token]") if len(token) >= 8 else text
