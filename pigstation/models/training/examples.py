"""Training examples for the two models, made afresh from layers, surfaces and clutter."""

from pathlib import Path

import cv2
import numpy as np

from pigstation.engine import Contact, Pose
from pigstation.models.training.clutter import add_clutter
from pigstation.models.training.cutouts import load_cutouts
from pigstation.models.training.layers import Stock
from pigstation.models.training.render import Layer
from pigstation.models.training.scenes import (
    paste,
    photograph,
    pig_box,
    plausible_roll,
    repaint,
    warp,
)
from pigstation.models.training.skeleton import Floats
from pigstation.models.training.surfaces import Surfaces
from pigstation.vision.finder import STRIDE
from pigstation.vision.geometry import CROP_MARGIN, Box, Image

Example = dict[str, Image]

_REAL_SHARE = 0.2
_SCENE = 112


def _placement(layer: Layer, pig: int, roll: float, size: float, centre: Floats) -> Floats:
    """The move that turns a layer, and brings one of its pigs to this size and place."""
    move: Floats = cv2.getRotationMatrix2D((0, 0), roll, 1)
    box = pig_box(layer.cover, pig, move)
    move *= size / max(box.size, 30)
    move[:, 2] = centre - np.array(box.centre) * size / max(box.size, 30)
    return move


class Examples:
    def __init__(self, layers: Path, photos: Path, *, held_back: bool = False) -> None:
        self._stock = Stock(layers)
        self._cutouts = load_cutouts(photos, held_back=held_back)
        self._surfaces = Surfaces(seed=int(held_back))

    def _pick(self, rng: np.random.Generator) -> tuple[Layer, Image | None]:
        """A layer, and for some real pigs the photo to leave them in."""
        if rng.random() > _REAL_SHARE:
            return repaint(self._stock.pick(rng), rng, real=False), None
        cutout = self._cutouts[rng.integers(len(self._cutouts))]
        if rng.random() < 0.35:
            return cutout.layer, cutout.backdrop
        return repaint(cutout.layer, rng, real=True), None

    def crop(self, rng: np.random.Generator, side: int) -> Example:
        """For the pose model: mostly a pig, framed as roughly as the finder frames it."""
        layer, backdrop = self._pick(rng)
        pig = int(rng.integers(len(layer.poses)))
        roll, size = plausible_roll(layer.tilt, rng), side / CROP_MARGIN
        zoom, off = np.exp(rng.normal(0, 0.09)), rng.normal(0, 0.045, 2)
        is_pig = rng.random() > 0.1
        if not is_pig:  # Only a part of a pig, only near one, or nothing like one.
            zoom = rng.uniform(2.2, 3.5) if rng.random() < 0.3 else 1.0
            heading = rng.uniform(0, 2 * np.pi)
            reach = rng.uniform(0.2, 1.2) if zoom > 1 else 0.75 if len(layer.poses) == 1 else 9.0
            reach = 9.0 if zoom == 1 and rng.random() < 0.75 else reach
            off, backdrop = reach * np.array([np.cos(heading), np.sin(heading)]), None
        move = _placement(layer, pig, roll, size * zoom, side / 2 + off * size)

        picture = self._surfaces.pick(rng, side, side, side / 80)
        if not is_pig and rng.random() < 0.8:
            add_clutter(picture, rng.normal(side / 2, side / 20, 2), size, rng)
        elif rng.random() < 0.15:
            add_clutter(picture, rng.uniform(0, side, 2), size, rng)
        cover = paste(picture, layer, move)
        if backdrop is not None:
            picture = warp(backdrop, move, (side, side), cv2.BORDER_REPLICATE)
        if rng.random() < 0.04:
            add_clutter(picture, side * rng.choice((-0.05, 1.05), 2), size * 0.6, rng)
        picture = photograph(picture, rng, blur=side / 65)
        if rng.random() < 0.15:  # The edge of the frame.
            edge = int(rng.uniform(0, 0.24) * side)
            for plane, fill in ((picture, 128), (cover, 0)):
                np.rot90(plane, edge % 4)[:edge] = fill

        pose, rendered = layer.poses[pig], bool(layer.turns)
        spin = np.eye(3)
        spin[:2] = cv2.getRotationMatrix2D((0, 0), roll, 1)
        lean = spin[:2, :2] @ (0, -np.sin(np.radians(layer.tilt))) + rng.normal(0, 0.045, 2)
        outlines = cv2.resize(cover, (side // 2, side // 2))[..., [pig, 1 - pig]] / 255
        return {
            "picture": picture,
            "is_pig": np.array(is_pig),
            "has_pose": np.array(is_pig and pose is not None),
            "rendered": np.array(is_pig and rendered),
            "pose": np.eye(6)[list(Pose).index(pose)] if pose else np.full(6, 1 / 6),
            "contact": np.eye(3)[list(Contact).index(layer.contact)],
            "view": np.array([*lean, 1]),
            "turn": (spin @ layer.turns[pig] if rendered else spin).ravel(),
            "outlines": outlines.transpose(2, 0, 1),
        }

    def scene(self, rng: np.random.Generator) -> Example:
        """For the finder: a patch of table with some pigs on it, or none."""
        size = np.exp(rng.uniform(np.log(12), np.log(60)))
        picture = self._surfaces.pick(rng, _SCENE, _SCENE, 0.8)
        for _ in range(rng.choice((0, 0, 1, 1, 2, 3))):
            add_clutter(picture, rng.uniform(0, _SCENE, 2), size * rng.uniform(0.7, 1.5), rng)
        boxes: list[Box] = []
        for attempt in range(rng.choice((0, 1, 2, 2, 3, 3, 3, 3))):
            layer, backdrop = self._pick(rng)
            roll, centre = plausible_roll(layer.tilt, rng), rng.uniform(4, _SCENE - 4, 2)
            too_big = attempt == 0 and rng.random() < 0.06
            pixels = rng.uniform(100, 300) if too_big else size * rng.uniform(0.85, 1.15)
            move = _placement(layer, 0, roll, pixels, centre)
            new = [pig_box(layer.cover, pig, move) for pig in range(len(layer.poses))]
            if any(a.within(b).area > 0.2 * b.area for a in new for b in boxes):
                continue
            if backdrop is not None and attempt == 0:
                picture = warp(backdrop, move, (_SCENE, _SCENE), cv2.BORDER_REPLICATE)
            else:
                paste(picture, layer, move)
            if too_big:  # Left to a smaller copy of the picture. Its legs are not pigs.
                break
            boxes += [box for box in new if box.area]
        return {"picture": photograph(picture, rng, blur=0.7), **_finder_targets(boxes)}


def _finder_targets(boxes: list[Box]) -> Example:
    """A peak at each pig's centre, and around it the way to that centre and the pig's size."""
    cells = _SCENE // STRIDE
    down, across = np.indices((cells, cells)) + 0.5
    heat, shape = np.zeros((cells, cells)), np.zeros((3, cells, cells))
    for box in boxes:
        x, y = np.array(box.centre) / STRIDE
        spread = max(0.6, box.size / STRIDE / 8)
        peak = np.exp(-((across - x) ** 2 + (down - y) ** 2) / (2 * spread**2))
        if 0 <= x < cells and 0 <= y < cells:
            peak[int(y), int(x)] = 1
        here = np.stack([x - across, y - down, np.full_like(heat, np.log(box.size / 32))])
        shape, heat = np.where(peak > heat, here, shape), np.maximum(heat, peak)
    return {"heat": heat, "shape": shape}
