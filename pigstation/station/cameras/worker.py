"""The camera's thread: runs vision on each frame, and reports to the station's queue."""

import io
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress

from pigstation.languages.text import gettext
from pigstation.station.cameras.base import NO_CAMERA, Camera, CameraFault
from pigstation.station.cameras.setups import Setup, Setups
from pigstation.station.cameras.view_monitor import ViewMonitor
from pigstation.station.errors import Refusal
from pigstation.station.requests import CameraReport
from pigstation.station.state.session import Notice
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image
from pigstation.vision.images.photos import jpeg
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.tracking.landing import Landing, Movement, TrackerState
from pigstation.vision.tracking.recorder import Recorder
from pigstation.vision.tracking.replay import save_replay
from pigstation.vision.tracking.tracker import Tracker

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 2.0
_SILENT_SECONDS = 2.5
_HUNG_SECONDS = 15.0
"""Longer than any driver's own timeout. The thread is then given up, and another started."""
_MAX_THREADS = 4
_IN_AIR_EVERY_SECONDS = 0.5
_LIVE_VIEW_SECONDS = 2.0
_NEXT_PICTURE_SECONDS = 4.0
_MIN_RATE = 8
TOO_SLOW = Notice(
    "too_slow",
    gettext(
        "Fewer than {least} frames a second are arriving, so tosses will be missed. "
        "Move nearer to the Wi-Fi router, add light, and turn off any power saving.",
        least=_MIN_RATE,
    ),
)


