"""Everything the client raises. The classes are the same in every generation, and cheap to import."""

from collections.abc import Mapping


class MemosError(Exception):
    """The root of all our errors.

    Attributes:
        message: What went wrong; for an `ApiError`, in Memos' own words.
        code: Memos' gRPC code, if it sent one.
        status: The HTTP status, if an answer came.
        retry_after: Seconds to wait before trying again, if the answer said.
        reason: Memos' name for the cause, such as `QUOTA_EXCEEDED`.
        metadata: The details that go with `reason`.
    """

    def __init__(
        self,
        message: str,
        *,
        code: int | None = None,
        status: int | None = None,
        retry_after: float | None = None,
        reason: str | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.status = status
        self.retry_after = retry_after
        self.reason = reason
        self.metadata = dict(metadata or {})


class InvalidInput(MemosError, ValueError):
    """A URL, token or value cannot be sent. No request was made."""


class InvalidId(InvalidInput):
    """An id is malformed, or names another kind of resource."""


class NetworkError(MemosError):
    """No whole answer came. httpx's error is the `__cause__`.

    Attributes:
        sent: False only if the request certainly never left. Otherwise a write may have been applied.
    """

    def __init__(self, message: str, *, sent: bool = True) -> None:
        super().__init__(message)
        self.sent = sent


class UnexpectedResponse(MemosError):
    """Something answered, but not as Memos does: a web page, a proxy's error, a redirect, foreign JSON."""


class ApiError(MemosError):
    """Memos itself answered with an error."""


class InvalidArgument(ApiError):
    """Memos rejected a value, a filter or an update mask."""


class FailedPrecondition(ApiError):
    """The request is well formed, but the resource's state forbids it."""


class OutOfRange(ApiError):
    """An offset or a range lies outside the data."""


class Unauthenticated(ApiError):
    """The token is missing, wrong or expired."""


class PermissionDenied(ApiError):
    """The token's user may not do this."""


class NotFound(ApiError):
    """The resource, or the route, does not exist."""


class AlreadyExists(ApiError):
    """The id is taken."""


class Aborted(ApiError):
    """The request collided with another."""


class RateLimited(ApiError):
    """Memos throttled the request and changed nothing. Try again after `retry_after` seconds."""


class QuotaExceeded(ApiError):
    """Something is too large or too many. Waiting does not help."""


class Unimplemented(ApiError):
    """This release lacks the route, or has retired it."""


class ServerError(ApiError):
    """Memos failed. A write may have been applied all the same."""
