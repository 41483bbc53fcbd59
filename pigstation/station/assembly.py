"""Builds a station from its settings and its data folder."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pigstation.station.album import Album
from pigstation.station.cameras import choose_cameras
from pigstation.station.panel import open_panel
from pigstation.station.settings import Settings
from pigstation.station.station import Station
from pigstation.station.store import Store, StoreError
from pigstation.vision.reader import Reader
from pigstation.vision.watcher import Watcher

DATABASE = "pigstation.sqlite3"


@contextmanager
def open_station(settings: Settings, data_dir: Path) -> Iterator[Station]:
    with ExitStack() as stack:
        cameras = choose_cameras(settings.camera)
        try:
            data_dir.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(data_dir / "station.lock", timeout=2))
        except Timeout as error:
            raise StoreError(f"Another station is using {data_dir}. Stop it first.") from error
        except OSError as error:
            raise StoreError(f"{data_dir} cannot be used for data: {error.strerror}.") from error
        store = stack.enter_context(closing(Store(data_dir / DATABASE)))
        panel = open_panel(settings.pins, chosen_factory=os.environ.get("GPIOZERO_PIN_FACTORY"))
        yield Station(
            store=store,
            album=Album(data_dir / "photos", budget_bytes=settings.storage.photo_megabytes * 10**6),
            cameras=cameras,
            watcher=Watcher(Reader()),
            panel=stack.enter_context(closing(panel)),
            require_roll=settings.play.require_roll,
        )
