"""Follows all the pigs, by linking each frame's detections to the tracks that it has."""

import cmath
import copy
import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations, count

import numpy as np

from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.recognition.detector import EXPECTED_PIG, LIKELY_SCORE, Candidate
from pigstation.vision.recognition.reading import Doubt, PigReading
from pigstation.vision.recognition.selection import CERTAIN_PIG
from pigstation.vision.tracking.appearance import ALIKE, RECOGNISABLE, STILL, Appearance
from pigstation.vision.tracking.pig import FAR, PigState, TrackedPig
from pigstation.vision.tracking.scene import Scene

GAP_SECONDS = 0.3
"""Between frames that are further apart than this, nothing counts as having been seen."""
_TRACKED_SCORE = 0.5
"""A dark pig can score low. Whatever has been tracked is worth a look, even as a third pig."""
_MAX_SPEED = 45.0
"""Pig lengths a second, which is about a metre a second."""
_SAME_PLACE, _NEXT_DOOR = 0.48, 1.3
_UNSEEN_SECONDS, _ARM_SECONDS = 0.25, 0.8
_REMEMBERED_FRAMES = 30


class Tracks:
    """All the tracked pigs, and the last second or so of frames in which something moved."""

    def __init__(self, first: Scene) -> None:
        self.pigs: list[TrackedPig] = []
        self._scenes: deque[Scene] = deque(maxlen=_REMEMBERED_FRAMES)
        self._numbers, self._time = count(1), first.time
        self._watched_since, self._first_view = first.time, first.view
        self._covered_since: Image = np.full(first.hand.shape, math.inf)
        self._covered_at: Image = np.full(first.hand.shape, -math.inf)
        self.follow(first)

    @property
    def scene(self) -> Scene:
        return self._scenes[-1]

    @property
    def unread(self) -> list[TrackedPig]:
        return [pig for pig in self.pigs if pig.is_unread]

    def stay(self, time: float, *, is_repeat: bool, noiseless: bool) -> None:
        """For a frame in which nothing has moved. It may be the one before, over again."""
        visible = [pig for pig in self.pigs if pig.state is not PigState.HIDDEN]
        for pig in self.pigs:
            if is_repeat:
                pig.note_repeat(time - self._time, noiseless=noiseless)
            elif pig in visible:
                pig.note_still(time, time - self._time)
            if pig.detected_at >= self._time:
                pig.detected_at = time
        self._note_cover(time)
        self._finish_frame(time, visible)

    def follow(self, scene: Scene) -> None:
        """For a frame in which something has moved."""
        self._scenes.append(scene)
        if scene.time - self._time > GAP_SECONDS:
            self._watched_since = scene.time
        self._note_cover(scene.time)
        seen = list(scene.pigs)
        visible: list[TrackedPig] = []
        unplaced: list[TrackedPig] = []
        for pig in sorted(self.pigs, key=lambda pig: not pig.reading):
            if pig.has_left:
                continue
            if not pig.reading and any(x.reading and x.distance(pig) < 0.3 for x in visible):
                self.pigs.remove(pig)  # It stood in for a pig that is now recognised again.
                continue
            here = [each for each in seen if _is_same_place(each.box, pig.box)]
            is_covered = pig.has_stopped and scene.touches(pig.box)
            # A busy cloth hardly changes as a blurred pig passes, so the detector must agree.
            if (here or pig.has_stopped) and pig.looks_the_same_in(scene):
                pig.note_still(scene.time, scene.time - self._time)
                visible.append(pig)
            elif not is_covered:
                pig.note_missing(scene) if pig.reading else unplaced.append(pig)
                continue
            seen = [each for each in seen if each not in here]
            if here or is_covered or (pig.flight and pig.is_unread):
                pig.detected_at = scene.time
        self._finish_frame(scene.time, visible + self._link(unplaced, seen))

    def candidates(self) -> list[Candidate]:
        """Where to look closely: each pig that is clear of hands, and the detector's guesses."""
        scene, clear = self.scene, [pig for pig in self.pigs if pig.is_clear]
        tracked = [self._as_candidate(pig) for pig in clear]
        guesses = [
            self._allowing_for_pattern(each)
            for each in scene.pigs
            if not scene.touches(each.box)
            and not any(_is_same_place(each.box, pig.box) for pig in clear)
        ]
        return sorted(tracked + guesses, reverse=True)

    def _as_candidate(self, pig: TrackedPig) -> Candidate:
        # A track keeps the box from when it stopped, and a hand may have covered part of it then.
        latest = (
            x for x in self.scene.pigs if x.score >= pig.score and x.box.overlap(pig.box) > 0.4
        )
        score, box, _ = next(latest, Candidate(pig.score, pig.box))
        if pig.was_thrown or (pig.reading and pig.reading.doubt is not Doubt.NOT_A_PIG):
            return Candidate(1, box, EXPECTED_PIG)
        return self._allowing_for_pattern(Candidate(max(score, _TRACKED_SCORE), box))

    def _allowing_for_pattern(self, seen: Candidate) -> Candidate:
        """Something that has been there since the first frame is likely to be part of the cloth."""
        if Appearance(self.scene.view, seen.box).likeness(self._first_view) < ALIKE:
            return seen
        return Candidate(min(seen.score, LIKELY_SCORE), seen.box, CERTAIN_PIG)

    def pig_at(self, box: Box) -> TrackedPig:
        """The track of a pig that the reader has found. If there is none, one begins."""
        near = (x for x in self.pigs if x.is_clear and x.box.distance(box) < 0.55 * x.box.size)
        nearest = max(near, key=lambda each: each.box.overlap(box), default=None)
        if nearest and nearest.box.overlap(box) > 0.5:
            return nearest
        pig = self._begin(Candidate(1, box))
        if nearest:  # That track was of a part of this pig, or of this pig and its neighbour.
            pig.take_over_from(nearest)
        pig.update_state(self.scene, self._time, is_visible=True)
        if nearest and pig.is_clear:
            pig.state, pig.still_since = nearest.state, nearest.still_since
        return pig

    def note_readings(self, found: Sequence[tuple[TrackedPig, PigReading]]) -> list[TrackedPig]:
        """Returns those pigs. One that has not moved since it was last read keeps its track."""
        earlier, in_view = [pig for pig in self.pigs if pig.reading and not pig.has_left], []
        for track, reading in found:
            now = copy.copy(track)
            now.reading, now.read_at = reading, self._time
            now.appearance = Appearance(self.scene.view, track.box)
            if same := next((old for old in earlier if now.has_not_moved_from(old)), None):
                earlier.remove(same)
                same.reading, same.state, same.seen_at = reading, PigState.RESTING, self._time
                same.appearance = now.appearance
            in_view.append(same or now)
        tracks = [track for track, _ in found]
        others = [pig for pig in self.pigs if pig not in in_view]
        for pig in others:
            if pig.reading and not pig.has_left and any(pig.distance(x) < 0.5 for x in in_view):
                pig.left_at, pig.state = self._time, PigState.HIDDEN
            elif pig.state is PigState.RESTING and not pig.reading:
                pig.read_at = self._time  # It is not a pig.
        self.pigs = in_view + [pig for pig in others if pig.reading or pig not in tracks]
        return in_view

    def note_brief_rest(self, found: Iterable[tuple[TrackedPig, PigReading]], time: float) -> None:
        """Adds pigs as they were read at an earlier `time`, just before a hand reached them."""
        for pig, reading in found:
            pig.reading, pig.read_at, pig.touched_at = reading, time, self._time
            pig.state = PigState.HIDDEN
            self.pigs.append(pig)

    def _finish_frame(self, time: float, visible: list[TrackedPig]) -> None:
        self._time = time
        self.pigs = [x for x in self.pigs if x.reading or time - x.detected_at < _UNSEEN_SECONDS]
        for pig in self.pigs:
            pig.update_state(self.scene, time, is_visible=pig in visible)

    def _link(self, pigs: list[TrackedPig], seen: list[Candidate]) -> list[TrackedPig]:
        """Gives each detection to the nearest pig that can have reached it, or to a new one."""
        scene, moves = self.scene, dict[TrackedPig, Candidate]()
        pairs = [(pig, each) for pig in pigs for each in seen]
        for pig, each in sorted(pairs, key=lambda pair: pair[0].box.distance(pair[1].box)):
            if pig not in moves and each not in moves.values() and self._can_reach(pig, each):
                moves[pig] = each
        carried = _moved_with_the_picture(moves, scene.view)
        for pig, each in moves.items():
            clearance = self._clearance(each.box, len(self._scenes) - 1)
            pig.move(scene, each, clearance, by_itself=pig not in carried)
            pig.arrived_at = min(pig.arrived_at, self._hidden_since(each.box, scene.time))
        new = (each for each in seen if each.score >= LIKELY_SCORE and each not in moves.values())
        return [*moves, *map(self._begin, new)]

    def _can_reach(self, pig: TrackedPig, seen: Candidate) -> bool:
        box = seen.box
        step = pig.box.distance(box) / max(box.size, pig.box.size)
        if not _are_of_a_size(box, pig.box):
            return False
        if pig.seen_at < self._watched_since:
            return step < 0.25  # Frames are missing, so any longer move was not seen.
        if seen.score < LIKELY_SCORE and (step > _NEXT_DOOR * 2 or not pig.flight):
            return step < 0.25  # A mere guess can only be a pig that is known to be about there.
        if step < 0.6 or pig.has_stopped:
            return step < _NEXT_DOOR
        if step > 1 + _MAX_SPEED * min(self.scene.time - pig.seen_at, 0.15):
            return False
        # Something that lay there a frame ago is another pig, which the detector had missed.
        return Appearance(self.scene.view, box).likeness(self._scenes[-2].view) < STILL

    def _begin(self, seen: Candidate) -> TrackedPig:
        """Looks back through the frames for when the pig really arrived, and from whom."""
        pig = TrackedPig(next(self._numbers), self.scene, seen)
        first, is_still = len(self._scenes), True
        while first := first - 1:
            before = self._scenes[first - 1]
            if (likeness := pig.appearance.likeness(before.view)) < RECOGNISABLE:
                if pig.appearance.has_same_surroundings(before.view):
                    pig.appeared = min(max(self._clearance(seen.box, first), 0), FAR)
                break
            if is_still := is_still and likeness > STILL:
                pig.note_still(pig.seen_at, pig.still_since - before.time)
                pig.still_since = before.time
        pig.arrived_at = self._hidden_since(seen.box, pig.still_since)
        recent = (x for x in reversed(self._scenes) if self.scene.time - x.time < _ARM_SECONDS)
        if entry := sum(scene.arm_entry(seen.box) for scene in recent):
            pig.arm = round(math.degrees(cmath.phase(entry))) % 360
        for old in self.pigs:
            is_just_gone = self.scene.time - old.seen_at < 0.15 or old.left_at == self.scene.time
            is_lost = old.seen_at < self.scene.time and is_just_gone
            if old.reading and is_lost and pig.distance(old) < _NEXT_DOOR:
                pig.take_over_from(old)
        self.pigs.append(pig)
        return pig

    def _clearance(self, box: Box, index: int) -> float:
        """The least gap between that place and a hand, in one frame and just before it."""
        *earlier, last = list(self._scenes)[: index + 1]
        recent = [scene for scene in earlier if last.time - scene.time < 0.11]
        before = earlier[-1:] * (last.time != self._watched_since)
        return min(scene.clearance(box) for scene in (*recent, *before, last))

    def _note_cover(self, time: float) -> None:
        if self.scene.has_hand:
            covered = self.scene.hand_distances < 6
            self._covered_since[covered & (self._time - self._covered_at > 0.2)] = time
            self._covered_at[covered] = time

    def _hidden_since(self, box: Box, still_since: float) -> float:
        cell = self.scene.cell_at(box)
        before = [scene.time for scene in self._scenes if scene.time < still_since]
        was_uncovered = max(before, default=still_since) - self._covered_at[cell] < 0.25
        return min(float(self._covered_since[cell]), still_since) if was_uncovered else still_since


def _are_of_a_size(first: Box, second: Box) -> bool:
    return 0.4 < first.size / second.size < 2.5


def _is_same_place(box: Box, place: Box) -> bool:
    return box.distance(place) < _SAME_PLACE * place.size and _are_of_a_size(box, place)


def _moved_with_the_picture(moves: dict[TrackedPig, Candidate], view: Image) -> set[TrackedPig]:
    """Thrown pigs tumble and go their own ways. These have shifted alike, and look as they did."""
    shifts = {pig: np.subtract(seen.box.centre, pig.box.centre) for pig, seen in moves.items()}
    carried: set[TrackedPig] = set()
    for pair in combinations(moves, 2):
        if np.hypot(*(shifts[pair[0]] - shifts[pair[1]])) < 0.2 * pair[0].box.size:
            boxes = {pig: Box.square(*moves[pig].box.centre, pig.box.size) for pig in pair}
            if all(pig.appearance.likeness(view, box) > ALIKE for pig, box in boxes.items()):
                carried.update(pair)
    return carried
