"""Proposes where pigs are, in a picture of any size."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from pigstation.vision.geometry import Box, Image, shrink
from pigstation.vision.runtime import Model, sigmoid

STRIDE = 8

# The model knows pigs of 12 to 75 pixels. Copies of the picture with these long sides let it
# find any from 1/40 of the picture to all of it, with overlap.
_LONG_SIDES = (512, 192, 80)
_LEAST_SCORE = 0.2
"""Low, because the pose model takes a closer look at every proposal."""
_MOST_PROPOSALS = 6


class Finder:
    def __init__(self, path: Path) -> None:
        self._model = Model(path)

    def propose(self, picture: Image) -> list[Box]:
        """Squares around what may be pigs, likeliest first."""
        found: list[tuple[float, Box]] = []
        small = picture
        for long_side in _LONG_SIDES:
            small = shrink(small, long_side)
            factor = max(picture.shape[:2]) / max(small.shape[:2])
            found += [(score, box.scaled(factor)) for score, box in self._peaks(small)]
        kept: list[Box] = []
        for _, box in sorted(found, reverse=True):
            if all(box.overlap(other) < 0.5 for other in kept):
                kept.append(box)
                if len(kept) == _MOST_PROPOSALS:
                    break
        return kept

    def _peaks(self, picture: Image) -> Iterator[tuple[float, Box]]:
        below, beside = (-length % (2 * STRIDE) for length in picture.shape[:2])
        padded = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        logits, across, down, size = self._model(padded[None])[0][0]
        scores = sigmoid(logits)
        peaks = (logits == cv2.dilate(logits, np.ones((3, 3)))) & (scores > _LEAST_SCORE)
        for row, column in np.argwhere(peaks):
            x = (column + 0.5 + across[row, column]) * STRIDE
            y = (row + 0.5 + down[row, column]) * STRIDE
            box = Box.square(float(x), float(y), float(32 * np.exp(size[row, column])))
            yield float(scores[row, column]), box
