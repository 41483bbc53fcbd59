"""Finds cameras, and picks one by name."""

import re
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.cameras.base import NO_CAMERA, Camera, CameraFault
from pigstation.station.cameras.phone import PhoneCamera
from pigstation.station.cameras.pi import PiCamera, pi_camera_present
from pigstation.station.cameras.recording import Recording
from pigstation.station.cameras.stream import StreamCamera, is_an_address
from pigstation.station.cameras.usb import UsbCamera, webcams_present
from pigstation.station.cameras.virtual.table import VirtualTable
from pigstation.station.settings import CameraSettings, shown_source


def choose_cameras(settings: CameraSettings) -> list[Camera]:
    """The camera to start with, then the others that the page may switch to."""
    found: list[Camera] = [PiCamera(settings)] if pi_camera_present() else []
    may_use_a_webcam = settings.source.partition(":")[0] in ("auto", "usb")
    found += [UsbCamera(number) for number in webcams_present(probe=may_use_a_webcam)]
    found += [VirtualTable()] if settings.virtual_table else []
    if settings.source != "auto":
        first = _named(settings)
    else:
        first = found[0] if found else UsbCamera(None)  # Waits for one to be plugged in.
    others = *found, PhoneCamera(), NO_CAMERA
    return [first, *(camera for camera in others if camera.name != first.name)]


def check_source(settings: CameraSettings, *, may_be_a_file: bool = True) -> None:
    """Raises `CameraFault` if the source is not a kind of camera or a file. Opens no camera."""
    if settings.source != "auto":
        _named(settings, may_be_a_file=may_be_a_file)


def _named(settings: CameraSettings, *, may_be_a_file: bool = True) -> Camera:
    if webcam := re.fullmatch(r"usb(?::(\d{1,3}))?", settings.source):
        return UsbCamera(int(webcam[1]) if webcam[1] else None)
    match settings.source:
        case "pi":
            return PiCamera(settings)
        case "phone":
            return PhoneCamera()
        case address if is_an_address(address):
            return StreamCamera(address)
        case "virtual":
            return VirtualTable()
        case "none":
            return NO_CAMERA
        case _ if not may_be_a_file:
            raise CameraFault(
                gettext(
                    "Choose auto, pi, usb, usb:N, phone, virtual, none, or a stream's http:// or "
                    "rtsp:// address. A page cannot choose a file on the station."
                )
            )
        case path if path and Path(path).expanduser().exists():
            return Recording(Path(path).expanduser())
    raise CameraFault(
        gettext(
            "There is no camera or file called {source}. Choose auto, pi, usb, usb:N, "
            "phone, virtual, none, a stream's http:// or rtsp:// address, or the path of "
            "a video or folder of frames.",
            source=repr(shown_source(settings.source)),
        )
    )
