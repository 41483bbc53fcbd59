"""Learns the camera's angle from how resting pigs lie, and reads their poses in that light.

A crop shows which way a pig is turned, but not which way is up. So each pose that the pig could be
in implies its own direction for the table's up, which is called its lean. All the pigs of an
evening lie on one table, and the angle under which their leans agree is the camera's.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from pigstation.engine.throws import Pose
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.images.viewpoint import Viewpoint, lean_along

_NEW_ANGLE = 0.02
"""The chance, at each toss, that the camera has been moved without that being seen."""
_ODD_LEAN = 0.1
"""The share of real pigs whose lean the model misjudges altogether."""
_MIRRORED, _ODD_MIRRORING, _WORN_DOT = 0.25, 0.01, 1 / 35
"""The chances that a picture is mirrored, that one pig misleads about that, and that a pig has lost
its dot. They are guesses. A pig with no dot looks like the mirror image of one that lies dot down.
"""
_TRUST_IN_SET_UP = 0.97
_DOT, _PLAIN = map(list(Pose).index, (Pose.SIDE_DOT, Pose.SIDE_PLAIN))


def _usual(leans: Image) -> Image:
    """How common each lean is, in training as in life: from above, or upright from the side."""
    x, y = leans[..., 0], leans[..., 1]
    above = np.exp(-(x**2 + y**2) / (2 * 0.28**2)) / (2 * np.pi * 0.28**2)
    aside = np.exp(-((x / 0.14) ** 2 + ((y + 0.7) / 0.18) ** 2) / 2) / (2 * np.pi * 0.14 * 0.18)
    density: Image = 0.42 * above + 0.38 * aside + 0.2 / np.pi
    return density


def _angles() -> tuple[Image, Image, Image, Image]:
    """The cameras to choose between: each one's up, perspective, scatter of leans and chance."""
    steps = np.arange(-7, 8) * 0.135
    ups = np.array([(x, y) for x in steps for y in steps if math.hypot(x, y) < 0.96])
    shares = _usual(ups) / _usual(ups).sum()
    # An ordinary lens, a narrow one or a cropped picture, and a camera that is held in the hand.
    kinds = np.array([(1, 0.08, 0.4), (0.3, 0.08, 0.25), (0.6, 0.25, 0.2)]).repeat(len(ups), axis=0)
    return np.tile(ups, (3, 1)), kinds[:, 0], kinds[:, 1], kinds[:, 2] * np.tile(shares, 3)


_UPS, _PERSPECTIVES, _SCATTERS, _CHANCES = _angles()


class PoseEvidence(NamedTuple):
    """What one pig's crop says, for each pose in a true picture and in a mirrored one."""

    place: tuple[float, float]
    chances: Image
    leans: Image
    """Each one's lean, and the logarithm of how far off that may be."""


@dataclass(frozen=True, eq=False)
class CameraAngle:
    """What is believed about a camera's angle and mirroring. It never changes."""

    viewpoint: Viewpoint
    weights: Image
    """For a true picture and a mirrored one: each of `_UPS`, the set-up's angle, and none fixed."""

    @classmethod
    def of(cls, viewpoint: Viewpoint) -> Self:
        """Before any pig has been seen."""
        trust = 0 if viewpoint.tilt is None else _TRUST_IN_SET_UP
        angles = np.append((1 - trust) * _CHANCES, (trust, (1 - trust) * (1 - _CHANCES.sum())))
        return cls(viewpoint, np.outer((1 - _MIRRORED, _MIRRORED), angles))

    @property
    def tilt(self) -> float:
        """The best estimate from the pigs, in degrees off vertical."""
        weights = self.weights[:, :-2].sum(axis=0)
        return math.degrees(math.asin(math.hypot(*(weights @ _UPS / weights.sum()))))

    def read(self, pigs: Sequence[PoseEvidence], picture: Box) -> tuple[list[Image], Self]:
        """Each pig's chance of each pose, given all of them, and what is believed afterwards."""
        fits = [self._fit(pig, picture) for pig in pigs]
        totals = [fit.sum(axis=1) for fit in fits]
        weights = self.weights * np.prod(totals, axis=0)
        weights /= weights.sum()
        pairs = zip(fits, totals, strict=True)
        chances = [np.einsum("ma,mpa->p", weights / total, fit) for fit, total in pairs]
        kept = (1 - _NEW_ANGLE) * weights + _NEW_ANGLE * _NOTHING_KNOWN
        return chances, replace(self, weights=kept)

    def _fit(self, pig: PoseEvidence, picture: Box) -> Image:
        """How well the crop fits each mirroring, pose and angle."""
        x, y, depth = self.viewpoint.ray_through(pig.place, picture)
        # A lens's field of view is along the picture's long side, however a phone is held.
        perspectives = _PERSPECTIVES * min(1, picture.x1 / picture.y1)
        learnt = np.column_stack(
            lean_along(_UPS[:, 0], _UPS[:, 1], x * perspectives, y * perspectives, depth)
        )
        leans = np.vstack([learnt, self.viewpoint.lean_at(pig.place, picture) or (0, 0)])
        # The angles are along the last axis, where numpy is quickest.
        implied_x, implied_y, spread = pig.leans.reshape(-1, 3).T[..., None]
        variances = np.append(_SCATTERS, _SCATTERS.min()) ** 2 + np.exp(2 * spread)
        misses = (leans[:, 0] - implied_x) ** 2 + (leans[:, 1] - implied_y) ** 2
        tails = 1 + misses / (4 * variances)  # Student's distribution, which forgives a wild miss.
        scale = (1 - _ODD_LEAN) / (2 * np.pi * _usual(leans))
        agreement = scale / (variances * tails * tails * tails) + _ODD_LEAN
        fit: Image = np.column_stack([agreement, np.ones(len(agreement))]).reshape(2, len(Pose), -1)
        fit *= pig.chances[..., None]
        fit[:, _DOT] += _WORN_DOT * fit[::-1, _PLAIN]
        return fit + _ODD_MIRRORING * fit[::-1]


_NOTHING_KNOWN = CameraAngle.of(Viewpoint()).weights
