"""Takes a close look at one pig."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from pigstation.vision.images.geometry import CROP_MARGIN, CROP_PIXELS, Box, Image, cut
from pigstation.vision.recognition.runtime import Model, sigmoid, softmax

_NO_OUTLINE = np.empty((0, 2), np.float32)
_FURTHER_ZOOMS = (0.93, 1.07)


@dataclass(frozen=True, eq=False)
class Look:
    """What the pose model makes of one crop."""

    window: Box
    crop: Image
    pig_chance: float
    hidden_chance: float
    pose_logits: Image
    """Two rows, for a true picture and for a mirrored one."""
    leans: Image
    """For each of those, the lean that it implies and the logarithm of that lean's spread."""
    contact_chances: Image
    outline: Image
    """Points around the pig, in the picture's pixels. Empty if there is none."""
    neighbour: Image
    """The same, for whatever part of another pig is in the crop."""
    features: Image
    is_expected: bool = False
    """Tracking has seen it thrown, or has read a pig there a moment ago."""

    @cached_property
    def box(self) -> Box:
        return Box.around(self.outline)

    @property
    def runs_off_the_crop(self) -> bool:
        inner = Box.square(*self.window.centre, 0.94 * self.window.size)
        return self.box.within(inner) != self.box


class PoseModel:
    """Looks closely at one pig. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self._path, self._model = path, Model(path)

    @cached_property
    def fingerprint(self) -> str:
        with self._path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def look(self, picture: Image, box: Box) -> Look:
        window = Box.square(*box.centre, box.size * CROP_MARGIN)
        return self.look_at_crop(cut(picture, window, CROP_PIXELS), window)

    def look_harder(self, picture: Image, look: Look) -> Look:
        """Averages in two other framings of the same pig, and their mirror images."""
        boxes = (Box.square(*look.box.centre, look.box.size * zoom) for zoom in _FURTHER_ZOOMS)
        others = [self.look(picture, box) for box in boxes]
        looks = [look, *others, *map(self._in_mirror, others)]
        return replace(
            look,
            pig_chance=float(np.median([each.pig_chance for each in looks])),
            pose_logits=np.mean([each.pose_logits for each in looks], axis=0),
            leans=np.mean([each.leans for each in looks], axis=0),
        )

    def _in_mirror(self, look: Look) -> Look:
        """A look at the crop's mirror image, with its poses and leans turned back."""
        seen = self.look_at_crop(cv2.flip(look.crop, 1), look.window)
        return replace(
            seen, pose_logits=seen.pose_logits[::-1], leans=seen.leans[::-1] * (-1, 1, 1)
        )

    def look_at_crop(self, crop: Image, window: Box) -> Look:
        pig, hidden, poses, leans, contact, masks, features = self._model(crop)
        outline, neighbour = (_outline(mask, window) for mask in masks)
        return Look(
            window=window,
            crop=crop,
            pig_chance=float(sigmoid(pig)) if len(outline) else 0.0,
            hidden_chance=float(sigmoid(hidden)),
            pose_logits=poses,
            leans=leans,
            contact_chances=softmax(contact),
            outline=outline,
            neighbour=neighbour,
            features=features,
        )


def _outline(logits: Image, window: Box) -> Image:
    if logits.max() <= 0:
        return _NO_OUTLINE
    side = 4 * len(logits)
    inside = (cv2.resize(logits, (side, side)) > 0).astype(np.uint8)
    outlines, _ = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not outlines:
        return _NO_OUTLINE
    points = max(outlines, key=len)[::2, 0]
    outline: Image = ((points + 0.5) * window.size / side + window[:2]).astype(np.float32)
    return outline
