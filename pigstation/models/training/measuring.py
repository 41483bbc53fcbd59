"""Runs the whole reader over sets of pictures whose truth is known."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2

from pigstation.engine import Contact
from pigstation.models.training.photos import HELD_BACK_CLIPS, LabelledPig, Photo, labelled_photos
from pigstation.models.training.scoring import PhotoResult, compare
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.images.photos import load_photo
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition.angle import CameraAngle
from pigstation.vision.recognition.reader import Reader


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
) -> Iterator[PhotoResult]:
    for photo in measured_photos(photos, held_back=held_back):
        group = photo.shoot if photo.contact is Contact.APART else "in contact"
        picture, pigs = seen_as(photo, seen)
        yield compare(photo.name, group, pigs, photo.contact, reader.read(picture))


def rendered_results(reader: Reader, throws: int, seed: int, angle: str) -> Iterator[PhotoResult]:
    """`angle` is `learnt` from the throws before, `told` by a set-up, or `unknown`."""
    from pigstation.models.training.station_throws import station_throws  # Needs the train extra.

    viewpoint, believed = None, CameraAngle.of(Viewpoint())
    for number, throw in enumerate(station_throws(throws, seed)):
        if angle != "learnt" or throw.viewpoint != viewpoint:
            viewpoint = throw.viewpoint
            believed = CameraAngle.of(viewpoint if angle == "told" else Viewpoint())
        reading, believed = reader.name(reader.find(throw.picture), throw.picture, believed)
        yield compare(str(number), throw.kind, throw.pigs, throw.contact, reading, throw.weight)
