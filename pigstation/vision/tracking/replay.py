"""Saves what the recorder kept as one MP4 file, and plays such a file, or any other, as frames.

The file has three video tracks. The first is for people, and has the decisions written on it. The
second holds the small frames that the tracker saw, and the third the full pictures that it read.
The file's comment holds the `Notes`, as JSON.
"""

from bisect import bisect
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal

import cv2
import numpy as np
from pydantic import BaseModel, ValidationError

from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image
from pigstation.vision.images.photos import UnreadableFile
from pigstation.vision.images.videos import (
    TIME_BASE,
    VideoWriter,
    new_video,
    open_video,
    play_recording,
    timestamps,
    whole_packets,
)
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.tracking.landing import Decision, TrackerState
from pigstation.vision.tracking.overlay import draw_captions, enlarged
from pigstation.vision.tracking.recorder import KeptFrame

if TYPE_CHECKING:
    from av.container import OutputContainer

_MIN_CHANGE = 14
"""Grey levels by which a small frame must differ from a full picture to be shown in its place."""


class Notes(BaseModel, frozen=True):
    """What a saved video says of itself. Times are in seconds from its first frame."""

    pigstation_replay: Literal[1]
    viewpoint: Viewpoint
    roll_times: list[float]
    decisions: list[Decision]


def save_replay(file: IO[bytes], frames: Sequence[KeptFrame], viewpoint: Viewpoint) -> None:
    start = frames[0].time
    notes = Notes(
        pigstation_replay=1,
        viewpoint=viewpoint,
        roll_times=[frame.time - start for frame in frames if frame.roll_pressed],
        decisions=[
            Decision(round(each.time - start, 3), each.name, each.reason)
            for frame in frames
            for each in frame.decisions
        ],
    )
    pictures = {frame.picture: frame.time - start for frame in frames[::-1] if frame.picture}
    pictures = pictures or {frames[0].thumbnail: 0.0}
    with new_video(file) as video:
        video.metadata["comment"] = notes.model_dump_json()
        shown = VideoWriter(video, enlarged(_decoded(frames[0].thumbnail)))
        small = _JpegWriter(video, frames[0].thumbnail)
        full = _JpegWriter(video, next(iter(pictures)))
        state, verdict = TrackerState.READY.label, ""
        for frame in frames:
            time = frame.time - start
            for name in (decision.name for decision in frame.decisions):
                is_state = any(name == each.label for each in TrackerState)
                state, verdict = (name, verdict) if is_state else (state, name)
            picture = enlarged(_decoded(frame.thumbnail))
            draw_captions(picture, f"{time:.2f} s  {state}", verdict)
            shown.write(time, picture)
            small.write(time, frame.thumbnail)
        for jpeg, time in sorted(pictures.items(), key=lambda each: each[1]):
            full.write(time, jpeg)
        shown.close()


class _JpegWriter:
    """Adds a track of JPEG pictures to a video, as they are."""

    def __init__(self, video: "OutputContainer", like: bytes) -> None:
        self._video, self._stream = video, video.add_stream("mjpeg", 30)
        self._stream.height, self._stream.width = _decoded(like).shape[:2]
        self._stream.pix_fmt, self._stream.time_base = "yuvj420p", TIME_BASE
        self._ticks = timestamps()

    def write(self, time: float, jpeg: bytes) -> None:
        import av

        packet = av.Packet(jpeg)
        packet.stream, packet.time_base, packet.is_keyframe = self._stream, TIME_BASE, True
        packet.pts = packet.dts = self._ticks(time)
        packet.duration = 1
        self._video.mux(packet)


def _decoded(jpeg: bytes) -> Image:
    picture: Image | None = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise UnreadableFile("A picture in this saved video is damaged.")
    return picture


def notes_of(path: Path) -> Notes | None:
    """None unless it is a video that a station saved, with all of its tracks."""
    if path.is_dir():
        return None
    with open_video(path) as video:
        try:
            notes = Notes.model_validate_json(video.metadata.get("comment", ""))
        except ValidationError:
            return None
        return notes if len(video.streams.video) == 3 else None


def play_frames(path: Path) -> Generator[Frame, None, None]:
    """The frames of a saved video, of any other video, or of a folder. There is at least one."""
    if not notes_of(path):
        yield from (Frame.of(time, picture) for time, picture in play_recording(path))
        return
    small, full = _jpegs(path, 1), _jpegs(path, 2)
    times = [time for time, _ in full]
    for time, jpeg in small:
        after = bisect(times, time)
        _, nearest = min(full[max(after - 1, 0) : after + 1], key=lambda each: abs(each[0] - time))
        thumbnail = _decoded(jpeg)
        yield Frame(time, thumbnail, partial(_full_picture, thumbnail, nearest))


def _jpegs(path: Path, track: int) -> list[tuple[float, bytes]]:
    with open_video(path) as video:
        packets = whole_packets(video, video.streams.video[track])
        jpegs = [
            (float(each.pts * each.time_base), bytes(each))
            for each in packets
            if each.pts is not None
        ]
    if not jpegs:
        raise UnreadableFile("This saved video is incomplete.")
    return jpegs


def _full_picture(thumbnail: Image, nearest: bytes) -> Image:
    """The nearest full picture, but the small frame wherever the scene has changed since.

    A later version of the tracker may ask for a picture at a moment when none was kept.
    """
    picture = _decoded(nearest)
    size = picture.shape[1], picture.shape[0]
    then = cv2.resize(picture, thumbnail.shape[1::-1], interpolation=cv2.INTER_AREA)
    change = cv2.absdiff(cv2.blur(then, (5, 5)), cv2.blur(thumbnail, (5, 5))).max(axis=2)
    changed = cv2.dilate((change > _MIN_CHANGE).astype(np.uint8), np.ones((5, 5), np.uint8))
    return cv2.copyTo(cv2.resize(thumbnail, size), cv2.resize(changed, size), picture)
