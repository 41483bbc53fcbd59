"""Watches a small grey frame for motion, at almost no cost."""

import cv2
import numpy as np

from pigstation.vision.images.geometry import Image

_LEVEL = 110
_CHANGE = 9
"""Grey levels. Above a webcam's noise once shrunk and blurred, below a pale pig on pale wood."""
_MIN_PIXELS = 4
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def levelled(thumbnail: Image) -> Image:
    """The thumbnail at a standard brightness, so that flicker and auto-exposure are not motion."""
    gain = min(_LEVEL / max(cv2.mean(thumbnail)[0], 1), 2.0)
    return cv2.convertScaleAbs(cv2.blur(thumbnail, (3, 3)), alpha=gain)


def changed(before: Image, after: Image) -> Image:
    """Where two levelled thumbnails differ by more than a tremor of the camera would do."""
    # A pale hand raises the mean, so levelling has darkened all the rest.
    gain = np.median((before[::8, ::8] + 0.5) / (after[::8, ::8] + 0.5))
    after = cv2.convertScaleAbs(after, alpha=float(np.clip(gain, 0.7, 1.4)))
    tremor = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, _NEIGHBOURS) // 4
    mask: Image = cv2.subtract(cv2.absdiff(before, after), tremor) > _CHANGE
    return mask


class Gate:
    def __init__(self, time: float, view: Image) -> None:
        self._anchor = view
        self.last_motion = time

    def sees_motion(self, time: float, view: Image) -> bool:
        """The comparison is with the last frame that moved, so a slow creep adds up and counts."""
        if moved := bool(np.count_nonzero(changed(self._anchor, view)) >= _MIN_PIXELS):
            self._anchor, self.last_motion = view, time
        return moved
