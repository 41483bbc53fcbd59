"""`pigstation doctor`."""

import json
import logging
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from pigstation.cli.common import data_dir_option, json_option
from pigstation.station.cameras import choose_cameras
from pigstation.station.cameras.base import NO_CAMERA, CameraFault
from pigstation.station.doctor import Doctor
from pigstation.station.settings import SETTINGS_FILE, BadSettings, Settings, load_settings
from pigstation.station.startup import open_station
from pigstation.station.state.warnings import Warnings
from pigstation.station.system.local_client import Unreachable, ask_station, is_running

_CAMERA_SECONDS, _PRESS_SECONDS = 8, 10
_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red", "missing": "cyan"}


@dataclass(frozen=True)
class _Examined:
    examine: Callable[[dict[str, bool]], Any]
    try_part: Callable[[str | None], Any]


@click.command()
@click.option(
    "--walk/--no-walk",
    default=None,
    help="Try each button and light with you. Default: only at a terminal.",
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the report. Default: doctor.txt in the data folder.",
)
@json_option
@data_dir_option
def doctor(walk: bool | None, report: Path | None, as_json: bool, data_dir: Path) -> None:
    """Checks the hardware, says what to do about it, and writes a report for a bug ticket.

    It is safe while the station runs. The exit status is 1 if anything is at fault.
    """
    logging.disable(logging.WARNING)  # The findings say it all.
    try:
        with _station_to_examine(data_dir) as examined:
            result = examined.examine({})
            if result["walk"] and (sys.stdin.isatty() and not as_json if walk is None else walk):
                result = examined.examine(dict(_walk(examined, result["walk"])))
    except Unreachable as error:
        raise click.ClickException(str(error)) from error
    finally:
        logging.disable(logging.NOTSET)
    if as_json:
        click.echo(json.dumps(result))
    else:
        _show(result)
    report = report or data_dir / "doctor.txt"
    try:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text(result["report"], "utf-8")
    except OSError as error:
        raise click.ClickException(f"{report}: {error.strerror}. Try --report FILE.") from error
    click.echo(f"A report for a bug ticket is in {report}", err=as_json)
    if any(finding["status"] == "fault" for finding in result["findings"]):
        raise SystemExit(1)


def _show(result: Any) -> None:
    table = Table(
        "", "Check", Column("Found", overflow="fold"), Column("What to do", overflow="fold")
    )
    for each in result["findings"]:
        status = Text(each["status"], _COLOURS[each["status"]])
        table.add_row(status, *(Text(each[key]) for key in ("name", "found", "advice")))
    Console().print(table)


@contextmanager
def _station_to_examine(data_dir: Path) -> Iterator[_Examined]:
    """The station that is running, for it has the camera and the pins, or else a passing one."""
    if is_running(data_dir):
        yield _Examined(
            lambda walked: ask_station(data_dir, "api/doctor", {"walked": walked}, seconds=60),
            lambda part: ask_station(data_dir, "api/doctor/panel", {"part": part}),
        )
        return
    warnings, settings, cameras = Warnings(), Settings(), [NO_CAMERA]
    try:
        path = data_dir / SETTINGS_FILE
        settings = load_settings(path) if path.exists() else settings
        cameras = choose_cameras(settings.camera)
    except (BadSettings, CameraFault, OSError) as error:
        warnings.warn(str(error))
    with tempfile.TemporaryDirectory() as scratch:
        with suppress(OSError):
            shutil.copy(data_dir / "setup.json", scratch)
        with suppress(OSError):
            shutil.copytree(data_dir / "taught", Path(scratch, "taught"))
        with (
            open_station(settings, Path(scratch), cameras, warnings=warnings) as station,
            station.running(),
        ):
            until, camera_worker = time.monotonic() + _CAMERA_SECONDS, station.camera_worker
            while camera_worker.is_starting and time.monotonic() < until:
                time.sleep(0.1)
            local = Doctor(
                station.settings,
                data_dir,
                station.reader,
                camera_worker,
                station.panel,
                warnings,
                station.events,
            )
            yield _Examined(local.examine, local.try_part)


def _walk(examined: _Examined, steps: list[Any]) -> Iterator[tuple[str, bool]]:
    for step in steps:
        with _trying(examined, step["part"]):
            if step["is_button"]:
                click.echo(f"{step['ask']} ", nl=False, err=True)
                worked = _is_pressed(examined, step["part"])
                click.echo("Seen." if worked else "Nothing came.", err=True)
            else:
                worked = click.confirm(step["ask"], default=None, err=True)
        yield step["part"], worked


def _is_pressed(examined: _Examined, button: str) -> bool:
    before, until = examined.try_part(button)["presses"][button], time.monotonic() + _PRESS_SECONDS
    while time.monotonic() < until:
        if examined.try_part(button)["presses"][button] > before:
            return True
        time.sleep(0.1)
    return False


@contextmanager
def _trying(examined: _Examined, part: str) -> Iterator[None]:
    """A trial lapses by itself, in case its asker has gone, so this keeps renewing it."""
    done = threading.Event()

    def renew() -> None:
        with suppress(Unreachable):
            while not done.wait(1):
                examined.try_part(part)

    examined.try_part(part)
    (thread := threading.Thread(target=renew)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        examined.try_part(None)
