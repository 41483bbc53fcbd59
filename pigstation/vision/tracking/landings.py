"""Reads the pigs once they are at rest, has the episode judged, and makes a landing of that."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition.angle import CameraAngle
from pigstation.vision.recognition.detector import EXPECTED_PIG, Candidate
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.recognition.reading import PigReading, Reading
from pigstation.vision.tracking.episode import Episode, LastToss
from pigstation.vision.tracking.episode_log import EpisodeLog
from pigstation.vision.tracking.landing import Landing, Movement
from pigstation.vision.tracking.pig import PigState, TrackedPig
from pigstation.vision.tracking.snatch import BriefRest, SnatchGuard
from pigstation.vision.tracking.tracks import Tracks
from pigstation.vision.tracking.verdict import STRAGGLER_SECONDS, Verdict, judge

_FOCUS_SECONDS, _RETRY_SECONDS = 1.0, 0.09
"""How long a blurred landing is given to sharpen, and how often it is read meanwhile."""


class Landings:
    """Follows on from one first frame. The pigs in that were not tossed."""

    def __init__(self, reader: Reader, viewpoint: Viewpoint, tracks: Tracks, number: int) -> None:
        """`number` is the first landing's."""
        self._reader, self._viewpoint, self._tracks = reader, viewpoint, tracks
        self.number, self.angle = number, CameraAngle.of(viewpoint)
        self.log = EpisodeLog(tracks)
        self.unfinished: Landing | None = None
        """A toss that has been seen only in part, or only for a moment."""
        self.pictures_read: list[tuple[float, Image]] = []
        """The full pictures that were read on the latest frame, each with the time it was taken."""
        self._snatch_guard, self._retry_at = SnatchGuard(), -math.inf

    def read_first(self, frame: Frame) -> Landing:
        picture = self._mat_in(frame.time, frame.picture())
        reading, self.angle = self._reader.name(self._reader.find(picture), picture, self.angle)
        self.log.begin(self._tracks.note_readings(self._tracks_of(reading, picture)), frame.time)
        return Landing(frame.time, Movement.NOTHING, reading, picture, self.number)

    def watch(self, frame: Frame, previous: float) -> None:
        """For each frame, once the tracks have had it. `previous` is the time of the one before."""
        self.log.watch(previous, frame.time)
        if (rest := self._snatch_guard.watch(frame, self._tracks)) and not self.unfinished:
            self._read_brief_rest(rest)

    def is_due(self, time: float, *, has_motion_ended: bool) -> bool:
        """Whether to read. After any motion the pigs may have gone, or the light changed."""
        unread, arrivals = self._tracks.unread, self.log.arrivals
        resting = [pig for pig in unread if pig.state is PigState.RESTING]
        if time < self._retry_at:
            return False
        if sum(pig.was_thrown for pig in resting) >= 2:
            return True  # Whatever else is moving, two pigs have landed.
        if self.unfinished and all(pig.has_left for pig in arrivals):
            return resting == unread or not any(pig.was_thrown for pig in unread)
        is_overdue = all(time - pig.still_since >= STRAGGLER_SECONDS for pig in arrivals)
        gives_up = self.unfinished and is_overdue and not self._tracks.scene.has_hand
        return resting == unread and bool(resting or gives_up or has_motion_ended)

    def read(
        self, frame: Frame, roll_time: float | None, when_judged: Callable[[Episode], None]
    ) -> tuple[Landing, Verdict] | None:
        """None if a pig turns out to be moving, or if a later frame may be sharper."""
        picture, time = self._mat_in(frame.time, frame.picture()), frame.time
        reading, angle = self._examine(picture, self._tracks.candidates())
        pigs = self._tracks_of(reading, picture)
        is_moving = any(track.state is PigState.FLYING for track, _ in pigs)
        if is_moving or self._may_sharpen(reading, time):
            self._retry_at = time + _RETRY_SECONDS
            return None
        in_view, self._snatch_guard = self._tracks.note_readings(pigs), SnatchGuard()
        when_judged(episode := self.log.episode(time, in_view, reading.throw, roll_time))
        verdict = judge(episode)
        landing = self._landing(verdict, time, reading, picture)
        self.unfinished = (self.unfinished or landing) if verdict.must_wait else None
        # A pig that lies somewhere new may be the first of two that a hand is putting down.
        is_over = verdict.change is not Movement.NOTHING or (
            episode.arrivals and not episode.has_hand
        )
        if is_over and not verdict.must_wait:
            # After a bump the camera may point another way.
            self.angle = (
                CameraAngle.of(self._viewpoint) if verdict.change is Movement.BUMPED else angle
            )
            self._end_episode(landing, in_view)
        return landing, verdict

    def _mat_in(self, time: float, whole: Image) -> Image:
        self.pictures_read.append((time, whole))
        return self._viewpoint.on_mat(whole)

    def _examine(self, picture: Image, places: Iterable[Candidate]) -> tuple[Reading, CameraAngle]:
        """Reads full-size crops, at places that were found in the small frames."""
        scale = picture.shape[1] / self._tracks.scene.view.shape[1]
        candidates = [each._replace(box=each.box.scaled(scale)) for each in places]
        return self._reader.name(self._reader.examine(picture, candidates), picture, self.angle)

    def _in_small_frame(self, pig: PigReading, picture: Image) -> Box:
        scale = self._tracks.scene.view.shape[1] / picture.shape[1]
        return Box.square(*pig.box.centre, pig.box.size).scaled(scale)

    def _tracks_of(self, reading: Reading, picture: Image) -> list[tuple[TrackedPig, PigReading]]:
        """For those of its pigs that are clear of any hand."""
        pairs = [(self._tracks.pig_at(self._in_small_frame(x, picture)), x) for x in reading.pigs]
        return [(track, pig) for track, pig in pairs if track.is_clear]

    def _may_sharpen(self, reading: Reading, time: float) -> bool:
        """A phone's lens may have focused on the hand, and still be hunting for the table."""
        thrown = [pig for pig in self._tracks.pigs if pig.is_clear and pig.may_have_flown]
        is_soon = any(time - pig.still_since < _FOCUS_SECONDS for pig in thrown)
        return is_soon and (reading.is_blurred or len(reading.pigs) < min(2, len(thrown)))

    def _read_brief_rest(self, rest: BriefRest) -> None:
        """A hand has reached pigs that had only just stopped. It may only be passing over."""
        picture, pigs = self._mat_in(rest.time, rest.picture), list(rest.pigs.values())
        reading, _ = self._examine(picture, (Candidate(1, pig.box, EXPECTED_PIG) for pig in pigs))
        boxes = [self._in_small_frame(pig, picture) for pig in reading.pigs]
        tracks = [min(pigs, key=lambda pig: pig.box.distance(box)) for box in boxes]
        if len(tracks) == len(set(tracks)) == 2:
            self._tracks.note_brief_rest(zip(tracks, reading.pigs, strict=True), rest.time)
            verdict = judge(self.log.episode(rest.time, tracks, reading.throw, None))
            if verdict.change is Movement.TOSS:
                self.unfinished = self._landing(verdict, rest.time, reading, picture)

    def _landing(self, verdict: Verdict, time: float, reading: Reading, picture: Image) -> Landing:
        is_new = verdict.must_wait or verdict.change not in (Movement.NOTHING, Movement.FALL)
        self.number += is_new and not self.unfinished
        if verdict.is_snatched and self.unfinished:
            reading, picture = self.unfinished.reading, self.unfinished.picture
        reading = replace(reading, doubtful_toss=verdict.is_doubtful, snatched=verdict.is_snatched)
        thrown = sorted(self.log.arrivals, key=lambda pig: -pig.flight)
        arm = next((pig.arm for pig in thrown if pig.arm is not None), None)
        return Landing(time, verdict.change, reading, picture, self.number, arm)

    def _end_episode(self, landing: Landing, in_view: list[TrackedPig]) -> None:
        self.log.begin(in_view, landing.time)
        if (throw := landing.reading.throw) and landing.change in (Movement.TOSS, Movement.FALL):
            self.log.last_toss = LastToss(landing.time, throw, landing.reading.doubtful_toss)
        elif landing.change is not Movement.NOTHING:
            self.log.last_toss = None
