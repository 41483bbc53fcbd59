"""Real lgpio under real gpiozero, on a made-up chip. gpiozero's mock pins do not debounce."""

import importlib.util
import json
import os
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.programs import needed

RISING, FALLING = 1, 2
ROLL_LINE = 5
STATION = """
import json, os, pathlib, queue
from gpiozero.pins import local
from pigstation.station.gpio import panel
from pigstation.station.settings import Pins

local.get_pi_revision = lambda: 0xD04170  # A Pi 5.
panel.board_name = lambda: "Raspberry Pi 5"
panel._DEVICES = pathlib.Path(os.environ["GPIO_FOLDER"])
wired, edges = panel.open_panel(Pins()), queue.SimpleQueue()
wired.timer.note_edge = lambda button, down: edges.put([button, down])
print(json.dumps(wired.fault or wired.parts), flush=True)
while True:
    print(json.dumps(edges.get()), flush=True)
"""


@pytest.fixture
def station(tmp_path):
    if not importlib.util.find_spec("lgpio"):
        pytest.skip("needs lgpio, which has wheels only for Linux and Python 3.12 or older")
    source, library = Path(__file__).parents[1] / "support/gpiochip.c", tmp_path / "chip.so"
    subprocess.run([needed("cc"), "-shared", "-fPIC", "-o", library, source], check=True)
    (tmp_path / "gpiochip0").write_text("gpio-brcmstb")
    (tmp_path / "gpiochip7").write_text("pinctrl-rp1")
    environ = os.environ | {"LD_PRELOAD": str(library), "GPIO_FOLDER": str(tmp_path)}
    command = ["timeout", "60", sys.executable, "-c", STATION]
    with subprocess.Popen(command, env=environ, stdout=subprocess.PIPE) as process:
        yield lambda: json.loads(process.stdout.readline())
        process.terminate()


def bounce(folder, line, *edges):
    """Reports edges a millisecond apart, as the kernel would."""
    now = time.monotonic_ns()
    events = [struct.pack("QII32x", now + n * 10**6, edge, line) for n, edge in enumerate(edges)]
    (folder / f"line{line}").write_bytes(b"".join(events))


def test_a_bouncing_button_is_counted_once(station, tmp_path):
    assert station() == ["roll", "hold", "undo", "green", "yellow", "red", "buzzer"]
    for _ in range(2):
        bounce(tmp_path, ROLL_LINE, FALLING, RISING, FALLING, RISING, FALLING)
        assert station() == ["roll", True]
        bounce(tmp_path, ROLL_LINE, RISING, FALLING, RISING)
        assert station() == ["roll", False]
    bounce(tmp_path, 6, FALLING)
    assert station() == ["hold", True]
