"""Finds hands and pigs, in live frames and in still photos alike."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from pigstation.vision.images.geometry import Box, Image, pad, shrink
from pigstation.vision.recognition.runtime import Model, sigmoid

STRIDE = 4
"""The model labels cells of this many pixels a side."""
TYPICAL_PIG = 32
"""The model gives a pig's size as the logarithm of its ratio to this many pixels."""

# The model finds pigs of 10 to 60 pixels best. Copies of a photo with these long sides let it find
# any from 1/40 of the photo to nearly all of it.
_PHOTO_SIDES = (384, 144, 64)
_CLOSE_FRAME_SIDE = 128
"""A copy of a live frame for a camera so close that a pig's hooves can pass for pigs."""
LIKELY_SCORE = 0.38
"""Specks and patterns often score nearly this much, so anything less is only a guess."""
EXPECTED_PIG = 0.2
"""Less is asked of the looks of something that was thrown, or was a pig a moment ago."""
_WHOLE_SCORE = 0.5
_MIN_LOGIT = -1.3
_MAX_CANDIDATES = 10
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LOGS = (80 * np.log1p(np.arange(256) / 12)).round().astype(np.uint8)


class Candidate(NamedTuple):
    """A square around something that may be a pig."""

    score: float
    box: Box
    least_chance: float = 0.65
    """How sure a close look must be, for it to count as a pig. Tracking may know better."""

    @property
    def is_expected(self) -> bool:
        return self.least_chance <= EXPECTED_PIG


class Detections(NamedTuple):
    """What the detector sees in one small picture."""

    pigs: list[Candidate]
    """The likeliest first."""
    hand_logits: Image
    """For each cell: above zero on a hand, an arm or a sleeve that the reference does not show."""


def with_change(picture: Image, reference: Image) -> Image:
    """The model's six channels: a picture, and its ratio to an earlier one of the same table.

    The ratio tells a shadow, which only dims the table, from a hand.
    """
    if reference is picture:
        change: Image = np.full_like(picture, 128)
    else:
        change = cv2.addWeighted(cv2.LUT(picture, _LOGS), 1.6, cv2.LUT(reference, _LOGS), -1.6, 128)
    both: Image = cv2.merge([picture, change])
    return both


class Detector:
    """Runs the detector model. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self._model = Model(path)

    def detect(self, frame: Image, reference: Image, *, may_be_close: bool) -> Detections:
        """For a small frame, and an earlier one of the same table with no hand in it."""
        grid = self._grid(frame, reference)
        wholes = self._large_pigs(frame, reference) if may_be_close else []
        rest = (x for x in _centres(grid) if not any(_is_part_of(x, whole) for whole in wholes))
        return Detections(_best([*wholes, *rest]), grid[4])

    def _large_pigs(self, frame: Image, reference: Image) -> list[Candidate]:
        small, earlier = (shrink(each, _CLOSE_FRAME_SIDE) for each in (frame, reference))
        found = _centres(self._grid(small, earlier), max(frame.shape) / max(small.shape))
        return [x for x in found if x.score >= _WHOLE_SCORE and x.box.size > 1.25 * TYPICAL_PIG]

    def search(self, photo: Image, long_sides: Sequence[int] = _PHOTO_SIDES) -> list[Candidate]:
        """For a still picture of any size. The likeliest come first."""
        found, small = [], _roughly_shrunk(photo, 2 * long_sides[0])
        for long_side in long_sides:
            small = shrink(small, long_side)
            found += _centres(self._grid(small, small), max(photo.shape[:2]) / max(small.shape[:2]))
        return _best(found)

    def _grid(self, picture: Image, reference: Image) -> Image:
        rows, columns = (-(-length // STRIDE) for length in picture.shape[:2])
        return self._model(pad(with_change(picture, reference), 16))[0][:, :rows, :columns]


def _roughly_shrunk(photo: Image, long_side: int) -> Image:
    """Averaging every pixel of a large photo would take as long as searching it."""
    if (factor := long_side / max(photo.shape[:2])) > 0.6:
        return photo
    size = [2 * max(1, round(side * factor / 2)) for side in photo.shape[1::-1]]
    return cv2.resize(photo, size, interpolation=cv2.INTER_NEAREST)


def _is_part_of(part: Candidate, whole: Candidate) -> bool:
    is_inside = part.box.distance(whole.box) < 0.55 * whole.box.size
    return is_inside and part.box.size < 0.6 * whole.box.size and part.score < whole.score + 0.1


def _centres(grid: Image, scale: float = 1) -> list[Candidate]:
    """From four planes: whether a pig's centre is here, the way to that centre, and its size."""
    logits = grid[0]
    rows, columns = np.nonzero((logits == cv2.dilate(logits, _NEIGHBOURS)) & (logits > _MIN_LOGIT))
    best = np.argsort(-logits[rows, columns])[: 3 * _MAX_CANDIDATES]
    rows, columns = rows[best], columns[best]
    logit, across, down, size = grid[:4, rows, columns]
    x, y = (columns + 0.5 + across) * STRIDE, (rows + 0.5 + down) * STRIDE
    squares = np.column_stack([x, y, TYPICAL_PIG * np.exp(size)]) * scale
    pairs = zip(sigmoid(logit).tolist(), squares.tolist(), strict=True)
    return [Candidate(score, Box.square(*square)) for score, square in pairs]


def _best(found: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for each in sorted(found, reverse=True):
        if len(kept) < _MAX_CANDIDATES and all(each.box.overlap(x.box) < 0.55 for x in kept):
            kept.append(each)
    return kept
