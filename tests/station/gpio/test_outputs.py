import queue
import time
from contextlib import closing
from types import SimpleNamespace

from pigstation.station.gpio.outputs import Outputs
from pigstation.station.state.signals import Light, Signal


class Buzzer:
    def __init__(self):
        self.values = queue.SimpleQueue()

    value = property(fset=lambda self, on: self.values.put(on))

    def wait_until(self, on):
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            if self.values.get(timeout=20) == on:
                return True
        return False

    def close(self):
        pass


def test_a_beep_starts_and_stops_with_no_help_from_the_loop():
    now = [0.0]
    with closing(Outputs({"buzzer": (buzzer := Buzzer())}, lambda: now[0])) as outputs:
        outputs.start()
        outputs.play(Signal.BUST)
        assert buzzer.wait_until(True)
        now[0] += sum(Signal.BUST.rhythm) + 0.01
        assert buzzer.wait_until(False)


def test_a_signal_with_no_beep_only_lights_up():
    signal = Signal.DONE
    devices = {use: SimpleNamespace(value=None) for use in (*Light, "buzzer")}
    outputs = Outputs(devices, lambda: 0.0)
    outputs.play(signal)
    outputs.set_pins()
    assert {use for use, device in devices.items() if device.value} == set(signal.lights)
