"""Collects what the detector takes for pigs on tables that have none, to train against it."""

from dataclasses import dataclass

import cv2
import numpy as np

from pigstation.models.training.clutter import add_clutter
from pigstation.models.training.surfaces import Surfaces
from pigstation.vision.images.compositing import placement, warp
from pigstation.vision.images.geometry import CROP_MARGIN, CROP_PIXELS, Box, Image, cut, shrink
from pigstation.vision.recognition.detector import Detector

_TABLE, _SEARCHED = 512, 256
_WIDE, _CLOSE, _CLOSE_SPAN = 160, 120, 2.0


@dataclass(frozen=True, eq=False)
class Decoy:
    """Something that is not a pig, in the middle of two pictures."""

    score: float
    wide: Image
    """As the detector saw it."""
    close: Image

    def as_table(self, side: int, rng: np.random.Generator) -> Image:
        return _turned(self.wide, side, rng.uniform(0.85, 1.2), 0.15, rng)

    def as_crop(self, rng: np.random.Generator) -> Image:
        scale = CROP_PIXELS / CROP_MARGIN * _CLOSE_SPAN / _CLOSE
        return _turned(self.close, CROP_PIXELS, scale * rng.uniform(0.85, 1.2), 0.04, rng)


def _turned(
    picture: Image, side: int, scale: float, shift: float, rng: np.random.Generator
) -> Image:
    x, y = rng.normal(side / 2, shift * side, 2)
    move = placement((len(picture) / 2,) * 2, (x, y), rng.uniform(0, 360), scale)
    return warp(picture, move, (side, side), cv2.BORDER_REFLECT)


def mine(detector: Detector, surfaces: Surfaces, tables: int, seed: list[int]) -> list[Decoy]:
    """Searches that many tables, and keeps a third as many decoys: the most convincing."""
    decoys = []
    for number in range(tables):
        rng = np.random.default_rng([*seed, number])
        table = surfaces.pick(rng, _TABLE, _TABLE, np.exp(rng.uniform(-0.7, 1.2)))
        for _ in range(rng.choice((0, 0, 1, 3))):
            left, top = rng.integers(0, _TABLE - 160, 2)
            patch = table[top : top + 160, left : left + 160]
            add_clutter(patch, np.full(2, 80), rng.uniform(25, 70), rng, hands=False)
        small = shrink(table, _SEARCHED)
        for score, box, _ in detector.search(small, [_SEARCHED])[:2]:
            wide = cv2.getRectSubPix(
                small, (_WIDE, _WIDE), np.clip(box.centre, 0, _SEARCHED - 1).tolist()
            )
            window = Box.square(*box.centre, box.size * _CLOSE_SPAN).scaled(_TABLE / _SEARCHED)
            decoys.append(Decoy(score, wide, cut(table, window, _CLOSE)))
    return sorted(decoys, key=lambda decoy: -decoy.score)[: tables // 3]
