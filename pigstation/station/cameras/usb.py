"""A USB or built-in webcam, through OpenCV."""

import os
import re
import sys
import time
from pathlib import Path

import cv2

from pigstation.languages.text import gettext, joined
from pigstation.station.cameras.base import Camera, CameraFault, Frames
from pigstation.vision.images.frame import Frame

# On a Pi, /dev/video0 may be the ribbon camera's raw receiver. Only webcams are listed here.
BY_ID = Path("/dev/v4l/by-id")
_WARM_UP_FRAMES = 10
_FOCUSING_FRAMES = 45
_MAX_FAILED_READS = 5
_MAX_WEBCAMS = 10
_LINUX = sys.platform == "linux"


def webcams_present(*, probe: bool = True) -> list[int]:
    """Their device numbers. Off Linux the only way to tell is to `probe` by opening each.

    macOS only asks for permission to use the camera if that is done on the main thread.
    """
    if _LINUX:
        devices = (link.resolve().name for link in sorted(BY_ID.glob("*-video-index0")))
        return [int(found[1]) for name in devices if (found := re.fullmatch(r"video(\d+)", name))]
    present: list[int] = []
    for number in range(_MAX_WEBCAMS if probe else 0):
        if number > max(present, default=-1) + 2:  # One that is in use leaves a gap.
            break
        device = cv2.VideoCapture(number)
        present += [number] * device.isOpened()
        device.release()
    return present


def _cannot_open() -> CameraFault:
    fault = gettext("The webcam cannot be opened. Is it unplugged, or in use?")
    if sys.platform == "darwin":
        fault = joined(
            fault,
            gettext(
                "If macOS asks, allow the camera. If you refused, open System Settings, "
                "Privacy & Security, Camera, switch on your terminal, and start the station "
                "again."
            ),
        )
    return CameraFault(fault)


def _set_automatic(device: cv2.VideoCapture, *, on: bool) -> None:
    """Webcams differ in which of these they have, and ignore the others."""
    device.set(cv2.CAP_PROP_AUTOFOCUS, on)
    device.set(cv2.CAP_PROP_AUTO_WB, on)
    if _LINUX:
        device.set(cv2.CAP_PROP_AUTO_EXPOSURE, 3 if on else 1)


def _focus_and_lock(device: cv2.VideoCapture) -> None:
    _set_automatic(device, on=True)
    for _ in range(_FOCUSING_FRAMES):
        device.grab()
    _set_automatic(device, on=False)


class UsbCamera(Camera):
    """A webcam, through OpenCV. `frames` runs on the camera thread."""

    is_only_a_guess = True
    can_focus = True
    opening_seconds = 60.0

    def __init__(self, number: int | None) -> None:
        """With no `number`, uses the first webcam, and looks for it again on every retry."""
        super().__init__()
        self._number, self._locked = number, False
        self.name = "usb" if number is None else f"usb:{number}"
        self.label = (
            gettext("Webcam") if number is None else gettext("Webcam {number}", number=number)
        )

    def frames(self) -> Frames:
        numbers = webcams_present() if self._number is None and _LINUX else [self._number or 0]
        if not numbers:
            raise CameraFault(gettext("No webcam was found. Plug one in."))
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")  # Or a stall lasts 10 s.
        device = cv2.VideoCapture(numbers[0], cv2.CAP_V4L2 if _LINUX else cv2.CAP_ANY)
        try:
            if not device.isOpened():
                raise _cannot_open()
            # The format comes first: uncompressed, most webcams are slow at this size.
            device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            device.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
            device.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
            device.set(cv2.CAP_PROP_BUFFERSIZE, 2)  # With one, the frame rate can halve.
            for _ in range(_WARM_UP_FRAMES):  # The first are dark, while it finds its exposure.
                device.grab()
            failures = 0
            while failures < _MAX_FAILED_READS:
                if self.focus_wanted.is_set():
                    self.focus_wanted.clear()
                    _focus_and_lock(device)
                    self._locked = True
                    self.focused.set()
                got, picture = device.read()
                failures = 0 if got else failures + 1
                if got:
                    yield Frame.of(time.monotonic(), picture)
            raise CameraFault(gettext("The webcam has stopped. Is it unplugged?"))
        finally:
            if self._locked:  # A webcam keeps its settings for the next program.
                _set_automatic(device, on=True)
            device.release()
