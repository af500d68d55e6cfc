import base64
import io
import random
import re
import struct
import zlib

import httpx
import pytest
from PIL import Image, ImageCms

from tests.support.agent import value
from tests.support.files import image, is_download, pdf

one_release = pytest.mark.releases("0.30", "dev")


async def shown(agent, file, **arguments):
    result = await agent.result("read_attachment", attachment=file, **arguments)
    assert not result.is_error, result.content[0].text
    text, block = result.content
    picture = Image.open(io.BytesIO(base64.b64decode(block.data)))
    assert block.mime_type == Image.MIME[picture.format]
    assert picture.format in ("JPEG", "PNG", "GIF", "WEBP")
    assert len(block.data) < 5_000_000
    assert f"{picture.width}×{picture.height}" in text.text
    return picture


def noise(size, format, **options):
    buffer = io.BytesIO()
    pixels = random.Random(1).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, pixels).save(buffer, format, **options)
    return buffer.getvalue()


def fenced(text):
    return [body for _, body in re.findall(r"^(`{3,})\n(.*?)\n\1$", text, re.DOTALL | re.MULTILINE)]


async def every_page(agent, file):
    pages, offset = [], 0
    while offset is not None:
        pages.append(await agent.call("read_attachment", attachment=file, offset=offset))
        assert len(pages[-1].encode()) < 10_000
        offset = value("offset", pages[-1])
    return pages


async def test_images_are_small_whether_or_not_memos_scales_them(agent, memos):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for name, data in {
        "jpeg": noise((900, 450), "JPEG", quality=95),
        "png": noise((900, 450), "PNG", icc_profile=profile),
        **{name: image((900, 450), name) for name in ("webp", "gif", "bmp", "tiff")},
    }.items():
        file = memos.attach(None, f"a.{name}", data, type=f"image/{name}")
        assert (await shown(agent, file)).size == (600, 300), name
        assert (await shown(agent, file, full_size=True)).size == (900, 450), name


@one_release
async def test_images_look_as_they_should(agent, memos):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert (await shown(agent, memos.attach(None, "a.webp", image(format="WEBP", exif=exif)))).size == (
        20,
        40,
    )
    clear = memos.attach(None, "a.png", image((900, 30), mode="RGBA", color=(0, 0, 0, 0)))
    assert (await shown(agent, clear)).getpixel((0, 0))[3] == 0
    grey = memos.attach(None, "a.png", image((900, 30), mode="I;16", color=0x8000))
    assert (await shown(agent, grey)).getpixel((0, 0)) == (128, 128, 128)
    frames = image(format="GIF", save_all=True, append_images=[Image.new("RGB", (40, 20), "blue")])
    assert (await shown(agent, memos.attach(None, "a.gif", frames))).getpixel((0, 0))[:3] == (255, 0, 0)


@one_release
async def test_full_size_fits_a_result(agent, memos):
    heavy = memos.attach(None, "a.png", noise((1300, 1300), "PNG", compress_level=0))
    assert (await shown(agent, heavy, full_size=True)).size == (1300, 1300)
    wide = memos.attach(None, "a.png", image((16_000, 20)))
    assert (await shown(agent, wide, full_size=True)).size == (8000, 10)


def png_claiming(width, height):
    data = image()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@one_release
@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.png", lambda: png_claiming(9000, 9000), "80,000,000"),
        ("a.png", lambda: png_claiming(60_000, 60_000), "80,000,000"),
        ("a.png", lambda: noise((50, 50), "PNG")[:3000], "damaged"),
        ("a.pdf", lambda: pdf("hello")[:200], "damaged"),
        ("a.pdf", lambda: pdf("hello", password="secret"), "encrypted"),
        ("a.pdf", lambda: pdf(*[""] * 2001), "2,001 pages"),
        ("a.pdf", lambda: pdf("a" * 10_000_001), "too complex"),
        ("a.txt", lambda: "预算".encode("gbk"), "not UTF-8"),
        ("a.txt", lambda: "hello".encode("utf-16-le"), "not UTF-8"),
    ],
)
async def test_a_file_that_cannot_be_shown_says_why(agent, memos, name, make, cause):
    file = memos.attach(None, name, make(), type="application/octet-stream")
    text = await agent.error("read_attachment", attachment=file)
    assert cause in text and "download_attachment" in text


@one_release
async def test_a_file_past_the_limit_is_not_fetched(agent, memos):
    file = memos.attach(None, "a.txt", "a")
    huge = memos.json("GET", f"/attachments/{file}") | {"size": str(65 * 2**20)}
    memos.inject(httpx.Response(200, json=huge), when=lambda request: request.url.path.endswith(file))
    assert "64 MiB" in await agent.error("read_attachment", attachment=file)
    assert not any(map(is_download, memos.requests))


async def test_text_is_paged_and_fenced(agent, memos):
    content = "".join(f"```\n# 第{n}行 😀 line\n" for n in range(900))
    saved_on_windows = ("\ufeff" + content).replace("\n", "\r\n")
    for text in (content, saved_on_windows):
        file = memos.attach(None, "a.md", text, type="text/markdown")
        pages = await every_page(agent, file)
        assert len(pages) == 3
        assert "".join(fenced(page)[0] for page in pages) == content
    assert "not in this file" in await agent.error("read_attachment", attachment=file, offset=len(content))


@one_release
@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("a.json", "application/json"),
        ("a.svg", "image/svg+xml"),
        ("a.html", "text/html"),
        ("a.csv", "application/vnd.ms-excel"),
        ("a.conf", "application/octet-stream"),
    ],
)
async def test_text_of_other_types(agent, memos, name, type):
    file = memos.attach(None, name, "<html>hi</html>", type=type)
    assert fenced(await agent.call("read_attachment", attachment=file)) == ["<html>hi</html>"]


@one_release
async def test_a_pdf_is_paged(agent, memos):
    texts = ["first", "", "long " * 3000 + "end", *(f"page {n}" for n in range(300))]
    file = memos.attach(None, "a.pdf", pdf(*texts, password=""))
    pages = await every_page(agent, file)
    assert "".join(body for page in pages for body in fenced(page)) == "".join(texts)
    assert "No text on page 2 of 303" in pages[0]
    for offset in (50, 10**9):
        assert "not in this file" in await agent.error("read_attachment", attachment=file, offset=offset)


async def test_other_files_give_their_metadata(agent, memos):
    memo = memos.add("song")
    text = await agent.call(
        "read_attachment", attachment=memos.attach(memo, "a.mp3", b"ID3", type="audio/mpeg")
    )
    assert '"a.mp3" (audio/mpeg, 3 B)' in text and memo in text
    assert not any(map(is_download, memos.requests))
    assert not fenced(await agent.call("read_attachment", attachment=memos.attach(memo, "a.bin", b"\0\xff")))
