"""Builds a station from its settings and its data folder."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pigstation.station.album import Album
from pigstation.station.cameras.base import Camera
from pigstation.station.panel import Panel, open_panel
from pigstation.station.settings import Settings
from pigstation.station.setups import Setups
from pigstation.station.station import Station
from pigstation.station.store import DATABASE, Store, StoreError
from pigstation.station.teacher import taught_reader
from pigstation.station.workshop import Workshop
from pigstation.vision.watcher import Watcher


@contextmanager
def open_station(
    settings: Settings,
    data_dir: Path,
    cameras: Sequence[Camera],
    *,
    panel: Panel | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[tuple[Station, Workshop]]:
    with ExitStack() as stack:
        try:
            data_dir.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(data_dir / "station.lock", timeout=2))
            setups = Setups(data_dir)
        except Timeout as error:
            raise StoreError(f"Another station is using {data_dir}. Stop it first.") from error
        except OSError as error:
            raise StoreError(f"{data_dir} cannot be used for data: {error.strerror}.") from error
        store = stack.enter_context(closing(Store(data_dir / DATABASE)))
        factory = os.environ.get("GPIOZERO_PIN_FACTORY")
        panel = stack.enter_context(
            closing(panel or open_panel(settings.pins, chosen_factory=factory))
        )
        station = Station(
            store=store,
            album=Album(data_dir / "photos", budget_bytes=settings.storage.photo_megabytes * 10**6),
            cameras=cameras,
            watcher=Watcher(taught_reader(data_dir)),
            setups=setups,
            panel=panel,
            require_roll=settings.play.require_roll,
            clock=clock,
        )
        yield station, Workshop(data_dir, station.lookout, station.album)
