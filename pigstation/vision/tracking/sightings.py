"""Remembers how resting pigs looked, to tell a toss from a bump, a slide or a passing hand."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import cv2
import numpy as np

from pigstation.vision.images.geometry import Box, Image, cut, shrink
from pigstation.vision.recognition.reading import PigReading

_PORTRAIT = 32
_ALIKE, _IDENTICAL = 0.85, 0.95
_TURNS = (0, -8, 8, -16, 16)
_MIN_CHANCE = 0.03
"""A pose as likely as this cannot be ruled out."""
_MIN_GRAIN = 0.01
"""As a share of the brightness. Less may be noise."""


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
class Still:
    """The mat at one moment, at the size of a thumbnail."""

    view: Image
    """Grey, and levelled."""
    colours: Image

    @classmethod
    def of(cls, picture: Image, view: Image) -> "Still":
        return cls(view, cv2.resize(shrink(picture, max(view.shape)), view.shape[::-1]))

    @cached_property
    def _logs(self) -> Image:
        return cv2.blur(np.log(self.colours + np.float32(12)), (3, 3))

    @cached_property
    def _grain(self) -> Image:
        green = self._logs[..., 1]
        grain: Image = green - cv2.blur(green, (7, 7))
        return grain

    def hides_the_grain_of(self, earlier: "Still", where: Image) -> bool:
        """A shadow leaves a table's pattern in view, and a hand of the same hue does not."""
        then, now = earlier._grain[where], self._grain[where]
        return bool(then @ then > _MIN_GRAIN**2 * then.size and then @ now < 0.3 * then @ then)

    def since(self, earlier: "Still") -> Image:
        """The change in each colour's logarithm, less whatever a change of lamp would do."""
        change = self._logs - earlier._logs
        change -= np.median(change[::8, ::8], axis=(0, 1))
        return change


@dataclass(frozen=True, eq=False)
class Sighting:
    pig: PigReading
    portrait: Image
    """The pig and a margin, in grey."""
    spot: Box
    """Its box in the thumbnail."""
    still: Still

    @classmethod
    def of(cls, pig: PigReading, picture: Image, still: Still) -> "Sighting":
        portrait = cut(picture, Box.square(*pig.box.centre, pig.box.size * 1.25), _PORTRAIT + 8)
        spot = pig.box.scaled(still.view.shape[1] / picture.shape[1])
        return cls(pig, cv2.cvtColor(portrait, cv2.COLOR_BGR2GRAY), spot, still)

    @cached_property
    def surroundings(self) -> Image:
        """A mask of the mat around it, beyond its shadow."""
        ring = np.zeros(self.still.view.shape, bool)
        ring[region(self.spot, 2.6)], ring[region(self.spot, 1.6)] = True, False
        return ring

    def distance(self, other: "Sighting") -> float:
        """In pig lengths."""
        return self.pig.box.distance(other.pig.box) / max(self.pig.box.size, other.pig.box.size)

    def _looks_like(self, other: "Sighting", turn: float = 0) -> float:
        spin = cv2.getRotationMatrix2D((_PORTRAIT / 2 + 3.5,) * 2, turn, 1)
        turned = cv2.warpAffine(self.portrait, spin, self.portrait.shape[:2])
        return _likeness(turned[4:-4, 4:-4], other.portrait)

    def may_share_pose(self, other: "Sighting") -> bool:
        """A doubtful pig can be read two ways without having moved."""
        mine, theirs = self.pig, other.pig
        return max(mine.chances[theirs.pose], theirs.chances[mine.pose]) > _MIN_CHANCE

    def is_identical(self, earlier: "Sighting") -> bool:
        """No toss lands a pig so exactly as it was."""
        return self.distance(earlier) < 0.06 and self._looks_like(earlier) > _IDENTICAL

    def is_unmoved(self, earlier: "Sighting") -> bool:
        if self.distance(earlier) > 0.2:
            return False
        one_pose = self.may_share_pose(earlier) or self.pig.doubt or earlier.pig.doubt
        return self._looks_like(earlier) > (_ALIKE if one_pose else _IDENTICAL)

    def is_shifted(self, earlier: "Sighting") -> bool:
        """Whether it is the same pig lying the same way, wherever it is now."""
        return self.may_share_pose(earlier) and any(
            self._looks_like(earlier, turn) > _ALIKE for turn in _TURNS
        )

    def shows_in(self, view: Image, least: float = 0.6) -> bool:
        template = self.still.view[region(self.spot, 1)]
        return _likeness(template, view[region(self.spot, 1.4)]) > least

    def has_gone_from(self, later: Still) -> bool:
        """Whether its place is in plain view, in the same light, and it is not there."""
        around = self.surroundings
        difference = cv2.absdiff(self.still.colours, later.colours)[around].max(axis=1, initial=0)
        if np.sum(difference > 22) > 0.2 * around.sum():
            return False
        # In grey alone, a patterned cloth can pass for the pig that lay on it.
        then, now = self.still.colours[region(self.spot, 1)], later.colours[region(self.spot, 1.4)]
        return not self.shows_in(later.view) or _likeness(then, now) < 0.5


def fresh(now: list[Sighting], before: list[Sighting]) -> list[Sighting]:
    """The pigs that do not lie as any did before."""
    return [pig for pig in now if not any(pig.is_unmoved(earlier) for earlier in before)]


def _pairings(now: list[Sighting], then: list[Sighting]) -> list[list[tuple[Sighting, Sighting]]]:
    fewer, more = sorted((now, then), key=len)
    return [list(zip(fewer, order, strict=True)) for order in permutations(more, len(fewer))]


def same_poses(now: list[Sighting], before: list[Sighting]) -> bool:
    return any(all(a.may_share_pose(b) for a, b in pairs) for pairs in _pairings(now, before))


def moved_together(now: list[Sighting], before: list[Sighting], *, give: float = 1) -> bool:
    """Whether they were slid or bumped: each lies as it did, and all went the same way."""
    for pairs in _pairings(now, before):
        moves = np.array([np.subtract(a.pig.box.centre, b.pig.box.centre) for a, b in pairs])
        slack = give * (0.5 * now[0].pig.box.size + 0.25 * np.hypot(*moves[0]))
        if np.hypot(*np.ptp(moves, axis=0)) < slack and all(a.is_shifted(b) for a, b in pairs):
            return True
    return False
