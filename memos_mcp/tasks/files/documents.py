"""A page of text from a text file or a PDF. This is CPU work: call it in a thread."""

import io
import time
from collections.abc import Mapping
from typing import IO, TYPE_CHECKING

from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.text.quoting import head

if TYPE_CHECKING:
    from pypdf import PageObject, PdfReader

PAGE_BYTES = 9000
MAX_PAGES = 2000
PDF_SECONDS = 30

# In a PDF an offset is a page times this, plus a character, so that going on reads no earlier page again.
_PAGE_STRIDE = 1_000_000
# Of one page's drawing commands, which are parsed in one go, at about a second a megabyte.
_DRAWING_BYTES = 10_000_000
# What the heading and the fence of a page take.
_PAGE_OVERHEAD = 30
_CHUNK = 2**18


class PastTheEnd(Refused):
    def __init__(self, offset: int) -> None:
        super().__init__(f"`offset` {offset:,} is not in this file. Send the one a result gave, or none.")


@frozen(kw_only=True)
class Text:
    text: str
    offset: int
    length: int

    @property
    def next_offset(self) -> int | None:
        end = self.offset + len(self.text)
        return end if end < self.length else None


@frozen(kw_only=True)
class Pages:
    # By page number. The first and the last may be partial.
    texts: Mapping[int, str]
    total: int
    next_offset: int | None


def text_page(file: IO[bytes], offset: int) -> Text:
    """`offset` counts characters, with any line end as one."""
    file.seek(0)
    text, length = "", 0
    not_text = Refused("It is not UTF-8 text. If it is text, save it as UTF-8 and upload it again.")
    with io.TextIOWrapper(file, encoding="utf-8-sig") as reader:
        try:
            while chunk := reader.read(_CHUNK):
                if "\0" in chunk:
                    raise not_text
                text += chunk[max(0, offset - length) :][: PAGE_BYTES - len(text)]
                length += len(chunk)
        except UnicodeDecodeError:
            raise not_text from None
    if offset and offset >= length:
        raise PastTheEnd(offset)
    return Text(text=head(text, PAGE_BYTES), offset=offset, length=length)


def pdf_pages(file: IO[bytes], offset: int) -> Pages:
    import pypdf

    try:
        return _pages(pypdf.PdfReader(file), offset)
    except Refused:
        raise
    except pypdf.errors.FileNotDecryptedError:
        raise Refused("The PDF is encrypted: it cannot be read without its password.") from None
    except Exception as error:  # on a damaged file, pypdf raises errors of many kinds
        raise Refused("The PDF is damaged, so its text cannot be read.") from error


def _pages(reader: "PdfReader", offset: int) -> Pages:
    # Counting the pages reads each one, so the file's own word is asked first.
    stated = reader.root_object["/Pages"].get("/Count")  # type: ignore[attr-defined]
    total = stated if isinstance(stated, int) and stated > MAX_PAGES else len(reader.pages)
    if total > MAX_PAGES:
        raise Refused(f"The PDF has {total:,} pages; the limit is {MAX_PAGES:,}.")
    first, start = divmod(offset, _PAGE_STRIDE)
    if offset and first >= total:
        raise PastTheEnd(offset)
    texts: dict[int, str] = {}
    room, end = PAGE_BYTES, time.monotonic() + PDF_SECONDS
    for index in range(first, total):
        try:
            rest = _text_of(reader.pages[index], index + 1, end)[start:]
        except Refused:
            if not texts:
                raise
            # What was read is worth having; the next call meets this page afresh.
            return Pages(texts=texts, total=total, next_offset=index * _PAGE_STRIDE)
        if start and not rest:
            raise PastTheEnd(offset)
        part = head(rest, room)
        if part or not rest:
            texts[index + 1] = part
        if part != rest:
            return Pages(texts=texts, total=total, next_offset=index * _PAGE_STRIDE + start + len(part))
        room, start = max(0, room - len(part.encode()) - _PAGE_OVERHEAD * bool(part)), 0
    return Pages(texts=texts, total=total, next_offset=None)


def _text_of(page: "PageObject", number: int, end: float) -> str:
    too_complex = Refused(
        f"Page {number} of the PDF is too complex to read. The next one is at offset: {number * _PAGE_STRIDE}"
    )

    def keep_time(*_: object) -> None:
        if time.monotonic() > end:
            raise too_complex

    contents = page.get_contents()
    if contents is not None and len(contents.get_data()) > _DRAWING_BYTES:
        raise too_complex
    text = page.extract_text(visitor_operand_before=keep_time)
    # pypdf skips a drawing that raises, so the alarm may have gone unheard.
    keep_time()
    if len(text) >= _PAGE_STRIDE:
        raise too_complex
    return text.strip().encode(errors="replace").decode()
