"""The camera's thread: runs vision on each frame, and reports to the station's queue."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from pigstation.station.cameras.base import NO_CAMERA, Camera, CameraFault
from pigstation.station.setups import Setups
from pigstation.vision.frame import Frame
from pigstation.vision.geometry import Image
from pigstation.vision.watcher import Rest, Watcher

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 2.0
_SILENT_SECONDS, _STARTING_SECONDS = 2.5, 10.0
_AUDIENCE_SECONDS = 2.0


@dataclass(frozen=True)
class Report:
    camera: Camera
    rest: Rest | None
    """None when the pigs have gone into the air."""


class Lookout:
    def __init__(
        self,
        camera: Camera,
        watcher: Watcher,
        setups: Setups,
        *,
        report: Callable[[Report], None],
        clock: Callable[[], float],
    ) -> None:
        self.watcher, self.setups, self._report, self._clock = watcher, setups, report, clock
        self._nudge, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._wanted_until = 0.0
        self.switch(camera)

    def switch(self, camera: Camera) -> None:
        camera.lens_position = self.setups.of(camera.name).lens_position
        self.camera = camera
        self.last_rest: Rest | None = None
        self._fault: str | None = None
        self._live: Image | None = None
        self._seen_frames, self._heard = False, self._clock()
        self._nudge.set()

    def status(self) -> tuple[str, str | None]:
        """One of none, starting, ready and failed, and what is wrong."""
        if self.camera is NO_CAMERA:
            return "none", None
        patience = _SILENT_SECONDS if self._seen_frames else _STARTING_SECONDS
        if self._fault or self._clock() - self._heard > patience:
            return "failed", self._fault or "The camera is not sending pictures."
        return "ready" if self._seen_frames else "starting", None

    def live_picture(self, *, whole: bool = False) -> Image | None:
        """The latest picture. Full pictures are only fetched while someone keeps asking."""
        self._wanted_until = self._clock() + _AUDIENCE_SECONDS
        live = self._live
        return live if live is None or whole else self.watcher.viewpoint.on_mat(live)

    def see(self, camera: Camera, frame: Frame | None) -> None:
        if frame is None:
            self.watcher.restart()
            return
        if (viewpoint := self.setups.of(camera.name).viewpoint) != self.watcher.viewpoint:
            self.watcher.viewpoint = viewpoint
            self.watcher.restart()
        was_in_air = self.watcher.in_air
        if rest := self.watcher.see(frame):
            self.last_rest = rest
            self._report(Report(camera, rest))
        elif self.watcher.in_air and not was_in_air:
            self._report(Report(camera, None))
        if rest or self._clock() < self._wanted_until:
            self._live = frame.picture()
        self._fault, self._seen_frames, self._heard = None, True, self._clock()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._nudge.set()
        if self._thread.is_alive():
            self._thread.join(3)

    def _run(self) -> None:
        while not self._stopping:
            self._nudge.clear()
            camera, fault = self.camera, None
            try:
                self._watch(camera)
            except CameraFault as error:
                fault = str(error)
            except Exception as error:  # noqa: BLE001 (Play goes on by hand, whatever broke.)
                _log.exception("The camera's thread failed")
                fault = f"The camera failed: {error}"
            if camera is self.camera:
                self._fault = fault
            self._nudge.wait(_RETRY_SECONDS)

    def _watch(self, camera: Camera) -> None:
        self.watcher.restart()
        with closing(camera.frames()) as frames:
            for frame in frames:
                if self._nudge.is_set():
                    return
                self.see(camera, frame)
