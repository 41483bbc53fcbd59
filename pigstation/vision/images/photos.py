"""Opens photos as people save them."""

import re
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from pigstation.vision.images.geometry import Image

MAX_PIXELS = 80_000_000
PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"})

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


class UnreadableFile(Exception):
    """Its text says why, for a person."""


def load_photo(path: Path) -> Image:
    """The photo, upright."""
    try:
        with path.open("rb") as file:
            return decode_photo(file)
    except OSError as error:
        raise UnreadableFile(error.strerror) from error


def decode_photo(file: IO[bytes], long_side: int | None = None) -> Image:
    """With `long_side`, a larger photo is shrunk as it is read, which saves much memory."""
    if file.read(12)[4:] in (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypmsf1", b"ftyphevc"):
        raise UnreadableFile("This is a HEIC photo. Save or export it as a JPEG.")
    too_large = UnreadableFile(f"The photo is over {MAX_PIXELS // 10**6} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(file, formats=_FORMATS) as photo:
            if photo.width * photo.height > MAX_PIXELS:
                raise too_large
            if long_side and not photo.mode.startswith("I"):
                photo.thumbnail((long_side, long_side), reducing_gap=1.0)
            upright = ImageOps.exif_transpose(photo)
    except Pillow.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise UnreadableFile("This is not a JPEG, PNG or WebP picture.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise UnreadableFile(f"The picture is damaged: {error}") from error
    if upright.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white.
        upright = Pillow.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    if upright.has_transparency_data:
        paper = Pillow.new("RGBA", upright.size, "white")
        upright = Pillow.alpha_composite(paper, upright.convert("RGBA"))
    return cv2.cvtColor(np.asarray(upright.convert("RGB")), cv2.COLOR_RGB2BGR)


def photos_in(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10."""
    paths = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
    ]
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name))
