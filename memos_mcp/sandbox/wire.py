"""Requests, errors and routes, as Memos' gateway presents them."""

import base64
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import Any, Literal, TypeVar

import httpx
from attrs import Factory, define, frozen

from .store import Json, Store, User, random_id

T = TypeVar("T")
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,34}[A-Za-z0-9])?")


class Code(IntEnum):
    INVALID = 3
    NOT_FOUND = 5
    EXISTS = 6
    DENIED = 7
    EXHAUSTED = 8
    PRECONDITION = 9
    OUT_OF_RANGE = 11
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAUTHENTICATED = 16


STATUS = {3: 400, 5: 404, 6: 409, 7: 403, 8: 429, 9: 400, 11: 400, 12: 501, 13: 500, 16: 401}


class Refusal(Exception):
    def __init__(
        self, code: Code, message: str, details: Sequence[Json] = (), headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.code, self.details, self.headers = code, list(details), headers

    def response(self, *, bare: bool = False) -> httpx.Response:
        """Routes outside the gateway send the `bare` form, which has no code."""
        body: Json = {"message": str(self)}
        if not bare:
            body |= {"code": self.code, "details": self.details}
        return httpx.Response(STATUS[self.code], json=body, headers=self.headers)


@define
class Call:
    store: Store
    request: httpx.Request
    caller: User | None
    query: dict[str, str]
    body: Json

    @property
    def user(self) -> User:
        if not self.caller:
            raise Refusal(Code.UNAUTHENTICATED, "user not authenticated")
        return self.caller

    def mask(self) -> list[str]:
        """The paths to update: without a mask, every key of the body."""
        if given := self.query.get("updateMask"):
            return given.split(",")
        return [re.sub("[A-Z]", lambda found: "_" + found[0].lower(), key) for key in self.body]

    def page_size(self) -> int:
        size = integer(self.query.get("pageSize", 0))
        return min(size, 1000) if size > 0 else 50

    def page(self, rows: Sequence[T]) -> tuple[Sequence[T], str]:
        """A token holds a size and an offset and nothing else, so writes between pages shift rows."""
        size, offset = _read_token(self.query.get("pageToken") or _token(self.page_size(), 0))
        end = offset + size
        return rows[offset:end], _token(size, end) if end < len(rows) else ""


def _token(size: int, offset: int) -> str:
    """Base64 of a protobuf message: the size is field 1 and the offset field 2."""
    message = bytearray()
    for number in (0x08, size, 0x10, offset):
        while number > 0x7F:
            message.append(number & 0x7F | 0x80)
            number >>= 7
        message.append(number)
    return base64.b64encode(message).decode()


def _read_token(token: str) -> tuple[int, int]:
    varints = re.findall(rb"[\x80-\xff]*[\x00-\x7f]", blob(token))
    numbers = [sum((byte & 0x7F) << 7 * place for place, byte in enumerate(each)) for each in varints]
    fields = dict(zip(numbers[::2], numbers[1::2], strict=False))
    if not fields or len(numbers) % 2 or set(fields) - {0x08, 0x10}:
        raise Refusal(Code.INVALID, "invalid page token")
    return min(fields.get(0x08) or 50, 1000), fields.get(0x10, 0)


Handler = Callable[..., Json | httpx.Response]
Access = Literal["open", "public", "user"]


@frozen
class Route:
    method: str
    pattern: re.Pattern[str]
    handler: Handler
    access: Access
    releases: Sequence[str] | None
    budget: str | None


@define
class Routes:
    """A decorator that collects a module's routes. Each `{}` in a path is passed to the handler."""

    found: list[Route] = Factory(list)

    def __call__(
        self,
        line: str,
        *,
        access: Access = "user",
        on: Sequence[str] | None = None,
        budget: str | None = None,
    ) -> Callable[[Handler], Handler]:
        method, path = line.split()

        def add(handler: Handler) -> Handler:
            pattern = re.compile(path.replace("{}", "([^/:]+)"))
            self.found.append(Route(method, pattern, handler, access, on, budget))
            return handler

        return add


def camel_keys(pairs: Sequence[tuple[str, Any]]) -> Json:
    """Keys may come in either style, and a null is the same as no key."""
    return {
        re.sub("_([a-z])", lambda found: found[1].upper(), key): value
        for key, value in pairs
        if value is not None
    }


def integer(value: Any) -> int:
    try:
        return int(value)
    except ValueError:
        raise Refusal(Code.INVALID, f"{value!r} is not an integer") from None


def blob(text: str) -> bytes:
    try:
        return base64.b64decode(text, altchars=b"-_", validate=True)
    except ValueError:
        raise Refusal(Code.INVALID, "invalid value for a bytes field") from None


def seconds(text: str) -> int:
    try:
        if "T" not in text:
            raise ValueError(text)
        return (datetime.fromisoformat(text) - EPOCH) // timedelta(seconds=1)
    except (ValueError, TypeError):
        raise Refusal(Code.INVALID, f"invalid timestamp {text!r}") from None


def moment(epoch_seconds: int) -> datetime:
    return EPOCH + timedelta(seconds=epoch_seconds)


def stamp(epoch_seconds: int) -> str:
    return moment(epoch_seconds).isoformat().replace("+00:00", "Z")


def chosen_id(given: str | None) -> str:
    if given and not ID.fullmatch(given):
        raise Refusal(Code.INVALID, "invalid ID: use 1 to 36 letters, digits or inner hyphens")
    return given or random_id()


def bare_id(name: str, collection: str) -> str:
    if not (found := re.fullmatch(collection + "/([^/]+)", name)):
        raise Refusal(Code.INVALID, f"invalid name {name!r}")
    return found[1]
