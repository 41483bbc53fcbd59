"""Opens photos as people save them."""

import re
from pathlib import Path

import cv2
import numpy as np
import pi_heif

from pigstation import MAX_PHOTO_PIXELS
from pigstation.languages.text import gettext
from pigstation.vision.images.geometry import Image, shrink

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".heic", ".heif", ".png", ".webp", ".bmp", ".tif", ".tiff"}
)

_PADDING = bytes(32)
"""A JPEG's decoder reads a little past the last pixel, where cheap cameras put no end marker."""
_TOO_LARGE = gettext(
    "The photo is over {number} megapixels. Make it smaller.", number=MAX_PHOTO_PIXELS // 10**6
)


class UnreadableFile(Exception):
    """A photo or video cannot be read. Its text says why, for a person."""


def load_photo(path: Path) -> Image:
    """The photo, upright."""
    try:
        return decode_photo(path.read_bytes())
    except OSError as error:
        raise UnreadableFile(error.strerror) from error


def decode_photo(data: bytes) -> Image:
    """The photo, upright. One that is cut short is refused."""
    if pi_heif.is_supported(data):
        return _decode_heic(data)
    try:
        picture: Image | None = cv2.imdecode(
            np.frombuffer(data + _PADDING, np.uint8), cv2.IMREAD_COLOR
        )
    except cv2.error as error:
        raise UnreadableFile(_TOO_LARGE) from error
    if picture is None:
        raise UnreadableFile(
            gettext("This is not a JPEG, HEIC, PNG or WebP picture, or it is damaged.")
        )
    return picture


def _decode_heic(data: bytes) -> Image:
    try:
        photo = pi_heif.open_heif(data)
        if photo.size[0] * photo.size[1] > MAX_PHOTO_PIXELS:
            raise UnreadableFile(_TOO_LARGE)
        pixels = np.asarray(photo)
    except (ValueError, EOFError, SyntaxError, RuntimeError, OSError) as error:
        raise UnreadableFile(gettext("This HEIC picture is damaged.")) from error
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR if pixels.ndim == 2 else cv2.COLOR_RGB2BGR)


def jpeg(picture: Image, long_side: int = 800) -> bytes:
    quality = cv2.IMWRITE_JPEG_QUALITY, 88
    return cv2.imencode(".jpg", shrink(picture, long_side), quality)[1].tobytes()


def photos_in(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10."""
    paths = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
    ]
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name))
