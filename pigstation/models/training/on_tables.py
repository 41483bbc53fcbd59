"""Lays real pigs on photos of real tables, to measure the reader on."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from pigstation.engine import Contact, Pose
from pigstation.engine.odds import POSE_SHARES
from pigstation.models.training.cutouts import cut_out
from pigstation.models.training.photos import LabelledPig, Photo
from pigstation.models.training.scoring import PhotoResult, compare
from pigstation.vision.images import compositing
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.images.photos import load_photo
from pigstation.vision.recognition.reader import Reader

_PINK = np.array([150, 160, 210])
_TABLE_PIXELS = 1080


def _pink_cut_out(photo: Photo) -> Image:
    """The photos are dim and warm, so this gives the pig the toy's own colour."""
    layer = cut_out(photo).layer
    opacity = layer.cover[..., 0]
    colours = layer.colour / np.maximum(opacity, 1)[..., None]
    pink = _PINK * (colours / np.median(colours[opacity > 250], axis=0)) ** 0.7
    return compositing.premultiplied(cv2.convertScaleAbs(pink), opacity)


def table_results(
    reader: Reader, tables: Sequence[Path], pigs: Sequence[Photo], rounds: int
) -> Iterator[PhotoResult]:
    """Lays two real pigs on each photo of a table, turned at random, in poses at the real odds."""
    rng, cut_outs = np.random.default_rng(0), [_pink_cut_out(photo) for photo in pigs]
    poses = [photo.pigs[0].pose for photo in pigs]
    odds = np.array([POSE_SHARES[pose or Pose.SIDE_DOT] / poses.count(pose) for pose in poses])
    for path in list(tables) * rounds:
        table = load_photo(path)
        zoom = _TABLE_PIXELS / max(table.shape)
        picture, size = cv2.resize(table, None, fx=zoom, fy=zoom), rng.uniform(55, 100)
        spots = np.zeros((2, 2))
        while np.hypot(*(spots[0] - spots[1])) < 2 * size:
            spots = rng.uniform(size, np.subtract(picture.shape[1::-1], size), (2, 2))
        truth = []
        for number, (x, y) in zip(
            rng.choice(len(pigs), 2, p=odds / odds.sum()), spots, strict=True
        ):
            pig, middle = cut_outs[number], len(cut_outs[number]) / 2
            move = compositing.placement(
                (middle, middle), (x, y), rng.uniform(0, 360), size / middle
            )
            shadow = move + np.outer((5, 4), (0, 0, 1))
            compositing.cast_shadow(picture, pig, shadow, softness=3, darkness=0.45)
            compositing.paste(picture, compositing.place(pig, move, picture))
            truth.append(LabelledPig(Box.square(x, y, 0.9 * size), poses[number]))
        yield compare(path.name, "on real tables", truth, Contact.APART, reader.read(picture))
