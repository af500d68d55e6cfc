"""What one process keeps between calls, and how a call gets its session."""

from datetime import tzinfo
from functools import cached_property
from typing import TYPE_CHECKING, Self

from attrs import field, frozen

from memos_mcp.api.protocol import MemosApi
from memos_mcp.clock import Clock
from memos_mcp.config import Config
from memos_mcp.errors import SetupError
from memos_mcp.state.database import Database
from memos_mcp.state.journal import Journal
from memos_mcp.state.locks import Locks
from memos_mcp.tasks.finding.meaning import Meaning
from memos_mcp.tasks.session import Progress, Session
from memos_mcp.tasks.writing.ledger import Ledger
from memos_mcp.tasks.writing.writes import Writer
from memos_mcp.text.markdown import Dialect
from memos_mcp.text.zones import system_zone

if TYPE_CHECKING:
    import httpx

    from memos_mcp.api.gateway import Gateway

NO_TOKEN = "No token is set. Make an access token in Memos, and give it as MEMOS_TOKEN or with --token-file."


@frozen(kw_only=True)
class Caller:
    token: str | None = field(repr=False)
    # Overrides the configured zone.
    zone: tzinfo | None = None
    read_only: bool = False


async def _no_progress(done: int, total: int | None) -> None:
    pass


class Toolkit:
    """Touches neither the network nor the disk until a call needs it. `transport` replaces the network."""

    def __init__(
        self,
        config: Config,
        *,
        clock: Clock | None = None,
        transport: "httpx.AsyncBaseTransport | None" = None,
    ) -> None:
        self.config = config
        self.clock = clock or Clock()
        self.database = Database(config.state_folder)
        self.locks = Locks(config.state_folder)
        self._transport = transport
        model = config.embeddings
        self._meaning = Meaning(model, config, self.database, self.clock) if model else None

    @cached_property
    def gateway(self) -> "Gateway":
        from memos_mcp.api.gateway import Gateway

        return Gateway(self.config, clock=self.clock, transport=self._transport)

    @property
    def owner(self) -> Caller:
        """The person who started this process."""
        return Caller(token=self.config.token)

    async def connect(self, caller: Caller) -> MemosApi:
        if not caller.token:
            raise SetupError(NO_TOKEN)
        return await self.gateway.connect(caller.token)

    async def session(self, caller: Caller, *, tool: str = "", progress: Progress | None = None) -> Session:
        config = self.config
        api = await self.connect(caller)
        now = self.clock.now()
        dialect = Dialect.V0_30 if api.release.old_markdown else Dialect.V0_31
        journal = None
        if config.stores_text and not config.no_undo:
            journal = Journal(self.database, url=api.url, username=api.account.username, now=now)
        ledger = Ledger(journal, self.clock, tool=tool)
        return Session(
            api=api,
            config=config,
            clock=self.clock,
            zone=caller.zone or config.timezone or system_zone(),
            dialect=dialect,
            writes=Writer(api, ledger, self.locks, dialect),
            journal=journal,
            meaning=self._meaning,
            hurried=progress is not None,
            progress=progress or _no_progress,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._meaning:
            await self._meaning.aclose()
        self.database.close()
        if "gateway" in vars(self):
            await self.gateway.aclose()
