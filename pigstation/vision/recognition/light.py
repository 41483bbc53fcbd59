"""Measures how a pig is lit, inside its outline, so that the mat does not affect the result."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from pigstation.vision.images.quality import DARKEST
from pigstation.vision.recognition.pose import Look

_CLIPPED = 250
WASHED_OUT_SHARE = 0.5
DIM_LEVEL = 2 * DARKEST


class Brightness(NamedTuple):
    """How bright a pig is, by each pixel's brightest channel, which is the first to clip."""

    clipped: float
    """The share of the pig that is as bright as the picture can show."""
    level: float
    """The level of its bright parts, out of 255."""


def light_on(look: Look) -> Brightness:
    side = len(look.crop)
    points = ((look.outline - look.window[:2]) * side / look.window.size).astype(np.int32)
    inside = cv2.fillPoly(np.zeros((side, side), np.uint8), [points], (1,)).astype(bool)
    levels = np.sort(reduce(np.maximum, cv2.split(look.crop))[inside], kind="stable")
    return Brightness(float((levels >= _CLIPPED).mean()), float(levels[int(0.9 * len(levels))]))
