"""Turns a stream of frames into tosses."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from pigstation.vision.frame import Frame
from pigstation.vision.gate import Gate, levelled
from pigstation.vision.geometry import Image, bounds
from pigstation.vision.pose import Look
from pigstation.vision.reader import Reader
from pigstation.vision.reading import Reading
from pigstation.vision.sightings import Sighting, moved_together, region
from pigstation.vision.viewpoint import Viewpoint

REST_SECONDS = 0.24
"""A pig can rock after its box stops moving, so the wait is on its pixels, not its position."""

# A hand-held camera, or someone fidgeting at the edge of the view, never lets the frame go
# still. After this much motion the pigs themselves are looked at, at this interval.
_RESTLESS_SECONDS, _GLANCE_SECONDS = 1.5, 0.35


class Change(Enum):
    """What happened to the pigs since they were last at rest."""

    NOTHING = auto()
    """Nothing to score: they are where they were, or were moved by hand, or are not there."""
    TOSS = auto()
    """They left and landed anew. There may be too few or too many of them to score."""
    FALL = auto()
    """A pig of the last toss fell over by itself."""


@dataclass(frozen=True, eq=False)
class Rest:
    time: float
    change: Change
    reading: Reading
    picture: Image
    landing: int
    """Stays the same for as long as the pigs lie the same way."""


@dataclass(frozen=True, eq=False)
class _Sight:
    picture: Image
    looks: list[Look]
    reading: Reading
    pigs: list[Sighting]


class Watcher:
    """Pigs that are there in the first frame were not tossed."""

    def __init__(self, reader: Reader, viewpoint: Viewpoint | None = None) -> None:
        self.reader, self.viewpoint = reader, viewpoint or Viewpoint()
        self.stirring = False
        self._gate: Gate | None = None
        self._view: Image = np.empty((0, 0))
        self._known: list[Sighting] = []
        self._landing = 0
        self._missed: set[Sighting] = set()
        self._next_glance = 0.0
        self._glanced: list[Sighting] = []
        self._weighing: _Sight | None = None
        """Pigs at rest in a doubtful pose, of which more frames are wanted."""
        self._untouched: Reading | None = None
        """The last toss, for as long as nothing but its own pigs has moved."""

    @property
    def in_air(self) -> bool:
        """Whether a toss may be under way: there is motion, and the pigs have left their places."""
        return self.stirring and len(self._missed) == len(self._known)

    def restart(self) -> None:
        """Takes the next frame as a first frame."""
        self._gate, self._known, self._untouched, self._weighing = None, [], None, None
        self.stirring = False

    def see(self, frame: Frame) -> Rest | None:
        """Returns a `Rest` each time that things have settled."""
        view = levelled(self.viewpoint.on_mat(frame.glimpse))
        if self._gate is None or view.shape != self._view.shape:
            self.restart()
            self._gate, self._view = Gate(frame.time, view), view
            return self._settle(frame.time, self._look(frame), first=True)
        self._view = view
        if self._weighing:
            return self._weigh(frame, self._weighing, again=self._gate.is_still(view))
        if (motion := self._gate.motion(frame.time, view)) is not None:
            self._follow(frame.time, motion)
        if not self.stirring:
            return None
        if frame.time - self._gate.last_motion >= REST_SECONDS:
            sight = self._look(frame)
            if not self.reader.wants_more(sight.looks):
                return self._settle(frame.time, sight)
            self._weighing = sight
        elif motion is not None and frame.time >= self._next_glance:
            return self._glance(frame)
        return None

    def _follow(self, time: float, motion: Image) -> None:
        if not self.stirring:
            self.stirring, self._next_glance = True, time + _RESTLESS_SECONDS
        self._missed.update([pig for pig in self._known if pig.is_missing_from(self._view)])
        if self._untouched:
            for pig in self._known:
                motion[region(pig.spot, 3)] = False
            if np.count_nonzero(motion) > self._known[0].spot.area / 2:
                self._untouched = None

    def _look(self, frame: Frame) -> _Sight:
        picture = self.viewpoint.on_mat(frame.picture())
        looks = self.reader.find(picture, self.viewpoint)
        reading = self.reader.name(looks, bounds(picture))
        pigs = [Sighting.of(pig, picture, self._view) for pig in reading.pigs]
        return _Sight(picture, looks, reading, pigs)

    def _weigh(self, frame: Frame, sight: _Sight, *, again: bool) -> Rest | None:
        if again:
            picture = self.viewpoint.on_mat(frame.picture())
            looks = self.reader.look_again(sight.looks, picture)
            sight = replace(sight, looks=looks, reading=self.reader.name(looks, bounds(picture)))
            if self.reader.wants_more(looks):
                self._weighing = sight
                return None
        return self._settle(frame.time, sight)

    def _glance(self, frame: Frame) -> Rest | None:
        sight, before = self._look(frame), self._glanced
        self._glanced, self._next_glance = sight.pigs, frame.time + _GLANCE_SECONDS
        if len(sight.pigs) == 2 and _unmoved(sight.pigs, before) == 2:
            return self._settle(frame.time, sight)
        return None

    def _settle(self, time: float, sight: _Sight, *, first: bool = False) -> Rest:
        seen, reading = sight.pigs, sight.reading
        as_before = _unmoved(seen, self._known) == len(seen) or moved_together(seen, self._known)
        change = Change.NOTHING if first or as_before else self._what_changed(reading, seen)
        if change is Change.TOSS or not (as_before or self._untouched):
            self._landing += 1
        if change is not Change.NOTHING:
            self._untouched = reading
        if len(seen) < 2:
            self._untouched = None
        # A pig under a hand has not gone, and must not come back as a new throw.
        hidden = [
            pig
            for pig in self._known
            if len(seen) < 2 and not _unmoved(seen, [pig]) and pig.is_covered_in(self._view)
        ]
        self._known = seen + hidden[: 2 - len(seen)]
        self.stirring, self._missed, self._glanced, self._weighing = False, set(), [], None
        return Rest(time, change, reading, sight.picture, self._landing)

    def _what_changed(self, reading: Reading, seen: list[Sighting]) -> Change:
        nearest = [min((pig.distance(old) for old in self._known), default=np.inf) for pig in seen]
        left = len(self._missed) == len(self._known)
        fresh = len(seen) - _unmoved(seen, self._known)
        if fresh >= min(2, len(seen)) and (left or sorted(nearest)[-fresh] > 0.7):
            return Change.TOSS
        was, now = self._untouched and self._untouched.throw, reading.throw
        if was and now and max(nearest) < 1 and not now.same_as(was):
            return Change.FALL
        return Change.NOTHING


def _unmoved(now: list[Sighting], before: list[Sighting]) -> int:
    return sum(any(pig.is_unmoved(earlier) for earlier in before) for pig in now)
