"""Renders whole frames of throws as a station's camera sees them, for evaluation."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pigstation.engine import Contact, Pose
from pigstation.engine.odds import POSE_SHARES, THROW_COUNT, TOUCHING_COUNT
from pigstation.models.training.clutter import add_clutter
from pigstation.models.training.photos import LabelledPig
from pigstation.models.training.pig import Pig, make_pig
from pigstation.models.training.placing import Placed, lay, pair_up
from pigstation.models.training.render import random_look, render
from pigstation.models.training.scenes import paste, photograph, pig_box, repaint
from pigstation.models.training.skeleton import Floats
from pigstation.models.training.surfaces import Surfaces
from pigstation.vision.images.geometry import CROP_MARGIN, Box, Image
from pigstation.vision.images.viewpoint import Viewpoint

WIDTH, HEIGHT = 2304, 1296
NEAR = 0.2
"""Pigs within this many pig lengths are nearly touching."""

_PER_EDITION = 25
"""Throws of one pair of pigs under one camera."""
_TOUCHING = TOUCHING_COUNT / THROW_COUNT
# Each kind of pair: its share of the frames, and its share of real throws. Nobody has counted
# nearly touching pairs, so their real share is a guess.
_KINDS = {"far": (0.84, 0.98 - _TOUCHING), "near": (0.08, 0.02), "touching": (0.08, _TOUCHING)}
_REAL_POSES = np.array([POSE_SHARES[pose] for pose in Pose])
_DRAWN_POSES = 0.6 * _REAL_POSES + 0.4 / len(Pose)


@dataclass(frozen=True)
class StationThrow:
    """A rendered throw as a station's camera would see it, with its labels."""

    picture: Image
    viewpoint: Viewpoint
    """As a person would set it up: the tilt is a few degrees out."""
    pigs: tuple[LabelledPig, ...]
    kind: str
    weight: float
    """How much commoner it is at a real table than here."""

    @property
    def contact(self) -> Contact:
        return Contact.TOUCHING if self.kind == "touching" else Contact.APART


def station_throws(count: int, seed: int) -> Iterator[StationThrow]:
    """Pig shapes are numbered from `seed`, so keep it well above those that were trained on."""
    surfaces = Surfaces(seed, count=240)
    for number in range(count):
        if number % _PER_EDITION == 0:
            pig = make_pig(seed + number // _PER_EDITION)
            rng = np.random.default_rng([seed, number, 1])
            # Half of the cameras are on a stand, and half are phones that lean against something.
            tilt = rng.uniform(0, 15) if rng.random() < 0.5 else rng.uniform(15, 55)
            told = Viewpoint(tilt=tilt + rng.normal(0, 2))
        yield _throw(pig, surfaces, tilt, told, np.random.default_rng([seed, number]))


def _groups(pigs: list[Placed], kind: str, rng: np.random.Generator) -> list[list[Placed]]:
    if kind == "far":
        return [[pig] for pig in pigs]
    contact = Contact.TOUCHING if kind == "touching" else Contact.APART
    return [[pigs[0], pair_up(pigs[0], pigs[1], contact, rng, rng.uniform(0, NEAR))[0]]]


def _spots(count: int, size: float, rng: np.random.Generator) -> Floats:
    while True:
        spots = rng.uniform(1.6 * size, np.subtract((WIDTH, HEIGHT), 1.6 * size), (count, 2))
        if count == 1 or np.linalg.norm(spots[0] - spots[1]) > 1.5 * size:
            return spots


def _throw(
    pig: Pig, surfaces: Surfaces, tilt: float, told: Viewpoint, rng: np.random.Generator
) -> StationThrow:
    kind = str(rng.choice(list(_KINDS), p=[drawn for drawn, _ in _KINDS.values()]))
    poses = rng.choice(len(Pose), 2, p=_DRAWN_POSES)
    weight = _KINDS[kind][1] / _KINDS[kind][0] * np.prod((_REAL_POSES / _DRAWN_POSES)[poses])
    groups = _groups([lay(pig, list(Pose)[pose], rng) for pose in poses], kind, rng)
    size, look = rng.uniform(70, 130), random_look(rng)

    picture = surfaces.pick(rng, WIDTH // 2, HEIGHT // 2, size / 118)
    for _ in range(rng.choice((0, 0, 1, 2))):
        add_clutter(picture, rng.uniform(0, 0.5, 2) * (WIDTH, HEIGHT), size / 2, rng)
    picture = cv2.resize(picture, (WIDTH, HEIGHT))
    truth = []
    for group, spot in zip(groups, _spots(len(groups), size, rng), strict=True):
        x, y = Viewpoint(tilt=tilt).lean_at(spot, Box(0, 0, WIDTH, HEIGHT)) or (0, 0)
        off_vertical = np.degrees(np.arcsin(np.hypot(x, y)))
        layer = render(group, look, rng, tilt=off_vertical, distance=17, pig_pixels=size)
        middle = layer.cover.shape[1] / 2, layer.cover.shape[0] / 2
        move: Floats = cv2.getRotationMatrix2D(middle, np.degrees(np.arctan2(-x, -y)), 1)
        left, top = np.maximum(spot - 2 * size, 0).astype(int)
        move[:, 2] += spot - middle - (left, top)
        area = picture[top : top + int(4 * size), left : left + int(4 * size)]
        paste(area, repaint(layer, rng, real=False), move)
        move[:, 2] += left, top
        truth += [LabelledPig(pig_box(layer.cover, n, move), p.pose) for n, p in enumerate(group)]
    picture = photograph(picture, rng, blur=size * CROP_MARGIN / 65)
    return StationThrow(picture, told, tuple(truth), kind, float(weight))
