"""Measures how well a pig is in focus."""

import statistics

import cv2
import numpy as np

from pigstation.vision.recognition.pose import Look

MAX_BLUR = 2.4
"""The pose model was not trained on pigs that are softer than this."""
SOFT = 1.8
"""From here on, blur is the likely cause of any doubt about a pig."""
_FINE, _COARSE = 0.8, 2.5
_ADD_CHANNELS, _NEIGHBOURS = np.ones((1, 3), np.float32), np.ones((3, 3), np.uint8)


def blur_of(look: Look) -> float:
    """How soft a pig's outline is, as a Gaussian's sigma in pixels of its crop.

    Further blur flattens a sharp edge far more than a soft one, whatever its contrast.
    """
    side = len(look.crop)
    points = ((look.outline - look.window[:2]) * side / look.window.size).astype(int)
    columns, rows = np.clip(points, 0, side - 1).T
    crop, steepness = look.crop.astype(np.float32), []
    for sigma in (_FINE, _COARSE):
        soft = cv2.GaussianBlur(crop, (2 * round(2.5 * sigma) + 1,) * 2, sigma)
        across, down = cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1)
        slope = cv2.transform(across * across + down * down, _ADD_CHANNELS)
        steepness.append(cv2.dilate(slope, _NEIGHBOURS)[rows, columns] + 1e-3)
    ratio = max(statistics.median((steepness[0] / steepness[1]).tolist()), 1.01)
    return float(np.sqrt(max(0, (_COARSE**2 - ratio * _FINE**2) / (ratio - 1))))