class CameraWorker:
    """Reads frames on its own thread, and reports each landing to the station's loop.

    If the camera fails, the worker says why and keeps reopening it. Any thread may ask
    for its status or a picture.
    """

    def __init__(
        self,
        camera: Camera,
        tracker: Tracker,
        setups: Setups,
        view_monitor: ViewMonitor,
        *,
        clock: Callable[[], float],
    ) -> None:
        self._tracker, self.setups, self.view_monitor, self._clock = (
            tracker,
            setups,
            view_monitor,
            clock,
        )
        self.recorder, self._roll_pressed = Recorder(), threading.Event()
        self._saving, self._is_mirrored = threading.Lock(), False
        self.tosses = 0
        """How many have been seen since the station started."""
        self.when_seen: Callable[[CameraReport], None] = lambda report: None
        self._nudge, self._stopping = threading.Event(), False
        self._threads: list[threading.Thread] = []
        """The last is at work. Any others are stuck in a camera's driver."""
        self._wanted_until = self._told_at = self._opening_seconds = 0.0
        self._picture_requests: deque[Future[Image]] = deque()
        self._last_sign_of_life, self._watched = clock(), NO_CAMERA
        self.switch(camera)

    def switch(self, camera: Camera) -> None:
        camera.follow(self.setups.of(camera.setup_name))
        self.camera = camera
        self.last_landing: Landing | None = None
        self._told: tuple[TrackerState, bool] | None = None
        self._fault: str | None = None
        self._live: Image | None = None
        self._seen_frames, self._heard = False, self._clock()
        self.view_monitor.clear()
        self._nudge.set()

    def status(self) -> tuple[str, str | None]:
        """One of none, starting, ready and failed, and what is wrong."""
        if self.camera is NO_CAMERA:
            return "none", None
        if self._fault or self._clock() - self._heard > _SILENT_SECONDS:
            stopped = gettext("The camera has stopped sending pictures.")
            silence = stopped if self._seen_frames else gettext("The camera has not started yet.")
            return "failed", self._fault or silence
        return "ready" if self._seen_frames else "starting", None

    def advice(self) -> Notice | None:
        """What is wrong with the picture, if the camera is otherwise working."""
        if self.status()[0] != "ready":
            return None
        rate = self.camera.frames_a_second
        return TOO_SLOW if rate and rate < _MIN_RATE else self.view_monitor.advice(self._clock())

    @property
    def is_starting(self) -> bool:
        """It has neither sent a picture nor said what is wrong."""
        return self.camera is not NO_CAMERA and not (self._seen_frames or self._fault)

    @property
    def setup(self) -> Setup:
        return self.setups.of(self.camera.setup_name)

    @property
    def viewpoint(self) -> Viewpoint:
        return self.setup.viewpoint

    @property
    def is_at_rest(self) -> bool:
        return self._tracker.is_idle

    @property
    def lying(self) -> Landing | None:
        """The last landing, unless the camera has failed or the pigs are being moved."""
        is_in_view = self.status()[0] == "ready" and not self._tracker.are_pigs_disturbed
        return self.last_landing if is_in_view else None

    def live_jpeg(self, *, whole: bool = False) -> bytes | None:
        """The latest picture. Full pictures are only fetched while someone keeps asking."""
        self._wanted_until = self._clock() + _LIVE_VIEW_SECONDS
        if (live := self._live) is None:
            return None
        return jpeg(live if whole else self.viewpoint.on_mat(live))

    def next_picture(self) -> Image:
        """Waits for a whole new frame, with any mirroring undone. Raises `Refusal`.

        The frame follows the set-up as it is now, so one that is already being read will not do.
        """
        if self.status()[0] in ("starting", "ready"):
            self._picture_requests.append(request := Future[Image]())
            with suppress(TimeoutError):
                return request.result(_NEXT_PICTURE_SECONDS)
        raise Refusal("no_picture", self.status()[1] or gettext("The camera has no picture."))

    def replay(self) -> bytes:
        """The last few seconds, as a video. It is made on the caller's thread, one at a time."""
        frames, file = self.recorder.frames(), io.BytesIO()
        if not frames:
            raise Refusal("nothing_recorded", gettext("The camera has not seen anything to save."))
        with self._saving:
            save_replay(file, frames, self._tracker.viewpoint)
        return file.getvalue()

    def note_roll(self) -> None:
        """ROLL has been pressed, which makes a toss likelier."""
        self._roll_pressed.set()

    def see(self, camera: Camera, frame: Frame | None) -> None:
        if frame is None:
            self._restart_tracking()
            return
        # Requests are taken before the set-up is read, so that it is no older than they are.
        requests = [self._picture_requests.popleft() for _ in range(len(self._picture_requests))]
        tracker, setup = self._tracker, self.setups.of(camera.setup_name)
        viewpoint = setup.viewpoint
        camera.mat = viewpoint.mat
        if setup.mirrored:
            frame = frame.mirrored()
        if (viewpoint, setup.mirrored) != (tracker.viewpoint, self._is_mirrored):
            tracker.viewpoint, self._is_mirrored = viewpoint, setup.mirrored
            self._restart_tracking()
        if roll_pressed := self._roll_pressed.is_set():
            self._roll_pressed.clear()
            tracker.note_roll(frame.time)
        if landing := tracker.see(frame):
            self.last_landing = landing
            self.tosses += landing.change is Movement.TOSS
            if camera.is_fixed:
                self.view_monitor.note(landing, self._clock())
            if landing.change is not Movement.HIDDEN and tracker.state is not TrackerState.READING:
                camera.light_on_pigs = landing.reading.light
        is_due = tracker.in_air and self._clock() - self._told_at >= _IN_AIR_EVERY_SECONDS
        if landing or is_due or self._told != (tracker.state, tracker.in_air):
            self._told, self._told_at = (tracker.state, tracker.in_air), self._clock()
            self.when_seen(CameraReport(camera.name, landing, tracker.in_air, tracker.state))
        self.recorder.add(frame, tracker, roll_pressed=roll_pressed)
        if landing or requests or self._clock() < self._wanted_until:
            self._live = picture = frame.picture()
            for request in requests:
                request.set_result(picture)
        self._fault, self._seen_frames, self._heard = None, True, self._clock()

    def _restart_tracking(self) -> None:
        self._tracker.restart()
        self.recorder.clear()

    def start(self) -> None:
        self._threads.append(threading.Thread(target=self._run, name="camera", daemon=True))
        self._last_sign_of_life = self._clock()
        self._threads[-1].start()

    def revive(self) -> None:
        """Starts a new thread if the last has died, or the camera's driver has hung it."""
        if not self._threads or self._stopping:
            return
        silence = self._clock() - self._last_sign_of_life
        patience = max(_HUNG_SECONDS, self._opening_seconds)
        if silence > (patience if self._threads[-1].is_alive() else _RETRY_SECONDS):
            self._threads = [thread for thread in self._threads if thread.is_alive()]
            if len(self._threads) < _MAX_THREADS:
                _log.error("The camera's thread has hung or died, and is being restarted.")
                self.start()
            else:
                self._fault = gettext("The camera keeps hanging. Restart the station.")

    def stop(self) -> None:
        self._stopping = True
        self._nudge.set()
        if self._threads:
            self._threads[-1].join(3)

    def _is_wanted(self) -> bool:
        if wanted := not self._stopping and threading.current_thread() is self._threads[-1]:
            self._last_sign_of_life = self._clock()
        return wanted

    def _run(self) -> None:
        while self._is_wanted():
            self._nudge.clear()
            camera, fault, pause = self.camera, None, _RETRY_SECONDS
            try:
                self._watch(camera)
            except CameraFault as error:
                fault, pause = str(error), camera.retry_seconds
            except Exception as error:  # noqa: BLE001 (Play goes on by hand, whatever broke.)
                _log.exception("The camera's thread failed")
                fault = gettext("The camera failed: {cause}", cause=error)
            if camera is self.camera and self._is_wanted():
                self._fault = fault
            self._nudge.wait(pause)

    def _watch(self, camera: Camera) -> None:
        # When a camera comes back, tracking goes on, so that a toss in the gap is asked about.
        if camera is not self._watched:
            self._watched = camera
            self._restart_tracking()
        self._opening_seconds = camera.opening_seconds
        with closing(camera.frames()) as frames:
            for frame in frames:
                self._opening_seconds = 0
                if self._nudge.is_set() or not self._is_wanted():
                    return
                self.see(camera, frame)
