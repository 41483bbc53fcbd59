"""Hands the station's latest state to any number of other threads."""

import threading
from dataclasses import dataclass

from pigstation.station.state.game import Json
from pigstation.station.state.session import Session


@dataclass(frozen=True)
class Published:
    """One state of the station: the JSON that anyone may see, and the session behind it."""

    state: Json
    session: Session


class StatePublisher:
    """The loop publishes, and the web threads read `latest` or wait for the next."""

    def __init__(self) -> None:
        self.latest = Published({}, Session())
        self.is_closed = False
        self._changed = threading.Condition()

    def close(self) -> None:
        """Nobody waits for another state after this."""
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()

    def publish(self, published: Published) -> None:
        with self._changed:
            self.latest = published
            self._changed.notify_all()

    def after(self, seen: Published, timeout: float) -> Published:
        """Waits for something newer than `seen`, and returns the latest either way."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest is not seen or self.is_closed, timeout)
            return self.latest
