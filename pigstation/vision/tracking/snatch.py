"""Keeps a picture of two pigs as soon as they stop, in case a hand takes them too soon."""

import copy
from dataclasses import dataclass

from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image
from pigstation.vision.tracking.pig import PigState, TrackedPig
from pigstation.vision.tracking.tracks import Tracks

_ROLLED_ON, _MIN_FLIGHT = 0.6, 0.5
"""Pig lengths."""
_SLOWING_SPEED = 10.0
"""Pig lengths a second."""


@dataclass(frozen=True, eq=False)
class BriefRest:
    """A frame in which two thrown pigs had only just stopped."""

    time: float
    picture: Image
    pigs: dict[TrackedPig, TrackedPig]
    """Each pig's track, and a copy of it as it was then."""

    def is_disturbed(self, tracks: Tracks) -> bool:
        """With frames dropped, the hand that took the pigs may never be seen on them."""
        are_gone = all(pig.state is PigState.HIDDEN for pig in self.pigs) and not tracks.unread
        return are_gone or any(tracks.scene.touches(pig.box) for pig in self.pigs)


class SnatchGuard:
    """Fetching a picture costs far less than reading it, and most are never read."""

    def __init__(self) -> None:
        self._rest: BriefRest | None = None

    def watch(self, frame: Frame, tracks: Tracks) -> BriefRest | None:
        """Returns the picture, once, if a hand has now reached either pig, or both have gone."""
        rest = self._rest
        if rest and rest.is_disturbed(tracks):
            self._rest = None
            return rest
        # A slow camera may never show them still, so pigs that are slowing will do at first.
        stopped = [
            pig
            for pig in tracks.unread
            if (pig.flight or pig.may_have_flown)
            and (pig.seen_at > pig.still_since or (not rest and pig.last_speed() < _SLOWING_SPEED))
        ]
        have_landed = len(stopped) >= 2 and any(pig.flight >= _MIN_FLIGHT for pig in stopped)
        if have_landed and (not rest or any(rest.time <= x.still_since for x in stopped)):
            self._rest = BriefRest(frame.time, frame.picture(), {x: copy.copy(x) for x in stopped})
        elif rest and any(now.distance(then) > _ROLLED_ON for now, then in rest.pigs.items()):
            self._rest = None
        return None
