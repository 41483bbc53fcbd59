"""Recognises a pig where it lay, whatever a shadow or a lamp has done to it since."""

import cv2
import numpy as np

from pigstation.vision.images.geometry import Box, Image, shrink

ABSENT, RECOGNISABLE, ALIKE, STILL = 0.5, 0.6, 0.72, 0.9
"""Likenesses."""

_PIG_CELLS, _SEARCH_CELLS, _SIDE = 16, 2, 28
_LOGS = np.log(np.arange(256, dtype=np.float32) + 12)
_NOISE = 0.014
"""Detail as faint as this, in the logarithm of brightness, is not evidence of a difference."""
_FAVOUR_COLOUR = 1.5 * np.eye(3) - 0.25
"""The edge of a shadow changes brightness but hardly colour, so colour counts double."""
_AROUND = np.ones((12, 12), bool)
_AROUND[3:-3, 3:-3] = False


def _windows() -> Image:
    """For each shift that is searched, where the pig's cells are in a flattened patch."""
    margin = (_SIDE - _PIG_CELLS) // 2 - _SEARCH_CELLS
    places = np.arange(_SIDE * _SIDE * 3).reshape(_SIDE, _SIDE, 3)[margin:-margin, margin:-margin]
    shape = _PIG_CELLS, _PIG_CELLS, 3
    return np.lib.stride_tricks.sliding_window_view(places, shape).reshape(-1, np.prod(shape))


_WINDOWS = _windows()


def _logs_around(view: Image, box: Box, span: float, cells: int) -> Image:
    side = max(4, round(box.size * span))
    x, y = box.centre
    height, width = view.shape[:2]
    centre = min(max(x - 0.5, 0), width - 1), min(max(y - 0.5, 0), height - 1)
    patch = shrink(cv2.getRectSubPix(view, (side, side), centre), cells)
    return cv2.LUT(cv2.resize(patch, (cells, cells)), _LOGS)


def _detail(view: Image, box: Box) -> Image:
    """The pig and a margin. Light multiplies, so it drops out of differences of logarithms."""
    logs = _logs_around(view, box, _SIDE / _PIG_CELLS, _SIDE)
    detail = cv2.subtract(cv2.blur(logs, (3, 3)), cv2.blur(logs, (9, 9)))
    return cv2.transform(detail, _FAVOUR_COLOUR)


class Appearance:
    """How a pig looked at one place, in one small frame."""

    def __init__(self, view: Image, box: Box) -> None:
        self.box, self.view = box, view
        margin = (_SIDE - _PIG_CELLS) // 2
        self._detail = _detail(view, box)[margin:-margin, margin:-margin].copy()
        self._energy = cv2.norm(self._detail, cv2.NORM_L2SQR)

    def likeness(self, view: Image, box: Box | None = None) -> float:
        """1 if `view` shows the same thing at `box`, and about 0 if it shows another or nothing.

        The default box is where the pig was. It may have drifted by an eighth of its length.
        """
        shifted = _detail(view, box or self.box).ravel().take(_WINDOWS)
        products = shifted @ self._detail.ravel()
        energies = np.einsum("ij,ij->i", shifted, shifted) + self._energy
        noise = _NOISE**2 * self._detail.size
        return float(((2 * products + noise) / (energies + noise)).max())

    def has_same_surroundings(self, view: Image) -> bool:
        """Whether the table around the pig is in plain view, in much the same light."""
        then, now = (_logs_around(each, self.box, 2.6, 12) for each in (self.view, view))
        change = (now - then)[_AROUND]
        alike = (np.abs(change.mean(axis=1)) < 0.35) & (np.ptp(change, axis=1) < 0.2)
        return bool(alike.mean() > 0.65)
