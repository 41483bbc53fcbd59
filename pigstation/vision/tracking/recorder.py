"""Keeps the last few seconds in memory, small, so that they can be saved if someone asks."""

from collections import deque
from dataclasses import dataclass, replace

import cv2

from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image
from pigstation.vision.tracking.landing import Decision
from pigstation.vision.tracking.tracker import Tracker

KEPT_SECONDS = 15.0
_MAX_SECONDS, _MAX_BYTES = 30.0, 16_000_000
"""The limits when the table is never still, so that there is no good place to start from."""
_IDLE_SECONDS = 0.5
"""While nothing happens, a frame is only kept this often."""


@dataclass(frozen=True)
class KeptFrame:
    """One frame, as JPEG, and what became of it."""

    time: float
    thumbnail: bytes
    picture: bytes | None = None
    """The full picture, if it was read or if nothing has moved since it was."""
    decisions: tuple[Decision, ...] = ()
    is_idle: bool = False
    roll_pressed: bool = False


def _jpeg(picture: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


class Recorder:
    """The camera's thread adds frames. Any thread may take the `frames`."""

    def __init__(self) -> None:
        self._kept: deque[KeptFrame] = deque()
        self.clear()

    def clear(self) -> None:
        self._kept.clear()
        self._skipped: tuple[float, Image] | None = None
        self._picture: bytes | None = None
        self._trimmed_at = float("-inf")

    def frames(self) -> list[KeptFrame]:
        return list(self._kept.copy())

    def add(self, frame: Frame, tracker: Tracker, *, roll_pressed: bool = False) -> None:
        """Call it once the tracker has seen the frame."""
        kept, is_idle = self._kept, tracker.is_idle
        is_dull = is_idle and not (
            tracker.decisions or tracker.landings.pictures_read or roll_pressed
        )
        if is_dull and kept and frame.time - kept[-1].time < _IDLE_SECONDS:
            self._skipped = frame.time, frame.thumbnail
            return
        if self._skipped and not is_idle:  # The last frame before the motion.
            time, thumbnail = self._skipped
            kept.append(KeptFrame(time, _jpeg(thumbnail, 95)))
        # Compressing a repeat afresh could make it differ enough to pass for a new frame.
        is_repeat = kept and tracker.gate.is_repeat and not is_idle
        thumbnail_jpeg = kept[-1].thumbnail if is_repeat else _jpeg(frame.thumbnail, 95)
        picture, decisions = self._picture if is_idle else None, tuple(tracker.decisions)
        kept.append(
            KeptFrame(frame.time, thumbnail_jpeg, picture, decisions, is_idle, roll_pressed)
        )
        self._skipped = None
        for time, whole in tracker.landings.pictures_read:
            self._picture = _jpeg(whole, 92)
            index = next((n for n in range(len(kept))[::-1] if kept[n].time <= time), 0)
            kept[index] = replace(kept[index], picture=self._picture)
        if frame.time - self._trimmed_at > 1:
            self._trimmed_at = frame.time
            self._forget_old_frames(frame.time)

    def _forget_old_frames(self, now: float) -> None:
        """A replay has to start from a still table, so the frames go a whole toss at a time."""
        kept = self._kept
        starts = (
            n for n, each in enumerate(kept) if each.is_idle and now - each.time > KEPT_SECONDS
        )
        for _ in range(max(starts, default=0)):
            kept.popleft()
        while len(kept) > 1 and (now - kept[0].time > _MAX_SECONDS or self._size() > _MAX_BYTES):
            kept.popleft()

    def _size(self) -> int:
        jpegs = {jpeg for each in self._kept for jpeg in (each.thumbnail, each.picture) if jpeg}
        return sum(map(len, jpegs))
