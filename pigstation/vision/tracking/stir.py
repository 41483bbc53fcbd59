"""What was seen between one rest and the next: hands, and pigs coming and going."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise, takewhile

import cv2
import numpy as np

from pigstation.vision.images.geometry import Image
from pigstation.vision.tracking.gate import changed
from pigstation.vision.tracking.sightings import Sighting, Still, region

_REMEMBERED_FRAMES = 90
_MIN_HAND = 3.0
"""In squares a pig long. Two pigs and their shadows are smaller."""
_MIN_BLOB = 10
"""Pixels of the thumbnail."""
_OTHER_HUE, _LIGHTER, _FAINT = 0.2, 0.08, 0.05
"""As differences of logarithms. A shadow shifts the hue a little, as skylight is blue."""
_JOIN = np.ones((3, 3), np.uint8)


def _blobs(mask: Image) -> tuple[Image, Image]:
    """The number of the blob that each pixel is in, and the area of each. Blob 0 has none."""
    joined = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _JOIN)
    count, numbers = cv2.connectedComponents(joined)
    return numbers, np.bincount(numbers[joined > 0], minlength=count)


def _not_shadow(change: Image) -> Image:
    blue, green, red = cv2.split(change)
    hue = np.maximum(np.abs(red - blue), np.abs(red - green))
    solid: Image = (hue > _OTHER_HUE) | (np.maximum(red, blue) > _LIGHTER)
    return solid


class Stir:
    def __init__(self, known: list[Sighting], rests: Sequence[Still]) -> None:
        """`rests` are the last few, latest last. A hand is whatever large is in none of them."""
        self.known, self._rests = known, list(rests)
        self._views = deque([rests[-1].view], _REMEMBERED_FRAMES)
        self._missed: set[Sighting] = set()
        self._at_rest = np.zeros(rests[-1].view.shape, bool)
        self.touched = False
        """A hand has been at the known pigs."""
        self.emptied = False
        """The mat has been seen without them."""
        self.left = False
        """Their places have been seen bare, though they may have been in view elsewhere."""

    @property
    def lifted(self) -> bool:
        """Whether the pigs have been out of sight at their places, if only under a hand."""
        return len(self._missed) >= min(2, len(self.known))

    def note(self, view: Image) -> None:
        self._views.append(view)
        self._missed.update([pig for pig in self.known if not pig.shows_in(view)])
        if self.known and not self.touched:
            hand = self.hand(view, self.known[0])
            self.touched = any(hand[region(pig.spot, 2)].any() for pig in self.known)

    def note_pigs(self, seen: list[Sighting], still: Still) -> None:
        gone = sum(
            old.has_gone_from(still) and all(pig.distance(old) > 1 for pig in seen)
            for old in self.known
        )
        self.left |= gone >= 2
        self.emptied |= gone >= 2 and len(seen) <= len(self.known) - 2

    def has_come_to_rest(self) -> bool:
        """Whether something new has stopped moving in this frame. It is worth a look."""
        *_, before, view = self._views
        numbers, areas = _blobs(changed(self._rests[-1].view, view))
        moving = np.bincount(numbers[changed(before, view)], minlength=len(areas)) > 1
        at_rest = ((areas >= _MIN_BLOB) & (areas < view.size / 8) & ~moving)[numbers]
        if grown := bool(np.count_nonzero(at_rest & ~self._at_rest) >= _MIN_BLOB):
            self._at_rest = at_rest
        else:
            self._at_rest &= at_rest
        return grown

    def hand(self, view: Image, pig: Sighting, also: Image | bool = False) -> Image:
        """A mask of hands, sleeves and their shadows. `pig` gives the scale."""
        new = np.logical_and.reduce([changed(rest.view, view) for rest in self._rests])
        numbers, areas = _blobs(new | also)
        mask: Image = (areas > _MIN_HAND * pig.spot.size**2)[numbers]
        return mask

    def pig_sized_arrivals(self, still: Still, pig: Sighting) -> int:
        new = changed(self._rests[-1].view, still.view)
        for old in self.known:
            new[region(old.spot, 2)] = False
        return int(np.count_nonzero(_blobs(new)[1] > 0.2 * pig.spot.area))

    def was_there(self, pig: Sighting) -> bool:
        """Whether it lay there all along, unnoticed."""
        return not self.emptied and pig.shows_in(self._rests[-1].view, 0.9)

    def has_kept_its_look(self, pig: Sighting) -> bool:
        """A rocking pig can be the same at two glances, but not in the frames between them."""
        return all(pig.shows_in(view, 0.93) for view in list(self._views)[-5:])

    def _arrival(self, pig: Sighting) -> tuple[Image, ...]:
        """The frames just before and just after it first showed where it lies."""
        for before, view in pairwise(self._views):
            if pig.shows_in(view, 0.75) and not pig.shows_in(before, 0.75):
                return before, view
        return ()

    def came_by_hand(self, pig: Sighting) -> bool:
        first = self._views[0]
        views = self._arrival(pig) or ([first] if pig.shows_in(first, 0.75) else [])
        return any(self._has_a_hand_at(pig, view) for view in views)

    def _has_a_hand_at(self, pig: Sighting, view: Image) -> bool:
        """Skin as bright as the mat shows only in strips, so those near a hand are part of it."""
        passing = changed(pig.still.view, view)
        hand = self.hand(view, pig, passing)
        reach = np.ones((round(0.6 * pig.spot.size) | 1,) * 2, np.uint8)
        joined = cv2.morphologyEx((hand | passing).view(np.uint8), cv2.MORPH_CLOSE, reach)
        numbers = cv2.connectedComponents(joined)[1]
        return bool(np.isin(numbers[region(pig.spot, 1.3)], numbers[hand]).any())

    def was_uncovered(self, pig: Sighting) -> bool:
        """Whether it came out from under something that lay over its place at the last rest."""
        around = pig.surroundings

        def is_covered(view: Image) -> bool:
            return bool(changed(view, pig.still.view)[around].sum() > 0.25 * around.sum())

        arrival = self._arrival(pig)
        if not arrival or not is_covered(self._rests[-1].view):
            return False
        place = region(pig.spot, 0.5)
        return is_covered(arrival[0]) and not any(
            changed(self._rests[-1].view, view)[place].mean() > 0.5
            for view in takewhile(lambda view: view is not arrival[0], self._views)
        )

    def hand_in(self, still: Still, pig: Sighting) -> Image:
        """As `hand`, but with colour, for skin can be as bright as the mat."""
        return self.hand(still.view, pig, self._solid(still))

    def _solid(self, still: Still) -> Image:
        solid: Image = np.logical_and.reduce([_not_shadow(still.since(r)) for r in self._rests])
        return solid

    def is_on_a_palm(self, pig: Sighting) -> bool:
        """Skin can be very like a wooden table, so this takes the faintest change around it."""
        changes = [pig.still.since(rest) for rest in self._rests]
        new = np.logical_and.reduce([np.abs(each).max(axis=2) > _FAINT for each in changes])
        if new.mean() > 0.4:  # No hand is so large. The light has changed, or the camera moved.
            return False
        around, solid = pig.surroundings, self._solid(pig.still)
        return bool(new[around].sum() > 0.6 * around.sum()) and (
            solid[around].mean() > 0.12 or pig.still.hides_the_grain_of(self._rests[-1], around)
        )
