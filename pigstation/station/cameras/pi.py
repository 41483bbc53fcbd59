"""A ribbon camera, through picamera2."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import cv2

from pigstation.languages.text import gettext
from pigstation.station.cameras.base import Camera, CameraFault, Frames
from pigstation.station.cameras.pi_controls import Exposure, Lens, set_controls
from pigstation.station.settings import CameraSettings
from pigstation.vision.images.frame import THUMBNAIL_PIXELS, Frame

_CAPTURE_TIMEOUT = 2.0
"""With a bad cable libcamera stops without an error, and a plain capture would wait for ever."""
_MAX_WIDTH = 2400


def can_have_a_pi_camera() -> bool:
    try:
        return bool(_library())
    except CameraFault:
        return False


def pi_camera_present() -> bool:
    try:
        return _ribbon_number(_library()) is not None
    except (CameraFault, RuntimeError):  # RuntimeError: libcamera itself would not start.
        return False


def _library() -> Any:
    try:
        from picamera2 import Picamera2
    # ValueError: it was built for another numpy. AttributeError: for another libcamera.
    except (ImportError, ValueError, AttributeError, OSError) as error:
        raise CameraFault(
            gettext(
                "picamera2 cannot be loaded ({cause}). Install python3-picamera2 with apt.",
                cause=error,
            )
        ) from error
    return Picamera2


def _ribbon_number(library: Any) -> int | None:
    cameras = enumerate(library.global_camera_info())
    return next((number for number, info in cameras if "/usb" not in info["Id"]), None)


def _full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The sensor mode that sees the most. Left to choose, picamera2 often takes a cropped one."""

    def merit(mode: dict[str, Any]) -> tuple[int, bool, int, bool]:
        _, _, width, height = mode["crop_limits"]
        fits = mode["size"][0] <= _MAX_WIDTH
        return width * height, fits, mode["size"][0] * (1 if fits else -1), mode["bit_depth"] == 10

    # A format that is not raw is listed with nothing but its name.
    if not (raw := [mode for mode in modes if "crop_limits" in mode]):
        raise CameraFault(
            gettext("This kind of camera cannot be used. Use a Camera Module 2 or 3.")
        )
    return max(raw, key=merit)


def _open(library: Any, number: int) -> Any:
    """Opens a camera. If that fails, it lets go of what picamera2 would keep.

    Otherwise each retry would leak two file descriptors, or find the camera busy.
    """
    device = library.__new__(library)
    try:
        device.__init__(number)
    except (RuntimeError, IndexError, OSError):
        if getattr(device, "is_open", False):
            # It releases the camera first, and then trips over the parts that were never made.
            with suppress(AttributeError, KeyError):
                device.close()
            device.is_open = False
        if (pipe := getattr(device, "notifymeread", None)) and not pipe.closed:
            pipe.close()
            os.close(device.notifyme_w)
        raise
    return device


class PiCamera(Camera):
    """A camera on the Pi's ribbon cable, through picamera2. `frames` runs on the camera thread."""

    name = "pi"
    label = gettext("Pi camera")
    can_focus = True

    def __init__(self, settings: CameraSettings) -> None:
        super().__init__()
        self._settings = settings
        self._stops = 0.0

    def adjust(self, settings: CameraSettings) -> bool:
        before, self._settings = self._settings, settings
        return settings != before

    def frames(self) -> Frames:
        try:
            with self._opened() as device:
                yield from self._stream(device)
        except TimeoutError as error:
            raise CameraFault(gettext("The Pi camera has stopped. Check its cable.")) from error
        except (RuntimeError, IndexError, OSError) as error:
            cause = error.__cause__ or error
            raise CameraFault(
                gettext("The Pi camera cannot be used: {cause}", cause=cause)
            ) from error

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        library = _library()
        if (number := _ribbon_number(library)) is None:
            raise CameraFault(
                gettext("No Pi camera was found. Switch the Pi off, and check its cable.")
            )
        device = _open(library, number)
        try:
            self._configure(device)
            device.start()
            yield device
        finally:
            device.cancel_all_and_flush()  # Or `stop` hangs behind a capture that timed out.
            try:
                device.stop()
            finally:
                device.close()

    def _configure(self, device: Any) -> None:
        mode = _full_view(device.sensor_modes)
        width, height = mode["size"]
        small = THUMBNAIL_PIXELS, round(THUMBNAIL_PIXELS * height / width / 2) * 2
        device.configure(
            device.create_video_configuration(
                main={"size": (width, height), "format": "RGB888"},  # BGR in memory.
                lores={"size": small, "format": "YUV420"},
                sensor={"output_size": (width, height), "bit_depth": mode["bit_depth"]},
                buffer_count=4,
            )
        )
        set_controls(device, AeFlickerMode=1, AeFlickerPeriod=self._flicker_period)

    @property
    def _flicker_period(self) -> int:
        """In microseconds."""
        return round(500_000 / self._settings.mains_hz)

    def _stream(self, device: Any) -> Frames:
        lens = Lens(device, self.lens_position or 100 / self._settings.height_cm)
        chosen = self._settings.exposure
        stops = self._stops if isinstance(chosen, str) else chosen
        exposure, ready, focusing = Exposure(device, stops, self._flicker_period), False, False
        width, height = device.camera_configuration()["lores"]["size"]
        while True:
            if self.focus_wanted.is_set():
                self.focus_wanted.clear()
                lens.sweep()
                exposure.unlock()
                focusing = True
            pigs, self.light_on_pigs = self.light_on_pigs, None
            if pigs and chosen == "auto":
                exposure.correct_for(pigs)
                self._stops = exposure.stops
            with _request(device) as request:
                # YUV rows are padded, so the picture is cropped after it has been converted.
                yuv = request.make_array("lores")
                thumbnail = cv2.cvtColor(yuv, cv2.COLOR_YUV2BGR_I420)[:, :width]
                lens.step(metadata := request.get_metadata())
                exposure.step(metadata, float(yuv[:height:8, :width:8].mean()))
                if focusing and exposure.is_locked and not lens.is_sweeping:
                    self.lens_position, focusing = lens.position, False
                    self.focus_failed = lens.has_failed
                    self.focused.set()
                if ready := ready or exposure.is_locked:
                    yield Frame(time.monotonic(), thumbnail, partial(request.make_array, "main"))


@contextmanager
def _request(device: Any) -> Iterator[Any]:
    request = device.capture_request(wait=_CAPTURE_TIMEOUT)
    try:
        yield request
    finally:
        request.release()
