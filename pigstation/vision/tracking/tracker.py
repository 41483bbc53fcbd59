"""Runs each stage of tracking on a frame, and says what is going on."""

import logging
from collections.abc import Callable, Sized

import cv2

from pigstation.vision.images.frame import THUMBNAIL_PIXELS, Frame
from pigstation.vision.images.geometry import Image
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition.detector import TYPICAL_PIG
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.tracking.background import Background
from pigstation.vision.tracking.episode import Episode
from pigstation.vision.tracking.landing import Decision, Landing, Movement, TrackerState
from pigstation.vision.tracking.landings import Landings
from pigstation.vision.tracking.motion import MotionGate
from pigstation.vision.tracking.pig import REST_SECONDS
from pigstation.vision.tracking.scene import Scene
from pigstation.vision.tracking.tracks import Tracks

_log = logging.getLogger(__name__)
_RESTLESS_SECONDS = 1.0
"""Under a hand-held camera the picture never goes still, so it is read this often regardless."""
_IDLE_SECONDS, _LONG_IDLE_SECONDS, _LONG_IDLE_AFTER = 0.045, 0.08, 3.0
"""While nothing is going on, one frame in two of 30 a second is looked at, then one in three."""
_PAUSE_SECONDS = 0.2
"""A pig or a hand can drop out of sight for this long without the toss being over."""
_MAX_GAP_SECONDS = 10.0
"""After a longer gap in the frames, the players will have scored by hand."""


