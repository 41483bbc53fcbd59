"""Tells one view of a table from another, whatever the light and wherever the pigs lie."""

import cv2
import numpy as np

from pigstation.vision.images.geometry import Image, shrink

SKETCH_SHAPE = 36, 64
_STRUCTURE = 0.05
"""A patch this much brighter or darker than those around it is part of the scene."""


def sketch(picture: Image) -> Image:
    """A tiny grey copy, without anything as small as a pig."""
    grey = cv2.cvtColor(shrink(picture, 256), cv2.COLOR_BGR2GRAY)
    return cv2.medianBlur(cv2.resize(grey, SKETCH_SHAPE[::-1], interpolation=cv2.INTER_AREA), 5)


def _detail(tiny: Image) -> Image:
    levels = np.log(tiny.astype(np.float32) + 20)
    detail: Image = levels - cv2.GaussianBlur(levels, (0, 0), 6)
    return detail


def differ_much(first: Image, second: Image) -> bool:
    """Whether two sketches are of different scenes. Two plain mats look the same."""
    return bool(np.mean(np.abs(_detail(first) - _detail(second)) > _STRUCTURE) > 0.35)
