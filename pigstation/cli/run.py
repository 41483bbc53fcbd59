"""`pigstation run`."""

import logging
import signal
import socket
from pathlib import Path

import click
import cv2
import segno

from pigstation.cli.common import data_dir_option
from pigstation.station.assembly import open_station
from pigstation.station.cameras import choose_cameras
from pigstation.station.cameras.base import Camera, CameraFault
from pigstation.station.settings import BadSettings, Settings, load_settings
from pigstation.station.store import StoreError
from pigstation.web.address import page_addresses
from pigstation.web.app import create_app
from pigstation.web.server import listen, serving


@click.command()
@click.option(
    "--camera",
    metavar="auto|pi|usb[:N]|virtual|none|PATH",
    help="PATH is a video or a folder of frames. Default: auto.",
)
@click.option("--host", help="The address to listen on. Default: all of them.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8080.")
@data_dir_option
@click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The settings file. Default: settings.toml in the data folder.",
)
def run(
    camera: str | None, host: str | None, port: int | None, data_dir: Path, config: Path | None
) -> None:
    """Runs the station, and prints its address."""
    logging.basicConfig(format="%(levelname)s: %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    cv2.setNumThreads(1)
    try:
        settings = _settings(config or data_dir / "settings.toml", camera)
        host, port = host or settings.web.host, settings.web.port if port is None else port
        cameras = choose_cameras(settings.camera)
        with (
            _listener(host, port) as listener,
            open_station(settings, data_dir, cameras) as (station, workshop),
        ):
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: station.stop())
            with serving(create_app(station, workshop), listener):
                _announce(listener, station.lookout.camera, data_dir)
                station.run()
    except (BadSettings, CameraFault, StoreError) as error:
        raise click.ClickException(str(error)) from error


def _settings(path: Path, camera: str | None) -> Settings:
    settings = load_settings(path) if path.exists() else Settings()
    if camera is None:
        return settings
    chosen = settings.camera.model_copy(update={"source": camera})
    return settings.model_copy(update={"camera": chosen})


def _listener(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, TypeError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error


def _announce(listener: socket.socket, camera: Camera, data_dir: Path) -> None:
    address, *others = page_addresses(*listener.getsockname()[:2])
    click.echo(f"Pigstation is at {address}")
    for other in others:
        click.echo(f"       and at {other}")
    try:
        segno.make_qr(address).terminal(compact=True, border=2)
    except UnicodeEncodeError:
        segno.make_qr(address).terminal(border=2)
    click.echo(f"Camera: {camera.label}. Data: {data_dir}. Press Ctrl+C to stop.")