class Tracker:
    """Turns a stream of frames into landings. Only the thread that feeds it may change it."""

    gate: MotionGate
    tracks: Tracks
    landings: Landings
    """The stages, which each first frame makes anew."""

    def __init__(self, reader: Reader, viewpoint: Viewpoint | None = None) -> None:
        self.reader, self.viewpoint = reader, viewpoint or Viewpoint()
        self.decisions: list[Decision] = []
        """Those made on the latest frame."""
        self.when_judged: Callable[[Episode], None] = lambda episode: None
        self._time, self._busy_at, self._last_number = 0.0, 0.0, 0
        self._roll_time: float | None = None
        self.restart()

    def restart(self) -> None:
        """Takes the next frame as a first frame. The pigs in that were not tossed."""
        self._is_started, self.state = False, TrackerState.READY
        self._unread_since: float | None = None
        """When the picture first changed after it was last read."""

    def note_roll(self, time: float) -> None:
        """A press of ROLL just before counts as evidence for a toss."""
        self._roll_time = time

    @property
    def is_idle(self) -> bool:
        """Whether nothing has changed since the mat was last read."""
        return self._unread_since is None and self.state in (TrackerState.READY, TrackerState.HAND)

    @property
    def in_air(self) -> bool:
        """Whether a toss may be under way, so that a HOLD has to wait for it."""
        if self.state is TrackerState.HAND:
            return not self.is_idle and self.landings.log.are_lifted
        return self.state is not TrackerState.READY

    @property
    def are_pigs_disturbed(self) -> bool:
        """Whether the pigs have been lifted or thrown since the mat was last read."""
        is_unread = self._is_started and self._unread_since is not None
        return self.state is TrackerState.MOVING or (is_unread and self.landings.log.are_lifted)

    def see(self, frame: Frame) -> Landing | None:
        """Returns a landing each time that it reads the mat, even if nothing has changed."""
        self.decisions = []
        if not self._is_started:
            return self._start(frame)
        self.landings.pictures_read = []
        if self._can_skip(frame):
            return None
        previous, self._time, view = self._time, frame.time, self._view_of(frame)
        is_next = 0 <= frame.time - previous <= _MAX_GAP_SECONDS
        if not is_next or view.shape != self.tracks.scene.view.shape:
            return self._start(frame)
        if (has_moved := self.gate.sees_motion(frame.time, view)) and self.gate.has_turned:
            return self._start(frame, "the picture has turned round, and ")
        self._follow(view, has_moved=has_moved)
        self.landings.watch(frame, previous)
        is_due = self.landings.is_due(frame.time, has_motion_ended=self._has_motion_ended())
        landing = self._read(frame) if is_due else None
        self._enter(*self._next_state())
        return landing

    def _can_skip(self, frame: Frame) -> bool:
        is_long_idle = frame.time - self.gate.last_motion > _LONG_IDLE_AFTER
        interval = _LONG_IDLE_SECONDS if is_long_idle else _IDLE_SECONDS
        return self.is_idle and 0 <= frame.time - self._time < interval

    def _view_of(self, frame: Frame) -> Image:
        """The mat, always at the size that the detector knows."""
        view = self.viewpoint.on_mat(frame.thumbnail)
        scale = THUMBNAIL_PIXELS / max(view.shape[:2])
        return view if scale == 1 else cv2.resize(view, None, fx=scale, fy=scale)

    def _start(self, frame: Frame, why: str = "") -> Landing:
        self.restart()
        self._time = self._busy_at = frame.time
        scene = Scene.empty(frame.time, self._view_of(frame))
        self.gate, self._background = MotionGate(frame.time, scene.view), Background(scene)
        self.tracks, self._last_number = Tracks(scene), self._last_number + 1
        self.landings = Landings(self.reader, self.viewpoint, self.tracks, self._last_number)
        landing, self._is_started = self.landings.read_first(frame), True
        self._decide(self.state.label, f"{why}{_count(landing.reading.pigs)} in view at the start")
        return landing

    def _follow(self, view: Image, *, has_moved: bool) -> None:
        time, gate = self._time, self.gate
        if has_moved:
            self._detect(view)
        else:
            self.tracks.stay(time, is_repeat=gate.is_repeat, noiseless=gate.is_noiseless)
        is_still = time - gate.last_motion > REST_SECONDS / 2
        is_in_play = self.state in (TrackerState.MOVING, TrackerState.READING)
        scene = self.tracks.scene
        if self._background.keep_up(time, view, scene, is_still=is_still, is_in_play=is_in_play):
            self._detect(view)

    def _detect(self, view: Image) -> None:
        if self._unread_since is None:
            self._unread_since = self._time
        reference, size = self._background.reference_for(view), self.landings.log.pig_size
        may_be_close = size is None or size > TYPICAL_PIG
        detections = self.reader.detector.detect(view, reference, may_be_close=may_be_close)
        self.tracks.follow(Scene.of(self._time, view, detections))

    def _has_motion_ended(self) -> bool:
        if self._unread_since is None:
            return False
        is_restless = self._time - self._unread_since >= _RESTLESS_SECONDS
        is_still = self._time - self.gate.last_motion >= REST_SECONDS
        return is_still or (is_restless and not self.tracks.scene.has_hand)

    def _read(self, frame: Frame) -> Landing | None:
        if not (judged := self.landings.read(frame, self._roll_time, self.when_judged)):
            return None
        landing, verdict = judged
        self._unread_since, self._last_number = None, landing.number
        if landing.change is not Movement.NOTHING:
            self._decide(landing.summary, verdict.reason)
        if landing.change is Movement.TOSS:
            self._roll_time = None
        return landing

    def _next_state(self) -> tuple[TrackerState, str]:
        """The first of these that holds."""
        thrown = [pig for pig in self.tracks.unread if pig.is_in_play]
        if moving := [pig for pig in thrown if not pig.has_stopped]:
            return TrackerState.MOVING, f"{_count(moving)} moving clear of any hand"
        if thrown:
            return TrackerState.READING, f"{_count(thrown)} still"
        if self.landings.unfinished:
            return TrackerState.WAITING, "a toss has been seen only in part"
        if self.tracks.scene.has_hand:
            return TrackerState.HAND, "a hand is in view, and no pig is moving by itself"
        return TrackerState.READY, "no hand is in view, and no pig is moving"

    def _enter(self, state: TrackerState, reason: str) -> None:
        if state in (TrackerState.MOVING, TrackerState.READING) or self.tracks.scene.has_hand:
            self._busy_at = self._time
        is_pause = self._unread_since is not None and self._time - self._busy_at < _PAUSE_SECONDS
        if state is not self.state and not (state is TrackerState.READY and is_pause):
            self.state = state
            self._decide(state.label, reason)

    def _decide(self, name: str, reason: str) -> None:
        self.decisions.append(decision := Decision(self._time, name, reason))
        _log.debug("%s", decision)


def _count(pigs: Sized) -> str:
    return "1 pig is" if len(pigs) == 1 else f"{len(pigs)} pigs are"
