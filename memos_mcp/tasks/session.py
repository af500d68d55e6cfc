"""What a task is handed: one caller's account, zone and write path, for one call."""

from collections.abc import Awaitable, Callable
from datetime import datetime, tzinfo

from attrs import frozen

from memos_mcp.api.protocol import MemosApi
from memos_mcp.clock import Clock
from memos_mcp.config import Config
from memos_mcp.state.journal import Journal
from memos_mcp.tasks.finding.meaning import Meaning
from memos_mcp.tasks.writing.writes import Writer
from memos_mcp.text.markdown import Dialect
from memos_mcp.text.times import Calendar

# Called with how many are done, and of how many if that is known.
Progress = Callable[[int, int | None], Awaitable[None]]


@frozen(kw_only=True)
class Session:
    api: MemosApi
    config: Config
    clock: Clock
    zone: tzinfo
    dialect: Dialect
    writes: Writer
    # None when undo is off.
    journal: Journal | None
    # None without --embeddings.
    meaning: Meaning | None
    # False in a shell, where no client gives up after a minute and no later call will find work finished.
    hurried: bool
    progress: Progress

    def now(self) -> datetime:
        return self.clock.now().astimezone(self.zone)

    async def calendar(self) -> Calendar:
        return Calendar(self.now(), await self.api.week_start())

    def web_link(self, memo: str) -> str:
        return f"{self.api.url}/memos/{memo}"
