"""Where this server is reached, and so which requests are meant for it."""

import ipaddress
from typing import NamedTuple, Self

from attrs import frozen
from pydantic import AnyHttpUrl

from memos_mcp.errors import SetupError

ENDPOINT = "/mcp"


def is_loopback(host: str | None) -> bool:
    try:
        return ipaddress.ip_address((host or "").strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


class Address(NamedTuple):
    """A web address in the one spelling that browsers use, so that two can be compared."""

    origin: str
    host: str
    # Empty, or with a slash at the start and none at the end.
    path: str

    @classmethod
    def parse(cls, text: str) -> Self | None:
        try:
            url = AnyHttpUrl(text)
        except ValueError:
            return None
        if not url.host or url.username or url.password or url.query or url.fragment:
            return None
        path = url.path or ""
        return cls(str(url).rstrip("?#").removesuffix(path), url.host, path.rstrip("/"))

    @property
    def url(self) -> str:
        return self.origin + self.path


@frozen(kw_only=True)
class Site:
    on_loopback: bool
    # What clients see in front of a proxy, without the endpoint.
    public: Address | None

    @classmethod
    def of(cls, listening_on: str, public_url: str | None) -> Self:
        public = Address.parse(public_url or "")
        if public_url and not public:
            raise SetupError("--public-url is not a valid web address. Check its host and port.")
        # People give the address that they will paste into a client, which ends in the endpoint.
        base = public and public._replace(path=public.path.removesuffix(ENDPOINT))
        return cls(on_loopback=is_loopback(listening_on), public=base)

    def serves_host(self, host: str) -> bool:
        """On loopback, a foreign name means that someone has pointed their DNS at us."""
        if not self.on_loopback:
            return True
        named = Address.parse(f"http://{host}")
        if not named or named.path:
            return False
        return is_loopback(named.host) or (self.public is not None and named.host == self.public.host)

    def serves_origin(self, origin: str, host: str) -> bool:
        page = Address.parse(origin)
        if not page:
            return False
        if self.on_loopback and is_loopback(page.host):
            return True
        # A proxy may have ended TLS, so a request does not show the scheme that its browser used.
        return page.origin == self.public.origin if self.public else origin.partition("://")[2] == host
