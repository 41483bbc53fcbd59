"""`pigstation self-test`. It leaves the camera, the pins and the data folder alone."""

import importlib
import importlib.util
import json
import re
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import chdir, closing
from http.client import HTTPConnection
from pathlib import Path

import click

from pigstation.cli.common import data_dir_option
from pigstation.engine import Pose
from pigstation.station.cameras import check_source
from pigstation.station.cameras.base import NO_CAMERA
from pigstation.station.cameras.virtual.mat import VirtualMat
from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.station.games.kinds import KINDS
from pigstation.station.gpio.panel import Panel
from pigstation.station.settings import SETTINGS_FILE, Settings, load_settings
from pigstation.station.startup import open_station
from pigstation.station.storage import migration
from pigstation.station.storage.database import DATABASE
from pigstation.station.storage.store import Store
from pigstation.station.system.addresses import listen
from pigstation.vision.recognition.reader import Reader
from pigstation.web.app import create_app
from pigstation.web.server import serving

_ONLY_ON_A_PI = ("picamera2", "lgpio")


class _Failed(Exception):
    """Its text says what is wrong, for a person."""


@click.command("self-test")
@data_dir_option
def self_test(data_dir: Path) -> None:
    """Checks that this install works, and can use the data folder.

    It needs no hardware, and is safe while a station runs.
    """
    checks: dict[str, Callable[[Path], str]] = {
        "libraries": _libraries,
        "models": _models,
        "page": _page,
        "settings": lambda _: _settings(data_dir / SETTINGS_FILE),
        "games": lambda scratch: _games(data_dir / DATABASE, scratch),
    }
    failed = False
    for name, check in checks.items():
        try:
            with tempfile.TemporaryDirectory() as scratch:
                click.echo(f"ok      {name}: {check(Path(scratch))}")
        except Exception as error:  # noqa: BLE001 (Whatever broke, the rest are still tried.)
            click.echo(f"FAILED  {name}: {str(error) or repr(error)}")
            failed = True
    if failed:
        raise SystemExit(1)


def _libraries(scratch: Path) -> str:
    """These may be missing, but not broken, as picamera2 is by any numpy but the system's."""
    found = [name for name in _ONLY_ON_A_PI if importlib.util.find_spec(name)]
    for name in found:
        try:
            with chdir(scratch):  # lgpio makes a pipe in the working directory.
                importlib.import_module(name)
        except Exception as error:
            raise _Failed(f"{name} is installed, but does not load: {error}") from error
    return ", ".join(
        f"{name} {'loads' if name in found else 'is not installed'}" for name in _ONLY_ON_A_PI
    )


def _models(_: Path) -> str:
    frame = VirtualMat().draw([Sprite(Pose.SIDE_DOT, 380, 260), Sprite(Pose.RAZORBACK, 640, 320)])
    if (count := len(Reader().read(frame).pigs)) != 2:
        raise _Failed(f"they find {count} pigs in a picture of two")
    return "they find both pigs on the virtual table"


def _page(scratch: Path) -> str:
    settings = Settings()
    with (
        listen("127.0.0.1", 0) as listener,
        open_station(settings, scratch, [NO_CAMERA], panel=Panel(settings.pins)) as station,
        serving(station, create_app(station), listener),
    ):
        port = listener.getsockname()[1]
        files = re.findall(r'(?:src|href)="(/static/[^"]+)"', _fetch(port, "/").decode())
        if not files:
            raise _Failed("it has no scripts or styles")
        for path in files:
            _fetch(port, path)
        json.loads(_fetch(port, "/api/state"))
    return "it is served, with its files and the state"


def _fetch(port: int, path: str) -> bytes:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path)
        with connection.getresponse() as answer:
            if answer.status != 200:
                raise _Failed(f"{path} answers {answer.status} {answer.reason}")
            return answer.read()


def _settings(path: Path) -> str:
    if not path.exists():
        return f"there is no {path}, so the defaults apply"
    check_source(load_settings(path).camera)
    return f"{path} is valid"


def _games(path: Path, scratch: Path) -> str:
    """Opens a copy, because opening may convert it to a format that the running station lacks."""
    if not path.exists():
        return "there are none yet"
    try:
        with (
            closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(scratch / DATABASE)) as copy,
        ):
            original.backup(copy)
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        raise _Failed(f"{path} cannot be read: {error}") from error
    if verdict != "ok":
        raise _Failed(f"{path} is damaged: {verdict}")
    try:
        with closing(Store(scratch / DATABASE, KINDS)) as store:
            migration.upgrade(store, back_up=False)
            store.reader.session()
    except Exception as error:
        raise _Failed(str(error).replace(str(scratch / DATABASE), str(path))) from error
    return f"a copy of {path} opens"
