"""Running a tool for any front end: every call ends in a reply that says what was written."""

import logging
import time
import traceback
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from memos_client.errors import MemosError
from memos_mcp.errors import Unsupported, Upgraded
from memos_mcp.render.common import Reply, lines
from memos_mcp.server.catalog import TOOLS, offered
from memos_mcp.server.tool import Tool
from memos_mcp.tasks.session import Progress, Session
from memos_mcp.tasks.toolkit import Caller, Toolkit
from memos_mcp.tasks.writing.ledger import Ledger
from memos_mcp.text.quoting import count, quote

log = logging.getLogger(__name__)

_NOTICES_SHOWN = 8


async def call_tool(
    toolkit: Toolkit,
    caller: Caller,
    name: str,
    arguments: Mapping[str, object],
    *,
    progress: Progress | None = None,
) -> Reply:
    tools = offered(toolkit.config, read_only=caller.read_only)
    if name not in tools:
        known = any(tool.name == name for tool in TOOLS)
        problem = "is switched off here, by the settings or the sign-in" if known else "is not a tool"
        return Reply(f"{quote(name)} {problem}. Available: {', '.join(tools)}.", failed=True)
    tool = tools[name]
    started = time.perf_counter()
    session: Session | None = None
    try:
        values = tool.shape(local_files=toolkit.config.local_files).read(arguments)
        session = await toolkit.session(caller, tool=name, progress=progress)
        try:
            result = await tool.run(session, **values)
        except (Upgraded, Unsupported) as error:
            # A feature may be missing only from the release that we last saw.
            upgraded = isinstance(error, Upgraded) or await toolkit.gateway.changed(session.api)
            if not upgraded or session.writes.ledger.touched:
                raise
            session = await toolkit.session(caller, tool=name, progress=progress)
            result = await tool.run(session, **values)
        shown = tool.render(result, session)
        reply = Reply(shown) if isinstance(shown, str) else shown
    except Exception as error:
        reply = Reply(explain(error, caller), failed=True)
    log.info(
        "%s user=%s %s %.0f ms",
        name,
        session.api.account.username if session else "-",
        "error" if reply.failed else "ok",
        (time.perf_counter() - started) * 1000,
    )
    ledger = session.writes.ledger if session else None
    text = lines(reply.text, *_footer(tool, reply, ledger))
    return evolve(reply, text=text, change=ledger.change_id if ledger else None)


def explain(error: Exception, caller: Caller) -> str:
    """An error in words that are safe to show."""
    if not isinstance(error, MemosError):
        # Only the kind and the place: the message of a stray exception may hold note text.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        log.error("%s at %s:%s", type(error).__name__, frame.filename, frame.lineno)
        return f"This is a fault in memos-toolkit ({type(error).__name__} in {frame.name}). Please report it."
    # Errors quote what they were given, and a token may have been pasted in the wrong place.
    token = caller.token or ""
    return str(error).replace(token, "[token]") if len(token) > 8 else str(error)


def _footer(tool: Tool[Any], reply: Reply, ledger: Ledger | None) -> list[str]:
    notes = list(dict.fromkeys(ledger.notices)) if ledger else []
    if len(notes) > _NOTICES_SHOWN:
        notes[_NOTICES_SHOWN:] = [f"{len(notes) - _NOTICES_SHOWN:,} more notes like these are left out."]
    if ledger and ledger.unknown:
        notes.append("The outcome of a write is unknown: read what Memos holds before you try it again.")
    if reply.failed and tool.writes:
        if ledger and ledger.written:
            notes.append(f"{count(ledger.written, 'write')} had gone through.")
        elif not (ledger and ledger.unknown):
            notes.append("Nothing was written.")
    if ledger and ledger.change_id:
        notes.append(f"change: {ledger.change_id}")
    return notes
