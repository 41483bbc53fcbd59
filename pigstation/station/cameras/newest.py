"""Passes pictures that come over the network to the camera's thread, and never queues them."""

import threading
import time
from collections import deque
from collections.abc import Callable

from pigstation.station.cameras.base import CameraFault, Frames
from pigstation.vision.images.frame import Frame

_RATE_SECONDS = 3.0


class NewestFrame:
    """Holds one frame, and drops it if a newer one comes first. Any thread may use it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._changed, self._clock = threading.Condition(), clock
        self._waiting: tuple[object, Callable[[], Frame | None]] | None = None
        self._fault: str | None = None
        self._last_kind: object = None
        self._arrivals: deque[float] = deque()

    @property
    def frames_a_second(self) -> float | None:
        """How many have lately arrived. None until they have been coming for a while."""
        with self._changed:
            span = self._arrivals[-1] - self._arrivals[0] if self._arrivals else 0
            return (len(self._arrivals) - 1) / span if span >= _RATE_SECONDS else None

    def put(self, decode: Callable[[], Frame | None], sender: object = None) -> None:
        """`decode` is only called if the frame is used. A new `sender` restarts tracking."""
        with self._changed:
            self._arrivals.append(now := self._clock())
            while len(self._arrivals) > 1 and now - self._arrivals[1] >= _RATE_SECONDS:
                self._arrivals.popleft()
            self._waiting = sender, decode
            self._changed.notify_all()

    def fail(self, fault: str) -> None:
        with self._changed:
            self._fault = fault
            self._changed.notify_all()

    def frames(self, timeout: float, timeout_message: str) -> Frames:
        """Raises `CameraFault` after `fail`, or if no frame comes for `timeout` seconds."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._fault, timeout)
                waiting, self._waiting = self._waiting, None
                if not waiting:
                    self._arrivals.clear()
                    raise CameraFault(self._fault or timeout_message)
            if frame := waiting[1]():
                before, self._last_kind = self._last_kind, (waiting[0], frame.thumbnail.shape)
                if before not in (None, self._last_kind):
                    yield None
                yield frame
