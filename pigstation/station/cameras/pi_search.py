"""Keeps looking for a ribbon camera that was not ready when the station started."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pigstation.station.cameras.pi import can_have_a_pi_camera, pi_camera_present

LOOK_EVERY_SECONDS = 3.0


@contextmanager
def looking_for_a_pi_camera(found: Callable[[], None]) -> Iterator[None]:
    """Calls `found` once, from a thread of its own, because libcamera can be slow to answer."""

    def look() -> None:
        while not stop.wait(LOOK_EVERY_SECONDS) and can_have_a_pi_camera():
            if pi_camera_present():
                found()
                return

    stop = threading.Event()
    threading.Thread(target=look, name="camera search", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
