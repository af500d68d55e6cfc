"""Small images and PDFs, and ways to look at a folder."""

import io
import re
from urllib.parse import unquote

import yaml
from PIL import Image


def image(size=(40, 20), format="PNG", mode="RGB", color="red", **options):
    buffer = io.BytesIO()
    Image.new(mode, size, color).save(buffer, format, **options)
    return buffer.getvalue()


def pdf(*pages, password=None):
    """Each page is its text, in ASCII without brackets."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page = writer.add_blank_page(600, 800)
        if text:
            page[NameObject("/Resources")] = named(Font=named(F1=font))
            stream = DecodedStreamObject()
            stream.set_data(f"BT /F1 12 Tf 20 700 Td ({text}) Tj ET".encode())
            page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()


def is_download(request):
    return "/file/attachments/" in request.url.path


def state_of(folder):
    """Every file, with all that a write would change."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_ino, path.stat().st_ctime_ns) for path in files}


class Note:
    def __init__(self, path):
        self.path = path
        opening, self.body = path.read_bytes().decode().removeprefix("---\n").split("\n---\n", 1)
        self.fields = yaml.safe_load(opening)

    @property
    def targets(self):
        """The local files that its links lead to."""
        links = re.findall(r"(?:\]\(<?|\]: )(\.\./[^\s)>]+)", self.body)
        return [(self.path.parent / unquote(link)).resolve(strict=True) for link in links]


def notes_in(folder):
    notes = [Note(path) for path in folder.glob("[0-9]*/*.md")]
    by_id = {note.fields["id"]: note for note in notes}
    assert len(by_id) == len(notes), "a memo was written twice"
    return by_id
