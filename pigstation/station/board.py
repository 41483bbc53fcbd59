"""Hands the station's latest state to any number of other threads."""

import threading
from dataclasses import dataclass

from pigstation.station.session import Match
from pigstation.station.view import Json


@dataclass(frozen=True)
class Posting:
    state: Json
    match: Match | None

    @property
    def game_id(self) -> str | None:
        """The game on the table."""
        return self.match.id if self.match else None


class Board:
    def __init__(self, posting: Posting) -> None:
        self.latest = posting
        self._changed = threading.Condition()

    def post(self, posting: Posting) -> None:
        with self._changed:
            self.latest = posting
            self._changed.notify_all()

    def after(self, seen: Posting, timeout: float) -> Posting:
        """Waits for something newer than `seen`, and returns the latest either way."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest is not seen, timeout)
            return self.latest
