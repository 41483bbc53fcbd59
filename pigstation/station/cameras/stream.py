"""A camera on the network: MJPEG over HTTP, or RTSP.

Its address may hold a password, so no message or log line may ever include the address.
"""

import errno
import hashlib
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pigstation.languages.text import gettext
from pigstation.station.cameras.base import Camera, CameraFault, Frames
from pigstation.station.cameras.newest import NewestFrame
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.jpeg_frames import jpeg_frame, long_side_of

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

_OPEN_SECONDS, _READ_SECONDS = 8.0, 3.0
_MAX_LAG_SECONDS = 2.0
_MAX_PIXELS = 4096
# Naming the format and the protocols keeps a server from sending FFmpeg on to a local file.
_OPTIONS = {
    "protocol_whitelist": "http,rtsp,rtp,tcp,udp",
    "rtsp_flags": "prefer_tcp",
    "allowed_media_types": "video",
    "analyzeduration": "1",
    "probesize": "32",
}
_STOPPED = gettext("The stream has stopped. Is its camera switched on?")
_NOT_A_STREAM = gettext("No MJPEG or RTSP stream was found at that address. Check each part of it.")
_UNREACHABLE = errno.ECONNREFUSED, errno.EHOSTUNREACH, errno.ENETUNREACH, errno.ETIMEDOUT
_JPEG_START = b"\xff\xd8"
_Decoder = Callable[[], Frame | None]


def is_an_address(source: str) -> bool:
    return "://" in source


class StreamCamera(Camera):
    """`frames` runs on the camera's thread, and starts another that keeps up with the network."""

    name = "stream"

    def __init__(self, address: str) -> None:
        """Raises `CameraFault` if the address cannot be that of a stream."""
        super().__init__()
        scheme, _, rest = address.strip().partition("://")
        self._scheme, self.address = scheme.lower(), f"{scheme.lower()}://{rest}"
        if self._scheme not in ("http", "rtsp"):
            raise CameraFault(gettext("A stream's address must start with http:// or rtsp://."))
        try:
            parts = urlsplit(self.address)
            is_whole = parts.hostname and parts.port != 0 and self.address.isprintable()
        except ValueError:
            is_whole = False
        if not is_whole or " " in rest or "#" in rest:
            raise CameraFault(
                gettext(
                    "That is not a stream's address. Write it like "
                    "http://192.168.1.20:8080/video. In a password, write # as %23, / as %2F, ? "
                    "as %3F and a space as %20."
                )
            )
        self.label = gettext("Stream from {host}", host=parts.hostname)
        self._place = f"{parts.hostname} {parts.port} {parts.path} {parts.query}"
        self._newest = NewestFrame()

    @property
    def setup_name(self) -> str:
        """Each stream has its own set-up, which outlasts a change of password."""
        return f"stream-{hashlib.sha256(self._place.encode()).hexdigest()[:12]}"

    @property
    def frames_a_second(self) -> float | None:
        return self._newest.frames_a_second

    def frames(self) -> Frames:
        newest, done = NewestFrame(), threading.Event()
        self._newest = newest
        threading.Thread(target=self._read, args=(newest, done), name="stream", daemon=True).start()
        try:
            yield from newest.frames(_OPEN_SECONDS + _READ_SECONDS, _STOPPED)
        finally:
            done.set()

    def _read(self, newest: NewestFrame, done: threading.Event) -> None:
        import av  # It takes a while to load, and most stations never need it.

        fault, timeouts = _NOT_A_STREAM, (_OPEN_SECONDS, _READ_SECONDS)
        kind, read = ("mjpeg", _jpegs) if self._scheme == "http" else ("rtsp", _decoded)
        try:
            with av.open(self.address, "r", kind, _OPTIONS, timeout=timeouts) as stream:
                for decode in read(stream) if stream.streams.video else ():
                    if done.is_set():
                        return
                    newest.put(decode)
                    fault = _STOPPED
        except CameraFault as error:
            fault = str(error)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            fault = gettext("The stream refused the name or password in its address.")
        except av.FFmpegError as error:
            if fault is not _STOPPED and error.errno in _UNREACHABLE:
                fault = gettext(
                    "The stream cannot be reached. Check its address, and that it is running."
                )
        finally:
            newest.fail(fault)


def _jpegs(stream: "InputContainer") -> Iterator[_Decoder]:
    """Cameras get their boundaries and headers wrong in many ways, so those are all ignored."""
    for packet in stream.demux(video=0):
        _, start, rest = bytes(packet).partition(_JPEG_START)
        if long_side := long_side_of(jpeg := start + rest):
            _check_size(long_side)
            yield partial(jpeg_frame, time.monotonic(), jpeg)


def _video_frames(stream: "InputContainer") -> Iterator["VideoFrame"]:
    """Nothing before the first keyframe can be decoded."""
    import av

    for packet in stream.demux(stream.streams.video[0]):
        with suppress(av.InvalidDataError):
            yield from stream.streams.video[0].decode(packet)


def _decoded(stream: "InputContainer") -> Iterator[_Decoder]:
    """Each frame builds on the last, so all must be decoded, even those that are then dropped."""
    least_delay = float("inf")
    for frame in _video_frames(stream):
        _check_size(max(frame.width, frame.height))
        now = time.monotonic()
        if frame.pts is not None:
            least_delay = min(least_delay, delay := now - frame.time)
            if delay - least_delay > _MAX_LAG_SECONDS:
                raise CameraFault(
                    gettext("The stream fell behind. If this goes on, lower its resolution.")
                )
        yield partial(_converted, now, frame)


def _converted(seconds: float, frame: "VideoFrame") -> Frame:
    return Frame.of(seconds, frame.to_ndarray(format="bgr24"))


def _check_size(long_side: int) -> None:
    if long_side > _MAX_PIXELS:
        raise CameraFault(
            gettext(
                "The stream is over {most} pixels wide. Lower its resolution.", most=_MAX_PIXELS
            )
        )
