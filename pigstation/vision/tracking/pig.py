"""One pig, followed from frame to frame: how far it was seen to fly, and how long it has lain.

Distances are in pig lengths, and times are the frames' own, so that neither the camera's height
nor its frame rate matters.
"""

import math
from collections import deque
from enum import Enum, auto

from pigstation.vision.images.geometry import Box
from pigstation.vision.recognition.detector import Candidate
from pigstation.vision.recognition.reading import PigReading
from pigstation.vision.tracking.appearance import ABSENT, ALIKE, RECOGNISABLE, STILL, Appearance
from pigstation.vision.tracking.episode import THROWN
from pigstation.vision.tracking.scene import TOUCHING, Scene

REST_SECONDS = 0.22
"""A pig can rock after its box stops moving, so the wait is on its pixels, not its position."""
MIN_STEP = 0.3
"""A shorter step may be the jitter of the detector's box."""
FAR = 3.0
"""A pig that is further than this from any hand is no freer for it."""

_STALL_SECONDS = 1.5
"""A picture that freezes with a pig on the move is a stalled camera, for this long."""
_IN_PLACE_SECONDS, _CARRIED_SECONDS, _TUMBLE_SECONDS = 0.25, 0.15, 0.19
_SETTLING_SPEED, _NOISELESS_SETTLING_SPEED = 3.0, 25.0
"""Pig lengths a second."""
_ROUGHLY_STILL, _VERY_ALIKE, _IDENTICAL = 0.8, 0.85, 0.95
"""Likenesses."""
_MIN_POSE_CHANCE = 0.03
"""A pose as likely as this cannot be ruled out."""
_NEAR_A_HAND = 0.3
_FIRST_STEP, _PLAINLY_A_PIG = 0.3, 0.6
"""A first step may only join two different things. It counts for little, unless both ends are
clear of any hand and have that score from the detector."""
_NEVER = -math.inf


class PigState(Enum):
    """What a pig is doing in the latest frame."""

    HELD = auto()
    """A hand is on it."""
    FLYING = auto()
    """It is clear of any hand, and is moving or has only just stopped."""
    RESTING = auto()
    HIDDEN = auto()
    """It cannot be seen where it last was."""


