"""Judges whether there is light enough to see by."""

import numpy as np

from pigstation.vision.images.geometry import Image, shrink

DARKEST = 35
"""The brightest things in a usable picture reach this level, out of 255."""


def is_too_dark(picture: Image) -> bool:
    return bool(np.percentile(shrink(picture, 128).max(axis=2), 99.5) < DARKEST)
