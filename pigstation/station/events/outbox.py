"""Delivers events in order, on a thread of its own, so that no receiver can delay a throw."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import deque

from pigstation.languages.text import gettext
from pigstation.station.state.game import Json
from pigstation.station.system.threads import keep_running

_log = logging.getLogger(__name__)
MAX_WAITING = 500
STALE_SECONDS = 30.0
"""Lights that flash any later than this only puzzle people."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.25, 8.0


class NotDelivered(Exception):
    """Its text says why, for a person. It never quotes the address, which can hold a password."""

    def __init__(self, message: str, *, is_worth_retrying: bool = True) -> None:
        super().__init__(message)
        self.is_worth_retrying = is_worth_retrying


class NotReached(NotDelivered):
    """No connection could be made. `Receiver.examine` tells whether that is still so."""


def cannot_reach(host: str | None, error: BaseException | None) -> str:
    """Why a connection failed."""
    while error and not isinstance(error, OSError):
        error = error.__cause__ or error.__context__
    if cause := getattr(error, "verify_message", None):
        return gettext(
            "{host} cannot be reached: its certificate is not trusted ({cause}).",
            host=host,
            cause=cause,
        )
    if cause := str(getattr(error, "strerror", None) or "").lower():
        return gettext("{host} cannot be reached: {cause}.", host=host, cause=cause)
    return gettext("{host} cannot be reached: it did not answer.", host=host)


class Receiver(ABC):
    """Somewhere that events go. Only `show` is called by the loop, so it must not wait."""

    label: str
    after_a_test: str
    """What a test that has passed shows."""

    @abstractmethod
    def deliver(self, event: Json) -> None:
        """Raises `NotDelivered`."""

    @abstractmethod
    def examine(self) -> str | None:
        """What is wrong, as far as can be told without sending an event."""

    def show(self, standing: Json) -> None:  # noqa: B027 (Only some receivers keep a state.)
        """Gives it how the game now stands."""

    def close(self) -> None:  # noqa: B027 (Only some receivers keep a connection.)
        pass


class Outbox:
    """The queue for one receiver. Any thread may `put`. When it is full, the oldest event goes."""

    def __init__(self, receiver: Receiver) -> None:
        self.receiver = receiver
        self.delivered = self.dropped = 0
        self.last_failure: NotDelivered | None = None
        """What went wrong with the last attempt."""
        self._waiting: deque[tuple[float, Json]] = deque(maxlen=MAX_WAITING)
        self._changed, self._closed = threading.Condition(), threading.Event()
        self._pause = FIRST_RETRY_SECONDS
        keep_running(f"events ({receiver.label})", self._run, self._closed)

    def put(self, event: Json) -> None:
        with self._changed:
            self.dropped += len(self._waiting) == MAX_WAITING
            self._waiting.append((time.monotonic() + STALE_SECONDS, event))
            self._changed.notify()

    def send_now(self, event: Json) -> None:
        """Tries once, on the caller's thread. Raises `NotDelivered`."""
        try:
            self.receiver.deliver(event)
        except NotDelivered as error:
            if str(self.last_failure) != str(error):
                _log.warning("%s: %s", self.receiver.label, error)
            self.last_failure = error
            raise
        self.last_failure, self._pause = None, FIRST_RETRY_SECONDS
        self.delivered += 1

    def close(self) -> None:
        """Drops any events that are still waiting, and waits for the receiver to close."""
        with self._changed:
            self._closed.set()
            self._changed.notify()
        self.receiver.close()

    def _run(self) -> None:
        while waiting := self._next():
            self.dropped += not self._deliver(*waiting)

    def _next(self) -> tuple[float, Json] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed.is_set())
            return None if self._closed.is_set() else self._waiting.popleft()

    def _deliver(self, stale_at: float, event: Json) -> bool:
        while time.monotonic() < stale_at and not self._closed.is_set():
            try:
                self.send_now(event)
            except NotDelivered as error:
                if not error.is_worth_retrying:
                    return False
                self._closed.wait(self._pause)
                self._pause = min(2 * self._pause, LONGEST_RETRY_SECONDS)
            else:
                return True
        return False
