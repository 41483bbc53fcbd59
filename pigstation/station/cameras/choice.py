"""The cameras that the page may choose from, and the choice that is kept for the next start."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from pigstation.station.cameras.base import Camera, CameraFault
from pigstation.station.cameras.stream import StreamCamera, is_an_address
from pigstation.station.cameras.usb import UsbCamera
from pigstation.station.errors import BadUpload, Refusal
from pigstation.station.files import read_kept, write_whole
from pigstation.station.state.warnings import Warn


class _Saved(BaseModel):
    camera: str
    stream: str | None = None


class CameraChoice:
    """Lists the cameras, and remembers which was chosen. Only the loop's thread uses it."""

    def __init__(
        self, cameras: Sequence[Camera], data_dir: Path, warn: Warn, *, may_ask: bool
    ) -> None:
        """`may_ask` is false if the owner named a camera, or a Pi camera was found."""
        self.cameras, self._may_ask = list(cameras), may_ask
        self._path, self._warn = data_dir / "camera.json", warn
        self.was_chosen_since_start = False
        self._saved = read_kept(self._path, _Saved.model_validate_json, warn, "Choose it again.")
        if self._saved and self._saved.stream and not self._named("stream"):
            with suppress(CameraFault):
                self._offer(StreamCamera(self._saved.stream))

    @property
    def is_wanted(self) -> bool:
        """Whether the page should ask how people want to play."""
        return self._may_ask and not self._saved

    def first(self) -> Camera:
        """The camera to start with."""
        if self._may_ask and self._saved:
            with suppress(Refusal):
                return self._offer(self.find(self._saved.camera))
        return self.cameras[0]

    def find(self, wanted: str) -> Camera:
        """By its name, or by the address of a stream. Raises `Refusal`."""
        if is_an_address(wanted):
            try:
                return StreamCamera(wanted)
            except CameraFault as error:
                raise BadUpload("bad_stream", str(error)) from error
        if camera := self._named(wanted):
            return camera
        if wanted == "usb":
            webcams = (each for each in self.cameras if isinstance(each, UsbCamera))
            return next(webcams, None) or UsbCamera(None)
        names = ", ".join(each.name for each in self.cameras)
        raise Refusal("no_such_camera", f"The cameras here are: {names}.")

    def add_late(self, camera: Camera) -> None:
        """Offers a Pi camera that was not ready at the start."""
        self._offer(camera)
        self._may_ask = False

    def remember(self, camera: Camera) -> None:
        self.was_chosen_since_start = True
        self._offer(camera)
        stream = self._saved.stream if self._saved else None
        if isinstance(camera, StreamCamera):
            stream = camera.address
        webcams = [each for each in self.cameras if isinstance(each, UsbCamera)]
        # The only webcam may have another number next time, or not be plugged in yet.
        self._saved = _Saved(camera="usb" if webcams == [camera] else camera.name, stream=stream)
        try:
            write_whole(self._path, self._saved.model_dump_json().encode(), private=True)
        except OSError as error:
            self._warn(f"The choice of camera could not be saved: {error.strerror}.")

    def _named(self, name: str) -> Camera | None:
        return next((each for each in self.cameras if each.name == name), None)

    def _offer(self, camera: Camera) -> Camera:
        if camera not in self.cameras:
            self.cameras = [camera, *(each for each in self.cameras if each.name != camera.name)]
        return camera
