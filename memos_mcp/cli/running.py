"""What every command needs: a running toolkit, and a way to speak."""

import gc
import io
import logging
import re
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn, TextIO, TypeVar

if TYPE_CHECKING:
    import httpx

    from memos_mcp.config import Config
    from memos_mcp.render.common import Reply
    from memos_mcp.tasks.toolkit import Toolkit

T = TypeVar("T")


def run(
    config: "Config",
    work: Callable[["Toolkit"], Awaitable[T]],
    *,
    transport: "httpx.AsyncBaseTransport | None" = None,
) -> T:
    import anyio

    from memos_mcp.server.catalog import offered
    from memos_mcp.tasks.toolkit import Toolkit

    # A misspelt tool or toolset stops here.
    offered(config)
    # Other libraries stay at WARNING: httpx would log every URL, search words included.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", stream=sys.stderr)
    logging.getLogger("memos_mcp").setLevel(logging.INFO if config.transport == "http" else logging.WARNING)

    async def main() -> T:
        async with Toolkit(config, transport=transport) as toolkit:
            return await work(toolkit)

    gc.freeze()
    # A page of memos is many objects and little garbage: at the usual 700, collecting is a tenth of a scan.
    gc.set_threshold(5000)
    gc.enable()
    try:
        return anyio.run(main)
    except BaseExceptionGroup as group:
        # The SDK's task groups wrap whatever ends the run, an interrupt or a closed pipe included.
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise error from None


@contextmanager
def told_if_interrupted() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say(
            "Interrupted, perhaps midway. `memos-mcp history` shows what was written to Memos. "
            "A rename, an export or an undo finishes when run again.",
            sys.stderr,
        )
        raise


def say(text: str, stream: TextIO | None = None) -> None:
    """Print text exactly to a pipe or a file. On a terminal, a memo's control characters must not act."""
    stream = stream or sys.stdout
    if stream.isatty():
        text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "�", text.replace("\r\n", "\n"))
    elif isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    print(text, file=stream, flush=True)


def fail(message: str) -> NoReturn:
    say(message, sys.stderr)
    raise SystemExit(1)


def finish(reply: "Reply") -> None:
    if reply.failed:
        fail(reply.text)
    say(reply.text)
