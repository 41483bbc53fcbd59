"""What one small frame shows: where the hands are, and where the pigs may be."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from pigstation.vision.images.geometry import Box, Image, shrink
from pigstation.vision.recognition.detector import STRIDE, Candidate, Detections

TOUCHING = 0.05
"""A pig whose clearance from a hand is less than this may be held by it."""

_MIN_OUTLINE_CONTRAST = 11
_HAND_LOGITS = 0, 2.5
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_MIN_HAND_AT_EDGE, _MIN_HAND = 0.007, 0.055
"""Shares of the picture. Hands reach in from an edge, so anything else has to be large."""


@dataclass(frozen=True, eq=False)
class Scene:
    """A small frame, and what the detector made of it."""

    time: float
    view: Image
    hand: Image
    """For each cell, 1 if it is on a hand, an arm or a sleeve. Pigs in a palm are on one too."""
    pigs: list[Candidate]

    @classmethod
    def of(cls, time: float, view: Image, detections: Detections) -> Self:
        return cls(time, view, _hands(detections.hand_logits, view), detections.pigs)

    @classmethod
    def empty(cls, time: float, view: Image) -> Self:
        cells = [-(-length // STRIDE) for length in view.shape[:2]]
        return cls(time, view, np.zeros(cells, np.uint8), [])

    @cached_property
    def has_hand(self) -> bool:
        return bool(self.hand.any())

    @cached_property
    def hand_distances(self) -> Image:
        """For each cell, the pixels to the nearest hand."""
        cells = cv2.distanceTransform(1 - self.hand, cv2.DIST_L2, 3)
        distances: Image = (np.minimum(cells, 1000) - 0.5) * STRIDE
        return distances

    def cell_at(self, box: Box) -> tuple[int, int]:
        x, y = box.centre
        rows, columns = self.hand.shape
        return min(max(int(y / STRIDE), 0), rows - 1), min(max(int(x / STRIDE), 0), columns - 1)

    def clearance(self, pig: Box) -> float:
        """The gap between a pig and the nearest hand, in pig lengths. It is negative on a hand."""
        return float(self.hand_distances[self.cell_at(pig)]) / pig.size - 0.4

    def touches(self, pig: Box) -> bool:
        return self.clearance(pig) < TOUCHING

    def arm_entry(self, pig: Box) -> complex:
        """Where the nearest hand's arm crosses the picture's edge, or 0 if it does not.

        This is a sum over the cells there, so that frames can be added up. The real part is up from
        the middle of the picture and the imaginary part is to the right, and each edge is 1 away.
        """
        if not self.has_hand:
            return 0
        arms = cv2.connectedComponents(self.hand)[1]
        cells = np.argwhere(self.hand)
        nearest = cells[np.square(cells - self.cell_at(pig)).sum(axis=1).argmin()]
        arm = np.equal(arms, arms[tuple(nearest)])
        arm[1:-1, 1:-1] = False
        down, right = ((2 * np.argwhere(arm) + 1) / arm.shape - 1).sum(axis=0)
        return complex(-down, right)


def _hands(logits: Image, view: Image) -> Image:
    """Where the reference has a hand or a shadow that has since gone, the model can see a hand on
    the bare table. A real one has an outline, and if the two merge it is the surer part.
    """
    hands = np.zeros(logits.shape, np.uint8)
    for threshold in _HAND_LOGITS if logits.max() > 0 else ():
        rejected = np.zeros(logits.shape, bool)
        for patch in _hand_sized_patches(logits - threshold):
            if _has_outline(patch, view):
                hands[patch] = 1
            else:
                rejected |= patch
        if not rejected.any():
            break
        logits = np.where(rejected, logits, -100)
    return hands


def _hand_sized_patches(logits: Image) -> list[Image]:
    # The model is least sure of fingertips, so beside a hand it gets the benefit of the doubt.
    beside = cv2.dilate((logits > 0).view(np.uint8), np.ones((5, 5), np.uint8))
    labelled = (logits > -1) & (beside > 0)
    count, found = cv2.connectedComponents(labelled.view(np.uint8))
    numbers = np.asarray(found, np.int32)
    smallest = np.full(count, _MIN_HAND)
    for edge in (numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]):
        smallest[edge] = _MIN_HAND_AT_EDGE
    is_large = np.bincount(numbers.ravel()) >= smallest * labelled.size
    return [numbers == number for number in np.flatnonzero(is_large) if number]


def _has_outline(patch: Image, view: Image) -> bool:
    small = cv2.resize(shrink(view, max(patch.shape)), patch.shape[::-1])
    contrast = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    rim = contrast[patch & (cv2.erode(patch.view(np.uint8), _NEIGHBOURS) == 0)]
    return not len(rim) or bool((rim.max(axis=1) >= _MIN_OUTLINE_CONTRAST).mean() > 0.4)
