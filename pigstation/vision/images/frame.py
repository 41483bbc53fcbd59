"""One frame from a camera or a recording."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2

from pigstation.vision.images.geometry import Image, shrink

THUMBNAIL_PIXELS = 320
"""The long side of the grey copy that is watched for motion. A station's pig spans 10 to 18."""


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds, on the camera's own clock."""
    thumbnail: Image
    picture: Callable[[], Image]
    """The full picture, which can be costly to fetch. Only valid until the next frame."""

    @classmethod
    def of(cls, time: float, picture: Image) -> "Frame":
        thumbnail = cv2.cvtColor(shrink(picture, THUMBNAIL_PIXELS), cv2.COLOR_BGR2GRAY)
        return cls(time, thumbnail, lambda: picture)
