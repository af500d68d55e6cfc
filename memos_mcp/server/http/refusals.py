"""Turning a request away, in the shape that OAuth clients read and people can too."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import JSONResponse, Response


class Refusal(Exception):
    def __init__(
        self, status: int, error: str, description: str, *, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(description)
        self.status = status
        self.error = error
        self.headers = dict(headers or {})


def unavailable(description: str) -> Refusal:
    return Refusal(503, "temporarily_unavailable", description, headers={"Retry-After": "5"})


async def answer(_: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    body = {"error": refusal.error, "error_description": str(refusal)}
    return JSONResponse(body, refusal.status, {"Cache-Control": "no-store", **refusal.headers})
