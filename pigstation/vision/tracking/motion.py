"""Watches for motion at almost no cost, and notices when a camera repeats a frame."""

import cv2
import numpy as np

from pigstation.vision.images.geometry import Image

_LEVEL = 110
_MAX_GAIN = 2.0
_MIN_CHANGE = 9
"""Grey levels. Above a webcam's noise once shrunk and blurred, below a pale pig on pale wood."""
_MIN_PIXELS = 4
_MAX_FLICKER = 1.3
"""A change of brightness by more than this factor is a change of light, and counts as motion."""
_MAX_REPEAT_DIFFERENCE = 5
"""Grey levels. Compression makes a repeated frame differ a little from the one that it repeats."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class MotionGate:
    """Compares each frame with the last one that moved, so that a slow creep adds up and counts."""

    def __init__(self, time: float, view: Image) -> None:
        self._previous = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)
        self._moves = 0
        self._anchor_at(time, cv2.blur(self._previous, (3, 3)))
        self.is_repeat = False
        """Whether the latest frame was the one before it, over again."""
        self.has_turned = False
        """Whether the latest motion was the whole picture turning half round."""
        self._repeats = self._noisy_stills = 0.0

    @property
    def is_noiseless(self) -> bool:
        """Whether this camera's frames of a still table are alike anyway, as drawn ones are."""
        return self._repeats > 2 * self._noisy_stills

    def sees_motion(self, time: float, view: Image) -> bool:
        grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)
        self.is_repeat = cv2.norm(grey, self._previous, cv2.NORM_INF) <= _MAX_REPEAT_DIFFERENCE
        self._previous, soft = grey, cv2.blur(grey, (3, 3))
        if moved := self._differs(soft):
            self.has_turned = _is_turned(self._anchor, soft)
            self._anchor_at(time, soft)
            self.is_repeat = False
        elif not self.is_repeat or self._moves < 3:
            # Repeats that follow a run of motion may be a stall, so they say nothing of the camera.
            self._moves = 0
            self._repeats = 0.95 * self._repeats + self.is_repeat
            self._noisy_stills = 0.95 * self._noisy_stills + (not self.is_repeat)
        return moved

    def _anchor_at(self, time: float, soft: Image) -> None:
        self.last_motion, self._anchor, self._rows = time, soft, _row_levels(soft)
        self._moves += 1
        # A dim picture shows smaller changes, and a tremor of the camera changes every edge.
        gain = min(_LEVEL / float(self._rows.mean()), _MAX_GAIN)
        edges = cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, _NEIGHBOURS)
        self._tolerance = cv2.convertScaleAbs(edges, alpha=0.25, beta=_MIN_CHANGE / gain)

    def _differs(self, soft: Image) -> bool:
        # Each row is levelled by itself, because a flickering lamp draws bands across the picture.
        gains = self._rows / _row_levels(soft)
        if not 1 / _MAX_FLICKER < gains.mean() < _MAX_FLICKER:
            return True
        scales = cv2.repeat(cv2.convertScaleAbs(gains, alpha=128), 1, soft.shape[1])
        levelled = cv2.multiply(soft, scales, scale=1 / 128)
        difference = cv2.absdiff(self._anchor, levelled)
        return cv2.countNonZero(cv2.subtract(difference, self._tolerance)) >= _MIN_PIXELS


def _is_turned(before: Image, after: Image) -> bool:
    if cv2.norm(turned := cv2.flip(before, -1), after) >= cv2.norm(before, after):
        return False
    # A lamp's bands look much the same upside down, so each row's level is taken out.
    misfits = (after.astype(np.float32) - each for each in (before, turned))
    as_it_is, if_turned = (np.var(misfit, axis=1).mean() for misfit in misfits)
    return bool(if_turned < 0.25 * as_it_is)


def _row_levels(grey: Image) -> Image:
    levels: Image = grey[:, ::4].mean(axis=1, keepdims=True, dtype=np.float32) + 1
    return levels
