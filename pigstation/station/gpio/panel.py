"""The buttons, lights and buzzer, through gpiozero."""

import logging
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from typing import Any

import gpiozero

from pigstation.languages.text import gettext
from pigstation.station.gpio.outputs import Outputs
from pigstation.station.gpio.presses import PressTimer
from pigstation.station.requests import Button
from pigstation.station.settings import Pins

_log = logging.getLogger(__name__)
_BOARD = Path("/proc/device-tree/model")
_DEVICES = Path("/dev")
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_DEBOUNCE_SECONDS = 0.02
"""lgpio reports a level only once it has held this long, so a longer wait would lose taps."""


class Panel:
    """The station's pins. With no pin factory it has nothing wired, and does nothing.

    Its `timer` reports the presses, and its `outputs` play the signals.
    """

    def __init__(
        self, pins: Pins, *, pin_factory: Any = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.timer = PressTimer(clock)
        self.fault: str | None = None
        """Why it has no pins, on a machine that should have."""
        self.presses: dict[str, int] = {}
        """How often each button has gone down."""
        self._buttons: dict[str, Any] = {}
        devices: dict[str, Any] = {}
        self.outputs = Outputs(devices, clock)
        try:
            for use, pin in pins if pin_factory else ():
                if pin is not None and use in list(Button):
                    self._wire_button(Button(use), pin, pin_factory)
                elif pin is not None:
                    devices[use] = gpiozero.DigitalOutputDevice(pin, pin_factory=pin_factory)
        except BaseException:
            self.close()
            raise

    def _wire_button(self, use: Button, pin: int, factory: Any) -> None:
        # Every button shares one callback thread, which one exception would kill: only enqueue.
        # gpiozero's Button is this with a thread to time long presses, which we time ourselves.
        button = gpiozero.DigitalInputDevice(
            pin, pull_up=True, bounce_time=_DEBOUNCE_SECONDS, pin_factory=factory
        )
        self.presses[use] = 0
        button.when_activated = lambda: self._pressed(use)
        button.when_deactivated = lambda: self.timer.note_edge(use, down=False)
        self._buttons[use] = button

    def _pressed(self, button: Button) -> None:
        """While the doctor is trying a part, presses are only counted."""
        self.presses[button] += 1
        if not self.outputs.part_on_trial:
            self.timer.note_edge(button, down=True)

    @property
    def parts(self) -> list[str]:
        return [*self._buttons, *self.outputs.devices]

    @property
    def held_down(self) -> list[str]:
        return [use for use, button in self._buttons.items() if button.is_active]

    def start(self) -> None:
        self.outputs.start()
        if self._buttons:
            self.timer.start()

    def close(self) -> None:
        self.timer.close()
        self.outputs.close()
        for button in self._buttons.values():
            button.close()


def board_name() -> str | None:
    """Which Raspberry Pi this is, if any."""
    name = _BOARD.read_text(errors="replace").rstrip("\0") if _BOARD.exists() else ""
    return name if "Raspberry Pi" in name else None


def open_panel(pins: Pins, *, chosen_factory: str | None = None) -> Panel:
    """The real panel on a Pi, and an empty one elsewhere or if the pins cannot be had.

    `chosen_factory` is the value of GPIOZERO_PIN_FACTORY, which gpiozero then obeys.
    """
    empty = Panel(pins)
    try:
        if chosen_factory:
            gpiozero.Device.ensure_pin_factory()
            return Panel(pins, pin_factory=gpiozero.Device.pin_factory)
        if board_name():
            return Panel(pins, pin_factory=_header_factory())
    except Exception as error:  # noqa: BLE001 (lgpio's errors have no narrower base.)
        _log.warning("Running without buttons, lights or buzzer: %s", error)
        empty.fault = str(error) or repr(error)
    return empty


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
            raise OSError(
                gettext("This gpiozero drives the wrong GPIO chip. Install 2.0.1.post3 or later.")
            )
    # A guess could drive a chip whose pins switch parts of the board itself.
    raise OSError(
        gettext("The header's GPIO chip cannot be opened. Is this user in the gpio group?")
    )
