"""A phone as the camera. Its browser sends each frame in a request."""

import threading
import time
from collections.abc import Callable
from functools import partial

from pigstation.languages.text import gettext
from pigstation.station.cameras.base import Camera, CameraFault, Frames
from pigstation.station.cameras.newest import NewestFrame
from pigstation.station.cameras.setups import ScreenAngle, Setup
from pigstation.station.errors import BadUpload, Refusal, TooManyTries
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.jpeg_frames import jpeg_frame, long_side_of

MAX_FRAME_BYTES = 2 * 2**20
MAX_FRAME_PIXELS = 1920
_MIN_FRAME_PIXELS = 160
MAX_FRAMES_A_SECOND = 40
_GONE_SECONDS = 2.0
_NOT_STARTED = gettext("No phone is sending pictures.")
_GONE = gettext("The phone has stopped sending pictures. Wake it, and keep its camera page open.")
_JUMP_SECONDS, _MAX_OVERTAKEN = 5.0, 2


class _SenderClock:
    """Turns a phone's timestamps into times that go on evenly, however its clock jumps."""

    def __init__(self) -> None:
        self._latest: tuple[float, float] | None = None
        """The latest frame's time, and when it arrived."""
        self._shift, self._overtaken = 0.0, 0

    def time_of(self, stamp: float, now: float) -> float | None:
        """None if a later frame has overtaken this one."""
        if self._latest:
            latest, arrived = self._latest
            expected = latest + max(now - arrived, 1 / MAX_FRAMES_A_SECOND)
            self._overtaken = self._overtaken + 1 if stamp + self._shift <= latest else 0
            has_jumped = abs(stamp + self._shift - expected) > _JUMP_SECONDS
            if has_jumped or self._overtaken > _MAX_OVERTAKEN:
                self._shift, self._overtaken = expected - stamp, 0
            elif self._overtaken:
                return None
        self._latest = stamp + self._shift, now
        return self._latest[0]


def _frame(seconds: float, jpeg: bytes, turn: int) -> Frame | None:
    return (frame := jpeg_frame(seconds, jpeg)) and frame.turned(turn)


class PhoneCamera(Camera):
    """`receive` runs on the web threads, and `frames` on the camera's thread."""

    name = "phone"
    label = gettext("Phone")
    retry_seconds = 0.0

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock, self._lock, self._newest = clock, threading.Lock(), NewestFrame(clock)
        self._sender: object = None
        self._sender_clock = _SenderClock()
        self._heard_at = self._counted_from = float("-inf")
        self._count = 0
        self._angle_when_set_up: ScreenAngle | None = None

    @property
    def frames_a_second(self) -> float | None:
        return self._newest.frames_a_second

    def follow(self, setup: Setup) -> None:
        self._angle_when_set_up = setup.screen_angle
        if setup.screen_angle is not None:
            self.screen_angle = setup.screen_angle

    def receive(
        self,
        sender: object,
        taken_at: float,
        jpeg: bytes,
        *,
        angle: ScreenAngle | None = None,
        takes_over: bool = False,
    ) -> None:
        """`taken_at` is in seconds on the sender's own clock, and `angle` is its screen's."""
        if not (long_side := long_side_of(jpeg)):
            raise BadUpload("not_a_frame", gettext("A frame must be a JPEG picture."))
        if not _MIN_FRAME_PIXELS <= long_side <= MAX_FRAME_PIXELS:
            least, most = str(_MIN_FRAME_PIXELS), str(MAX_FRAME_PIXELS)
            raise BadUpload(
                "not_a_frame",
                gettext(
                    "A frame's long side must be {least} to {most} pixels.", least=least, most=most
                ),
            )
        with self._lock:
            self._admit(sender, now := self._clock(), takes_over=takes_over)
            if self.screen_angle is None:
                self.screen_angle = angle
            turn = 0 if angle is None or self.screen_angle is None else angle - self.screen_angle
            if (seconds := self._sender_clock.time_of(taken_at, now)) is not None:
                self._newest.put(partial(_frame, seconds, jpeg, turn), sender)

    def _admit(self, sender: object, now: float, *, takes_over: bool) -> None:
        if sender != self._sender:
            if now - self._heard_at < _GONE_SECONDS and not takes_over:
                raise Refusal("camera_taken", gettext("Another phone is the camera."))
            self._sender, self._sender_clock = sender, _SenderClock()
            self.screen_angle = self._angle_when_set_up
        if now - self._counted_from >= 1:
            self._counted_from, self._count = now, 0
        self._heard_at, self._count = now, self._count + 1
        if self._count > MAX_FRAMES_A_SECOND:
            raise TooManyTries(
                "too_fast",
                gettext("Send at most {most} frames a second.", most=MAX_FRAMES_A_SECOND),
            )

    def frames(self) -> Frames:
        try:
            yield from self._newest.frames(_GONE_SECONDS, _GONE)
        except CameraFault as error:
            raise CameraFault(_GONE if self._sender else _NOT_STARTED) from error
