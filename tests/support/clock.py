"""A clock that tests move by hand."""

from datetime import UTC, datetime, timedelta

import anyio.lowlevel

from memos_mcp.clock import Clock


class FakeClock(Clock):
    """Keeps pace with real time, as a real server does, until `set` stops it at one instant."""

    def __init__(self):
        self._stopped_at = None
        self._ahead = timedelta()
        self.slept = []
        """The seconds of each `sleep`, in order."""

    def now(self):
        return ((self._stopped_at or datetime.now(UTC)) + self._ahead).astimezone(UTC)

    def time(self):
        return self.now().timestamp()

    def set(self, moment):
        assert moment.tzinfo, "give the clock an aware datetime"
        self._stopped_at, self._ahead = moment.astimezone(UTC), timedelta()

    def advance(self, amount=0, **units):
        """`advance(90)` is in seconds; `advance(timedelta(days=2))` and `advance(days=2)` work too."""
        self._ahead += amount if isinstance(amount, timedelta) else timedelta(seconds=amount)
        self._ahead += timedelta(**units)

    async def sleep(self, seconds):
        self.slept.append(seconds)
        self.advance(seconds)
        await anyio.lowlevel.checkpoint()