class TrackedPig:
    """A pig, or something that the detector takes for one.

    Once it has a `reading`, it keeps its place. If the pig moves again, a new track takes over.
    """

    def __init__(self, number: int, scene: Scene, seen: Candidate) -> None:
        self.number, self.score = number, seen.score
        self.state = PigState.FLYING
        self.appearance = Appearance(scene.view, seen.box)
        self.path = deque([(scene.time, seen.box)], 30)
        self.reading: PigReading | None = None
        self.flight = 0.0
        """How far it was seen to travel clear of any hand, since it was last held or scored."""
        self.appeared = 0.0
        """How far it was from any hand when it turned up in a place that had been empty."""
        self.rolled_on = False
        """It has been followed from where it lay at the last verdict, with no hand on it."""
        self.arm: int | None = None
        """`Landing.arm` for the nearest hand, when this pig turned up."""
        self.arrived_at = self.still_since = self.seen_at = self.detected_at = scene.time
        """The earliest that it can have reached its place, which a hand may have been covering."""
        self.read_at = self.touched_at = self.left_at = _NEVER
        """When it was last looked at closely, had a hand near, and was missing from its place."""
        self._held_since: float | None = None
        self._waypoint, self._stepped_at = seen.box, scene.time
        self._watched_still = self._stalled = self._free_seconds = self._longest_free = 0.0

    @property
    def box(self) -> Box:
        return self.appearance.box

    @property
    def is_clear(self) -> bool:
        """Whether it is in view, with no hand on it."""
        return self.state in (PigState.FLYING, PigState.RESTING)

    @property
    def is_unread(self) -> bool:
        """Whether it is clear, and has moved since it was last looked at closely."""
        return self.is_clear and not self.reading and self.read_at < self.still_since

    @property
    def has_stopped(self) -> bool:
        """Whether it has been still in frames that were not mere repeats."""
        return self._watched_still > 0.06 or self.reading is not None

    @property
    def has_left(self) -> bool:
        return self.left_at > self.read_at

    @property
    def was_touched(self) -> bool:
        return self.touched_at > self.read_at

    @property
    def was_thrown(self) -> bool:
        return self.flight >= THROWN

    @property
    def may_have_flown(self) -> bool:
        return max(self.flight, self.appeared) >= THROWN

    @property
    def is_in_play(self) -> bool:
        """Whether it has done more than the detector's mistakes do."""
        is_plain = self.score >= _PLAINLY_A_PIG
        return self.flight > _FIRST_STEP or (is_plain and max(self.flight, self.appeared) > 0)

    @property
    def is_tumbling(self) -> bool:
        """Fingertips that come into view can pass for flying pigs, but not for this long."""
        return self._free_seconds >= _TUMBLE_SECONDS

    def distance(self, other: "TrackedPig") -> float:
        return self.box.distance(other.box) / max(self.box.size, other.box.size)

    def last_speed(self) -> float:
        """In pig lengths a second, when it last moved."""
        *earlier, (time, box) = self.path
        if not earlier:
            return 2 * _SETTLING_SPEED
        then, there = next((each for each in earlier[::-1] if time - each[0] > 0.09), earlier[0])
        return box.distance(there) / box.size / max(time - then, 0.01)

    # What each frame shows of it

    def looks_the_same_in(self, scene: Scene) -> bool:
        """A pig that stays in one place may change more, as it does in noise or under a shadow."""
        is_in_place = self.has_stopped or scene.time - self._stepped_at >= _IN_PLACE_SECONDS
        return self.appearance.likeness(scene.view) > (_ROUGHLY_STILL if is_in_place else STILL)

    def note_still(self, time: float, seconds: float) -> None:
        """It is as it was, in a new frame that came `seconds` after the one before."""
        self.seen_at = time
        self._watched_still += seconds

    def note_repeat(self, seconds: float, *, noiseless: bool) -> None:
        """Pigs slow down before they stop, so a picture that freezes before then has stalled."""
        slow = _NOISELESS_SETTLING_SPEED if noiseless else _SETTLING_SPEED
        if not self.has_stopped and self.last_speed() >= slow:
            self._stalled += seconds

    def note_missing(self, scene: Scene) -> None:
        """A pig that has been read has only left once its place is in plain view without it."""
        if (
            scene.clearance(self.box) >= _NEAR_A_HAND
            and self.appearance.likeness(scene.view) < ABSENT
            and self.appearance.has_same_surroundings(scene.view)
        ):
            self.left_at = scene.time

    def move(self, scene: Scene, seen: Candidate, clearance: float, *, by_itself: bool) -> None:
        """`clearance` is the least that its new place has had in the last moment.

        It only gets credit for flight if it moved `by_itself`, and not with the whole picture.
        """
        box = seen.box
        step = box.distance(self._waypoint) / box.size
        if self._was_moved_by_hand(scene, box, step):
            self.flight = self.appeared = 0
        elapsed = min(scene.time - self.seen_at, 0.1)
        self._free_seconds = (self._free_seconds + elapsed) * (clearance > MIN_STEP)
        self._longest_free = max(self._longest_free, self._free_seconds)
        if step >= MIN_STEP:
            if by_itself:
                self._add_flight(step, clearance, min(self.score, seen.score))
            self._waypoint = box
            self.arrived_at = self._stepped_at = scene.time
        self.appearance, self.score = Appearance(scene.view, box), seen.score
        self.path.append((scene.time, box))
        self.still_since = self.seen_at = self.detected_at = scene.time
        self._watched_still = self._stalled = 0

    def _add_flight(self, step: float, clearance: float, score: float) -> None:
        # The detector's hand can lack a fingertip. So a pig that keeps close beside a hand gets
        # little credit, however far it goes. One that is seen moving far from any hand has come
        # at least that far.
        freedom = min(max((clearance - TOUCHING) / 0.5, 0), 1)
        travelled = min(self.flight + step * freedom, 3 * (clearance - TOUCHING))
        credit = max(travelled, min(clearance - MIN_STEP, FAR))
        is_plain = self.flight or (self.state is PigState.FLYING and score >= _PLAINLY_A_PIG)
        self.flight = max(self.flight, credit if is_plain else min(credit, _FIRST_STEP))

    def _was_moved_by_hand(self, scene: Scene, box: Box, step: float) -> bool:
        """A hand that only passes over a rolling pig does not count."""
        if self._held_since is None:
            return False
        if self.has_stopped and self.appearance.likeness(scene.view) < RECOGNISABLE:
            return True
        # A pig at someone's fingertips comes into view a moment before their hand does.
        is_led_in = self._longest_free < _TUMBLE_SECONDS and scene.clearance(box) < MIN_STEP
        return step >= MIN_STEP and (is_led_in or scene.time - self._held_since > _CARRIED_SECONDS)

    def update_state(self, scene: Scene, time: float, *, is_visible: bool) -> None:
        clearance, lain = scene.clearance(self.box), time - self.still_since
        if clearance < _NEAR_A_HAND and not self.has_left:
            self.touched_at = time
        if clearance < TOUCHING:
            self._held_since = time if self._held_since is None else self._held_since
        elif is_visible and self._held_since is not None:
            # Its box creeps as a hand uncovers it, and that is no part of a step.
            self._held_since, self._waypoint = None, self.box
        # What turns up after it has been out of sight may be another pig.
        self.rolled_on &= self._held_since is None and (is_visible or time - self.seen_at <= 0.1)
        if not is_visible:
            self.state = PigState.HIDDEN
        elif self._held_since is not None:
            self.state = PigState.HELD
        elif self.reading or lain - self._stalled >= REST_SECONDS or lain >= _STALL_SECONDS:
            self.state = PigState.RESTING
        else:
            self.state = PigState.FLYING

    def take_over_from(self, earlier: "TrackedPig") -> None:
        """It is the same pig as that one, which has shifted, fallen over or been framed badly."""
        self.flight, self.rolled_on = max(self.flight, earlier.flight), earlier.rolled_on
        self.arm = earlier.arm

    # Comparing two pigs that have been read

    def may_share_pose(self, other: "TrackedPig") -> bool:
        """A doubtful pig can be read two ways without having moved."""
        mine, theirs = self.reading, other.reading
        if not (mine and theirs) or mine.doubt or theirs.doubt:
            return True
        return max(mine.chances[theirs.pose], theirs.chances[mine.pose]) > _MIN_POSE_CHANCE

    def lies_like(self, earlier: "TrackedPig") -> bool:
        """Whether it has the same pose and heading, wherever it is now."""
        needed = ALIKE if self.may_share_pose(earlier) else _IDENTICAL
        box = Box.square(*self.box.centre, earlier.box.size)
        places = (box, earlier.box) if self.distance(earlier) < 0.5 else (box,)
        return any(earlier.appearance.likeness(self.appearance.view, at) > needed for at in places)

    def has_not_moved_from(self, earlier: "TrackedPig") -> bool:
        if earlier.was_touched and self.flight > earlier.flight:
            # It seems to have been thrown, but no throw lands a pig exactly as it was.
            return earlier.appearance.likeness(self.appearance.view) > _VERY_ALIKE
        return self.distance(earlier) < 0.3 and self.lies_like(earlier)
