"""Lays cut-out pictures on a scene, with motion blur and soft shadows.

A cut-out is 8-bit BGRA, with its colours already multiplied by its opacity. A placement is the
2 by 3 matrix that takes its pixels to the scene's.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from pigstation.vision.images.geometry import Box, Image, bounds

Point = tuple[float, float]

_LEVELS = np.repeat(np.arange(256.0), 3).reshape(256, 1, 3)


class Patch(NamedTuple):
    """A cut-out after it has been placed."""

    window: tuple[slice, slice]
    """The rows and columns of the scene that it covers."""
    pixels: Image


def placement(anchor: Point, at: Point, turn: float, scale: float) -> Image:
    """Brings the cut-out's point `anchor` to `at`, turned anticlockwise by `turn` degrees."""
    matrix: Image = cv2.getRotationMatrix2D((float(anchor[0]), float(anchor[1])), turn, scale)
    matrix[:, 2] += np.subtract(at, anchor)
    return matrix


def warp(picture: Image, matrix: Image, size: tuple[int, int], border: int = 0) -> Image:
    """An affine warp that does not alias where it shrinks."""
    while math.hypot(matrix[0, 0], matrix[0, 1]) < 0.6:
        height, width = (length // 2 for length in picture.shape[:2])
        picture = cv2.resize(picture[: 2 * height, : 2 * width], (width, height))
        matrix = matrix @ np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])
    return cv2.warpAffine(picture, matrix, size, borderMode=border)


def place(
    cut_out: Image, matrix: Image, scene: Image, *, smear: Point = (0, 0), margin: float = 0
) -> Patch | None:
    """`smear` is how far it moves while the shutter is open. None if it is out of view."""
    height, width = cut_out.shape[:2]
    corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]) @ matrix.T
    margin += math.hypot(*smear) / 2 + 1
    x0, y0, x1, y1 = Box.around(corners)
    seen = Box(x0 - margin, y0 - margin, x1 + margin, y1 + margin).within(bounds(scene))
    left, top, right, bottom = map(int, seen)
    if right <= left or bottom <= top:
        return None
    pixels = warp(cut_out, matrix - [[0, 0, left], [0, 0, top]], (right - left, bottom - top))
    return Patch(np.s_[top:bottom, left:right], _smeared(pixels, smear))


def _smeared(pixels: Image, smear: Point) -> Image:
    across, down = (round(length / 2) for length in smear)
    if not (across or down):
        return pixels
    # Each pass averages two shifted copies, and so doubles the length of the streak.
    passes = math.ceil(math.log2(math.hypot(*smear)))
    size = pixels.shape[1], pixels.shape[0]
    rows, columns = abs(down), abs(across)
    padded: Image = cv2.copyMakeBorder(pixels, rows, rows, columns, columns, cv2.BORDER_REPLICATE)
    for number in range(passes):
        x, y = (round(length / 2**number) for length in (across, down))
        padded = cv2.addWeighted(padded, 0.5, np.roll(padded, (y, x), (0, 1)), 0.5, 0)
    left, top = columns + across, rows + down
    return padded[top : top + size[1], left : left + size[0]]


def paste(scene: Image, patch: Patch | None) -> None:
    if patch:
        clear = cv2.cvtColor(255 - patch.pixels[..., 3], cv2.COLOR_GRAY2BGR)
        behind = cv2.multiply(scene[patch.window], clear, scale=1 / 255)
        scene[patch.window] = cv2.add(behind, cv2.cvtColor(patch.pixels, cv2.COLOR_BGRA2BGR))


def cast_shadow(
    scene: Image, cut_out: Image, matrix: Image, *, softness: float, darkness: Image | float
) -> None:
    """`softness` is in pixels. `darkness` is the share of light lost, of all or of each colour."""
    if not (patch := place(cv2.extractChannel(cut_out, 3), matrix, scene, margin=2 * softness)):
        return
    width = (2 * round(softness) + 1,) * 2
    shade = cv2.cvtColor(cv2.blur(cv2.blur(patch.pixels, width), width), cv2.COLOR_GRAY2BGR)
    light = cv2.LUT(shade, cv2.convertScaleAbs(255 - _LEVELS * darkness))
    scene[patch.window] = cv2.multiply(scene[patch.window], light, scale=1 / 255)


def premultiplied(colours: Image, opacity: Image) -> Image:
    """A cut-out, from a picture and its 8-bit opacity."""
    faded = cv2.multiply(colours, cv2.cvtColor(opacity, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    return np.dstack([faded, opacity])
