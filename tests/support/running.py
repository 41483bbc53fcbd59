"""A real station, with its threads and its server."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from gpiozero.pins.mock import MockFactory

from pigstation.station.cameras.base import NO_CAMERA
from pigstation.station.gpio.panel import Panel
from pigstation.station.settings import CameraSettings, Pins, Settings
from pigstation.station.startup import open_station
from pigstation.station.system.addresses import listen
from pigstation.station.system.certificate import kept_certificate
from pigstation.web.app import create_app
from pigstation.web.server import serving


def from_afar_by_name(app):
    """Every test's browser is on loopback. One whose name is an address seems to be there."""

    def wrapped(environ, start):
        if (name := environ.get("HTTP_USER_AGENT", "")).startswith("192.0.2."):
            environ["REMOTE_ADDR"] = name
        return app(environ, start)

    return wrapped


@contextmanager
def running_station(folder, *cameras, secure=False, first_run=False, wifi=None, addresses=list):
    """A real station, with its threads and its server, on mock pins.

    On a `first_run` the settings name no camera, so the page asks for one.
    """
    settings = Settings(camera=CameraSettings(source="auto" if first_run else "virtual"))
    with ExitStack() as stack:
        panel = Panel(Pins(), pin_factory=(pins := MockFactory()))
        opened = open_station(settings, folder, [*cameras, NO_CAMERA], panel=panel)
        station = stack.enter_context(opened)
        stack.enter_context(station.running())
        app, listener = (
            create_app(station, addresses, wifi),
            stack.enter_context(listen("127.0.0.1", 0)),
        )
        app.wsgi_app = from_afar_by_name(app.wsgi_app)
        stack.enter_context(serving(station, app, listener))
        if secure:
            second = stack.enter_context(listen("127.0.0.1", 0))
            stack.enter_context(serving(station, app, second, kept_certificate(folder)))
        port = listener.getsockname()[1]
        yield SimpleNamespace(station=station, pins=pins, client=app.test_client(), port=port)
