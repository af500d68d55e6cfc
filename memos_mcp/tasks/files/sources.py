"""Where an upload's bytes come from."""

import binascii
import io
import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, suppress
from typing import IO
from urllib.parse import unquote_to_bytes

from memos_mcp.api.models import Readable, Upload
from memos_mcp.errors import Refused
from memos_mcp.tasks.files import transfer
from memos_mcp.tasks.files.disk import Bounds, explained, shown
from memos_mcp.tasks.session import Session
from memos_mcp.text.filenames import UNKNOWN_TYPE, extension_of, memos_name, type_of
from memos_mcp.text.quoting import quote

URL_BYTES = 100 * transfer.MIB

_MEDIA_TYPE = r"[\w.+-]{1,100}/[\w.+-]{1,100}"


async def file_upload(session: Session, path: str, filename: str | None = None) -> Upload:
    """A local file, known to be within bounds, readable and small enough."""
    file = Bounds(session.config).resolve(path)
    with explained("read", file):
        if not file.exists():
            raise Refused(f"There is no file {shown(file)}. Give the whole path.")
        # Opening a pipe would wait for ever, and a device has no end.
        if not file.is_file():
            raise Refused(f"{shown(file)} is {'a folder' if file.is_dir() else 'not an ordinary file'}.")
        file.open("rb").close()
        size = file.stat().st_size

    def reopen() -> IO[bytes]:
        with explained("read", file):
            return file.open("rb")

    return await _upload(session, filename or file.name, type_of(file.name), size, reopen)


async def text_upload(session: Session, text: str, filename: str | None) -> Upload:
    data = text.encode()
    return await _upload(session, filename or "note.txt", "text/plain", len(data), lambda: io.BytesIO(data))


async def base64_upload(session: Session, encoded: str, filename: str | None) -> Upload:
    data, type = _decoded(encoded)
    if not (filename or type):
        raise Refused("`base64` needs a `filename`, whose extension says what kind of file it is.")
    name = filename or f"file{extension_of(type or UNKNOWN_TYPE)}"
    return await _upload(session, name, type, len(data), lambda: io.BytesIO(data))


@asynccontextmanager
async def url_upload(session: Session, url: str, filename: str | None) -> AsyncIterator[Upload]:
    """The file is fetched whole first: Memos must be told its size, and a failed upload is sent again."""
    url = url.strip().removeprefix("<").removesuffix(">")
    if not re.match(r"(?i)https?://[^/]", url):
        raise Refused("`url` must start with http:// or https://. For a local file, use `file_path`.")
    limit = min(URL_BYTES, (await session.api.limits()).upload or URL_BYTES)
    with transfer.scratch_file() as file:
        with transfer.deadline(transfer.FOREIGN_SECONDS, "The file did not arrive"):
            async with session.api.fetch(url) as download:
                transfer.check_size(download.size or 0, limit)
                await transfer.receive(download.chunks, file, limit)

        @contextmanager
        def rewound() -> Iterator[Readable]:
            file.seek(0)
            yield file

        stated = re.match(_MEDIA_TYPE, download.type.lower(), re.ASCII)
        type = stated[0] if stated and stated[0] != UNKNOWN_TYPE else None
        name = filename or memos_name(download.filename)
        if type == "text/html" and type_of(name) not in (None, type):
            raise Refused(
                f"That address gave a web page, not {quote(name)}. It may need a sign-in: use a direct link."
            )
        if type and not filename and "." not in name:
            name += extension_of(type)
        yield await _upload(session, name, type, file.tell(), rewound)


async def _upload(
    session: Session,
    filename: str,
    type: str | None,
    size: int,
    open: Callable[[], AbstractContextManager[Readable]],
) -> Upload:
    """`type` counts only if the name does not tell."""
    name = memos_name(filename)
    if name != filename:
        session.writes.ledger.notices.append(f"Memos does not take the name {quote(filename)} as it is.")
    # Memos itself would say so only after it has been sent every byte.
    if (limit := (await session.api.limits()).upload) and size > limit:
        raise Refused(f"{quote(name)} has {size:,} bytes; this Memos takes files of up to {limit:,}.")
    return Upload(filename=name, type=type_of(name) or type or UNKNOWN_TYPE, size=size, open=open)


def _decoded(encoded: str) -> tuple[bytes, str | None]:
    """The bytes, and the type if a data: address states one."""
    text, type = encoded.strip().strip('"'), None
    if prefix := re.match(rf"(?i)data:({_MEDIA_TYPE})?([^,]{{0,200}}),", text, re.ASCII):
        text, type = text[prefix.end() :], prefix[1] and prefix[1].lower()
        if "base64" not in prefix[2].lower():
            return unquote_to_bytes(text), type
    letters = text.encode().translate(bytes.maketrans(b"-_", b"+/"), b" \t\r\n").rstrip(b"=")
    padded = letters + b"=" * (-len(letters) % 4)
    # Words would decode too. An encoder leaves spare bits zero, and spaces only between groups.
    if letters and all(len(word) % 4 == 0 for line in text.splitlines() for word in line.split()[:-1]):
        with suppress(binascii.Error):
            data = binascii.a2b_base64(padded, strict_mode=True)
            if binascii.b2a_base64(data, newline=False) == padded:
                return data, type
    raise Refused(
        "`base64` is not valid base64: it is cut short, or holds other characters. "
        "Send it whole, or send plain text as `text`."
    )
