"""Where an upload's bytes come from."""

import mimetypes
from pathlib import Path

from memos_mcp.api.models import Upload
from memos_mcp.tasks.session import Session


async def file_upload(session: Session, path: str) -> Upload:
    file = Path(path).expanduser()
    type = mimetypes.guess_type(file)[0] or "application/octet-stream"
    return Upload(filename=file.name, type=type, size=file.stat().st_size, open=lambda: file.open("rb"))
