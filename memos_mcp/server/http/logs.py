"""Keeping what people sent out of the log."""

import logging


def withhold_details(record: logging.LogRecord) -> bool:
    """A log filter. Libraries quote requests in messages and exceptions, so theirs keep only the place."""
    if not record.name.startswith("memos_mcp"):
        kind = record.exc_info[0].__name__ if record.exc_info and record.exc_info[0] else "A problem"
        record.msg = f"{kind} was reported by {record.name} at {record.filename}:{record.lineno}"
        record.args = record.exc_info = record.exc_text = None
    return True
