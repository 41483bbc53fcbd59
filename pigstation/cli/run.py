"""`pigstation run`."""

import gc
import os
import signal
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, nullcontext, suppress
from functools import partial
from pathlib import Path

import click
import cv2
from flask import Flask

from pigstation.cli import logs
from pigstation.cli.common import data_dir_option, show_invitation
from pigstation.cli.desktop import has_a_desktop, open_page
from pigstation.station.cameras import choose_cameras
from pigstation.station.cameras.base import Camera, CameraFault
from pigstation.station.errors import StoreError
from pigstation.station.settings import (
    SETTINGS_FILE,
    BadSettings,
    CameraSettings,
    LiveSettings,
    WebSettings,
    load_settings,
    spare_copy,
    station_settings,
)
from pigstation.station.startup import Station, open_station
from pigstation.station.state.warnings import Warn, Warnings
from pigstation.station.system.addresses import listen, page_addresses
from pigstation.station.system.certificate import kept_certificate
from pigstation.station.system.https_port import listen_for_phones
from pigstation.station.system.local_client import Unreachable, announcing, listening_at
from pigstation.station.system.memory import release_memory, share_memory_between_threads
from pigstation.station.system.watchdog import Watchdog
from pigstation.station.system.wifi import Wifi
from pigstation.web.app import create_app
from pigstation.web.routes.pairing import link_to
from pigstation.web.server import serving

_ANSWER_SECONDS = 0.3
"""How long the page that asked for a restart is given to get its answer."""


@click.command()
@click.option(
    "--camera",
    metavar="auto|pi|usb[:N]|phone|virtual|none|URL|PATH",
    help="URL is an http:// or rtsp:// stream, and PATH is a video or a folder of frames. "
    "Default: auto.",
)
@click.option("--host", help="The address to listen on. Default: all of them.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8080.")
@data_dir_option
@click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The settings file. Default: settings.toml in the data folder.",
)
@click.option(
    "--wifi", is_flag=True, help="Let hosts change this machine's Wi-Fi, through NetworkManager."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page when it starts.")
@click.option(
    "--verbose", is_flag=True, help="Log more, such as each decision about a toss and its reason."
)
def run(
    camera: str | None,
    host: str | None,
    port: int | None,
    data_dir: Path,
    config: Path | None,
    wifi: bool,
    no_browser: bool,
    verbose: bool,
) -> None:
    """Runs the station, and prints its address."""
    opens_page = has_a_desktop() and not no_browser
    if opens_page and _open_running_station(data_dir):
        return
    share_memory_between_threads()
    start_log = click.get_current_context().with_resource(logs.logging_to_stderr(verbose=verbose))
    cv2.setNumThreads(1)
    typed = {"camera.source": camera, "web.host": host or None, "web.port": port}
    overrides = {key: value for key, value in typed.items() if value is not None}
    radio = Wifi() if wifi else None
    try:
        with (
            closing(Watchdog(os.environ, time.monotonic)) as watchdog,
            radio.watching() if radio else nullcontext(),
        ):
            run_once = partial(_run_once, data_dir, config, overrides, radio, watchdog, start_log)
            last_port = run_once(0, opens_page=opens_page)
            while last_port:
                gc.unfreeze()
                release_memory()
                last_port = run_once(last_port)
    except (BadSettings, CameraFault, StoreError) as error:
        raise click.ClickException(str(error)) from error


def _open_running_station(data_dir: Path) -> bool:
    """A second double-click on the launcher only shows the page again."""
    with suppress(Unreachable):
        if place := listening_at(data_dir):
            click.echo(f"Pigstation is already running, at {page_addresses(*place)[-1]}")
            open_page(page_addresses(*place)[-1]).join(5)
            return True
    return False


def _run_once(
    data_dir: Path,
    config: Path | None,
    overrides: dict[str, str | int],
    wifi: Wifi | None,
    watchdog: Watchdog,
    start_log: Callable[[Path], None],
    last_port: int,
    *,
    opens_page: bool = False,
) -> int | None:
    """Runs until it is stopped. If a host asked for a restart, it returns the port that it had."""
    warnings = Warnings()
    saved = load_settings(config) if config else station_settings(data_dir, warnings.warn)
    spare = None if config else spare_copy(data_dir)
    settings = LiveSettings(saved, config or data_dir / SETTINGS_FILE, overrides, spare=spare)
    web, lens = settings.current.web, settings.current.camera
    is_typed = "camera.source" in overrides or config
    cameras = choose_cameras(lens) if is_typed else _cameras_or_none(lens, warnings.warn)
    with (
        _listener(web.host, web.port or last_port) as listener,
        open_station(
            settings, data_dir, cameras, warnings=warnings, upgrading=watchdog.still_starting
        ) as station,
    ):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: _stop(station))
        host, port = listener.getsockname()[:2]
        app = create_app(station, partial(page_addresses, host, port), wifi)
        with (
            _serving_phones(station, app, web, warnings.warn),
            announcing(data_dir, host, port, station.pairing.terminal_token),
            serving(station, app, listener),
        ):
            _announce(page_addresses(host, port), station, data_dir)
            if opens_page:
                click.echo("For a launcher on your desktop, run: pigstation launcher")
                open_page(page_addresses(host, port)[-1])
            start_log(data_dir)
            gc.collect()
            gc.freeze()  # Or each full collection pauses play, to scan every library.
            watchdog.ready()
            station.run(watchdog.alive)
            if station.wants_restart.is_set():
                watchdog.restarting()
                time.sleep(_ANSWER_SECONDS)
            else:
                watchdog.stopping()
    if not station.wants_restart.is_set():
        return None
    # The handlers above would only stop a station that has gone.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return int(port)


def _stop(station: Station) -> None:
    station.wants_restart.clear()
    station.loop.stop()


def _cameras_or_none(settings: CameraSettings, warn: Warn) -> list[Camera]:
    try:
        return choose_cameras(settings)
    except CameraFault as error:
        warn(f"The setting camera.source: {error}")
        return choose_cameras(settings.model_copy(update={"source": "none"}))


def _listener(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, TypeError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error


def _serving_phones(station: Station, app: Flask, web: WebSettings, warn: Warn) -> ExitStack:
    stack = ExitStack()
    try:
        certificate = kept_certificate(station.data_dir)
        listener = listen_for_phones(station.data_dir, web.host, web.https_port if web.port else 0)
        stack.enter_context(serving(station, app, stack.enter_context(listener), certificate))
    except OSError as error:
        warn(f"A phone cannot be the camera, because HTTPS cannot be served: {error}.")
    return stack


def _announce(addresses: list[str], station: Station, data_dir: Path) -> None:
    click.echo(f"Pigstation is at {addresses[0]}")
    for other in addresses[1:]:
        click.echo(f"       and at {other}")
    invitation = station.pairing.invite()
    show_invitation(link_to(addresses[0], invitation), invitation.code)
    click.echo(
        f"Camera: {station.camera_worker.camera.label}. Data: {data_dir}. Press Ctrl+C to stop."
    )
