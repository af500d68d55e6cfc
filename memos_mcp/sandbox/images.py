"""What Memos does to pictures."""

import io

from PIL import Image, ImageOps

THUMBNAIL_PIXELS = 600
MAX_PIXELS = 50_000_000


def _as_jpeg(data: bytes, *, thumbnail: bool) -> bytes | None:
    try:
        with Image.open(io.BytesIO(data)) as image:
            if image.width * image.height > MAX_PIXELS or (thumbnail and image.info.get("icc_profile")):
                return None
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, Image.DecompressionBombError):
        return None
    if thumbnail:
        upright.thumbnail((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS))
    encoded = io.BytesIO()
    upright.save(encoded, "JPEG", quality=95)
    return encoded.getvalue()


def as_stored(data: bytes, media_type: str) -> bytes:
    """Photos are encoded again to drop their EXIF, so the bytes read back are not those sent."""
    return (media_type in ("image/jpeg", "image/tiff") and _as_jpeg(data, thumbnail=False)) or data


def thumbnail(data: bytes, media_type: str) -> bytes | None:
    """None where Memos sends the original instead."""
    return _as_jpeg(data, thumbnail=True) if media_type in ("image/png", "image/jpeg") else None
