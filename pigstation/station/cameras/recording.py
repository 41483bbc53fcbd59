"""A video or a folder of frames, standing in for a camera."""

import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.cameras.base import Camera, CameraFault, Frames
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.photos import UnreadableFile
from pigstation.vision.tracking.landing import Landing
from pigstation.vision.tracking.replay import notes_of, play_frames
from pigstation.vision.tracking.tracker import Tracker

_STILL_STEP = 0.05
_LINGER_SECONDS = 3.0


def _staying(frame: Frame) -> Iterator[Frame]:
    return (replace(frame, time=frame.time + n * _STILL_STEP) for n in count(1))


def track_recording(path: Path, tracker: Tracker) -> Iterator[tuple[Frame, Landing | None]]:
    """Runs the tracker over a recording as fast as it can, then repeats the last frame for 3 s.

    If a station saved the video, the camera set-up and ROLL presses stored in it are used too.
    """
    roll_times = []
    if notes := notes_of(path):
        tracker.viewpoint, roll_times = notes.viewpoint, sorted(notes.roll_times)
    for frame in play_frames(path):
        while roll_times and roll_times[0] < frame.time + 0.001:
            tracker.note_roll(roll_times.pop(0))
        yield frame, tracker.see(frame)
    for last in islice(_staying(frame), round(_LINGER_SECONDS / _STILL_STEP)):
        if not tracker.is_idle:
            yield last, tracker.see(last)


class Recording(Camera):
    """Shows its first frame, plays once whenever a game starts, and then stays on its last."""

    name = "recording"
    is_fixed = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._play = path, threading.Event()
        self.label = gettext("Recording: {file}", file=path.name)
        try:
            self._shown = next(play_frames(path))
        except UnreadableFile as error:
            raise CameraFault(f"{path}: {error}") from error

    def game_started(self) -> None:
        self._play.set()

    def frames(self) -> Frames:
        while True:
            for frame in _staying(self._shown):
                yield frame
                if self._play.wait(_STILL_STEP):
                    break
            self._play.clear()
            yield None
            yield from self._played()

    def _played(self) -> Frames:
        began = time.monotonic()
        try:
            for frame in play_frames(self._path):
                if self._play.wait(max(0, began + frame.time - time.monotonic())):
                    return
                self._shown = frame
                yield frame
        except UnreadableFile as error:
            raise CameraFault(f"{self._path.name}: {error}") from error
