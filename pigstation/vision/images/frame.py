"""One frame from a camera or a recording."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2

from pigstation.vision.images.geometry import Image, shrink

THUMBNAIL_PIXELS = 320
"""The long side of the small copy in which pigs are followed. A station's pig spans 10 to 18."""
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True)
class Frame:
    """A small copy that is always at hand, and the full picture on demand."""

    time: float
    """Seconds, on the camera's own clock."""
    thumbnail: Image
    picture: Callable[[], Image]
    """The full picture, which can be costly to fetch. Only valid until the next frame."""

    @classmethod
    def of(cls, time: float, picture: Image) -> "Frame":
        return cls(time, shrink(picture, THUMBNAIL_PIXELS), lambda: picture)

    def mirrored(self) -> "Frame":
        return Frame(self.time, cv2.flip(self.thumbnail, 1), lambda: cv2.flip(self.picture(), 1))

    def turned(self, degrees: int) -> "Frame":
        """Clockwise, by a multiple of 90 degrees."""
        if (turn := _TURNS.get(degrees % 360)) is None:
            return self
        thumbnail = cv2.rotate(self.thumbnail, turn)
        return Frame(self.time, thumbnail, lambda: cv2.rotate(self.picture(), turn))
