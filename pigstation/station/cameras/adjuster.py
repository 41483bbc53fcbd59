"""The work behind the camera's set-up page."""

import threading
from dataclasses import asdict

from pigstation.station.cameras.setups import MAX_TILT, Setup
from pigstation.station.cameras.worker import CameraWorker
from pigstation.station.errors import Refusal
from pigstation.station.files import reporting
from pigstation.station.state.game import Json
from pigstation.vision.images.calibration_card import CardNotSeen, card_pdf, measure
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.advice import advice
from pigstation.vision.recognition.reader import Reader

_FOCUS_SECONDS = 12


class CameraAdjuster:
    """Shows and changes the camera's set-up. It runs on the web threads, and touches no game."""

    def __init__(self, worker: CameraWorker, reader: Reader) -> None:
        self._worker, self._reader, self._lock = worker, reader, threading.RLock()

    def describe(self) -> Json:
        """The set-up, and what the camera makes of the mat as it last lay still."""
        tosses = self._worker.tosses  # First, so that the landing is never older than the count.
        camera, landing = self._worker.camera, self._worker.last_landing
        landing = landing if self._worker.status()[0] == "ready" else None
        throw = landing and landing.reading.throw
        return {
            "camera": camera.name,
            "tosses": tosses,
            "setup": self._worker.setups.of(camera.name).model_dump(),
            "can_focus": camera.can_focus,
            "advice": advice(landing.picture, landing.reading) if landing else None,
            "size": landing and landing.picture.shape[1::-1],
            "reading": landing and landing.reading.as_json() | {"label": throw and throw.label},
        }

    def set_up(self, setup: Setup) -> None:
        with self._lock, reporting():
            self._worker.setups.save(self._worker.camera.name, setup)
        self._worker.view_monitor.accept_the_view()

    def focus(self) -> None:
        camera = self._worker.camera
        if not camera.can_focus:
            raise Refusal("cannot_focus", "This camera has no focus or exposure to set.")
        (focused := camera.focused).clear()
        camera.focus_wanted.set()
        if not focused.wait(_FOCUS_SECONDS):
            raise Refusal("cannot_focus", "The camera did not answer.")
        if camera.focus_failed or self._is_blurred():
            remedy = "Put both pigs on the mat in good light, or move the camera further away."
            raise Refusal("cannot_focus", f"The camera could not focus. {remedy}")
        setup = self._worker.setups.of(camera.name)
        self.set_up(setup.model_copy(update={"lens_position": camera.lens_position}))

    def _is_blurred(self) -> bool:
        """A webcam never says that it has failed to focus, so the pigs are looked at."""
        return self._reader.read(
            self._worker.viewpoint.on_mat(self._worker.next_picture())
        ).is_blurred

    def card(self) -> bytes:
        return card_pdf()

    def calibrate(self) -> None:
        """Measures the camera from its view of the printed card."""
        with self._lock:  # The picture depends on the set-up, which must not change meanwhile.
            setup = self._worker.setups.of(self._worker.camera.name)
            self.set_up(_measured(setup, self._worker.next_picture()))


def _measured(setup: Setup, picture: Image) -> Setup:
    """`picture` shows the card, with any mirroring that `setup` knows of already undone."""
    try:
        measured = measure(picture, setup.field_of_view)
    except CardNotSeen as error:
        raise Refusal("card_not_seen", str(error)) from error
    if abs(measured.tilt) > MAX_TILT:
        raise Refusal("too_low", "The camera looks from too low. Point it down at the mat.")
    left, top, right, bottom = setup.mat
    mat = (1 - right, top, 1 - left, bottom) if measured.mirrored else setup.mat
    changes = asdict(measured) | {"mirrored": measured.mirrored != setup.mirrored, "mat": mat}
    return Setup.model_validate(setup.model_dump() | changes)
