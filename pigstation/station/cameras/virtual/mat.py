"""Draws the virtual table: green felt, pigs, and a hand with its shadow."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from pigstation.engine import Pose
from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.vision.images.compositing import (
    Point,
    cast_shadow,
    paste,
    place,
    placement,
    premultiplied,
)
from pigstation.vision.images.geometry import Image

WIDTH, HEIGHT = 1024, 576
_SPRITE = 128
_PALM, _HAND_SCALE = (128, 152), 2.6
_SHUTTER = 0.4
"""The share of each frame's motion that shows as blur."""


@dataclass(frozen=True)
class Hand:
    """It reaches in from the bottom of the picture. Its place is that of its palm."""

    x: float
    y: float
    is_open: bool = True


@dataclass(frozen=True)
class VirtualScene:
    """All that is on or over the mat."""

    pigs: Sequence[Sprite] = ()
    hand: Hand | None = None


def _sheet(name: str) -> Image:
    sheet = cv2.imdecode(
        np.fromfile(Path(__file__).with_name(name), np.uint8), cv2.IMREAD_UNCHANGED
    )
    return premultiplied(sheet[..., :3].copy(), sheet[..., 3].copy())


def blur_between(before: Sprite | Hand | None, now: Sprite | Hand, scale: float = 1) -> Point:
    before = before or now
    return (now.x - before.x) * _SHUTTER * scale, (now.y - before.y) * _SHUTTER * scale


class VirtualMat:
    """Pigs are 80 pixels long."""

    def __init__(self) -> None:
        rows = np.vsplit(_sheet("pigs.png"), len(Pose))
        self.views = rows[0].shape[1] // _SPRITE
        self.pictures = {
            pose: np.hsplit(row, self.views) for pose, row in zip(Pose, rows, strict=True)
        }
        self._hands = np.hsplit(_sheet("hands.png"), 2)
        y, x = np.ogrid[-0.6 : 0.6 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
        nap = cv2.blur(np.random.default_rng(0).normal(0, 0.05, (HEIGHT, WIDTH)), (2, 2))
        light = 1 - 0.15 * (x**2 + y**2) + nap
        self._felt = (light[..., None] * (88, 118, 46)).astype(np.uint8)

    def draw(self, pigs: Sequence[Sprite]) -> Image:
        return self.film(VirtualScene(pigs), VirtualScene())

    def film(self, now: VirtualScene, before: VirtualScene) -> Image:
        """Whatever has moved since `before` is blurred. Pigs in the air are drawn over the hand."""
        picture: Image = self._felt.copy()
        earlier = before.pigs if len(before.pigs) == len(now.pigs) else now.pigs
        pigs = list(zip(now.pigs, map(blur_between, earlier, now.pigs), strict=True))
        for pig, smear in pigs:
            if not pig.height:
                paste(picture, place(*self._placed(pig), picture, smear=smear))
        if hand := now.hand:
            cut_out = self._hands[not hand.is_open]
            shadow = placement(_PALM, (hand.x + 70, hand.y + 40), 0, _HAND_SCALE)
            cast_shadow(picture, cut_out, shadow, softness=18, darkness=0.35)
            matrix = placement(_PALM, (hand.x, hand.y), 0, _HAND_SCALE)
            paste(picture, place(cut_out, matrix, picture, smear=blur_between(before.hand, hand)))
        for pig, smear in pigs:
            if pig.height:
                paste(picture, place(*self._placed(pig), picture, smear=smear))
        return picture

    def overlap(self, first: Sprite, second: Sprite) -> int:
        """How many pixels the two bodies share."""
        bodies = (cv2.warpAffine(*self._placed(pig), (WIDTH, HEIGHT)) for pig in (first, second))
        return int(np.logical_and(*(body[..., 3] > 250 for body in bodies)).sum())

    def _placed(self, pig: Sprite) -> tuple[Image, Image]:
        middle, scale = (_SPRITE / 2, _SPRITE / 2), 1 + 0.08 * pig.height
        return self.pictures[pig.pose][pig.view], placement(middle, (pig.x, pig.y), pig.turn, scale)
