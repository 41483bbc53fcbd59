"""Turns the raw ups and downs of the buttons into taps and long presses."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from pigstation.station.requests import BothHeld, BothTapped, Button, Press
from pigstation.station.state.change import Input
from pigstation.station.state.session import Moment, Session
from pigstation.station.system.threads import keep_running

LONG_SECONDS = 0.8
_BOUNCE_SECONDS = 0.03
"""A contact that opens for less than this was not released."""
_MASH_SECONDS = 0.25
"""A press that comes this soon after the same button's last release is part of the same one."""
_MAX_TAP_SECONDS = 2.0
SHUT_DOWN_SECONDS = 5.0
_TICK_SECONDS = 0.01


@dataclass
class _Touch:
    began: float
    moment: Moment
    spent: bool
    ended: float | None = None


class PressTimer:
    """Follows each button, and calls `when_pressed` once for each tap or long press.

    It calls on its own thread or on gpiozero's, so `when_pressed` must only put it on a queue.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.when_pressed: Callable[[Input], None] = lambda press: None
        self.session: Callable[[], Session] = Session
        """Gives the station's latest state, as a press is meant for the game as it then stood."""
        self._clock, self._lock = clock, threading.RLock()
        self._touched, self._stop = threading.Event(), threading.Event()
        self._touches: dict[Button, _Touch] = {}
        self._released: dict[Button, float] = {}
        self._both_since: float | None = None

    def note_edge(self, button: Button, *, down: bool) -> None:
        with self._lock:
            self.tick()
            now = self._clock()
            if touch := self._touches.get(button):
                touch.ended = None if down else now
            elif down:
                self._begin(button, now)
        self._touched.set()

    def tick(self) -> None:
        """Reports the presses that time has completed."""
        with self._lock:
            for press in self._finished(self._clock()):
                self.when_pressed(press)

    def start(self) -> None:
        keep_running("buttons", self._run, self._stop)

    def close(self) -> None:
        self._stop.set()
        self._touched.set()

    def _run(self) -> None:
        while not self._stop.is_set():
            self._touched.wait(_TICK_SECONDS if self._touches else None)
            self._touched.clear()
            self.tick()

    def _begin(self, button: Button, now: float) -> None:
        mashed = now - self._released.get(button, -1e9) < _MASH_SECONDS
        self._touches[button] = _Touch(now, self.session().moment, spent=mashed)
        down = {use: each for use, each in self._touches.items() if each.ended is None}
        for each in down.values():
            each.spent |= len(down) > 1
        if down.keys() == {Button.ROLL, Button.HOLD}:
            self._both_since = now

    def _finished(self, now: float) -> list[Input]:
        """A tap is due on release, and a long press while the button is still down."""
        presses: list[Input] = []
        for button, touch in list(self._touches.items()):
            long = (now if touch.ended is None else touch.ended) - touch.began >= LONG_SECONDS
            over = touch.ended is not None and now - touch.ended >= _BOUNCE_SECONDS
            if (long or over) and not touch.spent:
                touch.spent = True
                presses.append(Press(button, long, touch.moment))
            if touch.ended is not None and over:
                self._released[button] = touch.ended
                del self._touches[button]
        return presses + self._both_due(now)

    def _both_due(self, now: float) -> list[Input]:
        if (since := self._both_since) is None:
            return []
        held = {Button.ROLL, Button.HOLD} <= self._touches.keys()
        if held and now - since < SHUT_DOWN_SECONDS:
            return []
        self._both_since = None
        if held:
            return [BothHeld()]
        return [BothTapped(since)] if now - since < _MAX_TAP_SECONDS else []
