"""How a fixed camera looks at its mat."""

import math
from dataclasses import dataclass

import numpy as np

from pigstation.vision.images.geometry import Box, Image

Lean = tuple[float, float]
"""The table's up as the picture shows it at one spot: (0, 0) straight under the camera."""

WHOLE = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class Viewpoint:
    """The default is a lone photo, or a camera that has not been set up."""

    mat: Box = WHOLE
    """The part of the frame to watch, in fractions of its width and height."""
    tilt: float | None = None
    """Degrees off vertical, positive when the top of the picture is the far side."""
    field_of_view: float = 66
    """Degrees, along the longer side of the whole frame."""
    tilt_direction: float = 0
    """Degrees clockwise from the top of the picture to the side that a positive tilt makes far."""

    def on_mat(self, frame: Image) -> Image:
        height, width = frame.shape[:2]
        x0, y0, x1, y1 = self.mat
        return frame[
            int(y0 * height) : math.ceil(y1 * height), int(x0 * width) : math.ceil(x1 * width)
        ]

    def ray_through(self, point: tuple[float, float], picture: Box) -> tuple[float, float, float]:
        """From the lens, for a pixel of a picture of the mat: right, down and forward."""
        x0, y0, x1, y1 = self.mat
        width, height = picture.x1 / (x1 - x0), picture.y1 / (y1 - y0)
        focal = max(width, height) / 2 / math.tan(math.radians(self.field_of_view / 2))
        return point[0] + (x0 - 0.5) * width, point[1] + (y0 - 0.5) * height, focal

    def lean_at(self, point: tuple[float, float], picture: Box) -> Lean | None:
        """For a pixel of a picture of the mat.

        >>> [round(part, 2) for part in Viewpoint(tilt=0).lean_at((160, 45), Box(0, 0, 160, 90))]
        [0.54, 0.0]
        """
        if self.tilt is None:
            return None
        slope, direction = math.sin(math.radians(self.tilt)), math.radians(self.tilt_direction)
        up = slope * math.sin(direction), -slope * math.cos(direction)
        x, y = lean_along(*up, *self.ray_through(point, picture))
        return float(x), float(y)


_Numbers = float | Image


def lean_along(
    up_x: _Numbers, up_y: _Numbers, right: _Numbers, down: _Numbers, forward: float
) -> tuple[Image, Image]:
    """The table's up, as a camera would see it after turning the shortest way to face a ray."""
    length = np.sqrt(right**2 + down**2 + forward**2)
    x, y, z = right / length, down / length, forward / length
    shift = (x * up_x + y * up_y) / (1 + z) - np.sqrt(1 - up_x**2 - up_y**2)
    return up_x - shift * x, up_y - shift * y
