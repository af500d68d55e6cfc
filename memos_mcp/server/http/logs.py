"""Keeping what people sent out of the log."""

import logging
import traceback


def withhold_details(record: logging.LogRecord) -> bool:
    """A log filter. Libraries quote requests in messages and exceptions, so theirs keep only the place."""
    # uvicorn's own messages are fixed sentences.
    if record.name.startswith(("memos_mcp", "uvicorn.error")) and not record.exc_info:
        return True
    kind, place = "A problem", f"{record.filename}:{record.lineno}"
    if record.exc_info and record.exc_info[0] and record.exc_info[2]:
        frame = traceback.extract_tb(record.exc_info[2])[-1]
        kind, place = record.exc_info[0].__name__, f"{frame.filename}:{frame.lineno}"
    record.msg = f"{kind} was reported by {record.name} at {place}"
    record.args = record.exc_info = record.exc_text = None
    return True
