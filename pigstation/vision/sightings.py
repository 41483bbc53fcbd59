"""Remembers how a resting pig looked, to tell a toss from a bump, a slide or a passing hand."""

from dataclasses import dataclass

import cv2
import numpy as np

from pigstation.vision.gate import changed
from pigstation.vision.geometry import Box, Image, cut
from pigstation.vision.reading import PigReading

_PORTRAIT = 32
_ALIKE = 0.85
_TURNS = (0, -8, 8, -16, 16)


def _likeness(template: Image, area: Image) -> float:
    """1 where `area` holds `template`, and near 0 where it holds something else or nothing."""
    _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(area, template, cv2.TM_CCOEFF_NORMED))
    found = area[y : y + template.shape[0], x : x + template.shape[1]]
    # Correlation alone would find a faint pig in the noise of a bare mat.
    contrasts = sorted((float(template.std()), float(found.std())))
    return best * min(1.0, 2.5 * contrasts[0] / max(contrasts[1], 1e-6))


def region(box: Box, times: float) -> tuple[slice, slice]:
    """The rows and columns of a square `times` the size of `box`, around it."""
    x0, y0, x1, y1 = (max(0, round(edge)) for edge in Box.square(*box.centre, box.size * times))
    return slice(y0, y1 + 1), slice(x0, x1 + 1)


@dataclass(frozen=True, eq=False)
class Sighting:
    pig: PigReading
    portrait: Image
    """The pig and a margin, in grey."""
    spot: Box
    """Its box in the glimpse."""
    view: Image
    """The levelled glimpse."""

    @classmethod
    def of(cls, pig: PigReading, picture: Image, view: Image) -> "Sighting":
        portrait = cut(picture, Box.square(*pig.box.centre, pig.box.size * 1.25), _PORTRAIT + 8)
        spot = pig.box.scaled(view.shape[1] / picture.shape[1])
        return cls(pig, cv2.cvtColor(portrait, cv2.COLOR_BGR2GRAY), spot, view)

    def distance(self, other: "Sighting") -> float:
        """In pig lengths."""
        return self.pig.box.distance(other.pig.box) / max(self.pig.box.size, other.pig.box.size)

    def _looks_like(self, other: "Sighting", turn: float = 0) -> float:
        spin = cv2.getRotationMatrix2D((_PORTRAIT / 2 + 3.5,) * 2, turn, 1)
        turned = cv2.warpAffine(self.portrait, spin, self.portrait.shape[:2])
        return _likeness(turned[4:-4, 4:-4], other.portrait)

    def is_unmoved(self, earlier: "Sighting") -> bool:
        # A doubtful pig can be read two ways without having moved.
        one_pose = self.pig.pose is earlier.pig.pose or self.pig.doubt or earlier.pig.doubt
        return (
            bool(one_pose) and self.distance(earlier) < 0.2 and self._looks_like(earlier) > _ALIKE
        )

    def is_shifted(self, earlier: "Sighting") -> bool:
        """Whether it is the same pig lying the same way, wherever it is now."""
        return self.pig.pose is earlier.pig.pose and any(
            self._looks_like(earlier, turn) > _ALIKE for turn in _TURNS
        )

    def is_missing_from(self, view: Image) -> bool:
        return _likeness(self.view[region(self.spot, 1)], view[region(self.spot, 1.5)]) < 0.6

    def is_covered_in(self, view: Image) -> bool:
        """Whether something larger than the pig and its shadow lies over its place."""
        around = region(self.spot, 3)
        ring = np.ones(view.shape, bool)
        ring[region(self.spot, 1.7)] = False
        hidden = changed(self.view, view)[around][ring[around]]
        return bool(hidden.size and hidden.mean() > 0.25)


def moved_together(now: list[Sighting], before: list[Sighting]) -> bool:
    """Whether two pigs were slid or bumped: each lies as it did, and both went the same way."""
    if len(now) != 2 or len(before) != 2:
        return False
    for order in (before, before[::-1]):
        pairs = list(zip(now, order, strict=True))
        first, second = (np.subtract(a.pig.box.centre, b.pig.box.centre) for a, b in pairs)
        slack = 0.5 * now[0].pig.box.size + 0.25 * np.hypot(*first)
        if np.hypot(*(first - second)) < slack and all(a.is_shifted(b) for a, b in pairs):
            return True
    return False
