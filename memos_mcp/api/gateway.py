"""The way in: one per process, shared by every caller."""

from contextlib import AbstractAsyncContextManager
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING

import httpx

from memos_client.client import Client, connect
from memos_client.errors import MemosError, Unauthenticated
from memos_mcp.api.cache import Cache, Memory
from memos_mcp.api.connection import Connection
from memos_mcp.api.detect import Server, detect
from memos_mcp.api.downloads import Web
from memos_mcp.api.failures import proxys_refusal, reword
from memos_mcp.api.models import Account, Download, Release
from memos_mcp.api.pool import Pool
from memos_mcp.api.protocol import MemosApi
from memos_mcp.api.transports import Redirects, Retrying
from memos_mcp.clock import Clock
from memos_mcp.config import Config
from memos_mcp.errors import Upgraded

if TYPE_CHECKING:
    from memos_mcp.api import v0_31, v26_11

# An upgrade that keeps the routes, as from 0.30 to 0.31, shows only when we ask again.
RELEASE_SECONDS = 60


class Gateway:
    """Nothing is sent until it is asked for. `transport` stands in for the network."""

    def __init__(
        self, config: Config, *, clock: Clock, transport: httpx.AsyncBaseTransport | None = None
    ) -> None:
        self._config = config
        self._clock = clock
        home = transport or Pool(ca_file=config.ca_file, client_cert=config.client_cert)
        abroad = transport or Pool(ca_file=config.ca_file)
        self._pools = {home, abroad}
        self._transport = Retrying(Redirects(home, abroad=abroad), clock)
        self._web = Web(abroad, timeout=config.timeout_ms / 1000)
        self._server = Cache[Server](clock, seconds=RELEASE_SECONDS, size=1)
        self._memory = Memory(clock)
        self._memory_of: Release | None = None

    async def connect(self, token: str) -> MemosApi:
        """One account for one tool call. While release and account are remembered, nothing is sent."""
        return await self._sign_in(token, None)

    async def verify(self, token: str, max_age: float = 60) -> Account:
        """Whose token this is, as of at most `max_age` seconds ago. Only Memos' word is `Unauthenticated`."""
        return (await self._sign_in(token, max_age)).account

    async def detect(self) -> Release:
        """This needs no token, except for a source build of 26.x on a private instance."""
        return (await self._find(self._client(self._config.token))).release

    async def changed(self, api: MemosApi) -> bool:
        """Whether Memos is now another release than `api` took it for."""
        try:
            return await self._changed(self._client(None), api.release)
        except Unauthenticated:
            # A private source build of 26.x, which the next connection looks into with its own token.
            return False

    def fetch(self, url: str) -> AbstractAsyncContextManager[Download]:
        """Stream any http(s) address, without our token, extra headers or client certificate."""
        return self._web.fetch(url)

    async def aclose(self) -> None:
        for pool in self._pools:
            await pool.aclose()

    async def _sign_in(self, token: str, max_age: float | None) -> MemosApi:
        client = self._client(token)
        server = await self._find(client)
        try:
            return await self._open(client, server, token, max_age)
        except Upgraded:
            return await self._open(client, await self._find(client), token, max_age)

    async def _open(self, client: Client, server: Server, token: str, max_age: float | None) -> MemosApi:
        connection = Connection(
            client=client,
            web=self._web,
            release=server.release,
            clock=self._clock,
            memory=self._memory,
            key=sha256(token.encode()).digest(),
            changed=partial(self._changed, client, server.release),
        )
        api = _adapter(server)(connection)
        await api.sign_in(max_age=max_age)
        return api

    def _client(self, token: str | None) -> Client:
        config = self._config
        return connect(
            config.url,
            token,
            timeout=config.timeout_ms / 1000,
            transport=self._transport,
            headers=dict(config.headers),
        )

    async def _find(self, client: Client) -> Server:
        return await self._server.load(None, partial(self._detect, client))

    async def _changed(self, client: Client, release: Release) -> bool:
        self._server.drop(None)
        return (await self._find(client)).release != release

    async def _detect(self, client: Client) -> Server:
        try:
            server = await detect(self._client(None), client)
        except MemosError as error:
            if foreign := proxys_refusal(error, url=client.url):
                raise foreign from error
            reword(error, url=client.url, first_contact=True)
            raise
        if server.release != self._memory_of:
            self._memory_of, self._memory = server.release, Memory(self._clock)
        return server


def _adapter(server: Server) -> "type[v0_31.Api | v26_11.Api]":
    # A process talks to one generation, and need not wait for the other's import.
    if server.generation == "v0_31":
        from memos_mcp.api.v0_31 import Api as Old

        return Old
    from memos_mcp.api.v26_11 import Api as New

    return New
