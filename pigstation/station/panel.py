"""The buttons, lights and buzzer, through gpiozero."""

import logging
import tempfile
import time
from collections.abc import Callable, Collection
from contextlib import chdir
from pathlib import Path
from typing import Any

import gpiozero

from pigstation.station.presses import Button, Edge
from pigstation.station.settings import Pins
from pigstation.station.signals import Light, Signal

_log = logging.getLogger(__name__)
_BOARD = Path("/proc/device-tree/model")
_DEVICES = Path("/dev")
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_DEBOUNCE_SECONDS = 0.02
"""lgpio reports a level only once it has held this long, so a longer wait would lose taps."""


class Panel:
    """With no pin factory it has nothing wired, and does nothing."""

    def __init__(
        self, pins: Pins, *, pin_factory: Any = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.when_edge: Callable[[Edge], None] = lambda edge: None
        self._clock = clock
        self._playing: tuple[Signal, float] | None = None
        self._buttons: list[Any] = []
        self._outputs: dict[str, Any] = {}
        try:
            for use, pin in pins if pin_factory else ():
                if pin is not None:
                    self._wire(use, pin, pin_factory)
        except BaseException:
            self.close()
            raise

    def _wire(self, use: str, pin: int, factory: Any) -> None:
        if use not in list(Button):
            self._outputs[use] = gpiozero.DigitalOutputDevice(pin, pin_factory=factory)
            return
        # Every button shares one callback thread, which one exception would kill: only enqueue.
        button = gpiozero.Button(pin, bounce_time=_DEBOUNCE_SECONDS, pin_factory=factory)
        button.when_pressed = lambda: self.when_edge(Edge(Button(use), True, self._clock()))
        button.when_released = lambda: self.when_edge(Edge(Button(use), False, self._clock()))
        self._buttons.append(button)

    @property
    def busy(self) -> bool:
        return self._playing is not None

    def play(self, signal: Signal) -> None:
        if self._outputs:
            self._playing = signal, self._clock()

    def show(self, steady: Collection[Light]) -> None:
        """Sets the outputs for this instant: the signal that is playing, or else `steady`."""
        on: Collection[str] = steady
        if self._playing:
            signal, began = self._playing
            if (sounding := signal.is_on(self._clock() - began)) is None:
                self._playing = None
            else:
                on = (*signal.lights, "buzzer") if sounding else ()
        for use, output in self._outputs.items():
            output.value = use in on

    def close(self) -> None:
        for device in (*self._buttons, *self._outputs.values()):
            device.close()


def open_panel(pins: Pins, *, chosen_factory: str | None = None) -> Panel:
    """The real panel on a Pi, and an empty one elsewhere or if the pins cannot be had.

    `chosen_factory` is the value of GPIOZERO_PIN_FACTORY, which gpiozero then obeys.
    """
    try:
        if chosen_factory:
            gpiozero.Device.ensure_pin_factory()
            return Panel(pins, pin_factory=gpiozero.Device.pin_factory)
        if _BOARD.exists() and b"Raspberry Pi" in _BOARD.read_bytes():
            return Panel(pins, pin_factory=_header_factory())
    except Exception as error:  # noqa: BLE001 (lgpio's errors have no narrower base.)
        _log.warning("Running without buttons, lights or buzzer: %s", error)
    return Panel(pins)


def _header_factory() -> Any:
    """Only lgpio drives a Pi 5, whose header's chip number has changed between kernels."""
    # On import, lgpio makes a pipe in the working directory, and fails if it cannot write there.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

    for path in sorted(_DEVICES.glob("gpiochip*")):
        chip = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:  # It need not be the header's.
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in _HEADER_CHIPS:
            factory = LGPIOFactory(chip=chip)
            if factory.chip == chip:
                return factory
            factory.close()
            raise OSError("This gpiozero drives the wrong GPIO chip. Install 2.0.1.post3 or later.")
    # A guess could drive a chip whose pins switch parts of the board itself.
    raise OSError("The header's GPIO chip cannot be opened. Is this user in the gpio group?")
