"""Training examples for the contact model: close-ups of where two pigs are nearest."""

from dataclasses import replace

import cv2
import numpy as np

from pigstation.engine import Contact
from pigstation.models.training.materials import Example, Materials
from pigstation.models.training.pairs import pushed_together
from pigstation.models.training.render import Layer
from pigstation.models.training.scenes import camouflage, paste, photograph, plausible_roll, repaint
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.contact import CLOSE_UP_PIXELS, Place, nearest_places

_GAP_SHOWS, _ONE_HIDES_THE_OTHER, _TOUCHING = np.eye(3)
_FROM_ABOVE = 36
_THINNEST_GAP = 2.1
"""In pixels of a close-up, from the middle of one pig's last pixel to the other's first."""


def _rough_places(layer: Layer, rng: np.random.Generator) -> list[Place]:
    """As the station would find them, from outlines that may lack tails, ears and hooves."""
    outlines = []
    for pig in (0, 1):
        rounded = cv2.blur(layer.cover[..., pig], (2 * int(rng.integers(6)) + 1,) * 2) > 127
        found, _ = cv2.findContours(
            rounded.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
        )
        if not found:
            return []
        outlines.append(max(found, key=len)[::2, 0].astype(np.float32))
    return nearest_places(*outlines)


def _distances(cover: Image) -> Image:
    """For each pixel, the way to one pig plus the way to the other."""
    first, second = (
        cv2.distanceTransform((cover[..., pig] <= 110).view(np.uint8), cv2.DIST_L2, 3)
        for pig in (0, 1)
    )
    distances: Image = np.minimum(first, 99) + np.minimum(second, 99)
    return distances


class ContactExamples:
    """Makes the close-ups and labels that the contact model trains on."""

    def __init__(self, materials: Materials) -> None:
        self._stock, self._surfaces = materials.stock, materials.surfaces
        self._real = materials.real_from_above

    def _rendered(self, rng: np.random.Generator, count: int, tilt: float) -> Layer:
        while True:
            layer = self._stock.pick(rng)
            if len(layer.poses) == count and layer.tilt < tilt:
                return layer

    def _pair(self, rng: np.random.Generator) -> Layer:
        """Only a pair that was placed in three dimensions can overlap without touching."""
        if (kind := rng.random()) < 0.55:
            return repaint(
                self._rendered(rng, 2, 90 if kind < 0.25 else _FROM_ABOVE), rng, real=False
            )
        is_real = kind > 0.7 and bool(self._real)
        first, second = (
            self._real[rng.integers(len(self._real))]
            if is_real
            else self._rendered(rng, 1, _FROM_ABOVE)
            for _ in range(2)
        )
        gap = 0.025 + rng.exponential(0.045)
        if rng.random() < 0.45:
            gap = rng.uniform(-0.06 if is_real else -0.02, -0.005)
        pair = pushed_together(first, second, gap, rng)
        if rng.random() < 0.3:  # A photo's own shadow is often cut away with its table.
            shadow = np.roll(pair.cover[..., :2].max(axis=2), rng.integers(-7, 8, 2), (0, 1))
            shadow = cv2.blur(shadow, (int(rng.integers(3, 12)),) * 2) * rng.uniform(0, 0.7)
            pair = replace(pair, cover=np.dstack([pair.cover[..., :2], shadow.astype(np.uint8)]))
        return repaint(pair, rng, real=is_real)

    def __call__(self, rng: np.random.Generator) -> Example:
        while not (places := _rough_places(layer := self._pair(rng), rng)):
            pass
        side = CLOSE_UP_PIXELS
        window = places[rng.integers(len(places)) if rng.random() < 0.2 else 0].window
        centre = rng.normal(window.centre, 0.05 * window.size)
        scale = side / window.size * np.exp(rng.normal(0, 0.1))
        move: Image = cv2.getRotationMatrix2D(tuple(centre), plausible_roll(layer.tilt, rng), scale)
        move[:, 2] += side / 2 - centre
        picture = self._surfaces.pick(rng, side, side, np.exp(rng.triangular(-1, 0.3, 1)))
        if rng.random() < 0.2:
            picture = camouflage(picture, layer, rng)
        cover = paste(picture, layer, move)
        distances, in_contact = _distances(cover), layer.contact is not Contact.APART
        thinnest = _THINNEST_GAP + in_contact
        truth = _TOUCHING if in_contact else _ONE_HIDES_THE_OTHER
        seam = cv2.dilate((distances < thinnest).view(np.uint8) * 255, np.ones((3, 3)))
        planes = np.dstack([cv2.add(cover[..., 0], cover[..., 1]), seam])
        return {
            "picture": photograph(picture, rng, blur=1.3),
            "contact": truth if seam.any() else _GAP_SHOWS,
            "outlines": cv2.resize(planes, (side // 2, side // 2)).transpose(2, 0, 1),
        }
