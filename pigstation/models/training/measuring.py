"""Runs the whole reader over sets of pictures whose truth is known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from pigstation.engine import Contact, Pose
from pigstation.engine.odds import POSE_SHARES
from pigstation.models.training.cutouts import cut_out
from pigstation.models.training.photos import HELD_BACK_CLIPS, LabelledPig, Photo, labelled_photos
from pigstation.models.training.scoring import Result, compare
from pigstation.vision.images import compositing
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.images.photos import load_photo
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition.angle import CameraAngle
from pigstation.vision.recognition.reader import Reader

_PINK = np.array([150, 160, 210])
_TABLE_PIXELS = 1080


def seen_as(photo: Photo, how: str) -> tuple[Image, tuple[LabelledPig, ...]]:
    """The photo and its labels, as a camera of that kind would have taken it."""
    picture = load_photo(photo.path)
    height, width = picture.shape[:2]
    boxes = [pig.box for pig in photo.pigs]
    if how == "grey":
        picture = cv2.merge([cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)] * 3)
    if how in ("mirrored", "upside-down"):
        picture = cv2.flip(picture, 1)
        boxes = [Box(width - x1, y0, width - x0, y1) for x0, y0, x1, y1 in boxes]
    if how == "upside-down":
        picture = cv2.flip(picture, 0)
        boxes = [Box(x0, height - y1, x1, height - y0) for x0, y0, x1, y1 in boxes]
    pigs = (replace(pig, box=box) for pig, box in zip(photo.pigs, boxes, strict=True))
    return picture, tuple(pigs)


def measured_photos(folder: Path, *, held_back: bool) -> list[Photo]:
    """Those of `check/`, or else the clips of `train/` that are never trained on."""
    photos = labelled_photos(folder, "train/" if held_back else "check/")
    return [photo for photo in photos if not held_back or photo.clip in HELD_BACK_CLIPS]


def real_results(
    reader: Reader, photos: Path, *, held_back: bool = False, seen: str = "plain"
) -> Iterator[Result]:
    for photo in measured_photos(photos, held_back=held_back):
        group = photo.shoot if photo.contact is Contact.APART else "in contact"
        picture, pigs = seen_as(photo, seen)
        yield compare(photo.name, group, pigs, photo.contact, reader.read(picture))


def _pink_cut_out(photo: Photo) -> Image:
    """The photos are dim and warm, so this gives the pig the toy's own colour."""
    layer = cut_out(photo).layer
    opacity = layer.cover[..., 0]
    colours = layer.colour / np.maximum(opacity, 1)[..., None]
    pink = _PINK * (colours / np.median(colours[opacity > 250], axis=0)) ** 0.7
    return compositing.premultiplied(cv2.convertScaleAbs(pink), opacity)


def table_results(
    reader: Reader, tables: Sequence[Path], pigs: Sequence[Photo], rounds: int
) -> Iterator[Result]:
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


def rendered_results(reader: Reader, throws: int, seed: int, angle: str) -> Iterator[Result]:
    """`angle` is `learnt` from the throws before, `told` by a set-up, or `unknown`."""
    from pigstation.models.training.station_throws import station_throws  # Needs the train extra.

    viewpoint, believed = None, CameraAngle.of(Viewpoint())
    for number, throw in enumerate(station_throws(throws, seed)):
        if angle != "learnt" or throw.viewpoint != viewpoint:
            viewpoint = throw.viewpoint
            believed = CameraAngle.of(viewpoint if angle == "told" else Viewpoint())
        reading, believed = reader.name(reader.find(throw.picture), throw.picture, believed)
        yield compare(str(number), throw.kind, throw.pigs, throw.contact, reading, throw.weight)
