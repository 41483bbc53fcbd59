"""Decides which of the things that were looked at are pigs, and which looks are of one pig."""

import cv2
import numpy as np

from pigstation.vision.images.geometry import Box
from pigstation.vision.recognition.pose import Look

CERTAIN_PIG = 0.99
_MAYBE_A_THIRD, _SURELY_A_THIRD = 0.65, 0.95
_SIZE_RATIO, _THIRD_PIG_SIZE = 0.45, 0.6
"""Pigs on one table are of a size. One much smaller is a picture, as on the game's score card."""


def with_look(pigs: list[Look], look: Look) -> list[Look]:
    """Adds `look`. Of looks at one pig, the most convincing stays."""
    rivals = [pig for pig in pigs if _same(look, pig)]
    if sum(rival.pig_chance >= CERTAIN_PIG for rival in rivals) > 1:
        return pigs  # Two pigs side by side can pass for one.
    if any(_conviction(rival) >= _conviction(look) for rival in rivals):
        return pigs
    return [*(pig for pig in pigs if pig not in rivals), look]


def believed(pigs: list[Look]) -> list[Look]:
    """From left to right. Two pigs are expected, so a third has to be sure."""
    ranked = _of_a_size(pigs)
    kept = ranked[:2] + [pig for pig in ranked[2:] if pig.pig_chance >= _SURELY_A_THIRD]
    return sorted(kept, key=lambda look: look.box.centre)


def count_certain(pigs: list[Look]) -> int:
    return sum(pig.pig_chance >= CERTAIN_PIG for pig in _of_a_size(pigs))


def may_have_third_pig(pigs: list[Look]) -> bool:
    """Whether a third lies clear of the pair. One that overlaps a pig may be its shadow."""
    ranked = _of_a_size(pigs)
    others = (other for other in ranked[2:] if other.pig_chance >= _MAYBE_A_THIRD)
    return any(all(other.box.overlap(pig.box) == 0 for pig in ranked[:2]) for other in others)


def is_part_of(box: Box, pig: Look) -> bool:
    """A pig that has been found, or a piece of it, is not worth another look."""
    if box.overlap(Box.square(*pig.box.centre, pig.box.size)) > 0.7:
        return True
    size, is_certain = box.size / pig.box.size, pig.pig_chance >= CERTAIN_PIG
    # The next smaller copy of the picture marks the same pig again, too large.
    if is_certain and size < 2 and box.distance(pig.box) < 0.3 * pig.box.size:
        return True
    small = size < (1.1 if is_certain else 0.6)
    return small and cv2.pointPolygonTest(pig.outline, box.centre, False) > 0


def _of_a_size(pigs: list[Look]) -> list[Look]:
    """Those of a believable size, likeliest first. A third must be near the size of the pair."""
    ranked = sorted(pigs, key=_conviction, reverse=True)
    size = ranked[0].box.size if ranked else 1
    alike = [pig for pig in ranked if _SIZE_RATIO < pig.box.size / size < 1 / _SIZE_RATIO]
    least = _THIRD_PIG_SIZE * min((pig.box.size for pig in alike[:2]), default=0)
    return alike[:2] + [pig for pig in alike[2:] if pig.box.size > least]


def _conviction(look: Look) -> tuple[float, float]:
    """Half a pig can look as certain as a whole one, so among the certain the largest wins."""
    return min(look.pig_chance, CERTAIN_PIG), cv2.contourArea(look.outline)


def _same(first: Look, second: Look) -> bool:
    """Whether most of the smaller outline lies within the larger."""
    shared = first.box.within(second.box)
    if not shared.area:
        return False
    scale = 64 / max(first.box.size, second.box.size)
    masks = np.zeros((2, 192, 192), np.uint8)
    for mask, look in zip(masks, (first, second), strict=True):
        points = (look.outline - shared.centre) * scale + 96
        cv2.fillPoly(mask, [points.astype(np.int32)], (1,))
    return bool((masks[0] & masks[1]).sum() > 0.5 * masks.sum(axis=(1, 2)).min())
