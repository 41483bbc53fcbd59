"""The work behind the camera's set-up page."""

import math
import threading
from dataclasses import asdict

from pigstation.languages.text import gettext, joined
from pigstation.station.cameras.base import Camera
from pigstation.station.cameras.setups import MAX_TILT, Setup
from pigstation.station.cameras.worker import TOO_SLOW, CameraWorker
from pigstation.station.errors import Refusal
from pigstation.station.files import reporting
from pigstation.station.state.game import Json
from pigstation.vision.images.calibration_card import CardNotSeen, card_pdf, measure
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.advice import advice, stand_advice
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.tracking.landing import Landing

_FOCUS_SECONDS = 12


class CameraAdjuster:
    """Shows and changes the camera's set-up. It runs on the web threads, and touches no game."""

    def __init__(self, worker: CameraWorker, reader: Reader) -> None:
        self._worker, self._reader, self._lock = worker, reader, threading.RLock()

    def describe(self) -> Json:
        """The set-up, and what the camera makes of the mat as it last lay still."""
        tosses = self._worker.tosses  # First, so that the landing is never older than the count.
        camera, landing = self._worker.camera, self._worker.lying
        throw = landing and landing.reading.throw
        return {
            "camera": camera.name,
            "tosses": tosses,
            "setup": self._worker.setup.model_dump(exclude={"screen_angle"}),
            "can_focus": camera.can_focus,
            "advice": self._advice(landing) if landing else None,
            "size": landing and landing.picture.shape[1::-1],
            "reading": landing and landing.reading.as_json() | {"label": throw and throw.label},
        }

    def _advice(self, landing: Landing) -> list[str]:
        rate = [TOO_SLOW.message] * (self._worker.advice() is TOO_SLOW)
        return rate + advice(landing.picture, landing.reading) + stand_advice(landing.picture)

    def set_up(self, setup: Setup) -> None:
        with self._lock:
            self._save(self._worker.camera, _with_height_for_lens(setup, self._worker.setup))

    def _save(self, camera: Camera, setup: Setup) -> None:
        setup = setup.model_copy(update={"screen_angle": camera.screen_angle})
        with self._lock, reporting():
            self._worker.setups.save(camera.setup_name, setup)
        camera.follow(setup)
        self._worker.view_monitor.accept_the_view()

    def focus(self) -> None:
        camera = self._worker.camera
        if not camera.can_focus:
            raise Refusal("cannot_focus", gettext("This camera has no focus or exposure to set."))
        (focused := camera.focused).clear()
        camera.focus_wanted.set()
        if not focused.wait(_FOCUS_SECONDS):
            raise Refusal("cannot_focus", gettext("The camera did not answer."))
        if camera.focus_failed or self._is_blurred():
            remedy = gettext(
                "Put both pigs on the mat in good light, or move the camera further away."
            )
            raise Refusal("cannot_focus", joined(gettext("The camera could not focus."), remedy))
        setup = self._worker.setups.of(camera.setup_name)
        self._save(camera, setup.model_copy(update={"lens_position": camera.lens_position}))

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
            camera, setup = self._worker.camera, self._worker.setup
            self._save(camera, _measured(setup, self._worker.next_picture()))


def _with_height_for_lens(setup: Setup, before: Setup) -> Setup:
    """The card looks just as large through a wider lens from lower down."""
    if setup.height_cm is None or setup.height_cm != before.height_cm:
        return setup
    was, now = (math.tan(math.radians(each.field_of_view / 2)) for each in (before, setup))
    return setup.model_copy(update={"height_cm": min(1000, round(setup.height_cm * was / now, 1))})


def _measured(setup: Setup, picture: Image) -> Setup:
    """`picture` shows the card, with any mirroring that `setup` knows of already undone."""
    try:
        measured = measure(picture, setup.field_of_view)
    except CardNotSeen as error:
        raise Refusal("card_not_seen", str(error)) from error
    if abs(measured.tilt) > MAX_TILT:
        raise Refusal(
            "too_low", gettext("The camera looks from too low. Point it down at the mat.")
        )
    left, top, right, bottom = setup.mat
    mat = (1 - right, top, 1 - left, bottom) if measured.mirrored else setup.mat
    changes = asdict(measured) | {"mirrored": measured.mirrored != setup.mirrored, "mat": mat}
    return Setup.model_validate(setup.model_dump() | changes)
