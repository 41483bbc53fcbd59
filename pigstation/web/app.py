"""Builds the Flask app."""

import mimetypes
from collections.abc import Callable

from flask import Flask

from pigstation.station.startup import Station
from pigstation.station.system.wifi import Wifi
from pigstation.web import access, errors, guard, languages
from pigstation.web.routes import (
    camera,
    camera_choice,
    doctor,
    evenings,
    events,
    game,
    history,
    pages,
    pairing,
    parts,
    pig_pile,
    players,
    settings,
    tallies,
    teaching,
    wifi,
)

MAX_REQUEST_BYTES = 64 * 1024


def create_app(
    station: Station, addresses: Callable[[], list[str]] = list, radio: Wifi | None = None
) -> Flask:
    """`addresses` gives the page's addresses for QR codes, best first. If none, the asker's."""
    # Some systems call scripts text/plain, and a browser will not run those as modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    errors.register(app)
    guard.register(app, lambda: station.settings.current.web.names)
    access.register(app, station)
    languages.register(app, station)
    for concern in (
        camera,
        camera_choice,
        doctor,
        events,
        game,
        history,
        pages,
        pig_pile,
        players,
        tallies,
        teaching,
    ):
        app.register_blueprint(concern.blueprint(station))
    app.register_blueprint(evenings.blueprint(station, addresses))
    app.register_blueprint(pairing.blueprint(station, addresses))
    app.register_blueprint(settings.blueprint(station, addresses, has_wifi=bool(radio)))
    app.register_blueprint(wifi.blueprint(radio))
    app.register_blueprint(parts.routes)
    return app
