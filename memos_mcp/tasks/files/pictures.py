"""Turning an image file into one that MCP clients accept. This is CPU work: call it in a thread."""

import io
from typing import IO, TYPE_CHECKING

from attrs import frozen

from memos_mcp.errors import Refused

if TYPE_CHECKING:
    from PIL.Image import Image

SMALL_SIDE = 600
# The most that models' APIs take: 8,000 px a side, and 5 MB once in base64.
LARGEST_SIDE = 8000
RESULT_BYTES = 3_500_000
MAX_PIXELS = 80_000_000

_ACCEPTED = ("JPEG", "PNG", "GIF", "WEBP")
# Named, because some of Pillow's other readers start outside programs.
_READABLE = (*_ACCEPTED, "AVIF", "BMP", "ICO", "TIFF")
_ORIENTATION = 0x0112
# Above so many bytes a pixel, a PNG is a photograph, which JPEG holds in far less.
_DRAWING_BYTES = 1


@frozen(kw_only=True)
class Picture:
    data: bytes
    type: str
    width: int
    height: int
    reduced: bool


def picture(file: IO[bytes], side: int) -> Picture:
    """The image upright, with at most `side` pixels each way. Of an animation, the first frame."""
    from PIL import Image, ImageOps

    too_large = Refused(f"The image has more pixels than the limit of {MAX_PIXELS:,}.")
    size = file.seek(0, io.SEEK_END)
    try:
        with Image.open(file, formats=_READABLE) as image:
            pixels = image.width * image.height
            if pixels > MAX_PIXELS:
                raise too_large
            fits = max(image.size) <= side and size <= RESULT_BYTES
            image.draft(None, (side, side))
            image.load()
            plain = image.mode != "CMYK" and not getattr(image, "is_animated", False)
            if fits and plain and image.format in _ACCEPTED and image.getexif().get(_ORIENTATION, 1) == 1:
                file.seek(0)
                return _made(file.read(), image.format, image, pixels)
            ImageOps.exif_transpose(image, in_place=True)
            return _encoded(_eight_bit(image), side, pixels, lossy=image.format in ("JPEG", "MPO"))
    except Image.DecompressionBombError:
        raise too_large from None
    except Refused:
        raise
    except Exception as error:  # on a damaged file, Pillow's readers raise errors of many kinds
        raise Refused("The image is damaged, or in a format that cannot be shown, such as HEIC.") from error


def _eight_bit(image: "Image") -> "Image":
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _encoded(image: "Image", side: int, pixels: int, *, lossy: bool) -> Picture:
    while True:
        image.thumbnail((side, side))
        if not lossy:
            data = _saved(image, "PNG")
            drawing = len(data) <= max(image.width * image.height * _DRAWING_BYTES, 50_000)
            if len(data) <= RESULT_BYTES and (drawing or image.mode == "RGBA"):
                return _made(data, "PNG", image, pixels)
        if image.mode == "RGB":
            data, lossy = _saved(image, "JPEG"), True
            if len(data) <= RESULT_BYTES:
                return _made(data, "JPEG", image, pixels)
        side = int(max(image.size) * 0.9 * (RESULT_BYTES / len(data)) ** 0.5)


def _saved(image: "Image", format: str) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, format, quality=85, icc_profile=None)
    return buffer.getvalue()


def _made(data: bytes, format: str, image: "Image", pixels: int) -> Picture:
    width, height = image.size
    return Picture(
        data=data, type=f"image/{format.lower()}", width=width, height=height, reduced=width * height < pixels
    )
