"""Times the lights and the buzzer."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pigstation.station.state.signals import Light, Signal
from pigstation.station.system.threads import keep_running

TRIAL_SECONDS = 3.0
_TICK_SECONDS = 0.005


@dataclass(frozen=True)
class Display:
    """What shows while no signal is playing: the lights for each half of a second."""

    first: frozenset[Light] = frozenset()
    second: frozenset[Light] = frozenset()
    muted: bool = False


class Outputs:
    """Any thread may say what to show. Its own thread sets the pins, so a beep is never late."""

    def __init__(self, devices: Mapping[str, Any], clock: Callable[[], float]) -> None:
        """`devices` are gpiozero's outputs, by what they are used for."""
        self.devices, self._clock = devices, clock
        self._display = Display()
        self._playing: tuple[Signal, float] | None = None
        self._trial: tuple[str | None, float] = None, float("-inf")
        self._changed, self._stop = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None

    def play(self, signal: Signal) -> None:
        if self.devices:
            self._playing = signal, self._clock()
            self._changed.set()

    def show(self, display: Display) -> None:
        if display != self._display:
            self._display = display
            self._changed.set()

    def try_part(self, part: str | None) -> None:
        """For a moment, only this part is on. None ends that."""
        self._trial = part, self._clock() + TRIAL_SECONDS
        self._changed.set()

    @property
    def part_on_trial(self) -> str | None:
        part, until = self._trial
        return part if self._clock() < until else None

    @property
    def is_playing(self) -> bool:
        playing = self._playing
        return playing is not None and self._clock() - playing[1] < sum(playing[0].rhythm)

    def set_pins(self) -> None:
        """Sets each output as it should be at this instant."""
        now, display, playing = self._clock(), self._display, self._playing
        on: set[str] = set(display.first if now % 1 < 0.5 else display.second)
        if playing and (is_on := playing[0].is_on(now - playing[1])) is not None:
            on = set(playing[0].lights) if is_on else set()
            if is_on and playing[0].has_beep and not display.muted:
                on.add("buzzer")
        if part := self.part_on_trial:
            on = {part}
        for use, device in self.devices.items():
            device.value = use in on

    def start(self) -> None:
        if self.devices:
            self._thread = keep_running("lights", self._run, self._stop)

    def close(self) -> None:
        self._stop.set()
        self._changed.set()
        if self._thread:
            self._thread.join()
        for device in self.devices.values():
            device.close()

    def _run(self) -> None:
        while not self._stop.is_set():
            self._changed.clear()
            # This is worked out first, so that the pins are set once more after a signal ends.
            wait = _TICK_SECONDS if self.is_playing else 0.5 - self._clock() % 0.5
            self.set_pins()
            self._changed.wait(wait)
