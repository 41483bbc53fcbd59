"""The cameras that the page may choose from, and the choice that is kept for the next start."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from pigstation.languages.text import gettext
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
        self, cameras: Sequence[Camera], data_dir: Path, warn: Warn, *, is_named: bool
    ) -> None:
        """The first camera is the one that was found, or else the one that the owner `is_named`."""
        self.cameras, self._is_named = list(cameras), is_named
        self._may_ask = not is_named and cameras[0].is_only_a_guess
        self._path, self._warn = data_dir / "camera.json", warn
        self._was_chosen_since_start = False
        self._saved = read_kept(
            self._path, _Saved.model_validate_json, warn, gettext("Choose it again.")
        )
        if self._saved and self._saved.stream and not self.stream:
            with suppress(CameraFault):
                self.cameras.append(StreamCamera(self._saved.stream))

    @property
    def is_wanted(self) -> bool:
        """Whether the page should ask how people want to play."""
        return self._may_ask and not self._saved

    @property
    def is_settled(self) -> bool:
        """Whether the camera stays as it is if a Pi camera turns up."""
        return self._was_chosen_since_start or self._is_real_camera_saved

    @property
    def stream(self) -> Camera | None:
        return self._named("stream")

    @property
    def _is_real_camera_saved(self) -> bool:
        """A Pi station that was left on the virtual table starts with its own camera again."""
        return bool(self._saved and self._saved.camera not in ("virtual", "none", "pi"))

    def first(self) -> Camera:
        """The camera to start with."""
        if self._saved and not self._is_named and (self._may_ask or self._is_real_camera_saved):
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
        raise Refusal("no_such_camera", gettext("The cameras here are: {names}.", names=names))

    def add_late(self, camera: Camera) -> None:
        """Offers a Pi camera that was not ready at the start."""
        self._offer(camera)
        self._may_ask = False

    def remember(self, camera: Camera) -> None:
        self._was_chosen_since_start = True
        self._offer(camera)
        stream = self._saved.stream if self._saved else None
        if isinstance(camera, StreamCamera):
            stream = camera.address
        webcams = [each for each in self.cameras if isinstance(each, UsbCamera)]
        # The only webcam may have another number next time, or not be plugged in yet.
        self._save(_Saved(camera="usb" if webcams == [camera] else camera.name, stream=stream))

    def forget_stream(self) -> None:
        self.cameras = [each for each in self.cameras if each is not self.stream]
        if self._saved:
            self._save(_Saved(camera=self._saved.camera.replace("stream", "none")))

    def _save(self, saved: _Saved) -> None:
        self._saved = saved
        try:
            write_whole(self._path, saved.model_dump_json().encode(), private=True)
        except OSError as error:
            self._warn(
                gettext("The choice of camera could not be saved: {cause}.", cause=error.strerror)
            )

    def _named(self, name: str) -> Camera | None:
        return next((each for each in self.cameras if each.name == name), None)

    def _offer(self, camera: Camera) -> Camera:
        if camera not in self.cameras:
            self.cameras = [camera, *(each for each in self.cameras if each.name != camera.name)]
        return camera
