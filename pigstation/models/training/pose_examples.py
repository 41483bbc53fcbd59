"""Training examples for the pose model: crops of pigs, and of things that are taken for them."""

from dataclasses import replace

import cv2
import numpy as np

from pigstation.engine import Contact, Pose
from pigstation.models.training.clutter import add_clutter, add_finger
from pigstation.models.training.hand_crops import HandCrops
from pigstation.models.training.materials import Example, Materials
from pigstation.models.training.mining import Decoy
from pigstation.models.training.render import Layer
from pigstation.models.training.scenes import (
    camouflage,
    paste,
    photograph,
    pig_box,
    placement_of,
    plausible_roll,
    sunlight,
)
from pigstation.models.training.skeleton import Floats
from pigstation.vision.images.compositing import warp
from pigstation.vision.images.geometry import CROP_MARGIN, CROP_PIXELS, Image


def _misframed(layer: Layer, roll: float, side: int, rng: np.random.Generator) -> Floats:
    """Frames what the detector can take for a pig: a pair as one, a part of one, or its shadow."""
    size, middle = side / CROP_MARGIN, np.full(2, side / 2)
    if len(layer.poses) == 2:
        both = replace(layer, cover=layer.cover[..., :2].max(axis=2, keepdims=True))
        move = placement_of(both, 0, roll, size, middle)
        if max(pig_box(layer.cover, pig, move).size for pig in (0, 1)) < 0.72 * size:
            return move
    if len(layer.poses) == 1 and rng.random() < 0.4:
        move = placement_of(layer, 0, roll, size * rng.uniform(1, 1.5), middle)
        shadow = cv2.moments(cv2.subtract(layer.cover[..., 2], layer.cover[..., 0]) // 32)
        towards = move @ (shadow["m10"], shadow["m01"], shadow["m00"]) - middle * shadow["m00"]
        reach = pig_box(layer.cover, 0, move).size * rng.uniform(0.65, 0.9)
        heading = np.arctan2(towards[1], towards[0])
        move[:, 2] -= reach * np.array([np.cos(heading), np.sin(heading)])
        return move
    zoom = rng.uniform(1.7, 3)
    return placement_of(layer, 0, roll, size * zoom, rng.normal(middle, 0.2 * size * zoom))


class PoseExamples:
    """Makes a crop and its labels. Most show a pig, framed as roughly as the detector frames it."""

    def __init__(self, materials: Materials, decoys: list[Decoy]) -> None:
        self._materials, self._decoys = materials, decoys
        self._hands = HandCrops(materials.hand_folders)

    def _no_pig(self, table: Image, rng: np.random.Generator) -> Image:
        side = len(table)
        if (kind := rng.random()) < 0.3:
            return self._hands.pick(table, rng)
        if kind < 0.7 and self._decoys:
            return self._decoys[rng.integers(len(self._decoys))].as_crop(rng)
        if kind < 0.85:
            add_clutter(table, rng.normal(side / 2, side / 20, 2), side / CROP_MARGIN, rng)
        return table

    def __call__(self, rng: np.random.Generator) -> Example:
        layer, backdrop = self._materials.pick_pigs(rng)
        side, pig = CROP_PIXELS, int(rng.integers(len(layer.poses)))
        roll, size = plausible_roll(layer.tilt, rng), side / CROP_MARGIN
        zoom = 1.2 * np.exp(rng.triangular(-1.4, 0.2, 0.8))
        picture = self._materials.surfaces.pick(rng, side, side, zoom)
        if rng.random() < 0.15:
            picture = camouflage(picture, layer, rng)
        if is_pig := rng.random() > 0.22:
            centre = rng.normal(side / 2, 0.05 * size, 2)
            move = placement_of(layer, pig, roll, size * np.exp(rng.normal(0, 0.1)), centre)
            if rng.random() < 0.15:
                add_clutter(picture, rng.uniform(0, side, 2), size, rng)
        elif rng.random() < 0.2:
            move = _misframed(layer, roll, side, rng)
        else:
            move, backdrop = placement_of(layer, pig, roll, size, np.full(2, -9.0 * side)), None
            picture = self._no_pig(picture, rng)
        cover = paste(picture, layer, move)
        if backdrop is not None:
            picture = warp(backdrop, move, (side, side), cv2.BORDER_REPLICATE)
        whole = cover[..., pig].sum()
        if rng.random() < 0.07:
            cover[add_finger(picture, rng.normal(side / 2, size * 0.2, 2), size, rng)] = 0
        hidden = 1 - cover[..., pig].sum() / max(whole, 1)
        if rng.random() < 0.08:
            picture = cv2.multiply(picture, sunlight(rng, side), scale=1 / 128)
        if rng.random() < 0.15:  # From far away, a pig has fewer pixels than its crop.
            far = int(rng.uniform(0.45, 0.85) * side)
            small = cv2.resize(picture, (far, far), interpolation=cv2.INTER_AREA)
            picture = cv2.resize(photograph(small, rng, blur=0.5), (side, side))
        else:
            picture = photograph(picture, rng, blur=side / 65)
        for _ in range(rng.choice((0, 1, 4), p=(0.8, 0.14, 0.06))):  # The edges of the frame.
            edge = int(rng.uniform(0, 0.24) * side)
            for plane, fill in ((picture, 128), (cover, 0)):
                np.rot90(plane, edge % 4)[:edge] = fill

        pose, rendered = layer.poses[pig], bool(layer.turns)
        spin = np.eye(3)
        spin[:2] = cv2.getRotationMatrix2D((0, 0), roll, 1)
        lean = spin[:2, :2] @ (0, -np.sin(np.radians(layer.tilt)))
        outlines = cv2.resize(cover, (side // 2, side // 2))[..., [pig, 1 - pig]]
        return {
            "picture": picture,
            "is_pig": np.array(is_pig),
            "hidden": np.clip((hidden - 0.08) / 0.12, 0, 1),
            "has_pose": np.array(is_pig and pose is not None),
            "rendered": np.array(is_pig and rendered),
            "pose": np.eye(6)[list(Pose).index(pose)] if pose else np.full(6, 1 / 6),
            "contact": np.eye(3)[list(Contact).index(layer.contact)],
            "lean": lean,
            "turn": (spin @ layer.turns[pig] if rendered else spin).ravel(),
            "outlines": outlines.transpose(2, 0, 1),
        }
