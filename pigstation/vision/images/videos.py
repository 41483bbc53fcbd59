"""Reads and writes videos, and reads folders of frames."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import IO, TYPE_CHECKING

import cv2

from pigstation.languages.text import gettext
from pigstation.vision.images.geometry import Image
from pigstation.vision.images.photos import UnreadableFile, load_photo, photos_in

# PyAV takes about 30 MB, so a station with a live camera does not load it until it is needed.
if TYPE_CHECKING:
    import av
    from av.container import InputContainer, OutputContainer

FOLDER_RATE = 30.0
"""Frames a second, for a folder of frames or a video that does not say."""
TIME_BASE = Fraction(1, 90_000)

TimedPictures = Generator[tuple[float, Image], None, None]
"""Pictures, each with its time in seconds."""

_NOT_A_VIDEO = gettext("This is not a video that can be played.")


def play_recording(path: Path) -> TimedPictures:
    """Each frame of a video or a folder of frames, and at least one. Damaged ones are skipped."""
    if path.is_dir():
        yield from _play_folder(path)
    else:
        with open_video(path) as video:
            yield from _play_stream(video, video.streams.video[0])


def _play_folder(folder: Path) -> TimedPictures:
    fault: UnreadableFile | None = UnreadableFile(gettext("This folder holds no pictures."))
    for number, path in enumerate(photos_in(folder)):
        try:
            picture = load_photo(path)
        except UnreadableFile as error:
            fault = fault and error
        else:
            fault = None
            yield number / FOLDER_RATE, picture
    if fault:
        raise fault


@contextmanager
def open_video(path: Path) -> Iterator["InputContainer"]:
    import av

    try:
        # A playlist that is dressed up as a video must not make the station fetch anything.
        options = {"protocol_whitelist": "file"}
        video = av.open(str(path.resolve()), options=options, metadata_errors="replace")
    except (FileNotFoundError, PermissionError) as error:
        raise UnreadableFile(error.strerror) from error
    except av.FFmpegError as error:
        raise UnreadableFile(_NOT_A_VIDEO) from error
    with video:
        if not video.streams.video:
            raise UnreadableFile(_NOT_A_VIDEO)
        yield video


def _play_stream(video: "InputContainer", stream: "av.VideoStream") -> TimedPictures:
    """Upright, and timed from the first frame by the video's own timestamps."""
    step, start, time = 1 / float(stream.guessed_rate or FOLDER_RATE), 0.0, None
    for frame in _whole_frames(video, stream):
        stamp = frame.time or 0.0
        if time is None:
            start, time = stamp, 0.0
        else:
            time = stamp - start if stamp - start > time else time + step
        picture: Image = frame.to_ndarray(format="bgr24")
        for _ in range(round(frame.rotation / 90) % 4):
            picture = cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE)
        yield time, picture
    if time is None:
        raise UnreadableFile(_NOT_A_VIDEO)


def whole_packets(
    video: "InputContainer", stream: "av.VideoStream"
) -> Iterator["av.Packet[av.VideoStream]"]:
    """As many as can be read, if the file has been cut short."""
    import av

    with suppress(av.FFmpegError):
        yield from video.demux(stream)


def _whole_frames(video: "InputContainer", stream: "av.VideoStream") -> Iterator["av.VideoFrame"]:
    import av

    for packet in whole_packets(video, stream):
        with suppress(av.FFmpegError):
            yield from (frame for frame in stream.decode(packet) if not frame.is_corrupt)


@contextmanager
def new_video(file: IO[bytes]) -> Iterator["OutputContainer"]:
    """An MP4 file."""
    import av

    with av.open(file, "w", format="mp4") as video:
        yield video


def timestamps() -> Callable[[float], int]:
    """Turns a stream's times into ticks, which have to rise even where a coarse clock does not."""
    last = -1

    def ticks(time: float) -> int:
        nonlocal last
        last = max(last + 1, round(time / TIME_BASE))
        return last

    return ticks


class VideoWriter:
    """Adds an H.264 stream to a video. Each picture is shown from its own time."""

    def __init__(self, video: "OutputContainer", like: Image) -> None:
        options = {"preset": "ultrafast", "crf": "23", "threads": "1"}
        self._video, self._stream = video, video.add_stream("h264", 30, options)
        self._stream.height, self._stream.width = (side + side % 2 for side in like.shape[:2])
        self._stream.time_base = self._stream.codec_context.time_base = TIME_BASE
        self._ticks = timestamps()

    def write(self, time: float, picture: Image) -> None:
        import av

        frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
        frame.pts, frame.time_base = self._ticks(time), TIME_BASE
        self._video.mux(self._stream.encode(frame))

    def close(self) -> None:
        self._video.mux(self._stream.encode(None))
