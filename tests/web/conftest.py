import os
import shutil
import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory
from playwright.sync_api import expect, sync_playwright

from pigstation.station.assembly import open_station
from pigstation.station.cameras.base import NO_CAMERA
from pigstation.station.panel import Panel
from pigstation.station.settings import Pins, Settings
from pigstation.web.app import create_app
from pigstation.web.server import listen, serving

expect.set_options(timeout=20_000)


def from_afar_by_name(app):
    """Every test's browser is on loopback. One whose name is an address seems to be there."""

    def wrapped(environ, start):
        if (name := environ.get("HTTP_USER_AGENT", "")).startswith("192.0.2."):
            environ["REMOTE_ADDR"] = name
        return app(environ, start)

    return wrapped


@contextmanager
def running_station(folder, *cameras):
    """A real station, with its threads and its server, on mock pins."""
    with ExitStack() as stack:
        panel = Panel(Pins(), pin_factory=(pins := MockFactory()))
        opened = open_station(Settings(), folder, [*cameras, NO_CAMERA], panel=panel)
        station, workshop = stack.enter_context(opened)
        (loop := threading.Thread(target=station.run)).start()
        stack.callback(loop.join)
        stack.callback(station.stop)
        app, listener = create_app(station, workshop), stack.enter_context(listen("127.0.0.1", 0))
        app.wsgi_app = from_afar_by_name(app.wsgi_app)
        stack.enter_context(serving(app, listener))
        port = listener.getsockname()[1]
        yield SimpleNamespace(station=station, pins=pins, client=app.test_client(), port=port)


@pytest.fixture
def launch(tmp_path):
    with ExitStack() as stack:
        yield lambda *cameras: stack.enter_context(running_station(tmp_path, *cameras))


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("PIGSTATION_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs Chromium: install it, or set PIGSTATION_CHROMIUM to its path")
    # Under a .local name, as on a tablet, the features that need HTTPS are missing.
    flags = ["--no-proxy-server", "--host-resolver-rules=MAP pigs.local 127.0.0.1, MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(browser):
    errors, contexts = [], []

    def visit(running, path="/", size=(1180, 820), address=None, script="", **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, user_agent=address, **options))
        contexts[-1].add_init_script(script)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(f"http://pigs.local:{running.port}{path}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
