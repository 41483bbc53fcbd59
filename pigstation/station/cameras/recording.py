"""A video or a folder of frames, standing in for a camera."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from pigstation.station.cameras.base import Camera, CameraFault, Frames
from pigstation.vision.images.files import UnreadableFile, play_recording
from pigstation.vision.images.frame import Frame

_STILL_STEP = 0.05


def _staying(frame: Frame) -> Iterator[Frame]:
    return (replace(frame, time=frame.time + n * _STILL_STEP) for n in count(1))


def frames_of(path: Path, *, linger: float) -> Iterator[Frame]:
    """A recording's frames on its own clock, the last of them staying for `linger` seconds."""
    with closing(play_recording(path)) as recording:
        for at, picture in recording:
            yield (frame := Frame.of(at, picture))
    yield from islice(_staying(frame), round(linger / _STILL_STEP))


class Recording(Camera):
    """Shows its first frame, plays once whenever a game starts, and then stays on its last."""

    name = "recording"
    is_fixed = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._play = path, threading.Event()
        self.label = f"Recording: {path.name}"
        try:
            self._shown = next(frames_of(path, linger=0))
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
            for frame in frames_of(self._path, linger=0):
                if self._play.wait(max(0, began + frame.time - time.monotonic())):
                    return
                self._shown = frame
                yield frame
        except UnreadableFile as error:
            raise CameraFault(f"{self._path.name}: {error}") from error
