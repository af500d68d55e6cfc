"""A request for access. It travels through the browser sealed, so any replica can go on with it."""

from typing import Self

from pydantic import AnyUrl, BaseModel, ConfigDict

from memos_mcp.server.oauth.key import Key

PENDING_SECONDS = 30 * 60


class Pending(BaseModel):
    model_config = ConfigDict(url_preserve_empty_path=True)

    client_id: str
    redirect_uri: AnyUrl
    state: str | None
    code_challenge: str
    writes: bool
    expires: float
    # The cookie of the browser that was shown the form.
    browser: str | None = None

    def seal(self, key: Key) -> str:
        return key.seal("request", self.model_dump_json())

    @classmethod
    def open(cls, key: Key, sealed: str, *, now: float) -> Self | None:
        text = key.open("request", sealed)
        pending = cls.model_validate_json(text) if text else None
        return pending if pending and now < pending.expires else None
