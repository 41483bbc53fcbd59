"""`pigstation bench`."""

import json
import platform
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import click
import cv2
from rich.console import Console
from rich.table import Table

from pigstation import models
from pigstation.cli.common import json_option
from pigstation.station.doctor import benchmark
from pigstation.station.games.pass_the_pigs import requests
from pigstation.station.settings import Pins, Settings
from pigstation.station.startup import open_station
from pigstation.station.state.callers import HOST
from pigstation.station.system.addresses import listen
from pigstation.station.system.memory import share_memory_between_threads
from pigstation.vision.recognition.reader import Reader
from pigstation.web.app import create_app
from pigstation.web.server import serving


@click.command()
@click.option("--rounds", default=40, type=click.IntRange(1), help="Times to run each stage.")
@click.option("--idle", default=5.0, type=click.FloatRange(0.1), help="Seconds of still mat.")
@json_option
def bench(rounds: int, idle: float, as_json: bool) -> None:
    """Measures this machine, on one core. It touches no camera, pins or saved games."""
    cv2.setNumThreads(1)
    share_memory_between_threads()
    load = _idle_load(idle)
    peak = benchmark.peak_megabytes()  # Before the baseline, which is no part of the station.
    times = benchmark.stage_times(Reader(), rounds)
    size = sum(
        (models.FOLDER / name).stat().st_size
        for name in (models.DETECTOR, models.POSE, models.CONTACT)
    )
    figures = {
        "ratio": (
            "Full read over baseline",
            times[benchmark.FULL_READ] / times[benchmark.BASELINE],
        ),
        "moving_ratio": (
            "Moving frame over baseline",
            times[benchmark.MOVING_FRAME] / times[benchmark.BASELINE],
        ),
        "idle_percent": (f"Still mat at {benchmark.RATE} frames/s, % of a core", 100 * load),
        "peak_mb": ("Peak memory of the running station, MB", peak),
        "models_mb": ("Models, MB", size / 1e6),
    }
    if as_json:
        click.echo(json.dumps({"ms": times} | {key: value for key, (_, value) in figures.items()}))
        return
    machine = f"{platform.machine()}, onnxruntime {version('onnxruntime')}"
    table = Table(
        "", "", title=f"{benchmark.WIDTH}x{benchmark.HEIGHT} frames on {machine}", show_header=False
    )
    for name, value in (*((f"{name}, ms", ms) for name, ms in times.items()), *figures.values()):
        table.add_row(name, "unknown" if value is None else f"{value:7.2f}")
    Console().print(table)


def _idle_load(seconds: float) -> float:
    """Runs a whole station through one toss, and then counts its processor time at rest."""
    unwired = Settings(pins=Pins.model_validate(dict.fromkeys(Pins.model_fields)))
    with (
        tempfile.TemporaryDirectory() as folder,
        open_station(unwired, Path(folder), [benchmark.BenchCamera()]) as station,
        listen("127.0.0.1", 0) as listener,
        serving(station, create_app(station), listener),
        station.running(),
    ):
        loop = station.loop
        loop.ask(requests.NewGame(players=["A", "B"]), HOST).result()
        while not (station.camera_worker.last_landing and loop.publisher.latest.state["odds"]):
            time.sleep(0.05)
        loop.ask(requests.Roll(type="roll"), HOST).result()
        deadline = time.monotonic() + 10
        while (
            loop.publisher.latest.session.game_state.expects_a_toss and time.monotonic() < deadline
        ):
            time.sleep(0.05)
        time.sleep(1)
        began, used = time.monotonic(), time.process_time()
        time.sleep(seconds)
        return (time.process_time() - used) / (time.monotonic() - began)
